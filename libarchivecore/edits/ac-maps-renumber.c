/* Giving a map another number, with what belongs to it. */
#include "edits/ac-game-edits.h"
#include "formats/ac-formats.h"
#include "game/ac-names.h"
#include "game/ac-sections.h"
#include "hooks/ac-hooks.h"
#include "media/text/ac-text.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

G_GNUC_PRINTF (5, 0)
static void
tell (AcRenumbering *self, AcMoveKind kind, guint index, guint line, const char *format,
      va_list args)
{
  const char *name = self->list->entries[index]->name;
  g_autofree char *place = line > 0 ? g_strdup_printf ("%s:%u", name, line) : g_strdup (name);
  g_autofree char *text = g_strdup_vprintf (format, args);

  ac_move_steps_add (self->steps, kind, AC_NAME_ANY, place, text);
}

void
ac_renumbering_note (AcRenumbering *self, guint index, guint line, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  tell (self, AC_MOVE_CHANGED, index, line, format, args);
  va_end (args);
}

void
ac_renumbering_warn (AcRenumbering *self, guint index, guint line, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  tell (self, AC_MOVE_WARNING, index, line, format, args);
  va_end (args);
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

  if (selection == NULL || selection->len == 0
      || g_str_equal (wad->entries[ac_selection_at (selection, 0)]->name, AC_MAP_FILE_MARKER))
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
        ac_renumbering_warn (self, index, line, _ ("this line may name %s"), self->old_name);
      noted = line;
    }
}

/* Scripts can work out a map's number in any way, so they are only searched for the usual ones. */
static void
note_scripts (AcRenumbering *self)
{
  g_autofree char *shown = ac_name_to_utf8 (self->old_name);
  g_autofree char *name = g_regex_escape_string (shown, -1);
  g_autofree char *source =
      self->game->maps.have_long_names
          ? g_strdup_printf ("\\b%s\\b", name)
          : g_strdup_printf (
              "\\b%s\\b|(map\\s*[=~!]=|mapheaderinfo\\s*\\[|G_SetCustomExitVars\\s*\\()\\s*%u\\b",
              name, self->old_number);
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

static AcList *
follow_map (AcRenumbering *self, const AcMapRef *ref, GError **error)
{
  g_autoptr (AcList) renumbered = NULL;

  if (ac_game_can (self->game, follow_map)
      && (self->old_number != 0 || self->game->maps.have_long_names)
      && !self->game->edits->follow_map (self, ref, error))
    return NULL;
  note_scripts (self);
  renumbered = ac_edit_finish (self->edit);
  return ac_game_can (self->game, redirect) && self->old_number != 0
             ? self->game->edits->redirect (self, renumbered, error)
             : g_steal_pointer (&renumbered);
}

AcList *
ac_maps_renumber (const AcGame *game, AcList *list, const AcMapRef *ref, const char *name,
                  GPtrArray *steps, GError **error)
{
  g_autoptr (GPtrArray) unwanted = ac_move_steps_new ();
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  const AcMapRef *first = ac_maps_find (list, ref->name, NULL);
  char parsed[AC_LONG_MAP_NAME_SIZE];
  AcRenumbering self = { game,   list,
                         edit,   ref->name,
                         parsed, ac_map_number (ref->name),
                         0,      steps != NULL ? steps : unwanted };
  AcList *edited;

  if (!ac_maps_parse_name (game, name, parsed, error) || !ac_maps_check_room (list, parsed, error))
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
  ac_renumbering_note (&self, ref->index, 0, _ ("becomes %s"), parsed);

  if (ac_game_can (game, follow_map) && first != ref)
    {
      ac_renumbering_warn (&self, first->index, 0,
                           _ ("is still %s, and keeps its Level header and pictures"), ref->name);
      edited = ac_edit_finish (edit);
    }
  else
    edited = follow_map (&self, ref, error);
  ac_move_steps_sort (self.steps);
  return edited;
}
