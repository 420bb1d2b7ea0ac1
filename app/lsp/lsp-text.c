#include "lsp/lsp-text.h"

#include "media/text/ac-lines.h"

#define line_at(self, i) g_array_index ((self)->lines, gsize, (i))

static void
text_free (gpointer data)
{
  LspText *self = data;

  g_bytes_unref (self->bytes);
  g_array_unref (self->lines);
  g_free (self);
}

const LspText *
lsp_text_get (AcBlob *blob)
{
  static const char key;
  LspText *self = ac_blob_get_memo (blob, &key);
  gsize start;

  if (self != NULL)
    return self;
  self = g_new (LspText, 1);
  self->bytes = ac_blob_read_unchecked (blob, NULL) ?: g_bytes_new_static ("", 0);
  self->data = ac_text_get_data (self->bytes, &self->size);
  self->lines = g_array_new (FALSE, FALSE, sizeof (gsize));
  start = ac_text_get_mark (self->bytes) == AC_TEXT_UTF8_MARK ? 3 : 0;
  g_array_append_val (self->lines, start);
  while (ac_lines_find_end (self->data, self->size, start) < self->size)
    {
      start = ac_lines_find_next (self->data, self->size, start);
      g_array_append_val (self->lines, start);
    }
  return ac_blob_set_memo (blob, &key, self, text_free);
}

/* Steps over one character, and returns its code units. */
static guint
step (const LspText *self, gsize *at)
{
  gunichar c = g_utf8_get_char_validated (self->data + *at, (gssize) MIN (self->size - *at, 4));
  gboolean is_valid = c <= 0x10FFFF;

  *at += is_valid ? g_unichar_to_utf8 (c, NULL) : 1;
  return is_valid && c > 0xFFFF ? 2 : 1;
}

gsize
lsp_text_find_offset (const LspText *self, LspPosition position)
{
  gsize at, end;

  if (position.line >= self->lines->len)
    return self->size;
  at = line_at (self, position.line);
  end = ac_lines_find_end (self->data, self->size, at);
  for (guint units = 0; at < end && units < position.character;)
    units += step (self, &at);
  return at;
}

LspPosition
lsp_text_find_position (const LspText *self, gsize offset)
{
  LspPosition position = { 0 };

  if (offset == 0)
    return position;
  for (guint end = self->lines->len; position.line + 1 < end;)
    {
      guint middle = position.line + (end - position.line) / 2;

      if (line_at (self, middle) <= offset)
        position.line = middle;
      else
        end = middle;
    }
  for (gsize at = line_at (self, position.line); at < MIN (offset, self->size);)
    position.character += step (self, &at);
  return position;
}
