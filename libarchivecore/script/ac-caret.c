#include "script/ac-caret.h"

#include "media/text/ac-lines.h"
#include "media/text/ac-lua-lexer.h"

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

static AcCaret
find_in_line (const AcLanguage *language, const char *text, gsize at)
{
  for (gsize i = ac_lines_find_start (text, at); i < at; i++)
    if (opens_comment (language, text + i))
      return (AcCaret){ .in_comment = TRUE };
    /* The formats whose comments may be indented are those that have strings. */
    else if (text[i] == '"' && language->comments_indent)
      {
        gsize start = i + 1;

        i = start + strcspn (text + start, "\"\r\n");
        if (i >= at)
          return (AcCaret){ .in_string = TRUE, .start = start, .end = i };
      }
  return (AcCaret){ FALSE };
}

static AcCaret
find_in_lua (const char *text, gsize at)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (AcLuaLexer) lexer = { NULL };
  AcLuaToken token;
  gsize mark;

  ac_lua_lexer_init (&lexer, bytes);
  do
    token = ac_lua_lexer_next (&lexer);
  while (token.kind != AC_LUA_EOF && token.span.end + lexer.is_open <= at);

  if (token.kind != AC_LUA_STRING || token.span.start >= at)
    return (AcCaret){ .in_comment = token.kind == AC_LUA_COMMENT && token.span.start < at };
  mark = text[token.span.start] == '[' ? 2 + strspn (text + token.span.start + 1, "=") : 1;
  return (AcCaret){ .in_string = TRUE,
                    .start = MIN (token.span.start + mark, at),
                    .end = MAX (token.span.end - (lexer.is_open ? 0 : mark), at) };
}

static void
read_previous (AcCaret *self, const char *text)
{
  gsize end = self->start - self->in_string, start = ac_lines_find_start (text, end);

  self->is_first = start + strspn (text + start, " \t") >= end;
  while (end > 0 && strchr (" \t(=", text[end - 1]) != NULL)
    end--;
  for (start = end; start > 0 && is_word_part (text[start - 1]);)
    start--;
  if (end - start < sizeof self->previous)
    memcpy (self->previous, text + start, end - start);
}

AcCaret
ac_caret_read (const AcLanguage *language, const char *text, gsize at)
{
  AcCaret self = language->number == AC_LANGUAGE_LUA ? find_in_lua (text, at)
                                                     : find_in_line (language, text, at);

  if (!self.in_string)
    self.start = self.end = at;
  while (!self.in_string && self.start > 0 && is_word_part (text[self.start - 1]))
    self.start--;
  while (!self.in_string && is_word_part (text[self.end]))
    self.end++;
  read_previous (&self, text);
  return self;
}
