#include "media/text/ac-text-layout.h"

static gsize
skip_blanks_back (const GString *text, gsize at)
{
  while (at > 0 && (text->str[at - 1] == ' ' || text->str[at - 1] == '\t'))
    at--;
  return at;
}

const char *
ac_text_get_line_end (const GString *text)
{
  const char *end = strchr (text->str, '\n');

  return end != NULL && end > text->str && end[-1] == '\r' ? "\r\n" : "\n";
}

char *
ac_text_dup_indent (const GString *text, gsize at)
{
  while (at > 0 && text->str[at - 1] != '\n')
    at--;
  return g_strndup (text->str + at, strspn (text->str + at, " \t"));
}

gboolean
ac_text_starts_line (const GString *text, gsize at)
{
  at = skip_blanks_back (text, at);
  return at == 0 || text->str[at - 1] == '\n';
}

gboolean
ac_text_take_lines (const GString *text, AcSpan *span)
{
  const char *rest = text->str + span->end + strspn (text->str + span->end, " \t;");

  if (g_str_has_prefix (rest, "//"))
    rest += strcspn (rest, "\n");
  else
    rest += strspn (rest, "\r");
  if ((*rest != '\n' && *rest != '\0') || !ac_text_starts_line (text, span->start))
    return FALSE;

  span->start = skip_blanks_back (text, span->start);
  span->end = rest - text->str - (rest > text->str && rest[-1] == '\r');
  return TRUE;
}

static void
splice (GString *text, gsize start, gsize end, const char *with)
{
  g_string_erase (text, (gssize) start, (gssize) (end - start));
  g_string_insert (text, (gssize) start, with);
}

void
ac_text_replace (GString *text, AcSpan span, const char *word)
{
  if (strlen (word) == 1 && text->str[span.end] == '/')
    g_string_insert_c (text, (gssize) span.end, ' ');
  splice (text, span.start, span.end, word);
}

void
ac_text_remove (GString *text, AcSpan span)
{
  if (ac_text_take_lines (text, &span))
    {
      span.end += text->str[span.end] == '\r';
      span.end += text->str[span.end] == '\n';
    }
  else if (ac_text_starts_line (text, span.start))
    span.end += strspn (text->str + span.end, " \t");
  else if (strchr (" \t\r\n}", text->str[span.end]) != NULL)
    span.start = skip_blanks_back (text, span.start);
  splice (text, span.start, span.end, "");
}

void
ac_text_insert_after (GString *text, AcSpan before, const char *item)
{
  g_autofree char *indent = ac_text_dup_indent (text, before.start);
  g_autofree char *added = ac_text_take_lines (text, &before)
                               ? g_strconcat (ac_text_get_line_end (text), indent, item, NULL)
                               : g_strconcat (" ", item, NULL);

  if (strchr (" \t\r\n}", text->str[before.end]) == NULL)
    g_string_insert_c (text, (gssize) before.end, ' ');
  g_string_insert (text, (gssize) before.end, added);
}

void
ac_text_swap (GString *text, AcSpan first, AcSpan second)
{
  AcSpan lines[] = { first, second };
  g_autofree char *earlier = NULL;
  g_autofree char *later = NULL;

  if (ac_text_take_lines (text, &lines[0]) && ac_text_take_lines (text, &lines[1]))
    {
      first.end = lines[0].end;
      second.end = lines[1].end;
    }
  earlier = g_strndup (text->str + first.start, first.end - first.start);
  later = g_strndup (text->str + second.start, second.end - second.start);
  splice (text, second.start, second.end, earlier);
  splice (text, first.start, first.end, later);
}

void
ac_text_append (GString *text, const char *lines, gboolean apart)
{
  const char *line_end = ac_text_get_line_end (text);
  gsize end = strlen (text->str);
  gboolean is_open = end > 0 && text->str[end - 1] != '\n';
  gboolean has_gap =
      end == 0 || g_str_has_suffix (text->str, "\n\n") || g_str_has_suffix (text->str, "\n\r\n");
  g_autofree char *added = g_strconcat (is_open ? line_end : "", apart && !has_gap ? line_end : "",
                                        lines, line_end, NULL);

  g_string_insert (text, (gssize) end, added);
}
