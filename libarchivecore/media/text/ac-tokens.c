#include "media/text/ac-tokens.h"

#include <glib/gi18n-lib.h>

AcTokens
ac_tokens_start (GBytes *text)
{
  AcTokens self = { .line = 1 };

  self.data = ac_text_get_string (text, &self.size);
  return self;
}

static gboolean
is_separator (char c)
{
  return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '=' || c == ';';
}

static gboolean
is_punctuation (const AcTokens *self, char c)
{
  return c == ',' || c == '{' || c == '}' || (self->has_signs && strchr ("=:[]%@;", c) != NULL);
}

static AcComment
comment_at (const AcTokens *self, gsize at)
{
  if (at + 1 >= self->size || self->data[at] != '/')
    return AC_COMMENT_NONE;
  if (self->data[at + 1] == '/')
    return AC_COMMENT_LINE;
  return self->data[at + 1] == '*' ? AC_COMMENT_BLOCK : AC_COMMENT_NONE;
}

static void
step (AcTokens *self)
{
  self->line += self->data[self->at++] == '\n';
}

static void
skip_comment (AcTokens *self, AcComment kind)
{
  AcSpan opening = { self->at, self->at + 2, self->line };

  /* For the game, the star that opens a comment can also close it. */
  for (self->at++; self->at < self->size; step (self))
    {
      if (kind == AC_COMMENT_LINE && self->data[self->at] == '\n')
        return;
      if (kind == AC_COMMENT_BLOCK && self->data[self->at] == '*' && self->at + 1 < self->size
          && self->data[self->at + 1] == '/')
        {
          self->at += 2;
          return;
        }
    }

  self->open_comment = kind;
  self->comment = opening;
}

static void
skip_blanks (AcTokens *self)
{
  while (self->at < self->size)
    {
      AcComment comment = comment_at (self, self->at);

      if (comment != AC_COMMENT_NONE)
        skip_comment (self, comment);
      else if (is_separator (self->data[self->at]) && !is_punctuation (self, self->data[self->at]))
        step (self);
      else
        return;
    }
}

/* The game looks for a comment only from a word's third character on. */
static gboolean
ends_word (const AcTokens *self, gsize start)
{
  char c = self->data[self->at];

  return is_separator (c) || is_punctuation (self, c)
         || (self->at > start + 1 && comment_at (self, self->at) != AC_COMMENT_NONE);
}

gboolean
ac_tokens_next (AcTokens *self, AcToken *token)
{
  char first;

  skip_blanks (self);
  *token = (AcToken){ self->data + self->at, 0, { self->at, self->at, self->line } };
  if (self->at == self->size)
    return FALSE;

  first = self->data[self->at++];
  if (first == '"')
    {
      token->is_quoted = TRUE;
      token->text++;
      token->span.start++;
      while (self->at < self->size && self->data[self->at] != '"')
        step (self);
    }
  else if (!is_punctuation (self, first))
    while (self->at < self->size && !ends_word (self, token->span.start))
      self->at++;

  token->span.end = self->at;
  token->length = token->span.end - token->span.start;
  self->at += first == '"' && self->at < self->size;
  return TRUE;
}

gboolean
ac_token_is (const AcToken *token, const char *word)
{
  return token->length == strlen (word)
         && g_ascii_strncasecmp (token->text, word, token->length) == 0;
}

AcWord
ac_token_keep (const AcToken *token, GStringChunk *pool)
{
  return (AcWord){ g_string_chunk_insert_len (pool, token->text, token->length), token->span };
}

/* FALSE unless the whole token is a decimal integer. */
static gboolean
token_get_int (const AcToken *token, gint32 *value)
{
  char digits[32] = "";
  gint64 number;

  if (token->length >= sizeof digits)
    return FALSE;

  memcpy (digits, token->text, token->length);
  if (!g_ascii_string_to_signed (g_strchug (digits), 10, G_MININT32, G_MAXINT32, &number, NULL))
    return FALSE;
  *value = (gint32) number;
  return TRUE;
}

gboolean
ac_tokens_fail (const AcTokens *self, const AcToken *token, const char *what, AcTextError *error)
{
  g_autofree char *found = ac_text_dup_excerpt (token->text, token->length);
  AcSpan span = token->span;

  if (span.start < self->size && memchr (token->text, '\xA0', token->length) != NULL)
    return ac_text_fail (
        error, span,
        _ ("Expected %s, but found “%s”. Replace its no-break space with an ordinary one."), what,
        found);
  if (span.start < self->size)
    return ac_text_fail (error, span, _ ("Expected %s, but found “%s”."), what, found);
  if (self->open_comment == AC_COMMENT_BLOCK)
    return ac_text_fail (error, self->comment, _ ("Expected %s, but this comment is never closed."),
                         what);

  /* Points at the last thing written, not at the empty lines after it. */
  while (span.end > 0 && is_separator (self->data[span.end - 1]))
    span.line -= self->data[--span.end] == '\n';
  span.start = span.end - (span.end > 0);
  return ac_text_fail (error, span, _ ("Expected %s, but the text ends."), what);
}

gboolean
ac_tokens_expect (AcTokens *self, const char *word, AcTextError *error)
{
  g_autofree char *quoted = NULL;
  AcToken token;

  if (ac_tokens_next (self, &token) && ac_token_is (&token, word))
    return TRUE;

  quoted = g_strdup_printf ("“%s”", word);
  return ac_tokens_fail (self, &token, quoted, error);
}

gboolean
ac_tokens_read_name (AcTokens *self, const char *what, char name[9], AcSpan *span,
                     AcTextError *error)
{
  AcToken token;

  if (!ac_tokens_next (self, &token))
    return ac_tokens_fail (self, &token, what, error);

  if (token.length > 8)
    {
      g_autofree char *written = ac_text_dup_excerpt (token.text, token.length);

      return ac_text_fail (error, token.span,
                           _ ("The name “%s” is longer than 8 characters. Shorten it."), written);
    }

  memcpy (name, token.text, token.length);
  name[token.length] = '\0';
  *span = token.span;
  return TRUE;
}

gboolean
ac_tokens_read_int (AcTokens *self, const char *what, gint32 least, gint32 *value, AcSpan *span,
                    AcTextError *error)
{
  AcToken token;

  if (!ac_tokens_next (self, &token) || !token_get_int (&token, value) || *value < least)
    return ac_tokens_fail (self, &token, what, error);

  if (span != NULL)
    *span = token.span;
  return TRUE;
}
