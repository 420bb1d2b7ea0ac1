/* Which object a thing type is and how it first looks, by the game's tables and the scripts. */
#include "index/ac-map-looks.h"
#include "index/ac-scripts.h"
#include "model/ac-name.h"
#include "profiles/srb2/definitions/ac-srb2-value.h"
#include "profiles/srb2/maps/ac-srb2-map-private.h"
#include "profiles/srb2/maps/ac-srb2-map.h"

#define FRAME_MASK 0xff

/* An object has a thing type and a first state. A state has a frame and a sprite. */
typedef struct
{
  const char *slot; /* MT_RING or S_RING */
  gboolean has_number;
  guint number;
  const char *word; /* NULL if it is not set */
} Setting;

/* What one script sets. */
typedef struct
{
  GArray *settings;
  GStringChunk *pool;
} Settings;

static Settings *
settings_new (void)
{
  Settings *self = g_new (Settings, 1);

  *self = (Settings){ g_array_new (FALSE, FALSE, sizeof (Setting)), g_string_chunk_new (256) };
  return self;
}

static void
settings_free (gpointer data)
{
  Settings *self = data;

  g_array_unref (self->settings);
  g_string_chunk_free (self->pool);
  g_free (self);
}

static const char *
keep (Settings *self, const char *prefix, const char *text, gsize length)
{
  g_autofree char *upper = g_ascii_strup (text, (gssize) length);
  g_autofree char *whole =
      g_strconcat (g_str_has_prefix (upper, prefix) ? "" : prefix, upper, NULL);

  return g_string_chunk_insert (self->pool, whole);
}

/* A constant, or the freeslot that makes one; else NULL. */
static const char *
keep_constant (Settings *self, const AcLuaTree *tree, const AcLuaNode *node)
{
  if (ac_lua_is (node, AC_LUA_CALL) && ac_lua_calls_freeslot (tree, node))
    node = ac_lua_next (ac_lua_child (node));
  if (ac_lua_is (node, AC_LUA_STRING))
    return keep (self, "", ac_lua_string_of (tree, node)->text,
                 strlen (ac_lua_string_of (tree, node)->text));
  return ac_lua_is (node, AC_LUA_NAME)
             ? keep (self, "", tree->data + node->span.start, node->span.end - node->span.start)
             : NULL;
}

/* A number, or a frame's letter, among any flags. */
static gboolean
find_number (const AcLuaTree *tree, const AcLuaNode *value, guint *number)
{
  for (const AcLuaNode *node = value + 1 - value->size; node <= value; node++)
    if (node != value && !ac_lua_is (ac_lua_parent (node), '|'))
      continue;
    else if (node->kind == AC_LUA_NUMBER)
      return *number = node->value, TRUE;
    else if (node->kind == AC_LUA_NAME && node->span.end == node->span.start + 1)
      return *number = (guint) tree->data[node->span.start] - 'A', TRUE;
  return FALSE;
}

/* A key of NULL stands for the item at that position of a table. */
static void
read_lua_field (Settings *self, const AcLuaTree *tree, Setting *setting, const AcLuaNode *key,
                guint position, const AcLuaNode *value)
{
  gboolean is_state = setting->slot[0] == 'S';

  if (value == NULL)
    return;
  if (key != NULL ? ac_lua_spells (tree, key, is_state ? "sprite" : "spawnstate")
                  : position == (is_state ? 0 : 1))
    setting->word = keep_constant (self, tree, value);
  else if (key != NULL ? ac_lua_spells (tree, key, is_state ? "frame" : "doomednum")
                       : position == (is_state ? 1 : 0))
    {
      setting->has_number = TRUE;
      if (!find_number (tree, value, &setting->number))
        setting->number = 0;
    }
}

/* mobjinfo[MT_X] = { … } or mobjinfo[MT_X].key = …, and the same for states. */
static void
read_assignment (Settings *self, const AcLuaTree *tree, const AcLuaNode *target)
{
  const AcLuaNode *value = ac_lua_next (target);
  const AcLuaNode *item = ac_lua_is (target, '.') ? ac_lua_child (target) : target;
  const AcLuaNode *table = ac_lua_is (item, '[') ? ac_lua_child (item) : NULL;
  Setting setting = { NULL };
  guint position = 0;

  if ((!ac_lua_spells (tree, table, "mobjinfo") && !ac_lua_spells (tree, table, "states"))
      || (setting.slot = keep_constant (self, tree, ac_lua_next (table))) == NULL)
    return;
  if (item != target)
    read_lua_field (self, tree, &setting, ac_lua_next (item), AC_NONE, value);
  for (const AcLuaNode *field = item == target && ac_lua_is (value, '{') ? ac_lua_child (value)
                                                                         : NULL;
       field != NULL; field = ac_lua_next (field))
    if (field->kind == AC_LUA_PAIR)
      read_lua_field (self, tree, &setting, ac_lua_child (field), AC_NONE,
                      ac_lua_next (ac_lua_child (field)));
    else
      read_lua_field (self, tree, &setting, NULL, position++, field);
  g_array_append_val (self->settings, setting);
}

static gpointer
read_lua (GBytes *text)
{
  Settings *self = settings_new ();
  gssize size = (gssize) g_bytes_get_size (text);
  const char *data = size > 0 ? g_bytes_get_data (text, NULL) : "";
  g_autofree char *copy = g_strndup (data, size);
  AcLuaTree tree;

  /* Most scripts set neither, and need not be parsed again. */
  if (strstr (copy, "mobjinfo") == NULL && strstr (copy, "states") == NULL)
    return self;
  ac_lua_tree_read (&tree, text);
  for (guint i = 0; i < tree.nodes->len; i++)
    if (ac_lua_node_at (&tree, i)->kind == '=' && ac_lua_node_at (&tree, i)->value == 1)
      read_assignment (self, &tree, ac_lua_child (ac_lua_node_at (&tree, i)));
  ac_lua_tree_clear (&tree);
  return self;
}

static void
read_soc_block (Settings *self, const AcSocBlock *block, AcMentions *unwanted)
{
  gboolean is_state = block->kind == AC_SOC_STATE;
  Setting setting = { keep (self, is_state ? "S_" : "MT_", block->argument,
                            strlen (block->argument)) };
  gint32 number;

  for (const AcSocField *field = block->fields; field < block->fields + block->n_fields; field++)
    if (is_state
            ? g_str_equal (field->key, "SPRITENAME") || g_str_equal (field->key, "SPRITENUMBER")
            : g_str_equal (field->key, "SPAWNSTATE"))
      setting.word = keep (self, is_state ? "SPR_" : "S_", field->taken, field->taken_length);
    else if (g_str_equal (field->key, "SPRITEFRAME") || g_str_equal (field->key, "SPRITESUBNUMBER")
             || g_str_equal (field->key, "MAPTHINGNUM") || g_str_equal (field->key, "DOOMEDNUM"))
      {
        setting.has_number = TRUE;
        setting.number =
            ac_value_read_expression (ac_value_from_field (unwanted, field, NULL), &number)
                ? (guint) number
                : 0;
      }
  g_array_append_val (self->settings, setting);
}

static gpointer
read_soc (const AcGame *game, const AcSoc *soc)
{
  Settings *self = settings_new ();
  g_autoptr (AcMentions) unwanted = ac_mentions_new (game);

  for (guint i = 0; i < soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, i);

      if (block->kind == AC_SOC_OBJECT || block->kind == AC_SOC_STATE)
        read_soc_block (self, block, unwanted);
    }
  return self;
}

/* All objects and states, as the scripts so far have left them. */
typedef struct
{
  GPtrArray *in_order;
  GHashTable *by_slot;
} Slots;

static void
apply (Slots *self, Setting setting)
{
  Setting *known = g_hash_table_lookup (self->by_slot, setting.slot);

  if (known == NULL)
    {
      g_ptr_array_add (self->in_order, known = g_memdup2 (&setting, sizeof setting));
      g_hash_table_insert (self->by_slot, (gpointer) setting.slot, known);
    }
  if (setting.has_number)
    known->number = setting.number;
  if (setting.word != NULL)
    known->word = setting.word;
}

static guint
parse_number (const char *text)
{
  return (guint) g_ascii_strtoull (text, NULL, 10);
}

static void
apply_built_in (Slots *self, const AcGame *game)
{
  const AcTerms *objects = ac_srb2_table (game, "object");
  const AcTerms *looks = ac_srb2_table (game, "object.look");

  for (const AcTerm *term = objects->terms; term < objects->terms + objects->length; term++)
    apply (self, (Setting){ term->name, TRUE, parse_number (term->flags) });
  for (const AcTerm *term = looks->terms; term < looks->terms + looks->length; term++)
    {
      apply (self, (Setting){ term->name, .word = term->type });
      apply (self, (Setting){ term->type, TRUE, parse_number (term->parameters), term->flags });
    }
}

static const Settings *
get_settings (const AcGame *game, const AcScript *script, AcBlob *blob)
{
  static const AcReader lua_reader = { read_lua, settings_free };
  static const char soc_reader;
  gconstpointer key = ac_game_get_memo_key (game, &soc_reader);

  if (script->is_lua)
    return ac_reader_get (&lua_reader, blob, NULL);
  return ac_blob_get_memo (blob, key)
             ?: ac_blob_set_memo (blob, key, read_soc (game, script->soc), settings_free);
}

static void
apply_scripts (Slots *self, const AcGame *game, AcList *list)
{
  const AcScripts *scripts = game->list_scripts (list);

  for (guint i = 0; i < scripts->live->len; i++)
    {
      const AcScript *script = ac_script_at (scripts, i);
      const Settings *found = script->state == AC_SCRIPT_PARSED
                                  ? get_settings (game, script, list->entries[script->index]->blob)
                                  : NULL;

      for (guint s = 0; found != NULL && s < found->settings->len; s++)
        apply (self, g_array_index (found->settings, Setting, s));
    }
}

static void
name_marker (gpointer type, gpointer data, gpointer user_data)
{
  static const char *const starts[] = { N_ ("Match start"), N_ ("Red team’s start"),
                                        N_ ("Blue team’s start") };
  const AcGame *game = user_data;
  AcThingLook *look = data;
  guint number = GPOINTER_TO_UINT (type), last_player = AC_SRB2_LAST_START - G_N_ELEMENTS (starts);
  g_autofree char *text = g_strdup_printf ("%u", number);
  const AcTerm *term = ac_terms_find (ac_srb2_table (game, "thing"), text);

  if (number > 0 && number <= last_player)
    look->name = g_strdup_printf (_ ("Player %u start"), number);
  else if (number > 0 && number <= AC_SRB2_LAST_START)
    look->name = g_strdup (_ (starts[number - last_player - 1]));
  else if (ac_term_has (term, "marker"))
    look->name = g_strdup (term->about);
}

static void
name_things (const AcGame *game, AcStack *stack, GHashTable *things)
{
  g_autoptr (GPtrArray) in_order = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_slot = g_hash_table_new (g_str_hash, g_str_equal);
  Slots slots = { in_order, by_slot };
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  g_hash_table_foreach (things, name_marker, (gpointer) game);
  apply_built_in (&slots, game);
  for (guint i = 0; i < n_layers; i++)
    apply_scripts (&slots, game, layers[i]);

  /* The first object with a type has it. */
  for (guint i = 0; i < in_order->len; i++)
    {
      const Setting *object = in_order->pdata[i];
      const Setting *state =
          object->word != NULL ? g_hash_table_lookup (by_slot, object->word) : NULL;
      AcThingLook *look = g_hash_table_lookup (things, GUINT_TO_POINTER (object->number));

      if (object->number == 0 || look == NULL || look->name != NULL
          || !g_str_has_prefix (object->slot, "MT_"))
        continue;
      look->name = ac_name_to_display (object->slot);
      if (state == NULL || state->word == NULL || !g_str_has_prefix (state->word, "SPR_"))
        continue;
      look->sprite = g_strdup (state->word + strlen ("SPR_"));
      look->frame = state->number & FRAME_MASK;
    }
}

static const char *
describe_special (const AcGame *game, guint special, AcMapFormat format)
{
  g_autofree char *text = g_strdup_printf ("%u", special);

  return ac_srb2_get_special (ac_srb2_list_specials (game, "special"), special,
                              format == AC_MAP_UDMF)
                     ->flags
                 & AC_SPECIAL_KNOWN
             ? ac_terms_find (ac_srb2_table (game, "special"), text)->about
             : NULL;
}

const struct AcMapWords ac_srb2_map_words = { name_things, describe_special };
