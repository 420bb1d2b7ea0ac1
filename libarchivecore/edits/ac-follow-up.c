#include "edits/ac-follow-up.h"

#include "edits/ac-map-edits.h"
#include "edits/ac-place.h"
#include "game/ac-names.h"
#include "index/ac-resolve.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AcGame *game;
  AcList *before;
  AcList *after;
  GPtrArray *notes;
  AcEdit *edit; /* of `after`, once something changes */
} FollowUp;

static AcEdit *
get_edit (FollowUp *self)
{
  if (self->edit == NULL)
    self->edit = ac_edit_new (self->after);
  return self->edit;
}

static void
apply (FollowUp *self)
{
  g_autoptr (AcList) old = self->edit != NULL ? self->after : NULL;
  g_autoptr (AcEdit) edit = g_steal_pointer (&self->edit);

  if (edit != NULL)
    self->after = ac_edit_finish (edit);
}

/* Where the entry at `index` of the old list is, or AC_NONE. */
static guint
find_after (FollowUp *self, guint index)
{
  return ac_list_find_id (self->after, self->before->entries[index]->id);
}

static guint
find_before (FollowUp *self, guint index)
{
  return ac_list_find_id (self->before, self->after->entries[index]->id);
}

static void
remove_lumps (FollowUp *self, const AcMapRef *map)
{
  g_autofree char *shown = ac_name_to_display (map->name);
  guint count = 0;

  for (guint i = 1; i < map->selection->len; i++)
    {
      guint index = find_after (self, ac_selection_at (map->selection, i));
      const AcMapRef *now = ac_maps_at (self->after, index);

      /* A new marker has taken the old one's place. */
      if (index == AC_NONE || (now != NULL && find_before (self, now->index) == AC_NONE))
        continue;
      ac_edit_remove (get_edit (self), index);
      count++;
    }
  if (count > 0)
    g_ptr_array_add (
        self->notes,
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s is removed with its %u lump",
                                      "%s is removed with its %u lumps", count),
                         shown, count));
}

static void
rename_nodes (FollowUp *self, const AcMapRef *map, const char *name)
{
  g_autoptr (AcList) old = ac_map_new (self->before, map->selection);
  g_autoptr (AcList) renamed = ac_map_rename (old, name);

  for (guint i = 1; i < old->length; i++)
    {
      guint was = ac_selection_at (map->selection, i), index = find_after (self, was);

      if (index != AC_NONE && !g_str_equal (old->entries[i]->name, renamed->entries[i]->name)
          && g_str_equal (self->before->entries[was]->name, self->after->entries[index]->name))
        ac_maps_rename_lump (get_edit (self), self->after, index, renamed->entries[i]->name);
    }
}

/* Doom and Kart count lumps from the marker, and SRB2 stops at any name that starts with MAP. */
static void
move_out_new_lumps (FollowUp *self, const AcMapRef *map, guint marker)
{
  guint last = find_after (self, ac_selection_at (map->selection, map->selection->len - 1));
  gboolean is_enclosed = FALSE;

  for (guint i = marker + 1; last != AC_NONE && i < last; i++)
    {
      char name[9];

      ac_map_cut_name (self->after, i, name);
      is_enclosed |= g_str_equal (name, "TEXTMAP");
      if (find_before (self, i) == AC_NONE && !ac_map_is_lump_name (name)
          && (!is_enclosed || g_str_has_prefix (name, "MAP")))
        ac_edit_move (get_edit (self), i, last + 1);
    }
}

static void
keep_maps_whole (FollowUp *self)
{
  const GArray *maps = ac_maps_list (self->before);

  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = ac_map_ref_at (maps, i);
      guint marker;
      char name[9];

      if (map->is_nested)
        continue;
      if ((marker = find_after (self, map->index)) == AC_NONE)
        {
          remove_lumps (self, map);
          continue;
        }
      ac_map_cut_name (self->after, marker, name);
      if (!g_str_equal (name, map->name))
        rename_nodes (self, map, name);
      if (!ac_list_has_folders (self->after))
        move_out_new_lumps (self, map, marker);
    }
}

static void
respell_sprites (FollowUp *self)
{
  for (guint i = 0; ac_list_has_folders (self->after) && i < self->after->length; i++)
    {
      const char *name = self->after->entries[i]->name;
      g_autofree char *spelled = strchr (name, '+') != NULL ? g_strdup (name) : NULL;
      guint old;

      if (spelled == NULL || !ac_game_spell_sprite (self->game, spelled))
        continue;
      old = find_before (self, i);
      if ((old == AC_NONE || !g_str_equal (self->before->entries[old]->name, name))
          && ac_list_find_name (self->after, spelled) == AC_NONE)
        ac_edit_rename (get_edit (self), i, spelled);
    }
}

static gboolean
is_only_reordered (FollowUp *self)
{
  for (guint i = 0; i < self->after->length; i++)
    {
      guint old = find_before (self, i);

      if (old == AC_NONE
          || !g_str_equal (self->before->entries[old]->name, self->after->entries[i]->name))
        return FALSE;
    }
  return self->before->length == self->after->length;
}

/* The first entry that the edit has put at risk, or AC_NONE. */
static guint
find_newly_at_risk (FollowUp *self, GArray *now)
{
  g_autoptr (GArray) then = self->game->maps.select_at_risk (self->before);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < then->len; i++)
    g_hash_table_add (known, GUINT_TO_POINTER (ac_selection_at (then, i)));
  for (guint i = 0; i < now->len; i++)
    if (!g_hash_table_contains (known,
                                GUINT_TO_POINTER (find_before (self, ac_selection_at (now, i)))))
      return ac_selection_at (now, i);
  return AC_NONE;
}

static gboolean
clear_map_ranges (FollowUp *self, GError **error)
{
  g_autoptr (GArray) at_risk = self->game->maps.select_at_risk (self->after);
  guint first = at_risk->len > 0 ? find_newly_at_risk (self, at_risk) : AC_NONE;
  g_autoptr (AcList) old = NULL;

  if (first == AC_NONE)
    return TRUE;
  if (is_only_reordered (self))
    {
      ac_fail (error, AC_ERROR_INVALID,
               _ ("%s would take it for part of the map before it. Keep it ahead of the maps"),
               self->game->label);
      return ac_fail_at (error, self->after->entries[first]->name);
    }

  for (guint i = 0; i < at_risk->len; i++)
    {
      guint index = ac_selection_at (at_risk, i);
      const AcMapRef *map = ac_maps_at (self->after, index);
      g_autofree char *shown = ac_name_to_display (self->after->entries[index]->name);

      if (find_before (self, index) != AC_NONE && (map == NULL || map->index == index))
        g_ptr_array_add (
            self->notes,
            g_strdup_printf (_ ("%s moves ahead of the maps, or %s would take it for part of one"),
                             shown, self->game->label));
    }
  old = self->after;
  self->after = ac_maps_clear_ranges (self->game, old);
  return TRUE;
}

/* The lump that the game loads in the map's place, or AC_NONE. */
static guint
find_impostor (const AcGame *game, AcList *list, const AcMapRef *map)
{
  guint first = ac_resolve_in (game, list, AC_NAME_MAP, map->name);

  return first < map->index && ac_maps_at (list, first) == NULL ? first : AC_NONE;
}

static gboolean
check_impostors (FollowUp *self, GError **error)
{
  const GArray *maps = ac_maps_list (self->after);

  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = ac_map_ref_at (maps, i);
      guint impostor = find_impostor (self->game, self->after, map);
      const AcMapRef *old = ac_maps_find (self->before, map->name, NULL);
      g_autofree char *shown = NULL;

      if (impostor == AC_NONE
          || (old != NULL && find_impostor (self->game, self->before, old) != AC_NONE))
        continue;
      shown = ac_name_to_display (map->name);
      ac_fail (error, AC_ERROR_INVALID,
               _ ("%s would load this lump as the map %s. Give it another name"), self->game->label,
               shown);
      return ac_fail_at (error, self->after->entries[impostor]->name);
    }
  return TRUE;
}

AcList *
ac_game_follow_up (const AcGame *game, AcList *before, AcList *after, GPtrArray *notes,
                   GError **error)
{
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new_with_free_func (g_free);
  FollowUp self = { game, before, ac_list_ref (after), notes != NULL ? notes : unwanted };

  if (after == before)
    return self.after;

  keep_maps_whole (&self);
  respell_sprites (&self);
  apply (&self);
  if ((game->maps.select_at_risk != NULL && !clear_map_ranges (&self, error))
      || (game->maps.found_anywhere && !check_impostors (&self, error)))
    g_clear_pointer (&self.after, ac_list_unref);
  return self.after;
}
