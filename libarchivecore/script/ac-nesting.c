#include "script/ac-nesting.h"

#include "media/text/ac-lines.h"
#include "media/text/ac-lua-lexer.h"

typedef struct
{
  AcLuaToken token;
  AcOpenCall call;       /* its name is empty unless this is the bracket of a call */
  gboolean in_condition; /* an "if" or a loop whose body has not begun */
} Opening;

/* The formats with braces have the comments and strings of Lua, so its lexer serves them too. */
typedef struct
{
  AcLuaLexer lexer;
  gboolean has_keywords;
  GArray *open; /* Opening, the innermost last */
  AcLuaToken token, previous, before_previous;
  gboolean in_heading; /* between "function" and its parameters */
  Opening partner;     /* what the token closes or goes on with; else its kind is 0 */
} Walk;

static void
walk_init (Walk *self, GBytes *text, gboolean has_keywords)
{
  *self =
      (Walk){ .has_keywords = has_keywords, .open = g_array_new (FALSE, FALSE, sizeof (Opening)) };
  ac_lua_lexer_init (&self->lexer, text);
}

static void
walk_clear (Walk *self)
{
  ac_lua_lexer_clear (&self->lexer);
  g_clear_pointer (&self->open, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

static Opening *
get_top (Walk *self)
{
  return self->open->len > 0 ? &g_array_index (self->open, Opening, self->open->len - 1) : NULL;
}

static int
get_top_kind (Walk *self)
{
  return self->open->len > 0 ? get_top (self)->token.kind : 0;
}

static gboolean
is_bracket (int kind)
{
  return kind == '(' || kind == '[' || kind == '{';
}

static gboolean
ends_value (int kind)
{
  return kind == AC_LUA_NAME || kind == AC_LUA_NUMBER || kind == AC_LUA_STRING || kind == ')'
         || kind == ']' || kind == '}' || kind == '$' || kind == AC_LUA_TRUE || kind == AC_LUA_FALSE
         || kind == AC_LUA_NIL || kind == AC_LUA_DOTS || kind == AC_LUA_END;
}

static void
push (Walk *self)
{
  int kind = self->token.kind;
  Opening opening = { self->token, .in_condition = kind == AC_LUA_IF || kind == AC_LUA_FOR
                                                   || kind == AC_LUA_WHILE };

  if (kind == '(' && self->previous.kind == AC_LUA_NAME && !self->in_heading)
    opening.call = (AcOpenCall){ self->previous.span, 0, self->before_previous.kind == ':' };
  self->in_heading = kind == AC_LUA_FUNCTION;
  g_array_append_val (self->open, opening);
}

static void
pop_if (Walk *self, gboolean matches)
{
  if (!matches)
    return;
  self->partner = *get_top (self);
  g_array_set_size (self->open, self->open->len - 1);
}

/* No statement stands in brackets, so those that are still open were never closed. */
static void
start_statement (Walk *self)
{
  while (is_bracket (get_top_kind (self)))
    g_array_set_size (self->open, self->open->len - 1);
  if (self->open->len > 0)
    get_top (self)->in_condition = FALSE;
}

static void
take_keyword (Walk *self, int kind)
{
  gboolean is_value = kind == AC_LUA_FUNCTION || kind == AC_LUA_DO;

  if (kind == AC_LUA_DO && self->open->len > 0 && get_top (self)->in_condition
      && get_top_kind (self) != AC_LUA_IF)
    {
      get_top (self)->in_condition = FALSE;
      return;
    }
  if (!is_value || ends_value (self->previous.kind))
    start_statement (self);

  if (kind == AC_LUA_END || kind == AC_LUA_UNTIL)
    pop_if (self, self->open->len > 0
                      && (get_top_kind (self) == AC_LUA_REPEAT) == (kind == AC_LUA_UNTIL));
  else if ((kind == AC_LUA_ELSE || kind == AC_LUA_ELSEIF) && get_top_kind (self) == AC_LUA_IF)
    {
      get_top (self)->in_condition = kind == AC_LUA_ELSEIF;
      self->partner = *get_top (self);
    }
  else if (is_value || kind == AC_LUA_IF || kind == AC_LUA_FOR || kind == AC_LUA_WHILE
           || kind == AC_LUA_REPEAT)
    push (self);
}

static gboolean
shapes_blocks (int kind)
{
  return kind > AC_LUA_AND && kind <= AC_LUA_WHILE && kind != AC_LUA_FALSE && kind != AC_LUA_IN
         && kind != AC_LUA_NIL && kind != AC_LUA_NOT && kind != AC_LUA_OR && kind != AC_LUA_TRUE;
}

static void
take (Walk *self)
{
  int kind = self->token.kind;

  if (kind == AC_LUA_COMMENT)
    return;
  if (is_bracket (kind))
    push (self);
  else if (kind == ')' || kind == ']' || kind == '}')
    pop_if (self, get_top_kind (self) == (kind == ')' ? '(' : kind == ']' ? '[' : '{'));
  else if (kind == ',' && self->open->len > 0)
    get_top (self)->call.argument++;
  else if (self->has_keywords && shapes_blocks (kind))
    take_keyword (self, kind);
  /* In a table it is more likely a comma that is missing. */
  else if (self->has_keywords && kind == AC_LUA_NAME && ends_value (self->previous.kind)
           && get_top_kind (self) != '{')
    start_statement (self);
  self->before_previous = self->previous;
  self->previous = self->token;
}

/* Reads the next token, without taking it. FALSE at the end. */
static gboolean
advance (Walk *self)
{
  self->partner.token.kind = 0;
  self->token = ac_lua_lexer_next (&self->lexer);
  return self->token.kind != AC_LUA_EOF;
}

static gboolean
touches (const AcLuaToken *token, gsize at)
{
  return token->span.start <= at && at <= token->span.end;
}

gboolean
ac_nesting_find_match (const AcLanguage *language, GBytes *text, gsize at, AcSpan pair[2])
{
  g_auto (Walk) walk = { 0 };
  gboolean found = FALSE;

  walk_init (&walk, text, language->number == AC_LANGUAGE_LUA);
  while (language->comments_indent && advance (&walk)
         && (walk.token.span.start <= at || walk.open->len > 0))
    {
      const AcLuaToken *opening = &walk.partner.token;
      gboolean is_middle = walk.token.kind == AC_LUA_ELSE || walk.token.kind == AC_LUA_ELSEIF;

      take (&walk);
      for (guint side = 0; opening->kind != 0 && side < (is_middle ? 1 : 2); side++)
        {
          const AcLuaToken *here = side == 0 ? &walk.token : opening;

          /* What holds the place counts for more than what ends there. */
          if (!touches (here, at) || (found && at == here->span.end))
            continue;
          pair[0] = here->span;
          pair[1] = side == 0 ? opening->span : walk.token.span;
          found = TRUE;
          if (at < here->span.end)
            return TRUE;
        }
    }
  return found;
}

static char *
dup_blanks (const char *data, gsize size, gsize at, const char *more)
{
  gsize start = ac_lines_find_start (data, at), end = start;

  while (end < size && (data[end] == ' ' || data[end] == '\t'))
    end++;
  return g_strdup_printf ("%.*s%s", (int) (end - start), data + start, more);
}

char *
ac_nesting_dup_indent (const AcLanguage *language, GBytes *text, gsize at, const char *step)
{
  g_auto (Walk) walk = { 0 };
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  gsize line = ac_lines_find_start (data, MIN (at, size));
  Opening around = { 0 };

  if (!language->comments_indent)
    return NULL;
  walk_init (&walk, text, language->number == AC_LANGUAGE_LUA);
  for (; advance (&walk) && walk.token.span.start < line; take (&walk))
    if (walk.token.span.end + walk.lexer.is_open > line)
      return NULL;
  if (walk.open->len > 0)
    around = *get_top (&walk);

  if (walk.token.kind != AC_LUA_EOF && walk.token.span.start < ac_lines_find_end (data, size, line))
    {
      int kind = walk.token.kind;

      /* A condition that goes on stays level with its "if", as SRB2's scripts have it. */
      if (around.in_condition
          && (kind == AC_LUA_THEN || kind == AC_LUA_DO || kind == AC_LUA_AND || kind == AC_LUA_OR))
        return dup_blanks (data, size, around.token.span.start, "");
      take (&walk);
      if (walk.partner.token.kind != 0)
        return dup_blanks (data, size, walk.partner.token.span.start, "");
    }
  return around.token.kind != 0 ? dup_blanks (data, size, around.token.span.start, step)
                                : g_strdup ("");
}

gboolean
ac_nesting_find_call (GBytes *text, gsize at, AcOpenCall *call)
{
  g_auto (Walk) walk = { 0 };

  walk_init (&walk, text, TRUE);
  for (; advance (&walk) && walk.token.span.start < at; take (&walk))
    if (walk.token.kind == AC_LUA_COMMENT && walk.token.span.end + walk.lexer.is_open > at)
      return FALSE;
  for (guint i = walk.open->len; i-- > 0;)
    {
      const Opening *opening = &g_array_index (walk.open, Opening, i);

      *call = opening->call;
      if (call->name.end > 0 || !is_bracket (opening->token.kind))
        return call->name.end > 0;
    }
  return FALSE;
}
