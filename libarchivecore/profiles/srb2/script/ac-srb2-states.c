/* What Lua and SOC say of states and objects, as far as it takes no running game to tell. */
#include "profiles/srb2/script/ac-srb2-scripting.h"

#include "media/text/ac-soc.h"

#define MAX_DEPTH 16
#define UNKNOWN AC_TICS_UNKNOWN
#define MAX_TRANSLUCENCY 10

/* In the order of a table that gives no keys. */
enum
{
  SPRITE,
  FRAME,
  TICS,
  ACTION,
  VAR1,
  VAR2,
  NEXT,
  N_FIELDS
};

/* In Lua, and then in SOC. */
static const char *const state_keys[N_FIELDS][3] = {
  { "sprite", "SpriteName", "SpriteNumber" },
  { "frame", "SpriteFrame", "SpriteSubNumber" },
  { "tics", "Duration" },
  { "action", "Action" },
  { "var1", "Var1" },
  { "var2", "Var2" },
  { "nextstate", "Next" },
};

typedef struct
{
  AcStateDef state;
  gint32 numbers[N_FIELDS];
} Settings;

static gint32
get_constant (const AcGame *game, const char *name)
{
  const AcTerm *term = ac_terms_find (ac_srb2_table (game, "constant"), name);

  if (name[1] == '\0')
    return name[0] - 'A';
  return term != NULL ? (gint32) g_ascii_strtoll (term->value, NULL, 10) : UNKNOWN;
}

static gint32
evaluate (AcLuaReading *reading, const AcLuaNode *written, guint depth)
{
  const AcLuaNode *node = depth < MAX_DEPTH ? ac_srb2_lua_follow (reading, written) : NULL;
  const AcLuaNode *left = ac_lua_child (node), *right = ac_lua_next (left);
  gint64 a, b;

  if (ac_lua_is (node, AC_LUA_NUMBER))
    return (gint32) node->value;
  if (ac_lua_is (node, AC_LUA_NAME) && node->value == AC_LUA_GLOBAL)
    return get_constant (reading->game, ac_srb2_lua_word (reading, node));
  if (left == NULL || node->kind > '|' || strchr ("+-*/|", node->kind) == NULL)
    return UNKNOWN;

  a = right != NULL ? evaluate (reading, left, depth + 1) : 0;
  b = evaluate (reading, right != NULL ? right : left, depth + 1);
  if (a == UNKNOWN || b == UNKNOWN || (node->kind == '/' && b == 0))
    return UNKNOWN;
  return (gint32) (node->kind == '+'   ? a + b
                   : node->kind == '-' ? a - b
                   : node->kind == '*' ? a * b
                   : node->kind == '/' ? a / b
                                       : a | b);
}

static void
add_state (const AcGame *game, GArray *found, Settings *settings)
{
  AcStateDef *state = &settings->state;
  const gint32 *numbers = settings->numbers;
  gint32 frame = numbers[FRAME];
  int translucency =
      (frame & get_constant (game, "FF_TRANSMASK")) / get_constant (game, "FF_TRANS10");

  if (state->sprite != NULL)
    state->sprite = frame != UNKNOWN && g_str_has_prefix (state->sprite, "SPR_")
                        ? state->sprite + strlen ("SPR_")
                        : NULL;
  state->frame = frame & get_constant (game, "FF_FRAMEMASK");
  state->tics = numbers[TICS] < 0 && numbers[TICS] != UNKNOWN ? AC_TICS_FOR_EVER : numbers[TICS];
  state->mirrored = (frame & get_constant (game, "FF_HORIZONTALFLIP")) != 0;
  state->upside_down = (frame & get_constant (game, "FF_VERTICALFLIP")) != 0;
  state->fade = (double) MIN (translucency, MAX_TRANSLUCENCY) / MAX_TRANSLUCENCY;
  if ((frame & get_constant (game, "FF_ANIMATE")) && numbers[VAR1] > 0 && numbers[VAR2] > 0)
    {
      state->more_frames = MIN (numbers[VAR1], get_constant (game, "FF_FRAMEMASK"));
      state->frame_tics = numbers[VAR2];
    }
  g_array_append_val (found, *state);
}

/* Lua */

static const char *
keep_name (AcLuaReading *reading, GStringChunk *pool, const AcLuaNode *node)
{
  node = ac_srb2_lua_follow (reading, node);
  return ac_lua_is (node, AC_LUA_NAME) && node->value == AC_LUA_GLOBAL
             ? g_string_chunk_insert (pool, ac_srb2_lua_word (reading, node))
             : NULL;
}

/* The value that a table gives a key, or its `position` from 0; or NULL. */
static const AcLuaNode *
find_value (AcLuaReading *reading, const AcLuaNode *table, const char *key, guint position)
{
  const AcLuaNode *value = NULL;
  guint count = 0;

  for (const AcLuaNode *item = ac_lua_child (table); item != NULL; item = ac_lua_next (item))
    if (item->kind != AC_LUA_PAIR)
      value = count++ == position ? item : value;
    else if (ac_lua_spells (reading->tree, ac_lua_child (item), key))
      value = ac_lua_next (ac_lua_child (item));
  return value;
}

/* `target` is the "states[S_GEM]" of an assignment. */
static void
read_assignment (GArray *found, GStringChunk *pool, AcLuaReading *reading, const AcLuaNode *target)
{
  const AcLuaNode *list = ac_lua_child (target);
  const AcLuaNode *table = ac_srb2_lua_follow (reading, ac_srb2_lua_get_assigned (target));
  Settings settings = { .numbers[TICS] = AC_TICS_FOR_EVER };
  AcStateDef *state = &settings.state;

  state->is_object = ac_srb2_lua_is_global (reading, list, "mobjinfo");
  if (!ac_lua_is (table, '{')
      || !(state->is_object || ac_srb2_lua_is_global (reading, list, "states"))
      || (state->name = keep_name (reading, pool, ac_lua_next (list))) == NULL)
    return;

  state->extent = ac_lua_parent (target)->span;
  if (state->is_object)
    state->next = keep_name (reading, pool, find_value (reading, table, "spawnstate", 1));
  for (guint i = 0; !state->is_object && i < N_FIELDS; i++)
    {
      const AcLuaNode *value = find_value (reading, table, state_keys[i][0], i);

      if (i == SPRITE || i == NEXT)
        *(i == SPRITE ? &state->sprite : &state->next) = keep_name (reading, pool, value);
      else if (value != NULL)
        settings.numbers[i] = evaluate (reading, value, 0);
    }
  add_state (reading->game, found, &settings);
}

static void
read_lua (const AcGame *game, GArray *found, GStringChunk *pool, GBytes *text)
{
  g_auto (AcLuaTree) tree = { NULL };
  g_auto (AcLuaReading) reading = { NULL };

  ac_lua_tree_read (&tree, text);
  ac_srb2_lua_reading_init (&reading, game, &tree);
  ac_srb2_lua_survey (&reading);
  for (guint i = 0; i < tree.nodes->len; i++)
    if (ac_lua_node_at (&tree, i)->kind == '[' && reading.notes[i].is_target)
      read_assignment (found, pool, &reading, ac_lua_node_at (&tree, i));
}

/* SOC */

/* Its prefix is optional. */
static const char *
keep_word (GStringChunk *pool, const char *prefix, const char *word)
{
  g_autofree char *upper =
      word != NULL ? g_ascii_strup (word, (gssize) strcspn (word, " \t")) : NULL;
  g_autofree char *name = NULL;

  if (upper == NULL)
    return NULL;
  name = g_strconcat (g_str_has_prefix (upper, prefix) ? "" : prefix, upper, NULL);
  return g_string_chunk_insert (pool, name);
}

static gint32
evaluate_word (const AcGame *game, const char *word)
{
  g_autofree char *upper = g_ascii_strup (word, (gssize) strcspn (word, " \t"));
  char *script = g_strconcat ("return ", upper, NULL);
  g_autoptr (GBytes) text = g_bytes_new_take (script, strlen (script));
  g_auto (AcLuaTree) tree = { NULL };
  g_auto (AcLuaReading) reading = { NULL };

  ac_lua_tree_read (&tree, text);
  ac_srb2_lua_reading_init (&reading, game, &tree);
  return tree.error.message != NULL
             ? UNKNOWN
             : evaluate (&reading,
                         ac_lua_child (ac_lua_child (ac_lua_node_at (&tree, tree.nodes->len - 1))),
                         0);
}

static void
read_block (const AcGame *game, GArray *found, GStringChunk *pool, const AcSocBlock *block)
{
  Settings settings = { .state.is_object = block->kind == AC_SOC_OBJECT };
  AcStateDef *state = &settings.state;

  state->name = keep_word (pool, state->is_object ? "MT_" : "S_", block->argument);
  state->extent = block->span;
  if (block->n_fields > 0)
    state->extent.end = block->fields[block->n_fields - 1].span.end;
  if (state->is_object)
    state->next = keep_word (pool, "S_", ac_soc_block_get (block, "SpawnState"));
  for (guint i = 0; !state->is_object && i < N_FIELDS; i++)
    {
      const char *value = ac_soc_block_get (block, state_keys[i][1]);

      if (value == NULL && state_keys[i][2] != NULL)
        value = ac_soc_block_get (block, state_keys[i][2]);
      if (i == SPRITE)
        state->sprite = keep_word (pool, "SPR_", value);
      else if (i == NEXT)
        state->next = keep_word (pool, "S_", value);
      else if (value != NULL && i != ACTION)
        settings.numbers[i] = evaluate_word (game, value);
    }
  add_state (game, found, &settings);
}

void
ac_srb2_read_states (const AcGame *game, GArray *found, GStringChunk *pool,
                     const AcLanguage *language, GBytes *text)
{
  g_autoptr (AcSoc) soc = language->number == AC_LANGUAGE_SOC ? ac_soc_read (text) : NULL;

  if (language->number == AC_LANGUAGE_LUA)
    read_lua (game, found, pool, text);
  for (guint i = 0; soc != NULL && i < soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, i);

      if (block->kind == AC_SOC_STATE || block->kind == AC_SOC_OBJECT)
        read_block (game, found, pool, block);
    }
}
