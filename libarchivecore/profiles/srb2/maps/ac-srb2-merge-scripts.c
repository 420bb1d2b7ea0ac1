/* Making two add-ons' scripts run from one file as they did from two. */
#include "edits/ac-game-edits.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-headers.h"
#include "profiles/srb2/ac-srb2-scripts.h"
#include "profiles/srb2/ac-srb2.h"

#include <glib/gi18n-lib.h>

#define LUA_FOLDER "Lua/"

static const AcScript *
get_script (AcList *list, guint index)
{
  const AcScripts *scripts = ac_srb2_scripts (list);

  return index != AC_NONE && scripts->live_of[index] != AC_NONE
             ? ac_script_at (scripts, scripts->live_of[index])
             : NULL;
}

/* The oldest of such a name wins, and both add-ons would write to it. */
static void
compare_declarations (AcMapMove *move, AcIndex *index)
{
  const guint32 kinds = AC_KIND_BIT (AC_NAME_OBJECT) | AC_KIND_BIT (AC_NAME_STATE)
                        | AC_KIND_BIT (AC_NAME_COLOUR) | AC_KIND_BIT (AC_NAME_SKIN)
                        | AC_KIND_BIT (AC_NAME_THING) | AC_KIND_BIT (AC_NAME_TRANSLATION);
  const GArray *places = ac_index_get_places (index, move->source);

  for (guint i = 0; i < places->len; i++)
    {
      const AcPlace *place = &g_array_index (places, AcPlace, i), *rival;
      const AcMention *mention = place->mention;
      gboolean is_shared = FALSE;

      if (mention->role != AC_ROLE_DEFINES || !(kinds & AC_KIND_BIT (mention->kind)))
        continue;
      rival = ac_index_find_in (index, move->list, mention->kind, AC_ROLE_DEFINES, mention->name);
      for (const AcPlace *other = rival; other != NULL; other = other->next)
        is_shared |= ac_blob_equal (move->source->entries[place->index]->blob,
                                    move->list->entries[other->index]->blob);
      if (rival != NULL && !is_shared)
        ac_map_move_tell (move, AC_MOVE_CLASH, mention->kind, mention->name, NULL);
    }
}

/* All Lua of a file runs before all its SOC. */
static void
find_late_freeslots (AcMapMove *move, AcIndex *index, const AcScript *script)
{
  const AcMentions *found = ac_index_get_mentions (index, move->source, script->index, NULL);

  for (guint i = 0; found != NULL && i < found->mentions->len; i++)
    {
      const AcMention *use = ac_mention_at (found, i);
      const AcPlace *slot =
          use->role == AC_ROLE_USES && use->flags & AC_MENTION_AT_LOAD
                  && use->kind >= AC_NAME_SPRITE && use->kind <= AC_NAME_COLOUR
              ? ac_index_find_in (index, move->list, use->kind, AC_ROLE_DEFINES, use->name)
              : NULL;
      gboolean is_late = slot != NULL;

      for (; slot != NULL; slot = slot->next)
        is_late &= get_script (move->list, slot->index) != NULL
                   && !get_script (move->list, slot->index)->is_lua;
      if (is_late
          && ac_index_find_in (index, move->source, use->kind, AC_ROLE_DEFINES, use->name) == NULL)
        ac_map_move_tell (
            move, AC_MOVE_CLASH, use->kind, use->name,
            _ ("in one file, Lua would use it before the SOC that declares it is read"));
    }
}

static gboolean
is_numbered (const AcSocBlock *block)
{
  return g_ascii_isdigit (block->argument[0])
         && (block->kind == AC_SOC_CUTSCENE || block->kind == AC_SOC_PROMPT
             || (block->kind >= AC_SOC_EMBLEM && block->kind <= AC_SOC_CONDITION_SET));
}

/* "Emblem 3" -> its fields, and "MainCfg GAMEDATA" -> its value. */
static GHashTable *
read_settings (AcList *list)
{
  GHashTable *settings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const AcScripts *scripts = ac_srb2_scripts (list);

  for (guint i = scripts->first_soc; i < scripts->live->len; i++)
    for (guint b = 0;
         ac_script_at (scripts, i)->soc != NULL && b < ac_script_at (scripts, i)->soc->blocks->len;
         b++)
      {
        const AcSocBlock *block =
            &g_array_index (ac_script_at (scripts, i)->soc->blocks, AcSocBlock, b);
        g_autofree char *header = g_ascii_strup (block->header, -1);
        g_autoptr (GString) fields = g_string_new (NULL);

        for (const AcSocField *field = block->fields; field < block->fields + block->n_fields;
             field++)
          if (block->kind == AC_SOC_MAIN_CFG)
            g_hash_table_insert (settings, g_strconcat ("MAINCFG ", field->key, NULL),
                                 g_ascii_strup (field->value, -1));
          else if (is_numbered (block))
            g_string_append_printf (fields, "%s=%s\n", field->key, field->value);
        if (is_numbered (block))
          g_hash_table_insert (settings,
                               g_strdup_printf ("%s %" G_GUINT64_FORMAT, header,
                                                g_ascii_strtoull (block->argument, NULL, 10)),
                               g_strdup (fields->str));
        else if (block->kind == AC_SOC_CLEAR && !block->needs_game_data)
          g_hash_table_insert (settings, g_strconcat ("CLEAR ", block->argument, NULL),
                               g_strdup (""));
      }
  return settings;
}

static void
compare_settings (AcMapMove *move)
{
  g_autoptr (GHashTable) theirs = read_settings (move->list);
  g_autoptr (GHashTable) ours = read_settings (move->source);
  g_autoptr (GHashTable) headers = ac_srb2_read_headers (move->options->game, move->list);
  g_autoptr (GList) keys = g_list_sort (g_hash_table_get_keys (ours), (GCompareFunc) strcmp);

  for (GList *key = keys; key != NULL; key = key->next)
    {
      const char *there = g_hash_table_lookup (theirs, key->data);

      if (there != NULL && !g_str_equal (there, g_hash_table_lookup (ours, key->data)))
        ac_map_move_tell (move, AC_MOVE_CLASH, AC_NAME_ANY, key->data, NULL);
      else if (g_hash_table_size (headers) > 0
               && (g_str_equal (key->data, "CLEAR ALL") || g_str_equal (key->data, "CLEAR LEVELS")))
        ac_map_move_tell (move, AC_MOVE_CLASH, AC_NAME_ANY, key->data,
                          _ ("it would drop this archive’s level headers"));
    }
}

static void
append_call (GString *text, const char *path)
{
  g_string_append (text, "dofile(\"");
  for (const char *c = path + strlen (LUA_FOLDER); *c != '\0'; c++)
    if (*c == '"' || *c == '\\' || g_ascii_iscntrl (*c))
      g_string_append_printf (text, "\\%03u", (guchar) *c);
    else
      g_string_append_c (text, *c);
  g_string_append (text, "\")\n");
}

/* dofile takes the first script whose path starts as it says, and the list's come first. */
static void
check_calls (AcMapMove *move, const AcScript *script)
{
  for (guint i = 0; script->lua != NULL && i < script->lua->calls->len; i++)
    {
      const char *path = g_array_index (script->lua->calls, AcWord, i).text;
      guint own = ac_scripts_find_dofile (ac_srb2_scripts (move->source), path, NULL);
      guint rival = ac_scripts_find_dofile (ac_srb2_scripts (move->list), path, NULL);

      if (own != AC_NONE && rival != AC_NONE
          && !ac_blob_equal (move->source->entries[own]->blob, move->list->entries[rival]->blob))
        ac_map_move_tell (move, AC_MOVE_CLASH, AC_NAME_SCRIPT, move->source->entries[own]->name,
                          _ ("dofile would find this archive’s script in its place"));
    }
}

/* Gives a script that the game starts a free path, and adds the line that would run it. */
static void
place_script (AcMapMove *move, AcEdit *edit, const AcScript *script, GString *calls)
{
  const AcEntry *entry = move->source->entries[script->index];
  gboolean is_init = script->index == ac_srb2_scripts (move->source)->init;
  g_autofree char *path = g_strconcat (is_init ? LUA_FOLDER : "", entry->name, NULL);
  guint rival = is_init ? ac_srb2_scripts (move->list)->init
                        : ac_scripts_find_dofile (ac_srb2_scripts (move->list),
                                                  path + strlen (LUA_FOLDER), NULL);
  gboolean is_twin =
      rival != AC_NONE && ac_blob_equal (entry->blob, move->list->entries[rival]->blob);

  if (script->reach != AC_REACH_STARTED)
    {
      if (rival != AC_NONE && !is_twin)
        ac_map_move_tell (move, AC_MOVE_CLASH, AC_NAME_SCRIPT, entry->name,
                          _ ("dofile would find this archive’s script in its place"));
      return;
    }
  if (!is_twin && (is_init || rival != AC_NONE))
    {
      char *spare = ac_merge_dup_spare_path (move, path, entry->blob);

      g_free (path);
      path = spare;
      rival = ac_list_find_name (move->list, path);
      is_twin = rival != AC_NONE;
      ac_edit_rename (edit, script->index, path);
      ac_map_move_tell (move, AC_MOVE_RENAMED, AC_NAME_SCRIPT, entry->name, path);
    }
  if (!is_twin || get_script (move->list, rival) == NULL)
    append_call (calls, path);
}

/* With an init.lua, only what it calls is run. A script may end in a return, so the list's own
 * becomes a function. */
static gboolean
write_init (AcMapMove *move, const GString *calls, GError **error)
{
  const AcScripts *scripts = ac_srb2_scripts (move->list);
  g_autoptr (AcEdit) edit = ac_edit_new (move->list);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) old = NULL;
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcEntry) entry = NULL;
  g_autoptr (AcList) edited = NULL;

  if (scripts->init != AC_NONE)
    {
      if ((old = ac_blob_read (move->list->entries[scripts->init]->blob, error)) == NULL)
        return ac_fail_at (error, "init.lua");
      g_string_append_len (text, g_bytes_get_data (old, NULL), (gssize) g_bytes_get_size (old));
      if (g_regex_match_simple ("\\breturn\\b", text->str, G_REGEX_RAW, 0))
        g_string_append (g_string_prepend (text, "local function start(...) "), "\nend\nstart()");
      if (!g_str_has_suffix (text->str, "\n"))
        g_string_append_c (text, '\n');
    }
  for (guint i = 0; scripts->init == AC_NONE && i < scripts->n_started_lua; i++)
    append_call (text, move->list->entries[ac_script_at (scripts, i)->index]->name);
  g_string_append (text, calls->str);

  blob = ac_blob_new_copy (text->str, text->len);
  if (scripts->init != AC_NONE)
    ac_edit_set_blob (edit, scripts->init, blob);
  else
    ac_edit_insert (edit, 0, entry = ac_entry_new ("init.lua", blob));
  edited = ac_edit_finish (edit);
  ac_list_replace (&move->list, edited);
  ac_map_move_tell (move, AC_MOVE_CHANGED, AC_NAME_SCRIPT, "init.lua",
                    _ ("now runs the scripts of both add-ons"));
  return TRUE;
}

/* The source's init.lua has become a script in Lua/, which must stay in one piece. */
static void
gather_init (AcEdit *edit, AcList *source, guint init)
{
  guint end = ac_sections_find_end (source, AC_SECTION_LUA);

  if (end != AC_NONE)
    ac_edit_move (edit, init, end);
}

gboolean
ac_srb2_merge_scripts (AcMapMove *move, GError **error)
{
  const AcGame *game = move->options->game;
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, move->source);
  g_autoptr (AcIndex) index = ac_index_new (game, stack);
  g_autoptr (AcEdit) edit = ac_edit_new (move->source);
  g_autoptr (GString) calls = g_string_new (NULL);
  g_autoptr (AcList) edited = NULL;
  const AcScripts *ours = ac_srb2_scripts (move->source), *theirs = ac_srb2_scripts (move->list);
  gboolean has_init = ours->init != AC_NONE || theirs->init != AC_NONE;
  gboolean is_joined =
      ac_list_has_folders (move->list) && (theirs->first_soc > 0 || ours->init == AC_NONE);

  compare_declarations (move, index);
  compare_settings (move);
  if (is_joined && ours->init != AC_NONE)
    gather_init (edit, move->source, ours->init);
  for (guint i = 0; i < ours->first_soc; i++)
    {
      find_late_freeslots (move, index, ac_script_at (ours, i));
      check_calls (move, ac_script_at (ours, i));
      if (is_joined)
        place_script (move, edit, ac_script_at (ours, i), calls);
    }
  edited = ac_edit_finish (edit);
  ac_list_replace (&move->source, edited);
  return !has_init || calls->len == 0 || write_init (move, calls, error);
}
