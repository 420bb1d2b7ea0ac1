#include "media/text/ac-lines.h"

#include "media/text/ac-shown-text.h"

#define LONGEST_SOUGHT_LINE ((gsize) 16 << 10)
#define SPARE_LINES 500
#define COMPARED_AT_ONCE ((gsize) 4096)

static gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

guint
ac_lines_count (const char *data, gsize size, gsize from, gsize to)
{
  const char *end = data + to;
  guint count = 0;

  for (const char *at = data + from; at < end && (at = memchr (at, '\n', end - at)) != NULL; at++)
    count++;
  for (const char *at = data + from; at < end && (at = memchr (at, '\r', end - at)) != NULL; at++)
    count += at + 1 == data + size || at[1] != '\n';
  return count;
}

gsize
ac_lines_find_start (const char *data, gsize at)
{
  while (at > 0 && !is_line_end (data[at - 1]))
    at--;
  return at;
}

gsize
ac_lines_find_end (const char *data, gsize size, gsize at)
{
  while (at < size && !is_line_end (data[at]))
    at++;
  return at;
}

gsize
ac_lines_find_next (const char *data, gsize size, gsize at)
{
  at = ac_lines_find_end (data, size, at);
  if (at + 1 < size && data[at] == '\r' && data[at + 1] == '\n')
    at++;
  return MIN (at + 1, size);
}

const char *
ac_lines_get_ending (const char *data, gsize size, gsize at)
{
  gsize end = ac_lines_find_end (data, size, at);

  if (end == size)
    {
      end = ac_lines_find_start (data, at);
      if (end-- == 0)
        return "\n";
    }

  if (data[end] == '\n')
    return end > 0 && data[end - 1] == '\r' ? "\r\n" : "\n";
  return end + 1 < size && data[end + 1] == '\n' ? "\r\n" : "\r";
}

/* Where the text is after that many LFs from `start`, or `limit` if that comes first. */
static gsize
skip_lines (const char *data, gsize start, gsize limit, guint count)
{
  for (; count > 0 && start < limit; count--)
    {
      const char *end = memchr (data + start, '\n', limit - start);

      start = end != NULL ? (gsize) (end + 1 - data) : limit;
    }
  return start;
}

/* So that the last part is never a scrap. */
static gboolean
rest_is_one_part (const char *data, gsize size, gsize start)
{
  gsize most_bytes = AC_TEXT_PART_SIZE + (start == 0 ? AC_TEXT_PART_SIZE : 2 * LONGEST_SOUGHT_LINE);
  guint most_lines = AC_TEXT_PART_LINES + (start == 0 ? AC_TEXT_PART_LINES : SPARE_LINES);

  return size - start <= most_bytes && skip_lines (data, start, size, most_lines) == size;
}

static gsize
find_part_end (const char *data, gsize size, gsize start)
{
  gsize limit = MIN (start + AC_TEXT_PART_SIZE, size), end, sought;

  if (rest_is_one_part (data, size, start))
    return size;

  end = skip_lines (data, start, limit, AC_TEXT_PART_LINES);
  if (end < limit)
    return end;

  sought = MIN (end + LONGEST_SOUGHT_LINE, size);
  if (ac_lines_find_end (data, sought, end) < sought)
    return ac_lines_find_next (data, size, end);

  for (guint i = 0; i < 3 && end < size && (data[end] & 0xC0) == 0x80; i++)
    end++;
  return end;
}

GArray *
ac_lines_split (GBytes *text)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (AcSpan));
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  AcSpan part = { 0, 0, 1 };

  do
    {
      part.line += ac_lines_count (data, size, part.start, part.end);
      part.start = part.end;
      part.end = find_part_end (data, size, part.start);
      g_array_append_val (parts, part);
    }
  while (part.end < size);
  return parts;
}

GBytes *
ac_lines_replace_part (GBytes *text, GArray *parts, guint number, const char *shown)
{
  AcSpan *part = &g_array_index (parts, AcSpan, number);
  gsize size, old_end = part->end;
  const char *data = ac_text_get_data (text, &size);
  GString *result = g_string_sized_new (size - (old_end - part->start) + strlen (shown));
  guint old_lines = ac_lines_count (data, size, part->start, old_end), new_lines;

  g_string_append_len (result, data, (gssize) part->start);
  ac_shown_text_encode (result, shown, -1);
  part->end = result->len;
  g_string_append_len (result, data + old_end, (gssize) (size - old_end));
  new_lines = ac_lines_count (result->str, result->len, part->start, part->end);

  for (guint i = number + 1; i < parts->len; i++)
    {
      AcSpan *later = &g_array_index (parts, AcSpan, i);

      later->start = later->start - old_end + part->end;
      later->end = later->end - old_end + part->end;
      later->line = later->line - old_lines + new_lines;
    }

  return ac_text_take_string (result);
}

gsize
ac_lines_locate (GBytes *text, GArray *parts, guint line)
{
  AcSpan part = g_array_index (parts, AcSpan, 0);
  gsize size;
  const char *data = ac_text_get_data (text, &size);

  for (guint i = 1; i < parts->len && g_array_index (parts, AcSpan, i).line < line; i++)
    part = g_array_index (parts, AcSpan, i);
  for (; part.line < line && ac_lines_find_end (data, size, part.start) < size; part.line++)
    part.start = ac_lines_find_next (data, size, part.start);
  return part.line < line ? ac_lines_find_start (data, part.start) : part.start;
}

void
ac_text_compare (GBytes *a, GBytes *b, gsize *head, gsize *tail)
{
  gsize a_size, b_size;
  const char *a_data = ac_text_get_data (a, &a_size), *b_data = ac_text_get_data (b, &b_size);
  gsize most = MIN (a_size, b_size), same = 0;

  while (same + COMPARED_AT_ONCE <= most
         && memcmp (a_data + same, b_data + same, COMPARED_AT_ONCE) == 0)
    same += COMPARED_AT_ONCE;
  while (same < most && a_data[same] == b_data[same])
    same++;
  *head = same;

  most -= same;
  for (same = 0; same + COMPARED_AT_ONCE <= most; same += COMPARED_AT_ONCE)
    if (memcmp (a_data + a_size - same - COMPARED_AT_ONCE,
                b_data + b_size - same - COMPARED_AT_ONCE, COMPARED_AT_ONCE)
        != 0)
      break;
  while (same < most && a_data[a_size - same - 1] == b_data[b_size - same - 1])
    same++;
  *tail = same;
}
