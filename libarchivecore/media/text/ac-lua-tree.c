/* Feeds the grammar its tokens, and keeps its nodes and its first mistake. */
#include "media/text/ac-lua-private.h"

#include <glib/gi18n-lib.h>

static AcLuaToken
read_token (AcLuaParser *self)
{
  AcLuaToken token;

  do
    token = ac_lua_lexer_next (&self->lexer);
  while (token.kind == AC_LUA_COMMENT);

  if (token.kind == AC_LUA_STRING)
    {
      GString *value = self->lexer.string;
      AcWord word = { g_string_chunk_insert_len (self->tree->pool, value->str, value->len),
                      token.span };

      token.value = self->tree->strings->len;
      g_array_append_val (self->tree->strings, word);
    }
  return token;
}

void
ac_lua_advance (AcLuaParser *self)
{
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

AcLuaNode *
ac_lua_add_node (AcLuaParser *self, AcLuaMark mark, int kind)
{
  guint index = self->tree->nodes->len, later = index;
  AcLuaNode node = { kind, 0, mark.span, index - mark.first + 1 };

  for (guint end = index; end > mark.first; end -= ac_lua_node_at (self->tree, later)->size)
    {
      ac_lua_node_at (self->tree, end - 1)->next = later < index ? later - (end - 1) : 0;
      ac_lua_node_at (self->tree, end - 1)->parent = index - (end - 1);
      later = end - 1;
    }
  node.child = index - later;
  node.span.end = MAX (self->previous.span.end, mark.span.start);
  g_array_append_val (self->tree->nodes, node);
  return ac_lua_node_at (self->tree, index);
}

void
ac_lua_stop (AcLuaParser *self, AcSpan span, const char *format, int limit)
{
  ac_text_fail (&self->lexer.error, span, format, limit);
  self->lexer.at = self->lexer.size;
  self->lexer.splice_starts = self->has_ahead = FALSE;
  self->token.kind = self->held_kind = AC_LUA_EOF;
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
  if (ac_lua_spells (self->tree, &(AcLuaNode){ .span = self->previous.span }, "goto"))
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
      ac_text_fail (&self->lexer.error, self->previous.span,
                    _ ("Expected %s, but the script ends."), _ (what));
      return;
    }

  found = self->token.kind == '\0'
              ? g_strdup ("␀")
              : ac_text_dup_excerpt (self->lexer.data + span.start, span.end - span.start);
  message = g_strdup_printf (_ ("Expected %s, but found “%s”."), _ (what), found);
  advice = find_advice (self);
  ac_text_fail (&self->lexer.error, span, "%s%s%s", message, advice != NULL ? " " : "",
                advice != NULL ? advice : "");
  self->held_kind = self->token.kind;
  self->token.kind = AC_LUA_EOF;
}

void
ac_lua_tree_read (AcLuaTree *self, GBytes *text)
{
  g_autoptr (GArray) locals = g_array_new (FALSE, FALSE, sizeof (AcLuaLocal));
  AcLuaParser parser = { self, .locals = locals, .held_kind = AC_LUA_EOF, .token.span.line = 1 };

  ac_lua_lexer_init (&parser.lexer, text);
  *self = (AcLuaTree){ parser.lexer.data, .nodes = g_array_new (FALSE, FALSE, sizeof (AcLuaNode)),
                       .strings = g_array_new (FALSE, FALSE, sizeof (AcWord)),
                       .pool = g_string_chunk_new (1024) };
  if (self->data[0] == '\033')
    ac_lua_stop (&parser, (AcSpan){ 0, 1, 1 },
                 _ ("This is compiled Lua, which the game refuses. Use the script’s source."), 0);
  ac_text_refuse_mark (text, &parser.lexer.error);
  if (ac_text_get_mark (text) == AC_TEXT_UTF8_MARK)
    parser.lexer.at = strlen ("\xEF\xBB\xBF");
  ac_lua_parse (&parser);

  self->error = parser.lexer.error;
  parser.lexer.error.message = NULL;
  ac_lua_lexer_clear (&parser.lexer);
}

void
ac_lua_tree_clear (AcLuaTree *self)
{
  g_clear_pointer (&self->error.message, g_free);
  g_clear_pointer (&self->nodes, g_array_unref);
  g_clear_pointer (&self->strings, g_array_unref);
  g_clear_pointer (&self->pool, g_string_chunk_free);
}
