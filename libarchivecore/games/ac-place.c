/* Importing and pasting. */
#include "games/ac-place.h"

#include "document/ac-lumps.h"
#include "formats/ac-formats.h"
#include "games/doom/ac-doom-place.h"
#include "games/place/ac-route.h"
#include "games/srb2/ac-srb2-layout.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

gboolean
ac_game_places_lumps (const AcGame *game, AcList *list)
{
  return (ac_game_is_srb2 (game) || game->number == AC_GAME_DOOM)
         && (ac_list_has_folders (list) || list->format == &ac_format_wad);
}

/* A file chooser lists S_SKIN after the sprites that it has to precede. */
static AcList *
list_files (GPtrArray *entries)
{
  GPtrArray *ordered = ac_entries_new ();
  guint marker = AC_NONE, n_markers = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const AcEntry *entry = entries->pdata[i];

      if (strchr (entry->name, '/') == NULL && ac_srb2_is_skin_marker (entry->name)
          && n_markers++ == 0)
        marker = i;
    }
  if (n_markers == 1)
    g_ptr_array_add (ordered, ac_entry_ref (entries->pdata[marker]));
  for (guint i = 0; i < entries->len; i++)
    if (n_markers != 1 || i != marker)
      g_ptr_array_add (ordered, ac_entry_ref (entries->pdata[i]));
  return ac_list_new (&ac_format_zip, ordered);
}

static void
keep_names (GPtrArray *parcels)
{
  for (guint i = 0; i < parcels->len; i++)
    {
      AcParcel *parcel = ac_parcel_at (parcels, i);

      ac_parcel_address (parcel, NULL, g_strdelimit (g_strdup (parcel->path), "\\", '+'));
    }
}

AcList *
ac_game_import (const AcGame *game, AcList *list, GPtrArray *entries, const AcTarget *target,
                AcExisting existing, GError **error)
{
  g_autoptr (AcList) files = list_files (entries);
  g_autoptr (GArray) all = ac_selection_new_range (0, files->length);
  g_autoptr (GPtrArray) parcels = NULL;
  gboolean has_rules = ac_game_places_lumps (game, list);
  gboolean has_folders = ac_list_has_folders (list);

  parcels = has_rules ? ac_parcels_wrap_files (game, files, !has_folders, error)
                      : ac_parcels_wrap (game, files, all, FALSE, NULL, error);
  if (parcels == NULL)
    return NULL;

  if (has_rules && ac_game_is_srb2 (game) && (target == NULL || !target->insist))
    ac_parcels_sort_by_looks (
        game, parcels, list,
        ac_section_of_path (target != NULL && target->folder != NULL ? target->folder : ""));
  else if (has_rules && game->places_by_base_names && (target == NULL || !target->insist))
    ac_doom_sort_pictures (game, parcels, list, target != NULL ? target->base : NULL);
  if (!has_folders && list->format == &ac_format_wad && game->number != AC_GAME_QUAKE)
    ac_parcels_address_to_wad (game, parcels, TRUE);
  else if (!has_rules)
    ac_parcels_address_plainly (parcels, files, list);
  else if (target != NULL && target->insist && target->folder != NULL)
    keep_names (parcels);
  return ac_parcels_deliver (game, list, parcels, target, existing, error);
}

static gboolean
detach_parcel (guint index, gpointer data, GError **error)
{
  AcParcel *parcel = ac_parcel_at ((GPtrArray *) data, index);
  AcBlob *blob = ac_blob_dup_detached (parcel->blob, error);

  if (blob == NULL)
    return ac_fail_at (error, parcel->path);
  ac_blob_unref (parcel->blob);
  parcel->blob = blob;

  for (guint i = 0; parcel->map != NULL && i < parcel->map->length; i++)
    {
      g_autoptr (AcList) attached = parcel->map;
      g_autoptr (AcBlob) lump = ac_blob_dup_detached (attached->entries[i]->blob, error);

      parcel->map = lump != NULL ? ac_list_with_blob (attached, i, lump) : NULL;
      if (lump == NULL)
        return ac_fail_at (error, parcel->path);
    }
  return TRUE;
}

/* Between folders a lump keeps its path, unless the user points at another folder. */
static void
split_paths (GPtrArray *parcels, const char *const *roots)
{
  for (guint i = 0; i < parcels->len; i++)
    {
      AcParcel *parcel = ac_parcel_at (parcels, i);
      const char *tail = ac_lumps_relative_name (parcel->path, roots);

      if (parcel->tail != NULL)
        ac_parcel_address (parcel, g_strndup (parcel->path, tail - parcel->path), g_strdup (tail));
    }
}

/* The game reads one block of a kind, so a pasted block joins the one that is there. */
static void
keep_lump_names (const AcGame *game, GPtrArray *parcels, AcList *from, gboolean insist)
{
  gboolean has_lumps = FALSE;

  for (guint i = 0; i < parcels->len; i++)
    has_lumps |= !ac_sections_is_marker (from, ac_parcel_at (parcels, i)->source);

  for (guint i = 0; i < parcels->len; i++)
    {
      AcParcel *parcel = ac_parcel_at (parcels, i);
      gboolean is_marker = ac_sections_is_marker (from, parcel->source)
                           && ac_section_get_block (game, parcel->section) != NULL;

      if (!is_marker || !has_lumps || insist)
        ac_parcel_address (parcel, NULL, g_strdup (parcel->path));
      if (is_marker || (parcel->section == AC_SECTION_MAPS && parcel->map == NULL))
        parcel->section = AC_SECTION_NONE;
    }
}

AcList *
ac_game_paste (const AcGame *game, AcList *list, AcList *from, GArray *selection,
               const char *const *roots, const AcTarget *target, AcExisting existing,
               GCancellable *cancellable, GError **error)
{
  gboolean both_have_folders = ac_list_has_folders (list) && ac_list_has_folders (from);
  gboolean translates = ac_parcels_can_translate (game, from, list);
  gboolean both_are_wads = from->format == &ac_format_wad && list->format == &ac_format_wad;
  g_autoptr (GPtrArray) parcels =
      ac_parcels_wrap (game, from, selection, translates || both_are_wads, cancellable, error);

  if (parcels == NULL
      || !ac_work_for_each (parcels->len, detach_parcel, parcels, cancellable, error))
    return NULL;

  if (translates && ac_list_has_folders (list))
    ac_parcels_address_to_folders (game, parcels, list);
  else if (translates)
    ac_parcels_address_to_wad (game, parcels, FALSE);
  else if (both_are_wads)
    keep_lump_names (game, parcels, from, target != NULL && target->insist);
  else
    ac_parcels_address_plainly (parcels, from, list);

  if (both_have_folders)
    split_paths (parcels, roots);
  return ac_parcels_deliver (game, list, parcels, target, existing, error);
}
