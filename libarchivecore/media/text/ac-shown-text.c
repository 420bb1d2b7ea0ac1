#include "media/text/ac-shown-text.h"

#define FIRST_STAND_IN 0xEF00
#define SOFT_BREAK 0x2029

int
ac_shown_text_get_byte (gunichar c)
{
  return c >= FIRST_STAND_IN && c < FIRST_STAND_IN + 256 ? (int) (c - FIRST_STAND_IN) : -1;
}

/* The length of the character here, or 0 if its first byte needs a stand-in. A byte-order mark gets
 * stand-ins so that it can be seen and deleted. */
static gsize
measure_character (const char *data, gsize size)
{
  gunichar c;

  if ((guint8) data[0] < 0x80)
    return data[0] != '\0';

  c = g_utf8_get_char_validated (data, (gssize) MIN (size, 4));
  if (!g_unichar_validate (c) || c == SOFT_BREAK || c == 0xFEFF || ac_shown_text_get_byte (c) >= 0)
    return 0;
  return g_utf8_next_char (data) - data;
}

char *
ac_shown_text_decode (const char *data, gsize size)
{
  GString *shown = g_string_sized_new (size);
  gsize copied = 0;
  guint row = 0;

  for (gsize at = 0, length; at < size; at += MAX (length, 1))
    {
      gboolean breaks;

      length = measure_character (data + at, size - at);
      row = data[at] == '\n' || data[at] == '\r' ? 0 : row + 1;
      breaks = row > AC_LONGEST_ROW;
      if (length > 0 && !breaks)
        continue;

      g_string_append_len (shown, data + copied, (gssize) (at - copied));
      copied = at + (length == 0);
      if (breaks)
        {
          g_string_append (shown, AC_SOFT_BREAK);
          row = 1;
        }
      if (length == 0)
        g_string_append_unichar (shown, FIRST_STAND_IN + (guint8) data[at]);
    }

  if (copied < size)
    g_string_append_len (shown, data + copied, (gssize) (size - copied));
  return g_string_free (shown, FALSE);
}

/* How many bytes the character stands for. */
static gsize
measure_bytes (const char *shown)
{
  gunichar c = (guint8) *shown < 0x80 ? 0 : g_utf8_get_char (shown);

  if (c == SOFT_BREAK)
    return 0;
  return ac_shown_text_get_byte (c) >= 0 ? 1 : g_utf8_next_char (shown) - shown;
}

void
ac_shown_text_encode (GString *bytes, const char *shown, gssize length)
{
  const char *end = shown + (length < 0 ? strlen (shown) : (gsize) length);
  const char *copied = shown;

  for (const char *at = shown; at < end; at = g_utf8_next_char (at))
    if ((guint8) *at >= 0x80 && measure_bytes (at) <= 1)
      {
        g_string_append_len (bytes, copied, at - copied);
        if (measure_bytes (at) == 1)
          g_string_append_c (bytes, (char) ac_shown_text_get_byte (g_utf8_get_char (at)));
        copied = g_utf8_next_char (at);
      }
  g_string_append_len (bytes, copied, end - copied);
}

char *
ac_shown_text_adopt (const char *typed, gsize length, const char *line_end)
{
  g_autoptr (GString) bytes = g_string_sized_new (length);
  gsize start = 0;

  for (gsize at = 0; at < length; at++)
    if (typed[at] == '\r' || typed[at] == '\n')
      {
        ac_shown_text_encode (bytes, typed + start, (gssize) (at - start));
        g_string_append (bytes, line_end);
        at += typed[at] == '\r' && at + 1 < length && typed[at + 1] == '\n';
        start = at + 1;
      }
  ac_shown_text_encode (bytes, typed + start, (gssize) (length - start));
  return ac_shown_text_decode (bytes->str, bytes->len);
}

static void
step (AcTextWalk *self)
{
  self->bytes += measure_bytes (self->at);
  self->at = g_utf8_next_char (self->at);
  self->characters++;
}

guint
ac_text_walk_to_byte (AcTextWalk *self, gsize bytes)
{
  while (self->bytes < bytes && *self->at != '\0')
    step (self);
  return self->characters;
}

gsize
ac_text_walk_to_character (AcTextWalk *self, guint characters)
{
  while (self->characters < characters && *self->at != '\0')
    step (self);
  return self->bytes;
}
