/* In a netgame each computer runs the game for itself, from the same controls. They drift apart
 * when game logic depends on something that differs between them, or that a joining player lacks.
 */
#include "profiles/srb2/lua/ac-srb2-lua-private.h"

static const AcComplaint not_sent = {
  "netgame-unsent-variable",
  N_ ("Game logic changes “%s”, and no NetVars hook sends it, so a player who joins later has another value.")
};

/* What is known of a FUNCTION or a DECLARATION, and of any node what lies below it. */
typedef struct
{
  const AcLuaNode *first_change; /* of a variable, in game logic */
  const AcLuaNode *fresh_in;     /* the function that has just given it a new value */
  guint n_effects;               /* changes to the game in this node and all before it */
  guint is_logic : 1;
  guint is_carried : 1; /* read from one tic to the next */
  guint is_sent : 1;
} Facts;

typedef struct
{
  AcLuaReading *reading;
  const AcLuaNode *first;
  const AcLuaNode *root;
  Facts *facts;
} Search;

#define facts_of(self, node) (&(self)->facts[(node) - (self)->first])

static gboolean
is_logic (Search *self, const AcLuaNode *node)
{
  const AcLuaNode *function = ac_lua_note (self->reading, node)->function;

  return function != NULL && facts_of (self, function)->is_logic;
}

static gboolean
is_in_net_vars (Search *self, const AcLuaNode *node)
{
  const AcTerm *hook = ac_srb2_lua_get_hook (self->reading, node);

  return hook != NULL && g_str_equal (hook->name, "NetVars");
}

/* Hooks that all players run, actions, and the script's functions that those call. A function is
 * written before its callers, so one pass backwards reaches them all. */
static void
find_logic (Search *self)
{
  for (const AcLuaNode *node = self->root; node-- > self->first;)
    {
      const AcTerm *hook = ac_lua_note (self->reading, node)->term;
      const AcLuaNode *callee = node->kind == AC_LUA_CALL && is_logic (self, node)
                                    ? ac_srb2_lua_follow (self->reading, ac_lua_child (node))
                                    : NULL;

      if (ac_lua_is (callee, AC_LUA_FUNCTION))
        facts_of (self, callee)->is_logic = TRUE;
      if (node->kind != AC_LUA_FUNCTION)
        continue;
      if (hook != NULL)
        facts_of (self, node)->is_logic = !ac_term_has (hook, "local")
                                          && !ac_term_has (hook, "loading")
                                          && !g_str_equal (hook->name, "NetVars");
      else if (node > self->first && ac_lua_is (ac_lua_parent (node), '=')
               && strncmp (self->reading->tree->data
                               + ac_lua_child (ac_lua_parent (node))->span.start,
                           "A_", 2)
                      == 0)
        facts_of (self, node)->is_logic = TRUE;
    }
}

static gboolean
changes_game (Search *self, const AcLuaNode *node)
{
  const AcLuaNote *first =
      node->child > 0 ? ac_lua_note (self->reading, ac_lua_child (node)) : NULL;
  const AcLuaNote *note = ac_lua_note (self->reading, node);

  if (first == NULL)
    return FALSE;
  if (node->kind == AC_LUA_CALL)
    return ac_term_has (first->term, "nohud") && !ac_term_has (first->term, "harmless");
  return note->is_target && note->term != NULL && ac_term_has (first->type, "synced")
         && !ac_term_has (note->term, "harmless");
}

/* Whether a value that differs between players decides a change to the game. */
static gboolean
reaches_game (Search *self, const AcLuaNode *node)
{
  const AcLuaNode *statement = ac_lua_note (self->reading, node)->statement;
  const AcLuaNode *start = statement - statement->size;
  guint before = start >= self->first ? facts_of (self, start)->n_effects : 0;

  /* "if p ~= consoleplayer then return end" decides the rest of the block. */
  if (statement->kind == AC_LUA_IF && statement[-1].size > 1 && statement[-2].kind == AC_LUA_RETURN)
    statement = ac_lua_parent (statement);
  return facts_of (self, statement)->n_effects > before;
}

/* The variable that a target such as a.b[c] belongs to. */
static const AcLuaNode *
get_root (Search *self, const AcLuaNode *node)
{
  const AcLuaNode *root = node - (node->size - 1);

  return root->kind == AC_LUA_NAME && ac_lua_note (self->reading, root)->term == NULL
                 && ac_lua_note (self->reading, root)->type == NULL
             ? root
             : NULL;
}

static void
note_change (Search *self, const AcLuaNode *target, const AcLuaNode *assignment)
{
  const AcLuaNode *root = get_root (self, target);
  const AcLuaNode *local = ac_srb2_lua_get_declaration (self->reading, root);
  const AcLuaNode *source = ac_srb2_lua_follow (self->reading, root);
  Facts *facts = local != NULL ? facts_of (self, local) : NULL;

  if (ac_lua_is (source, AC_LUA_NAME) && source->value == AC_LUA_GLOBAL)
    {
      AcMention *use = ac_srb2_lua_mention_once (self->reading, root, AC_NAME_SENT, AC_ROLE_USES,
                                                 ac_srb2_lua_word (self->reading, source));

      if (use != NULL)
        use->if_missing = &not_sent;
    }
  else if (facts != NULL && ac_lua_note (self->reading, local)->function == NULL)
    {
      facts->first_change = facts->first_change != NULL ? facts->first_change : root;
      for (const AcLuaNode *node = target; node < assignment; node++)
        facts->is_carried |= node->kind == '$';
      if (root == target && !ac_lua_note (self->reading, root)->is_conditional)
        facts->fresh_in = ac_lua_note (self->reading, root)->function;
    }
}

static void
note_read (Search *self, const AcLuaNode *name)
{
  const AcLuaNode *local = ac_srb2_lua_get_declaration (self->reading, name);
  const AcLuaNode *source = ac_srb2_lua_follow (self->reading, name);
  const AcLuaNote *note = ac_lua_note (self->reading, name);

  if (is_in_net_vars (self, name) && ac_lua_is (source, AC_LUA_NAME)
      && source->value == AC_LUA_GLOBAL)
    ac_srb2_lua_mention_once (self->reading, name, AC_NAME_SENT, AC_ROLE_DEFINES,
                              ac_srb2_lua_word (self->reading, source));
  if (local == NULL)
    return;
  facts_of (self, local)->is_sent |= is_in_net_vars (self, name);
  facts_of (self, local)->is_carried |= is_logic (self, name) && !note->is_target
                                        && facts_of (self, local)->fresh_in != note->function;
}

void
ac_srb2_lua_find_desyncs (AcLuaReading *reading)
{
  guint length = reading->tree->nodes->len, n_effects = 0;
  g_autofree Facts *facts = g_new0 (Facts, length);
  Search self = { reading, ac_lua_node_at (reading->tree, 0),
                  ac_lua_node_at (reading->tree, length - 1), facts };

  find_logic (&self);
  for (guint i = 0; i < length; i++)
    {
      const AcLuaNode *node = self.first + i;

      facts[i].n_effects = n_effects += is_logic (&self, node) && changes_game (&self, node);
      if (node->kind == AC_LUA_NAME)
        note_read (&self, node);
      for (const AcLuaNode *target =
               node->kind == '=' && is_logic (&self, node) ? ac_lua_child (node) : NULL;
           target != NULL && ac_lua_note (reading, target)->is_target
           && node->value <= AC_LUA_MAX_LOCALS;
           target = ac_lua_next (target))
        note_change (&self, target, node);
    }

  for (guint i = 0; i < length; i++)
    {
      const AcLuaNode *node = self.first + i;

      if (facts[i].first_change != NULL && facts[i].is_carried && !facts[i].is_sent)
        ac_srb2_lua_remark (reading, facts[i].first_change, not_sent.rule, _ (not_sent.message),
                            NULL);
      if (node->kind != AC_LUA_FUNCTION && reading->notes[i].term != NULL && is_logic (&self, node)
          && ac_term_has (reading->notes[i].term, "local") && reaches_game (&self, node))
        ac_srb2_lua_remark (
            reading, node, "netgame-local-value",
            _ ("“%s” differs between players, and here it decides a change to the game, so their games drift apart."),
            NULL);
    }
}
