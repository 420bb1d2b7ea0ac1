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
  /* The block in which it has just been given a new value, so that nothing is carried over. */
  const AcLuaNode *fresh_in;
  /* How many stretches of code start here, less those that have just ended. */
  int offline;     /* that no netgame runs */
  int personal;    /* that depend on whose computer this is */
  guint n_effects; /* changes to the game in this node and all before it */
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

  return function != NULL && facts_of (self, function)->is_logic
         && facts_of (self, node)->offline == 0;
}

/* In a NetVars hook, or in "x = network (x)" or "x = network ($)" in a function that one may call.
 */
static gboolean
is_being_sent (Search *self, const AcLuaNode *node)
{
  const AcTerm *hook = ac_srb2_lua_get_hook (self->reading, node);
  const AcLuaNode *statement = ac_lua_note (self->reading, node)->statement, *call = statement - 1;
  const AcLuaNode *target = ac_lua_child (statement), *value = call - 1, *callee;
  const char *data = self->reading->tree->data;

  if (hook != NULL)
    return g_str_equal (hook->name, "NetVars");
  if (statement->kind != '=' || statement->size < 5 || call->kind != AC_LUA_CALL)
    return FALSE;
  callee = ac_srb2_lua_get_declaration (self->reading, ac_lua_child (call));
  return callee != NULL && ac_lua_is (ac_lua_parent (callee), AC_LUA_FUNCTION)
         && (value->kind == '$'
             || (value->span.end - value->span.start == target->span.end - target->span.start
                 && memcmp (data + value->span.start, data + target->span.start,
                            value->span.end - value->span.start)
                        == 0));
}

/* The last node of the code that a statement's condition decides. */
static const AcLuaNode *
find_reach (const AcLuaNode *statement)
{
  /* "if p ~= consoleplayer then return end" decides the rest of the block. */
  gboolean leaves =
      statement->kind == AC_LUA_IF && statement[-1].size > 1
      && (statement[-2].kind == AC_LUA_RETURN || statement[-2].kind == AC_LUA_CONTINUE);

  return leaves ? ac_lua_parent (statement) : statement;
}

/* `name` is netgame or multiplayer. */
static void
note_offline (Search *self, const AcLuaNode *name)
{
  gboolean is_negated = ac_lua_parent (name)->kind == AC_LUA_NOT;
  const AcLuaNode *condition = is_negated ? ac_lua_parent (name) : name, *statement, *block;

  while (ac_lua_parent (condition)->kind == '('
         || ac_lua_parent (condition)->kind == (is_negated ? AC_LUA_AND : AC_LUA_OR))
    condition = ac_lua_parent (condition);
  statement = ac_lua_parent (condition);
  block = ac_lua_next (condition);
  if (statement->kind != AC_LUA_IF || block == NULL)
    return;
  facts_of (self, is_negated ? condition - (condition->size - 1) : block + 1)->offline++;
  facts_of (self, (is_negated               ? block
                   : block == statement - 1 ? find_reach (statement)
                                            : statement)
                      + 1)
      ->offline--;
}

static gboolean
is_personal (Search *self, const AcLuaNode *node)
{
  return node->kind != AC_LUA_FUNCTION
         && ac_term_has (ac_lua_note (self->reading, node)->term, "local");
}

static void
find_stretches (Search *self)
{
  for (const AcLuaNode *node = self->first; node < self->root; node++)
    {
      const AcLuaNote *note = ac_lua_note (self->reading, node);

      if (note->term == NULL || note->function == NULL || node->kind == AC_LUA_FUNCTION)
        continue;
      if (g_str_equal (note->term->name, "netgame")
          || g_str_equal (note->term->name, "multiplayer"))
        note_offline (self, node);
      else if (is_personal (self, node))
        {
          facts_of (self, note->statement - (note->statement->size - 1))->personal++;
          facts_of (self, find_reach (note->statement) + 1)->personal--;
        }
    }
  for (Facts *facts = self->facts + 1; facts <= facts_of (self, self->root); facts++)
    {
      facts->offline += facts[-1].offline;
      facts->personal += facts[-1].personal;
    }
}

static gboolean
is_action_name (Search *self, AcSpan span)
{
  return span.end - span.start > 2 && memcmp (self->reading->tree->data + span.start, "A_", 2) == 0;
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
               && is_action_name (self, ac_lua_child (ac_lua_parent (node))->span))
        facts_of (self, node)->is_logic = TRUE;
    }
}

/* What game logic is handed is nearly always an object or a player. */
static const AcTerm *
guess_field (Search *self, const AcLuaNode *target)
{
  const AcLuaNode *local = ac_srb2_lua_get_declaration (self->reading, target - (target->size - 1));
  const char *name = ac_srb2_lua_word (self->reading, target - 1);
  const AcTerm *field = ac_terms_find (ac_srb2_table (self->reading->game, "mobj_t"), name);

  if (!ac_lua_is (ac_lua_parent (local), AC_LUA_FUNCTION))
    return NULL;
  return field != NULL ? field
                       : ac_terms_find (ac_srb2_table (self->reading->game, "player_t"), name);
}

static gboolean
changes_game (Search *self, const AcLuaNode *node)
{
  const AcLuaNote *first =
      node->child > 0 ? ac_lua_note (self->reading, ac_lua_child (node)) : NULL;
  const AcLuaNote *note = ac_lua_note (self->reading, node);
  const AcTerm *field;

  if (first == NULL)
    return FALSE;
  if (node->kind == AC_LUA_CALL)
    return ac_term_has (first->term, "nohud") && !ac_term_has (first->term, "harmless");
  if (!note->is_target || node->kind != '.')
    return FALSE;
  field = first->type == NULL                   ? guess_field (self, node)
          : ac_term_has (first->type, "synced") ? note->term
                                                : NULL;
  return field != NULL && !ac_term_has (field, "harmless");
}

/* Whether a value that differs between players decides a change to the game. */
static gboolean
reaches_game (Search *self, const AcLuaNode *statement)
{
  const AcLuaNode *start = statement - (statement->size - 1);

  return facts_of (self, find_reach (statement))->n_effects
         > (start > self->first ? facts_of (self, start - 1)->n_effects : 0);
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

static gboolean
is_fresh (const Facts *facts, const AcLuaNode *node)
{
  return facts->fresh_in != NULL && node < facts->fresh_in;
}

/* What a variable stands for, through locals such as "local arena = Battle.Arena". */
static const AcLuaNode *
find_source (Search *self, const AcLuaNode *name)
{
  const AcLuaNode *source = ac_srb2_lua_follow (self->reading, name);

  for (guint step = 0; step < 8 && (ac_lua_is (source, '.') || ac_lua_is (source, '[')); step++)
    source = ac_srb2_lua_follow (self->reading, source - (source->size - 1));
  return source;
}

static gboolean
is_global (const AcLuaNode *node)
{
  return ac_lua_is (node, AC_LUA_NAME) && node->value == AC_LUA_GLOBAL;
}

static void
note_change (Search *self, const AcLuaNode *target, const AcLuaNode *assignment)
{
  const AcLuaNode *root = get_root (self, target);
  const AcLuaNode *local = ac_srb2_lua_get_declaration (self->reading, root);
  const AcLuaNode *source = find_source (self, root);
  Facts *facts = local != NULL ? facts_of (self, local) : NULL;

  /* What one player's computer keeps for itself is meant to differ. */
  if (facts_of (self, target)->personal > 0)
    return;
  if (is_global (source) && ac_lua_note (self->reading, source)->term == NULL)
    {
      AcMention *use = ac_srb2_lua_mention_once (self->reading, root, AC_NAME_SENT, AC_ROLE_USES,
                                                 ac_srb2_lua_word (self->reading, source));

      if (use != NULL)
        use->if_missing = &not_sent;
    }
  /* A table that comes from elsewhere may be sent there. */
  else if (facts != NULL && ac_lua_note (self->reading, local)->function == NULL
           && !is_global (source) && !ac_lua_is (source, AC_LUA_CALL))
    {
      facts->first_change = facts->first_change != NULL ? facts->first_change : root;
      for (const AcLuaNode *node = target; node < assignment; node++)
        facts->is_carried |= node->kind == '$' && !is_fresh (facts, node);
      if (root == target && !is_fresh (facts, root))
        facts->fresh_in = ac_lua_parent (assignment);
    }
}

static void
note_read (Search *self, const AcLuaNode *name)
{
  const AcLuaNode *local = ac_srb2_lua_get_declaration (self->reading, name);
  const AcLuaNote *note = ac_lua_note (self->reading, name);
  gboolean is_sent = note->function != NULL && is_being_sent (self, name);

  if (is_sent && is_global (find_source (self, name)))
    ac_srb2_lua_mention_once (self->reading, name, AC_NAME_SENT, AC_ROLE_DEFINES,
                              ac_srb2_lua_word (self->reading, find_source (self, name)));
  if (local == NULL)
    return;
  facts_of (self, local)->is_sent |= is_sent;
  facts_of (self, local)->is_carried |=
      is_logic (self, name) && !note->is_target && !is_fresh (facts_of (self, local), name);
}

void
ac_srb2_lua_find_desyncs (AcLuaReading *reading)
{
  guint length = reading->tree->nodes->len, n_effects = 0;
  g_autofree Facts *facts = g_new0 (Facts, length + 1);
  const AcLuaNode *reported = NULL;
  Search self = { reading, ac_lua_node_at (reading->tree, 0),
                  ac_lua_node_at (reading->tree, length - 1), facts };

  find_stretches (&self);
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
      if (facts[i].personal == 0 || (reported != NULL && node < reported)
          || !is_personal (&self, node) || !is_logic (&self, node)
          || !reaches_game (&self, reading->notes[i].statement))
        continue;
      reported = reading->notes[i].statement;
      ac_srb2_lua_remark (
          reading, node, "netgame-local-value",
          _ ("“%s” differs between players, and here it decides a change to the game, so their games drift apart."),
          NULL);
    }
}
