/* Giving a map another number, with what belongs to it. */
#include "edits/ac-maps-private.h"
#include "formats/ac-formats.h"
#include "game/ac-sections.h"
#include "hooks/ac-hooks.h"
#include "media/map/ac-map-uses.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-scripts.h"

#include <glib/gi18n-lib.h>

#define RUN_SCRIPT 415

void
ac_renumbering_note (AcRenumbering *self, guint index, guint line, const char *format, ...)
{
  g_autofree char *name = ac_name_to_display (self->list->entries[index]->name);
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (self->notes, line > 0 ? g_strdup_printf ("%s:%u: %s", name, line, text)
                                         : g_strdup_printf ("%s: %s", name, text));
}

void
ac_maps_rename_lump (AcEdit *edit, AcList *list, guint index, const char *short_name)
{
  const char *old = list->entries[index]->name;
  const AcCutName *cut = &ac_names (list)->names[index];
  g_autofree char *name = g_strdup_printf ("%.*s%s%s", cut->long_start, old, short_name,
                                           old + cut->long_start + cut->long_length);

  ac_edit_rename (edit, index, name);
}

static void
rename_markers (AcEdit *edit, AcList *list, GArray *selection, const char *name)
{
  g_autoptr (AcList) before = ac_map_new (list, selection);
  g_autoptr (AcList) after = ac_map_rename (before, name);

  if (ac_map_is_lump_name (before->entries[0]->name))
    return;
  for (guint i = 0; i < selection->len; i++)
    if (!g_str_equal (before->entries[i]->name, after->entries[i]->name))
      ac_maps_rename_lump (edit, list, ac_selection_at (selection, i), after->entries[i]->name);
}

AcBlob *
ac_maps_rename_wad (AcBlob *blob, const char *name)
{
  g_autoptr (AcList) wad = ac_list_open (blob, "map.wad", NULL);
  g_autoptr (GArray) selection =
      wad != NULL && wad->format == &ac_format_wad ? ac_map_select_first (wad) : NULL;
  g_autoptr (AcEdit) edit = NULL;
  g_autoptr (AcList) renamed = NULL;

  if (selection == NULL || selection->len == 0)
    return NULL;
  edit = ac_edit_new (wad);
  rename_markers (edit, wad, selection, name);
  renamed = ac_edit_finish (edit);
  return ac_map_write (renamed, NULL);
}

/* The game ignores the marker inside, but map editors show it. */
static void
rename_nested (AcRenumbering *self, guint index)
{
  g_autoptr (AcBlob) blob = ac_maps_rename_wad (self->list->entries[index]->blob, self->new_name);

  ac_maps_rename_lump (self->edit, self->list, index, self->new_name);
  if (blob != NULL)
    ac_edit_set_blob (self->edit, index, blob);
}

/* Renames the lumps of one short name, unless the new one is taken. */
static void
move_lumps (AcRenumbering *self, const char *prefix, const char *suffix)
{
  g_autofree char *old = g_strconcat (prefix, self->old_name, suffix, NULL);
  g_autofree char *new = g_strconcat (prefix, self->new_name, suffix, NULL);
  gboolean is_taken = ac_names_find (self->list, new, 0) != AC_NONE;

  for (guint i = ac_names_find (self->list, old, 0); i != AC_NONE;
       i = ac_names_find (self->list, old, i + 1))
    {
      ac_renumbering_note (
          self, i, 0,
          is_taken ? _ ("keeps its name, since there is a %s already") : _ ("becomes %s"), new);
      if (!is_taken)
        ac_maps_rename_lump (self->edit, self->list, i, new);
    }
}

/* The level-select pictures and Metal Sonic's race; Kart's minimap, Encore palette and ghosts. */
static void
move_companions (AcRenumbering *self)
{
  static const char *const suffixes[] = { "P", "W", "MS", "R", "E" };

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    move_lumps (self, "", suffixes[i]);
  for (guint i = 1; i < 100; i++)
    {
      char ghost[4];

      g_snprintf (ghost, sizeof ghost, "S%02u", i);
      move_lumps (self, "", ghost);
    }
}

static gboolean
move_console_script (AcRenumbering *self, int number, GError **error)
{
  g_autofree char *old = g_strdup_printf ("SCR%s%03d", self->old_name + strlen ("MAP"), number);
  g_autofree char *new = g_strdup_printf ("SCR%s%03d", self->new_name + strlen ("MAP"), number);
  guint index = ac_names_find (self->list, old, 0);
  guint other = ac_names_find (self->list, new, 0);
  g_autoptr (AcList) renamed = NULL;
  g_autoptr (AcEdit) edit = NULL;
  g_autoptr (AcEntry) copy = NULL;

  if (other != AC_NONE
      && (index == AC_NONE
          || !ac_blob_equal (self->list->entries[index]->blob, self->list->entries[other]->blob)))
    {
      ac_fail (error, AC_ERROR_EXISTS,
               _ ("As %s, the map would run this script. Rename or delete it first"),
               self->new_name);
      return ac_fail_at (error, self->list->entries[other]->name);
    }
  if (index == AC_NONE || other != AC_NONE)
    return TRUE;

  if (!g_hash_table_contains (ac_srb2_scripts (self->list)->map_socs, old))
    {
      ac_renumbering_note (self, index, 0, _ ("becomes %s"), new);
      ac_maps_rename_lump (self->edit, self->list, index, new);
      return TRUE;
    }

  ac_renumbering_note (self, index, 0, _ ("is copied to %s, since a Level header names it too"),
                       new);
  edit = ac_edit_new (self->list);
  ac_maps_rename_lump (edit, self->list, index, new);
  renamed = ac_edit_finish (edit);
  copy = ac_entry_new (renamed->entries[index]->name, renamed->entries[index]->blob);
  ac_edit_insert (self->edit, index + 1, copy);
  return TRUE;
}

/* A binary map's line runs SCRxxNNN, where xx is the map's number and NNN the line's x offset. */
static gboolean
move_console_scripts (AcRenumbering *self, const AcMapRef *ref, GError **error)
{
  g_autoptr (AcList) map = ac_maps_read (self->list, ref, NULL);
  g_autoptr (GArray) offsets = map != NULL ? ac_map_dup_offsets (map, RUN_SCRIPT) : NULL;
  gboolean is_run[1000] = { FALSE };

  for (guint i = 0; offsets != NULL && i < offsets->len; i++)
    {
      guint offset = (guint) g_array_index (offsets, int, i);

      is_run[offset < G_N_ELEMENTS (is_run) ? offset : 0] = TRUE;
    }
  for (int number = 0; number < (int) G_N_ELEMENTS (is_run); number++)
    if (is_run[number] && !move_console_script (self, number, error))
      return FALSE;
  return TRUE;
}

static void
note_matches (AcRenumbering *self, guint index, GRegex *pattern)
{
  g_autoptr (GBytes) bytes = ac_blob_read (self->list->entries[index]->blob, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint line = 1, noted = 0;
  int counted = 0, start;
  const char *text;
  gsize size;

  if (bytes == NULL)
    return;
  text = ac_text_get_string (bytes, &size);
  for (g_regex_match_full (pattern, text, (gssize) size, 0, 0, &match, NULL);
       g_match_info_matches (match) && g_match_info_fetch_pos (match, 0, &start, NULL);
       g_match_info_next (match, NULL))
    {
      for (; counted < start; counted++)
        line += text[counted] == '\n';
      if (line != noted)
        ac_renumbering_note (self, index, line, _ ("this line may name %s"), self->old_name);
      noted = line;
    }
}

/* Scripts can work out a map's number in any way, so they are only searched for the usual ones. */
static void
note_scripts (AcRenumbering *self)
{
  g_autofree char *shown = ac_name_to_utf8 (self->old_name);
  g_autofree char *name = g_regex_escape_string (shown, -1);
  g_autofree char *source = g_strdup_printf (
      "\\b%s\\b|(map\\s*[=~!]=|mapheaderinfo\\s*\\[|G_SetCustomExitVars\\s*\\()\\s*%u\\b", name,
      self->old_number);
  g_autoptr (GRegex) pattern = g_regex_new (source, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

  for (guint i = 0; pattern != NULL && i < self->list->length; i++)
    {
      char lump[9];

      ac_map_cut_name (self->list, i, lump);
      if (ac_sections_get (self->list, i) == AC_SECTION_LUA
          || ac_name_has_extension (self->list->entries[i]->name, "lua")
          || g_str_has_suffix (lump, "MAPINFO"))
        note_matches (self, i, pattern);
    }
}

static gboolean
follow_map (AcRenumbering *self, const AcGame *game, const AcMapRef *ref, GError **error)
{
  if (ac_game_is_srb2 (game) && self->old_number != 0)
    {
      /* Without a header, the song is the one named after the number. */
      if (!ac_renumbering_update_socs (self))
        {
          move_lumps (self, "O_", "M");
          move_lumps (self, "D_", "M");
        }
      move_companions (self);
      if (!move_console_scripts (self, ref, error))
        return FALSE;
    }
  note_scripts (self);
  return TRUE;
}

AcList *
ac_maps_renumber (const AcGame *game, AcList *list, const AcMapRef *ref, const char *name,
                  GPtrArray *notes, GError **error)
{
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  const AcMapRef *first = ac_maps_find (list, ref->name, NULL);
  char parsed[9];
  AcRenumbering self = {
    list, edit, ref->name, parsed, ac_map_number (ref->name), 0, notes != NULL ? notes : unwanted
  };

  if (!ac_maps_parse_name (game, name, parsed, error))
    return NULL;
  if (g_str_equal (parsed, ref->name))
    return ac_list_ref (list);
  if (ac_maps_find (list, parsed, NULL) != NULL)
    {
      ac_fail (error, AC_ERROR_EXISTS, _ ("There is already a map called %s"), parsed);
      return NULL;
    }

  self.new_number = ac_map_number (parsed);
  if (ref->is_nested)
    rename_nested (&self, ref->index);
  else
    rename_markers (edit, list, ref->selection, parsed);

  if (ac_game_is_srb2 (game) && first != ref)
    ac_renumbering_note (&self, first->index, 0,
                         _ ("is still %s, and keeps its Level header and pictures"), ref->name);
  else if (!follow_map (&self, game, ref, error))
    return NULL;
  return ac_edit_finish (edit);
}
