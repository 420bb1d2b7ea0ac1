#include "media/text/ac-lua-lexer.h"

#include "media/text/ac-lines.h"

#include <glib/gi18n-lib.h>

#define END_OF_TEXT (-1)

static const char keywords[][9] = {
  "and",    "break",    "continue", "do",   "else",  "elseif", "end", "false",
  "for",    "function", "if",       "in",   "local", "nil",    "not", "or",
  "repeat", "return",   "then",     "true", "until", "while",
};

const char *
ac_lua_keyword (AcLuaTokenKind kind)
{
  g_return_val_if_fail (kind >= AC_LUA_AND && kind <= AC_LUA_WHILE, "");

  return keywords[kind - AC_LUA_AND];
}

void
ac_lua_lexer_init (AcLuaLexer *self, GBytes *text)
{
  *self = (AcLuaLexer){ .line = 1, .string = g_string_new (NULL) };
  self->data = ac_text_get_data (text, &self->size);
}

void
ac_lua_lexer_clear (AcLuaLexer *self)
{
  if (self->string != NULL)
    g_string_free (g_steal_pointer (&self->string), TRUE);
  g_clear_pointer (&self->error.message, g_free);
}

static inline int
peek (const AcLuaLexer *self, gsize ahead)
{
  return self->at + ahead < self->size ? (guint8) self->data[self->at + ahead] : END_OF_TEXT;
}

static inline gboolean
take (AcLuaLexer *self, int c)
{
  if (peek (self, 0) != c)
    return FALSE;
  self->at++;
  return TRUE;
}

static inline gboolean
is_digit (int c)
{
  return c >= '0' && c <= '9';
}

static inline gboolean
is_name_part (int c)
{
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || is_digit (c);
}

/* CR, LF and either pair of them each end one line. */
static gboolean
take_line_end (AcLuaLexer *self)
{
  if (take (self, '\n'))
    take (self, '\r');
  else if (take (self, '\r'))
    take (self, '\n');
  else
    return FALSE;

  self->line++;
  return TRUE;
}

static void
fail (AcLuaLexer *self, AcSpan span, const char *message)
{
  ac_text_fail (&self->error, span, "%s", message);
}

/* Ends a string or comment, of that kind, that is not closed. */
static int
leave_open (AcLuaLexer *self, int kind, AcSpan span, const char *message)
{
  fail (self, span, message);
  self->is_open = TRUE;
  return kind;
}

static AcSpan
span_ahead (const AcLuaLexer *self, gsize length)
{
  return (AcSpan){ self->at, self->at + length, self->line };
}

/* The length of the [==[ or ]==] that starts here, or 0. */
static gsize
measure_bracket (const AcLuaLexer *self, int bracket)
{
  gsize length = 1;

  if (peek (self, 0) != bracket)
    return 0;
  while (peek (self, length) == '=')
    length++;
  return peek (self, length) == bracket ? length + 1 : 0;
}

static int
read_long_string (AcLuaLexer *self, gsize bracket, int kind)
{
  gboolean is_comment = kind == AC_LUA_COMMENT;
  AcSpan opening = span_ahead (self, bracket);

  self->at += bracket;
  take_line_end (self);
  if (!is_comment)
    g_string_truncate (self->string, 0);

  while (measure_bracket (self, ']') != bracket)
    {
      char c = '\n';

      if (self->at >= self->size)
        return leave_open (self, kind, opening,
                           is_comment ? _ ("This comment is never closed. End it with “]]”.")
                                      : _ ("This string is never closed. End it with “]]”."));
      if (bracket == 2 && peek (self, 0) == '[' && peek (self, 1) == '[')
        fail (self, span_ahead (self, 2),
              _ ("“[[” cannot stand inside “[[ … ]]”. Write the outer pair as “[=[ … ]=]”."));

      if (!take_line_end (self))
        c = self->data[self->at++];
      if (!is_comment)
        g_string_append_c (self->string, c);
    }

  self->at += bracket;
  return kind;
}

static int
read_line_comment (AcLuaLexer *self)
{
  self->at = ac_lines_find_end (self->data, self->size, self->at);
  self->is_open = TRUE;
  return AC_LUA_COMMENT;
}

static int
read_block_comment (AcLuaLexer *self)
{
  AcSpan opening = span_ahead (self, 2);

  self->at += 2;
  while (peek (self, 0) != '*' || peek (self, 1) != '/')
    {
      if (self->at >= self->size)
        return leave_open (self, AC_LUA_COMMENT, opening,
                           _ ("This comment is never closed. End it with “*/”."));
      if (!take_line_end (self))
        self->at++;
    }
  self->at += 2;
  return AC_LUA_COMMENT;
}

static int
read_dash_comment (AcLuaLexer *self)
{
  gsize bracket;

  self->at += 2;
  bracket = measure_bracket (self, '[');
  return bracket > 0 ? read_long_string (self, bracket, AC_LUA_COMMENT) : read_line_comment (self);
}

static void
skip_blanks (AcLuaLexer *self)
{
  for (int c = peek (self, 0); c == ' ' || (c >= '\t' && c <= '\r'); c = peek (self, 0))
    if (!take_line_end (self))
      self->at++;
}

/* Reads up to `most` digits into `value`, and returns how many there were. */
static guint
take_digits (AcLuaLexer *self, int base, guint most, guint32 *value)
{
  guint count = 0;

  for (*value = 0; count < most && self->at < self->size; count++, self->at++)
    {
      int digit = g_ascii_xdigit_value (self->data[self->at]);

      if (digit < 0 || digit >= base)
        break;
      *value = *value * base + digit;
    }
  return count;
}

/* These return what is wrong with the escape, or NULL. */
static const char *
read_hex_escape (AcLuaLexer *self)
{
  guint32 value;
  guint digits = take_digits (self, 16, 5, &value);

  if (digits != 2 && digits != 4)
    return _ (
        "“\\x” needs exactly 2 or 4 hex digits, and the letters A to F after it count as digits. Split the string after the code, as in \"\\x82\"..\"Bonus\".");

  if (digits == 4)
    g_string_append_c (self->string, (char) (value >> 8));
  g_string_append_c (self->string, (char) value);
  return NULL;
}

static const char *
read_unicode_escape (AcLuaLexer *self)
{
  guint32 value;
  guint digits = take_digits (self, 16, 7, &value);

  if ((digits != 4 && digits != 6) || value > 0x1FFFFF)
    return _ (
        "“\\u” needs a character code of exactly 4 or 6 hex digits. For a backslash, write “\\\\”.");

  g_string_append_unichar (self->string, value);
  return NULL;
}

static const char *
read_escape (AcLuaLexer *self)
{
  static const char letters[] = "abfnrtv", controls[] = "\a\b\f\n\r\t\v";
  guint32 value;

  if (take (self, 'x'))
    return read_hex_escape (self);
  if (take (self, 'u'))
    return read_unicode_escape (self);

  if (take_line_end (self))
    value = '\n';
  else if (take_digits (self, 10, 3, &value) == 0 && self->at < self->size)
    {
      const char *letter = memchr (letters, self->data[self->at], sizeof letters - 1);

      value = (guint8) (letter != NULL ? controls[letter - letters] : self->data[self->at]);
      self->at++;
    }

  if (value > 255)
    return _ (
        "A character code cannot be above 255. Up to three digits after the backslash count.");
  g_string_append_c (self->string, (char) value);
  return NULL;
}

static int
read_string (AcLuaLexer *self, int quote)
{
  AcSpan opening = span_ahead (self, 1);

  self->at++;
  g_string_truncate (self->string, 0);

  while (!take (self, quote))
    {
      AcSpan here = span_ahead (self, 1);
      int c = peek (self, 0);
      const char *mistake;

      if (c == END_OF_TEXT || c == '\n' || c == '\r')
        return leave_open (
            self, AC_LUA_STRING, (AcSpan){ opening.start, self->at, opening.line },
            _ ("This string is not closed before the end of its line. Add the closing quote."));

      self->at++;
      if (c != '\\')
        g_string_append_c (self->string, (char) c);
      else if (quote == '"' && take (self, '$'))
        {
          self->open_splices++;
          self->splice_starts = TRUE;
          break;
        }
      else if ((mistake = read_escape (self)) != NULL)
        fail (self, (AcSpan){ here.start, self->at, here.line }, mistake);
    }
  return AC_LUA_STRING;
}

static int
read_number (AcLuaLexer *self, AcLuaToken *token)
{
  gboolean is_hex = peek (self, 0) == '0' && (peek (self, 1) | 0x20) == 'x';
  g_autofree char *written = NULL;
  gboolean has_dot;
  guint digits;

  self->at += is_hex ? 2 : 0;
  digits = take_digits (self, is_hex ? 16 : 10, G_MAXUINT, &token->value);
  has_dot = !is_hex && peek (self, 0) == '.';
  if (digits > 0 && !has_dot && !is_name_part (peek (self, 0)))
    return AC_LUA_NUMBER;

  while (is_name_part (peek (self, 0)) || peek (self, 0) == '.')
    self->at++;
  token->span.end = self->at;
  written = ac_text_dup_excerpt (self->data + token->span.start, self->at - token->span.start);

  if (strstr (written, "..") != NULL)
    ac_text_fail (&self->error, token->span,
                  _ ("“%s” is read as one number. Put a space before “..”."), written);
  else if (has_dot)
    ac_text_fail (
        &self->error, token->span,
        _ ("“%s” is not a whole number, and the game has no others. Use FRACUNIT, as in 3*FRACUNIT/2."),
        written);
  else
    ac_text_fail (&self->error, token->span,
                  _ ("“%s” is not a number. Write decimal digits, or hex digits after 0x."),
                  written);
  return AC_LUA_NUMBER;
}

static int
find_keyword (const char *name, gsize length)
{
  if (length >= sizeof keywords[0] || name[0] < 'a')
    return AC_LUA_NAME;

  for (guint i = 0; i < G_N_ELEMENTS (keywords) && keywords[i][0] <= name[0]; i++)
    if (keywords[i][0] == name[0] && keywords[i][length] == '\0'
        && memcmp (keywords[i], name, length) == 0)
      return AC_LUA_AND + (int) i;
  return AC_LUA_NAME;
}

guint32
ac_lua_hash (const char *name, gsize length)
{
  guint32 hash = 0;

  for (gsize i = 0; i < length; i++)
    hash = hash * 33 + (guint8) name[i];
  return hash;
}

static int
read_name (AcLuaLexer *self, AcLuaToken *token)
{
  gsize at = self->at;

  while (at < self->size && is_name_part ((guint8) self->data[at]))
    at++;
  self->at = at;
  token->value = ac_lua_hash (self->data + token->span.start, at - token->span.start);
  return find_keyword (self->data + token->span.start, at - token->span.start);
}

static int
read_symbol (AcLuaLexer *self, AcLuaToken *token)
{
  int c = (guint8) self->data[self->at++];

  switch (c)
    {
    case '=':
      return take (self, '=') ? AC_LUA_EQUAL : c;
    case '<':
      return take (self, '<') ? AC_LUA_SHIFT_LEFT : take (self, '=') ? AC_LUA_AT_MOST : c;
    case '>':
      return take (self, '>') ? AC_LUA_SHIFT_RIGHT : take (self, '=') ? AC_LUA_AT_LEAST : c;
    case '^':
      return take (self, '^') ? AC_LUA_XOR : c;
    case '!':
    case '~':
      return take (self, '=') ? AC_LUA_UNEQUAL : '~';
    case '.':
      return !take (self, '.') ? c : take (self, '.') ? AC_LUA_DOTS : AC_LUA_CONCAT;
    case '$':
      take_digits (self, 10, G_MAXUINT, &token->value);
      return c;
    default:
      /* So that a message can quote the whole of a UTF-8 character. */
      while (c >= 0xC0 && (peek (self, 0) & 0xC0) == 0x80)
        self->at++;
      return c;
    }
}

static int
read_token (AcLuaLexer *self, AcLuaToken *token)
{
  int c = peek (self, 0);
  gsize bracket = measure_bracket (self, '[');

  if (c == END_OF_TEXT)
    return AC_LUA_EOF;
  if (is_digit (c) || (c == '.' && is_digit (peek (self, 1))))
    return read_number (self, token);
  if (is_name_part (c))
    return read_name (self, token);
  if (c == '"' || c == '\'')
    return read_string (self, c);
  if (bracket > 0)
    return read_long_string (self, bracket, AC_LUA_STRING);
  if (c == '-' && peek (self, 1) == '-')
    return read_dash_comment (self);
  if (c == '/' && peek (self, 1) == '/')
    return read_line_comment (self);
  if (c == '/' && peek (self, 1) == '*')
    return read_block_comment (self);
  if (c != '\\' || self->open_splices == 0)
    return read_symbol (self, token);

  /* The backslash that ends a splice also opens the rest of the string. */
  self->splice_ends = !self->splice_ends;
  if (self->splice_ends)
    return AC_LUA_CONCAT;
  self->open_splices--;
  return read_string (self, '"');
}

AcLuaToken
ac_lua_lexer_next (AcLuaLexer *self)
{
  AcLuaToken token = { AC_LUA_CONCAT, span_ahead (self, 0), 0 };

  if (self->splice_starts)
    {
      self->splice_starts = FALSE;
      return token;
    }

  skip_blanks (self);
  self->is_open = FALSE;
  token.span = span_ahead (self, 0);
  token.kind = read_token (self, &token);
  token.span.end = self->at;
  return token;
}
