#include "games/script/ac-caret.h"

static gboolean
is_word_part (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

static gboolean
opens_comment (const AcLanguage *language, const char *text)
{
  for (guint i = 0; language->comments[i] != NULL; i++)
    if (strncmp (text, language->comments[i], strlen (language->comments[i])) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
opens_string (const AcLanguage *language, char c)
{
  /* The formats whose comments may be indented are those that are read by tokens. */
  return language->comments_indent
         && (c == '"' || (c == '\'' && language->number == AC_LANGUAGE_LUA));
}

static gsize
find_string_end (const AcLanguage *language, const char *line, gsize opening)
{
  gsize at = opening + 1;

  while (line[at] != '\0' && line[at] != line[opening])
    at += language->number == AC_LANGUAGE_LUA && line[at] == '\\' && line[at + 1] != '\0' ? 2 : 1;
  return at;
}

static void
read_previous (AcCaret *self, const char *line)
{
  gsize end = self->start - self->in_string, start;

  self->is_first = strspn (line, " \t") >= end;
  while (end > 0 && strchr (" \t(=", line[end - 1]) != NULL)
    end--;
  for (start = end; start > 0 && is_word_part (line[start - 1]);)
    start--;
  if (end - start < sizeof self->previous)
    memcpy (self->previous, line + start, end - start);
}

AcCaret
ac_caret_read (const AcLanguage *language, const char *line, gsize at)
{
  AcCaret self = { .start = at, .end = at };

  for (gsize i = 0; i < at && !self.in_comment && !self.in_string; i++)
    if (opens_string (language, line[i]))
      {
        gsize end = find_string_end (language, line, i);

        if (end >= at)
          self = (AcCaret){ .in_string = TRUE, .start = i + 1, .end = end };
        i = end;
      }
    else
      self.in_comment = opens_comment (language, line + i);

  while (!self.in_string && self.start > 0 && is_word_part (line[self.start - 1]))
    self.start--;
  while (!self.in_string && is_word_part (line[self.end]))
    self.end++;
  read_previous (&self, line);
  return self;
}

gboolean
ac_caret_follows (const AcCaret *self, const char *word, ...)
{
  va_list words;

  va_start (words, word);
  while (word != NULL && g_ascii_strcasecmp (word, self->previous) != 0)
    word = va_arg (words, const char *);
  va_end (words);
  return word != NULL;
}
