#include "media/text/ac-line-edits.h"

#include "media/text/ac-lines.h"

typedef struct
{
  const char *data;
  gsize start;
  gsize length; /* without the line end */
  gsize indent;

  /* The edit: where in the line, and how many bytes go. */
  gsize column;
  gsize removed;
} Line;

static GArray *
find_lines (GBytes *text, AcSpan selection)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  gsize at = ac_lines_find_start (data, selection.start);

  do
    {
      Line line = { data + at, at, ac_lines_find_end (data, size, at) - at };

      while (line.indent < line.length
             && (line.data[line.indent] == ' ' || line.data[line.indent] == '\t'))
        line.indent++;
      if (line.indent < line.length)
        g_array_append_val (lines, line);
      at = ac_lines_find_next (data, size, at + line.length);
    }
  while (at < selection.end && at < size);
  return lines;
}

/* Where `offset` is after the edits. */
static gsize
follow (gsize offset, GArray *lines, gsize inserted, gboolean is_cursor)
{
  gsize moved = offset;

  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);
      gsize place = line->start + line->column;

      if (offset > place || (offset == place && is_cursor))
        moved = moved + inserted - MIN (line->removed, offset - place);
    }
  return moved;
}

static GBytes *
edit_lines (GBytes *text, AcSpan *selection, GArray *lines, const char *inserted)
{
  gsize size, copied = 0;
  const char *data = ac_text_get_data (text, &size);
  GString *result = g_string_sized_new (size + lines->len * strlen (inserted));
  gboolean is_cursor = selection->start == selection->end;

  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);
      gsize place = line->start + line->column;

      g_string_append_len (result, data + copied, (gssize) (place - copied));
      g_string_append (result, inserted);
      copied = place + line->removed;
    }
  g_string_append_len (result, data + copied, (gssize) (size - copied));

  selection->start = follow (selection->start, lines, strlen (inserted), is_cursor);
  selection->end = follow (selection->end, lines, strlen (inserted), is_cursor);
  return ac_text_take_string (result);
}

/* The length of the comment sign that follows the indentation, and of a space after it; or 0. */
static gsize
measure_sign (const Line *line, const char *const *signs)
{
  const char *text = line->data + line->indent;
  gsize left = line->length - line->indent;

  for (; *signs != NULL; signs++)
    {
      gsize length = strlen (*signs);

      if (length <= left && memcmp (text, *signs, length) == 0)
        return length + (length < left && text[length] == ' ');
    }
  return 0;
}

GBytes *
ac_lines_toggle_comment (GBytes *text, AcSpan *selection, const char *const *signs,
                         gboolean after_indent)
{
  g_autoptr (GArray) lines = find_lines (text, *selection);
  g_autofree char *sign = g_strconcat (signs[0], " ", NULL);
  gsize shared_indent = after_indent ? G_MAXSIZE : 0;
  gboolean all_comments = TRUE;

  for (guint i = 0; i < lines->len; i++)
    {
      all_comments &= measure_sign (&g_array_index (lines, Line, i), signs) > 0;
      shared_indent = MIN (shared_indent, g_array_index (lines, Line, i).indent);
    }
  for (guint i = 0; i < lines->len; i++)
    {
      Line *line = &g_array_index (lines, Line, i);

      line->column = all_comments ? line->indent : shared_indent;
      line->removed = all_comments ? measure_sign (line, signs) : 0;
    }
  return edit_lines (text, selection, lines, all_comments ? "" : sign);
}

GBytes *
ac_lines_indent (GBytes *text, AcSpan *selection, gboolean with_spaces)
{
  g_autoptr (GArray) lines = find_lines (text, *selection);
  g_autofree char *step = with_spaces ? g_strnfill (AC_INDENT_WIDTH, ' ') : g_strdup ("\t");

  return edit_lines (text, selection, lines, step);
}

GBytes *
ac_lines_unindent (GBytes *text, AcSpan *selection)
{
  g_autoptr (GArray) lines = find_lines (text, *selection);

  for (guint i = 0; i < lines->len; i++)
    {
      Line *line = &g_array_index (lines, Line, i);

      while (line->removed < AC_INDENT_WIDTH && line->data[line->removed] == ' ')
        line->removed++;
      line->removed += line->removed < AC_INDENT_WIDTH && line->data[line->removed] == '\t';
    }
  return edit_lines (text, selection, lines, "");
}
