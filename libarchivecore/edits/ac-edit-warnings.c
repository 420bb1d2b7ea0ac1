/* What an edit would newly break, from names, order and the paths in scripts. */
#include "edits/ac-place.h"
#include "game/ac-file-kinds.h"
#include "game/ac-layout.h"
#include "index/ac-name-key.h"
#include "index/ac-scripts.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define MAX_SENTENCES 20

typedef struct
{
  const AcGame *game;
  AcList *before;
  AcList *after;
  GPtrArray *sentences;
  guint n_unsaid;
} Review;

static void G_GNUC_PRINTF (2, 3) say (Review *self, const char *format, ...)
{
  g_autofree char *sentence = NULL;
  va_list args;

  if (self->sentences->len >= MAX_SENTENCES)
    {
      self->n_unsaid++;
      return;
    }
  va_start (args, format);
  sentence = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (self->sentences, g_steal_pointer (&sentence));
}

static char *
dup_key (const AcGame *game, AcList *list, guint index)
{
  AcNamedLump named = ac_named_lump_at (game, list, index);

  return ac_named_lump_dup_key (game, &named, TRUE);
}

static gboolean
were_namesakes (Review *self, guint a, guint b)
{
  guint old_a = ac_list_find_id (self->before, self->after->entries[a]->id);
  guint old_b = ac_list_find_id (self->before, self->after->entries[b]->id);
  g_autofree char *key_a = old_a != AC_NONE ? dup_key (self->game, self->before, old_a) : NULL;
  g_autofree char *key_b = old_b != AC_NONE ? dup_key (self->game, self->before, old_b) : NULL;

  return key_a != NULL && g_strcmp0 (key_a, key_b) == 0;
}

static void
review_namesakes (Review *self)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->after->length; i++)
    {
      g_autofree char *key = dup_key (self->game, self->after, i);
      guint first =
          key != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (firsts, key)) - 1 : AC_NONE;

      if (key != NULL && first == AC_NONE)
        g_hash_table_insert (firsts, g_steal_pointer (&key), GUINT_TO_POINTER (i + 1));
      else if (key != NULL && !were_namesakes (self, first, i))
        {
          g_autofree char *a = ac_name_to_display (self->after->entries[first]->name);
          g_autofree char *b = ac_name_to_display (self->after->entries[i]->name);
          g_autofree char *name = ac_name_to_display (ac_names (self->after)->names[i].short_name);

          say (self, _ ("%s and %s are both %s to the game, which uses only one of them."), a, b,
               name);
        }
    }
}

/* The section that the game loads the entry from, or AC_SECTION_NONE. */
static AcSection
get_loaded_section (const AcGame *game, AcList *list, guint index)
{
  AcSection section = ac_sections_get (list, index);
  const AcNames *names = ac_names (list);
  AcSection place = names->names[index].place;
  gboolean needs_run =
      place == AC_SECTION_SPRITES || place == AC_SECTION_LONG_SPRITES || place == AC_SECTION_SOC
      || place == AC_SECTION_MAPS
      || (place == AC_SECTION_LUA && ac_list_find_name (list, "init.lua") == AC_NONE);

  if (ac_game_is_skin_sprite (game, list, index))
    return AC_SECTION_SKINS;
  if (!ac_section_is_special (game, section) || ac_sections_is_marker (list, index))
    return AC_SECTION_NONE;
  if (!game->names.first_run)
    return section;
  if (ac_list_has_folders (list))
    return !needs_run || ac_range_holds (names->runs[place], index) ? section : AC_SECTION_NONE;
  return place != AC_SECTION_NONE || section == AC_SECTION_MAPS ? section : AC_SECTION_NONE;
}

static gboolean
holds_pictures (AcSection section)
{
  return section == AC_SECTION_SKINS
         || (section >= AC_SECTION_SPRITES && section <= AC_SECTION_PATCHES);
}

static void
say_unloaded (Review *self, guint index, AcSection was, const char *name)
{
  const char *folder = ac_section_get_folder (was);
  const char *block = ac_section_get_block (self->game, was);

  if (was == AC_SECTION_SKINS)
    say (self, _ ("%s would no longer be part of its skin."), name);
  else if (ac_list_has_folders (self->after) && ac_sections_get (self->after, index) == was)
    say (self, _ ("%s would lie apart from the rest of %s, where the game stops looking."), name,
         folder);
  else if (ac_list_has_folders (self->after))
    say (self, _ ("%s would be outside %s, so the game would not load it."), name, folder);
  else if (block != NULL)
    say (self, _ ("%s would not be between %s_START and %s_END, so the game would not load it."),
         name, block, block);
  else if (was == AC_SECTION_MAPS)
    say (self, _ ("%s would no longer be part of its map."), name);
  else
    say (self, _ ("%s would not run: a WAD’s script must have a name that starts with %s."), name,
         was == AC_SECTION_LUA ? "LUA_" : "SOC_");
}

static gboolean
has_lower_case (const char *name)
{
  return strpbrk (name, G_CSET_a_2_z) != NULL;
}

static void
review_new_name (Review *self, guint old, guint index, AcSection section, const char *shown)
{
  const char *old_name = ac_names (self->before)->names[old].short_name;
  const char *name = ac_names (self->after)->names[index].short_name;
  gboolean is_audio = ac_name_is_meant_as_audio (name);
  AcSpriteName sprite;

  if ((section == AC_SECTION_SPRITES || section == AC_SECTION_SKINS) && self->game->sprites.has_sets
      && ac_sprite_name_parse (old_name, &sprite) && !ac_sprite_name_parse (name, &sprite))
    say (self, _ ("%s is not a sprite’s name, such as POSSA1, so the game would skip it."), shown);
  else if (section == AC_SECTION_MAPS && !self->game->maps.have_long_names
           && ac_map_number (old_name) != 0 && ac_map_number (name) == 0)
    say (self, _ ("%s is not a map’s name, from MAP01 to MAPZZ, so the game would not load it."),
         shown);
  else if (section == AC_SECTION_NONE && has_lower_case (name) && !has_lower_case (old_name)
           && (is_audio || ac_name_is_read_as_text (old_name) || !ac_list_has_folders (self->after))
           && !ac_name_is_skin_marker (name))
    say (self, _ ("%s has a lower-case letter, so the game would not find it."), shown);
}

static void
review_entry (Review *self, guint index)
{
  const AcEntry *entry = self->after->entries[index];
  guint old = ac_list_find_id (self->before, entry->id);
  AcSection now = get_loaded_section (self->game, self->after, index);
  AcSection was =
      old != AC_NONE ? get_loaded_section (self->game, self->before, old) : AC_SECTION_NONE;
  AcSection meant = ac_sections_get (self->after, index);
  gboolean renamed = old != AC_NONE && !g_str_equal (self->before->entries[old]->name, entry->name);
  g_autofree char *shown = NULL;

  if (ac_list_is_folder_entry (self->after, index) || (was == now && !renamed))
    return;

  shown = ac_name_to_display (entry->name);
  /* TEXTURES may name a patch that lies anywhere. */
  if (was != now && was != AC_SECTION_NONE && was != AC_SECTION_PATCHES
      && !(holds_pictures (was) && holds_pictures (now) && was != AC_SECTION_SKINS))
    say_unloaded (self, index, was, shown);
  else if (now == AC_SECTION_NONE && ac_list_has_folders (self->after)
           && ac_section_is_special (self->game, meant)
           && (old == AC_NONE || ac_sections_get (self->before, old) != meant))
    say_unloaded (self, index, meant, shown);
  else if (was != now && ac_list_has_folders (self->after) && old != AC_NONE
           && (now == AC_SECTION_LUA || now == AC_SECTION_SOC)
           && ac_game_get_type (self->game, self->after, index)->kind > AC_KIND_TEXT)
    say (self, _ ("%s is not a script, but the game would run it as one."), shown);
  else if (renamed && self->game->names.mind_case)
    review_new_name (self, old, index, now, shown);
}

/* Whether the entry of `before` is gone or has another name. */
static gboolean
has_left (Review *self, guint old)
{
  guint index = ac_list_find_id (self->after, self->before->entries[old]->id);

  return index == AC_NONE
         || !g_str_equal (self->before->entries[old]->name, self->after->entries[index]->name);
}

static gboolean
has_lua_left (Review *self)
{
  for (guint i = 0; i < self->before->length; i++)
    if (ac_sections_get (self->before, i) == AC_SECTION_LUA && has_left (self, i))
      return TRUE;
  return FALSE;
}

/* How the game comes to run the lump that has this id. */
static AcReach
get_reach (Review *self, AcList *list, AcId id)
{
  const AcScripts *scripts = self->game->list_scripts (list);
  guint index = ac_list_find_id (list, id);

  return index != AC_NONE && scripts->live_of[index] != AC_NONE
             ? ac_script_at (scripts, scripts->live_of[index])->reach
             : AC_REACH_NOT_RUN;
}

/* A script that another loads by its path has to stay there. */
static void
review_loaded_scripts (Review *self)
{
  const AcScripts *scripts = self->game->list_scripts (self->before);

  for (guint i = 0; i < scripts->live->len; i++)
    {
      const AcScript *script = ac_script_at (scripts, i);
      const AcEntry *entry = self->before->entries[script->index];
      g_autofree char *name = NULL;
      g_autofree char *caller = NULL;

      if (script->caller == AC_NONE || !has_left (self, script->index)
          || get_reach (self, self->after, self->before->entries[script->caller]->id)
                 == AC_REACH_NOT_RUN
          || (script->reach == AC_REACH_CALLED
              && get_reach (self, self->after, entry->id) == AC_REACH_CALLED)
          || ac_list_find_name (self->after, entry->name) != AC_NONE)
        continue;
      name = ac_name_to_display (entry->name);
      caller = ac_name_to_display (self->before->entries[script->caller]->name);
      say (self,
           script->reach == AC_REACH_CALLED
               ? _ ("%s is loaded by %s, which would no longer find it.")
               : _ ("%s is probably loaded by %s, which would no longer find it."),
           name, caller);
    }
}

GPtrArray *
ac_edit_dup_warnings (const AcGame *game, AcList *before, AcList *after)
{
  Review self = { game, before, after, g_ptr_array_new_with_free_func (g_free) };

  if (!ac_game_places_lumps (game, after))
    return self.sentences;

  /* Only where a script has left are the scripts read. */
  if (game->list_scripts != NULL && ac_list_has_folders (before) && has_lua_left (&self))
    review_loaded_scripts (&self);
  review_namesakes (&self);
  for (guint i = 0; i < after->length; i++)
    review_entry (&self, i);
  if (self.n_unsaid > 0)
    g_ptr_array_add (self.sentences, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "And %u more.",
                                                                   "And %u more.", self.n_unsaid),
                                                      self.n_unsaid));
  return self.sentences;
}
