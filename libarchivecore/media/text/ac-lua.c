/* Feeds the grammar its tokens, and notes what goes by. */
#include "media/text/ac-lua-private.h"

#include <glib/gi18n-lib.h>

static AcWord
last_string (AcLuaParser *self)
{
  return g_array_index (self->script->strings, AcWord, self->script->strings->len - 1);
}

static void
note_computed_call (AcLuaParser *self)
{
  if (!self->script->has_computed_call)
    self->script->computed_call = self->call;
  self->script->has_computed_call = TRUE;
}

/* A literal call is the word followed by STRING, or by ( STRING ). */
static void
follow_call (AcLuaParser *self, int kind)
{
  static const int in_brackets[] = { '(', AC_LUA_STRING, ')' };
  int seen = self->call_tokens;

  self->call_tokens = -1;
  if ((seen == 0 && kind == AC_LUA_STRING && !self->lexer.splice_starts)
      || (seen == 2 && kind == ')'))
    {
      AcWord path = last_string (self);

      g_array_append_val (self->script->calls, path);
    }
  else if (kind == in_brackets[seen])
    self->call_tokens = seen + 1;
  else
    note_computed_call (self);
}

static AcLuaToken
read_token (AcLuaParser *self)
{
  AcLuaToken token = ac_lua_lexer_next (&self->lexer);

  if (token.kind == AC_LUA_STRING)
    {
      GString *value = self->lexer.string;
      AcWord word = { g_string_chunk_insert_len (self->script->pool, value->str, value->len),
                      token.span };

      g_array_append_val (self->script->strings, word);
    }

  if (self->call_tokens >= 0)
    follow_call (self, token.kind);
  if (ac_lua_lexer_is_name (&self->lexer, &token, "dofile")
      || ac_lua_lexer_is_name (&self->lexer, &token, "loadfile"))
    {
      self->call = token.span;
      self->call_tokens = 0;
    }
  return token;
}

void
ac_lua_advance (AcLuaParser *self)
{
  if (self->token.kind == AC_LUA_STRING && self->in_freeslot_call)
    {
      AcWord name = last_string (self);

      g_array_append_val (self->script->freeslots, name);
    }

  self->previous = self->token;
  self->previous_line = self->lexer.line;
  self->token = self->has_ahead ? self->ahead : read_token (self);
  self->has_ahead = FALSE;
}

int
ac_lua_look_ahead (AcLuaParser *self)
{
  self->ahead = read_token (self);
  self->has_ahead = TRUE;
  return self->ahead.kind;
}

void
ac_lua_fail (AcLuaParser *self, AcSpan span, const char *format, ...)
{
  va_list arguments;

  if (self->lexer.error.message == NULL)
    {
      va_start (arguments, format);
      self->lexer.error = (AcTextError){ g_strdup_vprintf (format, arguments), span };
      va_end (arguments);
    }

  self->lexer.at = self->lexer.size;
  self->lexer.splice_starts = self->has_ahead = FALSE;
  self->token.kind = AC_LUA_EOF;
  self->call_tokens = -1;
}

/* Advice for what other languages, and Lua's other versions, allow. */
static const char *
find_advice (AcLuaParser *self)
{
  int kind = self->token.kind;
  gsize end = self->token.span.end;

  if (kind > 0 && kind < 128 && strchr ("+-*/%|&", kind) && end < self->lexer.size
      && self->lexer.data[end] == '=')
    return _ ("The game has no “+=” or its like: write “x = $ + 1”.");
  if (kind == self->previous.kind && (kind == '&' || kind == '|'))
    return _ ("Write “and” for “&&”, and “or” for “||”.");
  if (kind == '+' && end < self->lexer.size && self->lexer.data[end] == '+')
    return _ ("The game has no “++”: write “x = $ + 1”.");
  if (kind == '=')
    return _ ("To compare, write “==”.");
  if (kind >= 128 && kind < 256)
    return _ (
        "Outside strings and comments only plain ASCII is allowed: look for a curly quote, a dash or a no-break space.");
  if (kind == AC_LUA_CONTINUE)
    return _ ("“continue” is a reserved word in this game.");
  if (ac_lua_lexer_is_name (&self->lexer, &self->previous, "goto"))
    return _ ("The game has no “goto”.");
  return NULL;
}

void
ac_lua_fail_expected (AcLuaParser *self, const char *what)
{
  AcSpan span = self->token.span;
  g_autofree char *found = NULL;
  g_autofree char *message = NULL;
  const char *advice;

  if (self->token.kind == AC_LUA_EOF)
    {
      ac_lua_fail (self, self->previous.span, _ ("Expected %s, but the script ends."), _ (what));
      return;
    }

  found = self->token.kind == '\0'
              ? g_strdup ("␀")
              : ac_text_dup_excerpt (self->lexer.data + span.start, span.end - span.start);
  message = g_strdup_printf (_ ("Expected %s, but found “%s”."), _ (what), found);
  advice = find_advice (self);
  ac_lua_fail (self, span, "%s%s%s", message, advice != NULL ? " " : "",
               advice != NULL ? advice : "");
}

AcLua *
ac_lua_read (GBytes *text)
{
  AcLua *self = g_new0 (AcLua, 1);
  g_autoptr (GArray) locals = g_array_new (FALSE, FALSE, sizeof (AcLuaToken));
  AcLuaParser parser = {
    .script = self, .locals = locals, .call_tokens = -1, .token.span.line = 1
  };

  self->strings = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->calls = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->freeslots = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->pool = g_string_chunk_new (1024);

  ac_lua_lexer_init (&parser.lexer, text);
  if (parser.lexer.data[0] == '\033')
    ac_lua_fail (&parser, (AcSpan){ 0, 1, 1 },
                 _ ("This is compiled Lua, which the game refuses. Use the script’s source."));
  else if (ac_text_refuse_mark (text, &parser.lexer.error))
    ac_lua_parse (&parser);

  self->error = parser.lexer.error;
  parser.lexer.error.message = NULL;
  ac_lua_lexer_clear (&parser.lexer);
  return self;
}

void
ac_lua_free (AcLua *self)
{
  g_free (self->error.message);
  g_array_unref (self->strings);
  g_array_unref (self->calls);
  g_array_unref (self->freeslots);
  g_string_chunk_free (self->pool);
  g_free (self);
}
