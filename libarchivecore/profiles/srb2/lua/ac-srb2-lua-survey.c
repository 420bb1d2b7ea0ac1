/* What a node's surroundings say of it: its function, the value of a local, the hook that calls a
 * function and so the types of its parameters. */
#include "profiles/srb2/lua/ac-srb2-lua-private.h"

/* Enough for any real chain of locals; a longer one is left unknown. */
#define MAX_STEPS 8

const char *
ac_srb2_lua_word (AcLuaReading *self, const AcLuaNode *node)
{
  g_string_truncate (self->word, 0);
  return g_string_append_len (self->word, self->tree->data + node->span.start,
                              (gssize) (node->span.end - node->span.start))
      ->str;
}

const AcLuaNode *
ac_srb2_lua_get_declaration (AcLuaReading *self, const AcLuaNode *node)
{
  return ac_lua_is (node, AC_LUA_NAME) && node->value < AC_LUA_SELF
             ? ac_lua_node_at (self->tree, node->value)
             : NULL;
}

const AcLuaNode *
ac_srb2_lua_follow (AcLuaReading *self, const AcLuaNode *node)
{
  for (guint step = 0; step < MAX_STEPS; step++)
    {
      const AcLuaNode *local = ac_srb2_lua_get_declaration (self, node);
      const AcLuaNote *note = local != NULL ? ac_lua_note (self, local) : NULL;

      if (ac_lua_is (node, '('))
        node = ac_lua_child (node);
      else if (note != NULL && note->value != NULL && !note->is_reassigned)
        node = note->value;
      else
        break;
    }
  return node;
}

gboolean
ac_srb2_lua_is_global (AcLuaReading *self, const AcLuaNode *node, const char *name)
{
  node = ac_srb2_lua_follow (self, node);
  return ac_lua_is (node, AC_LUA_NAME) && node->value == AC_LUA_GLOBAL
         && ac_lua_spells (self->tree, node, name);
}

const char *
ac_srb2_lua_get_string (AcLuaReading *self, const AcLuaNode *node)
{
  node = ac_srb2_lua_follow (self, node);
  return ac_lua_is (node, AC_LUA_STRING) ? ac_lua_string_of (self->tree, node)->text : NULL;
}

char *
ac_srb2_lua_dup_pattern (AcLuaReading *self, const AcLuaNode *node)
{
  const char *start = ac_srb2_lua_get_string (self, node);

  if (start != NULL)
    return g_strdup (start);
  for (guint step = 0; start == NULL && step < MAX_STEPS; step++)
    {
      const AcLuaNode *first = ac_lua_child (node = ac_srb2_lua_follow (self, node));

      /* A string's method, such as ("S_%d"):format (i), or one of the string library. */
      if (ac_lua_is (node, AC_LUA_CALL) && ac_lua_is (first, ':'))
        node = ac_lua_child (first);
      else if (ac_lua_is (node, AC_LUA_CALL) && ac_lua_is (first, '.')
               && ac_srb2_lua_is_global (self, ac_lua_child (first), "string"))
        node = ac_lua_next (first);
      else
        node = ac_lua_is (node, AC_LUA_CONCAT) ? first : NULL;
      start = ac_srb2_lua_get_string (self, node);
    }
  return start != NULL ? g_strdup_printf ("%.*s*", (int) strcspn (start, "%"), start)
                       : g_strdup ("*");
}

AcSpan
ac_srb2_lua_get_span (AcLuaReading *self, const AcLuaNode *node)
{
  AcSpan span = node->span;

  if (node->kind == AC_LUA_STRING && span.end - span.start >= 2
      && self->tree->data[span.start] != '[')
    return (AcSpan){ span.start + 1, span.end - 1, span.line };
  return span;
}

const AcLuaNode *
ac_srb2_lua_get_assigned (const AcLuaNode *target)
{
  const AcLuaNode *value = target;

  /* A real script has few targets, and stepping past thousands for each would take too long. */
  if (ac_lua_parent (target)->value > AC_LUA_MAX_LOCALS)
    return NULL;
  for (guint i = 0; i < ac_lua_parent (target)->value; i++)
    value = ac_lua_next (value);
  return value;
}

const AcTerm *
ac_srb2_lua_get_hook (AcLuaReading *self, const AcLuaNode *node)
{
  const AcLuaNode *function = ac_lua_note (self, node)->function;

  return function != NULL ? ac_lua_note (self, function)->term : NULL;
}

void
ac_srb2_lua_set_type (AcLuaReading *self, AcLuaNote *note, const char *type)
{
  char name[32];

  g_strlcpy (name, type, sizeof name);
  note->is_list = strchr (name, '[') != NULL;
  name[strcspn (name, "[?")] = '\0';
  note->type = ac_srb2_table (self->game, name);
}

static void
note_locals (AcLuaReading *self, const AcLuaNode *statement)
{
  const AcLuaNode *name = ac_lua_child (statement), *value = name;

  while (ac_lua_is (value, AC_LUA_DECLARATION))
    value = ac_lua_next (value);
  for (; ac_lua_is (name, AC_LUA_DECLARATION); name = ac_lua_next (name))
    {
      ac_lua_note (self, name)->value = value;
      value = ac_lua_next (value);
    }
}

static void
note_targets (AcLuaReading *self, const AcLuaNode *assignment)
{
  const AcLuaNode *target = ac_lua_child (assignment);

  for (guint i = 0; target != NULL && i < assignment->value; i++, target = ac_lua_next (target))
    {
      const AcLuaNode *local = ac_srb2_lua_get_declaration (self, target);
      const AcLuaNode *value = ac_srb2_lua_get_assigned (target);
      AcLuaNote *note = local != NULL ? ac_lua_note (self, local) : NULL;

      ac_lua_note (self, target)->is_target = TRUE;
      /* "local f" ahead of "f = function" is how a function is declared early. */
      if (note != NULL && note->value == NULL && ac_lua_is (value, AC_LUA_FUNCTION)
          && ac_lua_is (ac_lua_parent (local), AC_LUA_LOCAL))
        note->value = value;
      else if (note != NULL)
        note->is_reassigned = TRUE;
    }
}

/* for p in players.iterate, or mobjs.iterate () */
static void
note_loop (AcLuaReading *self, const AcLuaNode *loop)
{
  const AcLuaNode *name = ac_lua_child (loop), *source = ac_lua_next (name), *list;
  const AcTerm *term;

  if (ac_lua_is (source, AC_LUA_CALL))
    source = ac_lua_child (source);
  list = ac_lua_is (source, '.') ? ac_lua_child (source) : NULL;
  if (!ac_lua_is (list, AC_LUA_NAME) || list->value != AC_LUA_GLOBAL
      || !ac_lua_spells (self->tree, ac_lua_next (list), "iterate"))
    return;
  term = ac_terms_find (ac_srb2_table (self->game, "_G"), ac_srb2_lua_word (self, list));
  ac_srb2_lua_set_type (self, ac_lua_note (self, name), term != NULL ? term->type : "");
  ac_lua_note (self, name)->is_list = FALSE;
}

static void
set_hook (AcLuaReading *self, const AcLuaNode *function, const AcTerm *hook)
{
  const AcLuaNode *parameter = ac_lua_child (function);
  const AcTerm *earlier = ac_lua_note (self, function)->term;

  ac_lua_note (self, function)->term = hook;
  ac_lua_note (self, function)->runs_at_load |= ac_term_has (hook, "loading");
  for (guint i = 0; ac_lua_is (parameter, AC_LUA_DECLARATION); i++)
    {
      AcLuaNote *note = ac_lua_note (self, parameter), typed = { NULL };
      char type[32];

      ac_term_get_parameter_type (hook, i, type);
      ac_srb2_lua_set_type (self, &typed, type);
      /* One function may serve hooks that pass it different things. */
      note->type = earlier == NULL || note->type == typed.type ? typed.type : NULL;
      parameter = ac_lua_next (parameter);
    }
}

static void
note_callback (AcLuaReading *self, const AcLuaNode *call)
{
  const AcLuaNode *callee = ac_lua_child (call), *first = ac_lua_next (callee), *function = first;
  const char *name = NULL;
  const AcTerm *hook;

  if (ac_lua_is (ac_srb2_lua_follow (self, callee), AC_LUA_FUNCTION))
    ac_lua_note (self, ac_srb2_lua_follow (self, callee))->runs_at_load = TRUE;
  else if (ac_srb2_lua_is_global (self, callee, "addHook"))
    {
      name = ac_srb2_lua_get_string (self, first);
      function = ac_lua_next (first);
    }
  else if (ac_lua_is (callee, '.') && ac_lua_spells (self->tree, callee - 1, "add")
           && ac_srb2_lua_is_global (self, ac_lua_child (callee), "hud"))
    name = "HUD";
  else if (ac_lua_is (first, AC_LUA_FUNCTION)
           && (ac_srb2_lua_is_global (self, callee, "pcall")
               || ac_srb2_lua_is_global (self, callee, "xpcall")))
    ac_lua_note (self, first)->is_protected = TRUE;

  hook = name != NULL ? ac_terms_find (ac_srb2_table (self->game, "hook"), name) : NULL;
  /* Kart has hud.add, but no HUD hook. On any screen the function gets at least the drawer. */
  if (hook == NULL && function == first && name != NULL)
    hook = ac_terms_find (ac_srb2_table (self->game, "screen"), "scores");
  if (ac_term_has (hook, "hud"))
    {
      const char *screen = ac_lua_next (function) != NULL
                               ? ac_srb2_lua_get_string (self, ac_lua_next (function))
                               : "game";
      const AcTerm *exact =
          screen != NULL ? ac_terms_find (ac_srb2_table (self->game, "screen"), screen) : NULL;

      hook = exact != NULL ? exact : hook;
    }
  function = ac_srb2_lua_follow (self, function);
  if (hook != NULL && ac_lua_is (function, AC_LUA_FUNCTION))
    set_hook (self, function, hook);
}

static void
inherit (AcLuaReading *self, const AcLuaNode *node)
{
  const AcLuaNode *parent = ac_lua_parent (node);
  const AcLuaNote *around = ac_lua_note (self, parent);
  AcLuaNote *note = ac_lua_note (self, node);
  int kind = parent->kind;
  gboolean is_branch = kind == AC_LUA_IF || kind == AC_LUA_AND || kind == AC_LUA_OR
                       || kind == AC_LUA_WHILE
                       || (kind == AC_LUA_FOR && node->kind == AC_LUA_BLOCK);

  note->function = kind == AC_LUA_FUNCTION ? parent : around->function;
  note->statement = kind == AC_LUA_BLOCK ? node : around->statement;
  note->is_protected |= around->is_protected;
  note->is_conditional =
      kind != AC_LUA_FUNCTION
      && (around->is_conditional || (is_branch && node != ac_lua_child (parent)));
}

/* After "if done then return end", the rest of the script may not run. */
static void
note_early_return (AcLuaReading *self, const AcLuaNode *first, const AcLuaNode *root)
{
  gboolean may_have_left = FALSE;

  for (const AcLuaNode *node = first; node < root; node++)
    if (ac_lua_note (self, node)->function == NULL)
      {
        ac_lua_note (self, node)->is_conditional |= may_have_left;
        may_have_left |= node->kind == AC_LUA_RETURN;
      }
}

void
ac_srb2_lua_survey (AcLuaReading *self)
{
  const AcLuaNode *first = ac_lua_node_at (self->tree, 0);
  const AcLuaNode *root = first + self->tree->nodes->len - 1;

  for (const AcLuaNode *node = first; node < root; node++)
    if (node->kind == AC_LUA_LOCAL)
      note_locals (self, node);
    else if (node->kind == '=')
      note_targets (self, node);
    else if (node->kind == AC_LUA_FOR)
      note_loop (self, node);
  for (const AcLuaNode *node = first; node < root; node++)
    if (node->kind == AC_LUA_CALL)
      note_callback (self, node);
  for (const AcLuaNode *node = root; node > first; node--)
    inherit (self, node - 1);
  note_early_return (self, first, root);
}
