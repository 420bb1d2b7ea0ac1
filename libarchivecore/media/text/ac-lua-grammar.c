/* The grammar of the dialect, and all else that decides whether the game's compiler accepts a
 * script: scopes, loops and assignment targets. */
#include "media/text/ac-lua-private.h"

#include <glib/gi18n-lib.h>

#define UNARY_PRIORITY 8
/* A "for" loop keeps its state in locals of its own. */
#define HIDDEN_LOOP_LOCALS 3

static void parse_statements (AcLuaParser *self);
static void parse_operation (AcLuaParser *self, int least_priority);

static gboolean
skip (AcLuaParser *self, int kind)
{
  if (self->token.kind != kind)
    return FALSE;
  ac_lua_advance (self);
  return TRUE;
}

static AcLuaMark
mark (AcLuaParser *self)
{
  return (AcLuaMark){ self->tree->nodes->len, self->token.span };
}

/* Reads the token as a node with no children. */
static void
add_leaf (AcLuaParser *self, int kind)
{
  AcLuaMark start = mark (self);

  ac_lua_advance (self);
  ac_lua_add_node (self, start, kind)->value = self->previous.value;
}

static char *
dup_quoted (int kind)
{
  return kind < AC_LUA_AND ? g_strdup_printf ("“%c”", kind)
                           : g_strdup_printf ("“%s”", ac_lua_keyword (kind));
}

static void
expect (AcLuaParser *self, int kind)
{
  if (!skip (self, kind))
    {
      g_autofree char *wanted = dup_quoted (kind);

      ac_lua_fail_expected (self, wanted);
    }
}

static void
expect_closing (AcLuaParser *self, int kind, const AcLuaToken *opening)
{
  if (!skip (self, kind))
    {
      g_autofree char *closer = dup_quoted (kind);
      g_autofree char *opener = dup_quoted (opening->kind);
      g_autofree char *wanted =
          g_strdup_printf (_ ("%s to close the %s of line %u"), closer, opener, opening->span.line);

      ac_lua_fail_expected (self, wanted);
    }
}

static AcLuaToken
expect_name (AcLuaParser *self, int node_kind)
{
  AcLuaToken name = self->token;

  if (name.kind == AC_LUA_NAME)
    add_leaf (self, node_kind);
  else
    ac_lua_fail_expected (self, N_ ("a name"));
  return name;
}

static void
descend (AcLuaParser *self)
{
  if (++self->depth > AC_LUA_MAX_DEPTH)
    ac_lua_stop (self, self->token.span,
                 _ ("The code is nested more than %d levels deep. Split it up."), AC_LUA_MAX_DEPTH);
}

/* Scopes */

static void
add_local (AcLuaParser *self, AcSpan span, AcLuaLocal local)
{
  if (self->locals->len - self->function->first_local >= AC_LUA_MAX_LOCALS)
    ac_lua_stop (
        self, span,
        _ ("A script or function can hold %d local variables at once, and this is one more. Put some in a table."),
        AC_LUA_MAX_LOCALS);
  g_array_append_val (self->locals, local);
}

static void
declare (AcLuaParser *self)
{
  AcLuaToken name = expect_name (self, AC_LUA_DECLARATION);

  if (name.kind == AC_LUA_NAME)
    add_local (self, name.span,
               (AcLuaLocal){ self->lexer.data + name.span.start, name.span.end - name.span.start,
                             name.value, self->tree->nodes->len - 1 });
}

/* The locals from `first` on take up room, but are out of sight while their values are read. */
static void
set_visible (AcLuaParser *self, guint first, gboolean visible)
{
  for (guint i = first; i < self->locals->len; i++)
    g_array_index (self->locals, AcLuaLocal, i).is_hidden = !visible;
}

static guint
find_local (AcLuaParser *self, const AcLuaToken *name)
{
  const AcLuaLocal *locals = (const AcLuaLocal *) self->locals->data;

  for (guint i = self->locals->len; i-- > 0;)
    if (locals[i].hash == name->value && !locals[i].is_hidden
        && locals[i].length == name->span.end - name->span.start
        && memcmp (locals[i].name, self->lexer.data + name->span.start, locals[i].length) == 0)
      return i;
  return AC_NONE;
}

/* A local of an outer function is an upvalue of every function between there and here. */
static void
use_variable (AcLuaParser *self)
{
  AcLuaToken name = expect_name (self, AC_LUA_NAME);
  guint local;

  if (name.kind != AC_LUA_NAME)
    return;
  local = find_local (self, &name);
  ac_lua_node_at (self->tree, self->tree->nodes->len - 1)->value =
      local != AC_NONE ? g_array_index (self->locals, AcLuaLocal, local).node : AC_LUA_GLOBAL;

  for (AcLuaFunction *user = self->function; local < user->first_local; user = user->outer)
    {
      for (guint i = 0; i < user->n_upvalues; i++)
        if (user->upvalues[i] == local)
          return;

      if (user->n_upvalues == AC_LUA_MAX_UPVALUES)
        {
          ac_lua_stop (
              self, name.span,
              _ ("A function can use %d local variables from outside it, and this is one more. Put some in a table."),
              AC_LUA_MAX_UPVALUES);
          return;
        }
      user->upvalues[user->n_upvalues++] = local;
    }
}

static void
parse_block (AcLuaParser *self)
{
  guint scope = self->locals->len;

  parse_statements (self);
  g_array_set_size (self->locals, scope);
}

/* Expressions */

static void
parse_expression (AcLuaParser *self)
{
  parse_operation (self, 0);
}

static void
parse_expressions (AcLuaParser *self)
{
  do
    parse_expression (self);
  while (skip (self, ','));
}

static void
parse_parameters (AcLuaParser *self)
{
  expect (self, '(');
  if (self->token.kind != ')')
    do
      {
        self->function->has_dots = skip (self, AC_LUA_DOTS);
        if (!self->function->has_dots)
          declare (self);
      }
    while (!self->function->has_dots && skip (self, ','));
  expect (self, ')');
}

/* `opening` is "function", or the "do" of a function without parameters. */
static void
parse_function_body (AcLuaParser *self, const AcLuaToken *opening, gboolean is_method)
{
  AcLuaFunction function = { .outer = self->function, .first_local = self->locals->len };
  AcLuaMark start = mark (self);

  self->function = &function;
  if (is_method)
    add_local (self, opening->span,
               (AcLuaLocal){ "self", 4, ac_lua_hash ("self", 4), AC_LUA_SELF });
  if (opening->kind == AC_LUA_FUNCTION)
    parse_parameters (self);
  parse_statements (self);
  expect_closing (self, AC_LUA_END, opening);
  ac_lua_add_node (self, start, AC_LUA_FUNCTION);

  g_array_set_size (self->locals, function.first_local);
  self->function = function.outer;
}

static void
parse_table (AcLuaParser *self)
{
  AcLuaToken opening = self->token;
  AcLuaMark start = mark (self);

  ac_lua_advance (self);
  while (self->token.kind != '}')
    {
      AcLuaMark field = mark (self);
      gboolean has_key = TRUE;

      if (skip (self, '['))
        {
          parse_expression (self);
          expect (self, ']');
        }
      else if (self->token.kind == AC_LUA_NAME && ac_lua_look_ahead (self) == '=')
        add_leaf (self, AC_LUA_KEY);
      else
        has_key = FALSE;

      if (has_key)
        expect (self, '=');
      parse_expression (self);
      if (has_key)
        ac_lua_add_node (self, field, AC_LUA_PAIR);
      if (!skip (self, ',') && !skip (self, ';'))
        break;
    }
  expect_closing (self, '}', &opening);
  ac_lua_add_node (self, start, '{');
}

static void
parse_arguments (AcLuaParser *self)
{
  AcLuaToken opening = self->token;

  if (opening.kind == '(' && self->lexer.line != self->previous_line)
    ac_text_fail (
        &self->lexer.error, opening.span,
        _ ("This “(” could continue the line before as a call, or start a new statement. Join the lines, or put “;”, “then” or “do” between them."));
  if (skip (self, '('))
    {
      if (self->token.kind != ')')
        parse_expressions (self);
      expect_closing (self, ')', &opening);
    }
  else if (opening.kind == '{')
    parse_table (self);
  else if (opening.kind == AC_LUA_STRING)
    add_leaf (self, AC_LUA_STRING);
  else
    ac_lua_fail_expected (self, N_ ("the arguments of a call"));
}

static void
check_target_value (AcLuaParser *self, const AcLuaToken *dollar)
{
  guint number = dollar->value != 0 ? dollar->value : self->function->n_values;

  if (self->function->n_targets == 0)
    ac_text_fail (
        &self->lexer.error, dollar->span,
        _ ("“$” works only on the right of an assignment without “local”. Write the variable’s name."));
  else if (number > self->function->n_targets)
    ac_text_fail (
        &self->lexer.error, dollar->span,
        _ ("This “$” stands for variable number %u on the left, and there are fewer than that."),
        number);
}

static void
parse_term_start (AcLuaParser *self, const char *what)
{
  AcLuaToken first = self->token;
  AcLuaMark start = mark (self);

  if (skip (self, '('))
    {
      parse_expression (self);
      expect_closing (self, ')', &first);
      ac_lua_add_node (self, start, '(');
    }
  else if (first.kind == AC_LUA_NAME)
    use_variable (self);
  else if (first.kind == '$')
    {
      add_leaf (self, '$');
      check_target_value (self, &first);
    }
  else
    ac_lua_fail_expected (self, what);
}

/* A name or bracketed value, and the fields, indices and calls after it. Returns its kind. */
static int
parse_term (AcLuaParser *self, const char *what)
{
  AcLuaMark start = mark (self);
  int kind = self->token.kind == '(' ? '(' : AC_LUA_NAME;

  for (parse_term_start (self, what);; ac_lua_add_node (self, start, kind))
    {
      int next = self->token.kind;

      if (kind == ':' || next == '(' || next == '{' || next == AC_LUA_STRING)
        {
          parse_arguments (self);
          next = AC_LUA_CALL;
        }
      else if (skip (self, '.') || skip (self, ':'))
        expect_name (self, AC_LUA_KEY);
      else if (skip (self, '['))
        {
          parse_expression (self);
          expect (self, ']');
        }
      else
        return kind;
      kind = next;
    }
}

static void
parse_value (AcLuaParser *self)
{
  AcLuaToken first = self->token;

  switch (first.kind)
    {
    case AC_LUA_DOTS:
      if (!self->function->has_dots)
        ac_text_fail (&self->lexer.error, first.span,
                      _ ("“...” works only in a function that has “...” among its parameters."));
      G_GNUC_FALLTHROUGH;
    case AC_LUA_NUMBER:
    case AC_LUA_STRING:
    case AC_LUA_NIL:
    case AC_LUA_TRUE:
    case AC_LUA_FALSE:
      add_leaf (self, first.kind);
      break;
    case '{':
      parse_table (self);
      break;
    case AC_LUA_DO:
    case AC_LUA_FUNCTION:
      ac_lua_advance (self);
      parse_function_body (self, &first, FALSE);
      break;
    default:
      parse_term (self, N_ ("a value"));
    }
}

/* 0 for a token that is not a binary operator. */
static int
get_priority (int kind)
{
  switch (kind)
    {
    case AC_LUA_OR:
      return 1;
    case AC_LUA_AND:
      return 2;
    case '<':
    case '>':
    case AC_LUA_AT_MOST:
    case AC_LUA_AT_LEAST:
    case AC_LUA_EQUAL:
    case AC_LUA_UNEQUAL:
      return 3;
    case AC_LUA_CONCAT:
      return 5;
    case '+':
    case '-':
    case '&':
    case '|':
    case AC_LUA_XOR:
      return 6;
    case '*':
    case '/':
    case '%':
    case AC_LUA_SHIFT_LEFT:
    case AC_LUA_SHIFT_RIGHT:
      return 7;
    case '^':
      return 10;
    default:
      return 0;
    }
}

static void
parse_operation (AcLuaParser *self, int least_priority)
{
  AcLuaMark start = mark (self);
  int kind = self->token.kind;
  int priority;

  descend (self);
  if (kind == AC_LUA_NOT || kind == '-' || kind == '#' || kind == '~')
    {
      ac_lua_advance (self);
      parse_operation (self, UNARY_PRIORITY);
      ac_lua_add_node (self, start, kind);
    }
  else
    parse_value (self);

  while ((priority = get_priority (self->token.kind)) > least_priority)
    {
      kind = self->token.kind;
      ac_lua_advance (self);
      parse_operation (self, priority - (kind == '^' || kind == AC_LUA_CONCAT));
      ac_lua_add_node (self, start, kind);
    }
  self->depth--;
}

/* Statements. Each is called with its keyword already read. */

static void
parse_if (AcLuaParser *self, const AcLuaToken *opening)
{
  do
    {
      parse_expression (self);
      skip (self, AC_LUA_THEN);
      parse_block (self);
    }
  while (skip (self, AC_LUA_ELSEIF));

  if (skip (self, AC_LUA_ELSE))
    parse_block (self);
  expect_closing (self, AC_LUA_END, opening);
}

static void
parse_loop_body (AcLuaParser *self, const AcLuaToken *opening)
{
  skip (self, AC_LUA_DO);
  self->function->open_loops++;
  parse_block (self);
  self->function->open_loops--;
  expect_closing (self, AC_LUA_END, opening);
}

static void
parse_for (AcLuaParser *self, const AcLuaToken *opening)
{
  guint scope = self->locals->len;
  gboolean counts;

  for (guint i = 0; i < HIDDEN_LOOP_LOCALS; i++)
    add_local (self, opening->span, (AcLuaLocal){ NULL });
  declare (self);
  counts = skip (self, '=');
  while (!counts && skip (self, ','))
    declare (self);
  if (!counts && !skip (self, AC_LUA_IN))
    ac_lua_fail_expected (self, N_ ("“=” or “in”"));

  set_visible (self, scope, FALSE);
  if (counts)
    {
      parse_expression (self);
      expect (self, ',');
      parse_expression (self);
      if (skip (self, ','))
        parse_expression (self);
    }
  else
    parse_expressions (self);
  set_visible (self, scope, TRUE);

  parse_loop_body (self, opening);
  g_array_set_size (self->locals, scope);
}

static void
parse_repeat (AcLuaParser *self, const AcLuaToken *opening)
{
  guint scope = self->locals->len;

  self->function->open_loops++;
  parse_statements (self);
  self->function->open_loops--;
  expect_closing (self, AC_LUA_UNTIL, opening);
  parse_expression (self);
  g_array_set_size (self->locals, scope);
}

static void
parse_function (AcLuaParser *self, const AcLuaToken *opening)
{
  AcLuaMark start = mark (self);
  int kind = '.';

  use_variable (self);
  while (kind == '.' && (skip (self, '.') || skip (self, ':')))
    {
      kind = self->previous.kind;
      expect_name (self, AC_LUA_KEY);
      ac_lua_add_node (self, start, kind);
    }
  parse_function_body (self, opening, kind == ':');
}

/* Returns whether it is a function. */
static gboolean
parse_local (AcLuaParser *self)
{
  AcLuaToken first = self->token;
  guint scope = self->locals->len;

  if (skip (self, AC_LUA_FUNCTION))
    {
      declare (self);
      parse_function_body (self, &first, FALSE);
      return TRUE;
    }

  do
    declare (self);
  while (skip (self, ','));

  set_visible (self, scope, FALSE);
  if (skip (self, '='))
    parse_expressions (self);
  set_visible (self, scope, TRUE);
  return FALSE;
}

static void
parse_jump (AcLuaParser *self, const AcLuaToken *keyword)
{
  guint loops =
      keyword->kind == AC_LUA_BREAK && skip (self, AC_LUA_NUMBER) ? self->previous.value : 1;

  if (self->function->open_loops == 0)
    ac_text_fail (&self->lexer.error, keyword->span,
                  _ ("“%s” works only inside a loop. To leave a function, write “return”."),
                  ac_lua_keyword (keyword->kind));
  else if (loops == 0 || loops > self->function->open_loops)
    ac_text_fail (
        &self->lexer.error, self->previous.span,
        _ ("The number after “break” must be from 1 to the number of loops around it, here %u."),
        self->function->open_loops);
}

static void
parse_call_or_assignment (AcLuaParser *self)
{
  AcLuaFunction *function = self->function;
  AcLuaMark start = mark (self);
  int kind = parse_term (self, N_ ("a statement"));

  if (kind == AC_LUA_CALL || start.first == self->tree->nodes->len)
    return;

  for (function->n_targets = function->n_values = 1;
       kind != AC_LUA_CALL && kind != '(' && skip (self, ',');
       function->n_values = ++function->n_targets)
    kind = parse_term (self, N_ ("a variable"));
  if (kind == AC_LUA_CALL || kind == '(')
    ac_text_fail (
        &self->lexer.error, start.span,
        _ ("This is neither a call nor an assignment to variables, so it cannot stand as a statement."));
  if (!skip (self, '='))
    ac_lua_fail_expected (self, N_ ("“=” or a call"));

  function->n_values = 0;
  do
    {
      function->n_values++;
      parse_expression (self);
    }
  while (skip (self, ','));
  ac_lua_add_node (self, start, '=')->value = function->n_targets;
  function->n_targets = function->n_values = 0;
}

static gboolean
ends_block (int kind)
{
  return kind == AC_LUA_END || kind == AC_LUA_ELSE || kind == AC_LUA_ELSEIF || kind == AC_LUA_UNTIL
         || kind == AC_LUA_EOF;
}

static void
parse_last_statement (AcLuaParser *self, const AcLuaToken *keyword)
{
  if (keyword->kind != AC_LUA_RETURN)
    parse_jump (self, keyword);
  else if (!ends_block (self->token.kind) && self->token.kind != ';')
    parse_expressions (self);

  skip (self, ';');
  if (!ends_block (self->token.kind))
    {
      g_autofree char *wanted =
          g_strdup_printf (_ ("the block to end after the “%s” of line %u"),
                           ac_lua_keyword (keyword->kind), keyword->span.line);

      ac_lua_fail_expected (self, wanted);
    }
}

static void
parse_statement (AcLuaParser *self)
{
  AcLuaToken first = self->token;
  AcLuaMark start = mark (self);
  guint value = first.kind == AC_LUA_FUNCTION;

  if (skip (self, AC_LUA_IF))
    parse_if (self, &first);
  else if (skip (self, AC_LUA_LOCAL))
    value = parse_local (self);
  else if (skip (self, AC_LUA_FOR))
    parse_for (self, &first);
  else if (skip (self, AC_LUA_REPEAT))
    parse_repeat (self, &first);
  else if (skip (self, AC_LUA_FUNCTION))
    parse_function (self, &first);
  else if (skip (self, AC_LUA_WHILE))
    {
      parse_expression (self);
      parse_loop_body (self, &first);
    }
  else if (skip (self, AC_LUA_DO))
    {
      parse_block (self);
      expect_closing (self, AC_LUA_END, &first);
    }
  else if (skip (self, AC_LUA_RETURN) || skip (self, AC_LUA_BREAK) || skip (self, AC_LUA_CONTINUE))
    parse_last_statement (self, &first);
  else
    {
      parse_call_or_assignment (self);
      return;
    }
  ac_lua_add_node (self, start, first.kind == AC_LUA_FUNCTION ? '=' : first.kind)->value = value;
}

/* After a mistake, goes on at the next word that starts a line, or opens or closes a block. */
static void
pick_up (AcLuaParser *self)
{
  if (self->held_kind == AC_LUA_EOF)
    return;
  self->token.kind = self->held_kind;
  self->held_kind = AC_LUA_EOF;
  for (int kind = self->token.kind;
       !ends_block (kind) && kind != AC_LUA_IF && kind != AC_LUA_FOR && kind != AC_LUA_WHILE
       && kind != AC_LUA_REPEAT && kind != AC_LUA_FUNCTION && kind != AC_LUA_LOCAL
       && kind != AC_LUA_RETURN
       && (kind != AC_LUA_NAME || self->token.span.line == self->previous.span.line);
       kind = self->token.kind)
    ac_lua_advance (self);
}

static void
parse_statements (AcLuaParser *self)
{
  AcLuaMark start = mark (self);

  descend (self);
  for (pick_up (self); self->token.kind != AC_LUA_EOF; pick_up (self))
    {
      if (!ends_block (self->token.kind))
        parse_statement (self);
      else if (self->depth > 1)
        break;
      else
        {
          ac_text_fail (
              &self->lexer.error, self->token.span,
              _ ("This “%s” has no open block to close. Look before it for one “end” too many, or a misspelt “function” or “if”."),
              ac_lua_keyword (self->token.kind));
          ac_lua_advance (self);
        }
      skip (self, ';');
    }
  self->depth--;
  ac_lua_add_node (self, start, AC_LUA_BLOCK);
}

void
ac_lua_parse (AcLuaParser *self)
{
  AcLuaFunction script = { .has_dots = TRUE };

  self->function = &script;
  ac_lua_advance (self);
  parse_statements (self);
  self->function = NULL;
}
