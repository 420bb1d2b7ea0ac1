/* Importing and pasting. */
#include "edits/ac-place.h"

#include "document/ac-lumps.h"
#include "edits/ac-game-edits.h"
#include "edits/ac-route.h"
#include "formats/ac-formats.h"
#include "game/ac-layout.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

gboolean
ac_game_places_lumps (const AcGame *game, AcList *list)
{
  return game->edits != NULL && (ac_list_has_folders (list) || list->format == &ac_format_wad);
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

      if (strchr (entry->name, '/') == NULL && ac_name_is_skin_marker (entry->name)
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
keep_names (GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      AcIncoming *item = ac_incoming_at (items, i);

      ac_incoming_place (item, NULL, g_strdelimit (g_strdup (item->path), "\\", '+'));
    }
}

AcList *
ac_game_import (const AcGame *game, AcList *list, GPtrArray *entries, const AcTarget *target,
                AcExisting existing, GError **error)
{
  g_autoptr (AcList) files = list_files (entries);
  g_autoptr (GArray) all = ac_selection_new_range (0, files->length);
  g_autoptr (GPtrArray) items = NULL;
  gboolean has_rules = ac_game_places_lumps (game, list);
  gboolean has_folders = ac_list_has_folders (list);

  items = has_rules ? ac_incoming_collect_files (game, files, !has_folders, error)
                    : ac_incoming_collect (game, files, all, FALSE, NULL, error);
  if (items == NULL)
    return NULL;

  if (has_rules && game->edits->sort_files != NULL && (target == NULL || !target->insist))
    game->edits->sort_files (game, items, list, target);
  if (!has_folders && list->format == &ac_format_wad && game->sections != 0)
    ac_incoming_place_in_wad (game, items, TRUE);
  else if (!has_rules)
    ac_incoming_place_plainly (items, files, list);
  else if (target != NULL && target->insist && target->folder != NULL)
    keep_names (items);
  return ac_incoming_insert (game, list, items, target, existing, error);
}

static gboolean
detach_item (guint index, gpointer data, GError **error)
{
  AcIncoming *item = ac_incoming_at ((GPtrArray *) data, index);
  AcBlob *blob = ac_blob_dup_detached (item->blob, error);

  if (blob == NULL)
    return ac_fail_at (error, item->path);
  ac_blob_unref (item->blob);
  item->blob = blob;

  for (guint i = 0; item->map != NULL && i < item->map->length; i++)
    {
      g_autoptr (AcList) attached = item->map;
      g_autoptr (AcBlob) lump = ac_blob_dup_detached (attached->entries[i]->blob, error);

      item->map = lump != NULL ? ac_list_with_blob (attached, i, lump) : NULL;
      if (lump == NULL)
        return ac_fail_at (error, item->path);
    }
  return TRUE;
}

/* Between folders a lump keeps its path, unless the user points at another folder. */
static void
split_paths (GPtrArray *items, const char *const *roots)
{
  for (guint i = 0; i < items->len; i++)
    {
      AcIncoming *item = ac_incoming_at (items, i);
      const char *tail = ac_lumps_relative_name (item->path, roots);

      if (item->tail != NULL)
        ac_incoming_place (item, g_strndup (item->path, tail - item->path), g_strdup (tail));
    }
}

/* The game reads one block of a kind, so a pasted block joins the one that is there. */
static void
keep_lump_names (const AcGame *game, GPtrArray *items, AcList *from, gboolean insist)
{
  gboolean has_lumps = FALSE;

  for (guint i = 0; i < items->len; i++)
    has_lumps |= !ac_sections_is_marker (from, ac_incoming_at (items, i)->source);

  for (guint i = 0; i < items->len; i++)
    {
      AcIncoming *item = ac_incoming_at (items, i);
      gboolean is_marker = ac_sections_is_marker (from, item->source)
                           && ac_section_get_block (game, item->section) != NULL;

      if (!is_marker || !has_lumps || insist)
        ac_incoming_place (item, NULL, g_strdup (item->path));
      if (is_marker || (item->section == AC_SECTION_MAPS && item->map == NULL))
        item->section = AC_SECTION_NONE;
    }
}

AcList *
ac_game_paste (const AcGame *game, AcList *list, AcList *from, GArray *selection,
               const char *const *roots, const AcTarget *target, AcExisting existing,
               GCancellable *cancellable, GError **error)
{
  gboolean both_have_folders = ac_list_has_folders (list) && ac_list_has_folders (from);
  gboolean translates = ac_incoming_can_translate (game, from, list);
  gboolean both_are_wads = from->format == &ac_format_wad && list->format == &ac_format_wad;
  g_autoptr (GPtrArray) items =
      ac_incoming_collect (game, from, selection, translates || both_are_wads, cancellable, error);

  if (items == NULL || !ac_work_for_each (items->len, detach_item, items, cancellable, error))
    return NULL;

  if (translates && ac_list_has_folders (list))
    ac_incoming_place_in_folders (game, items, list);
  else if (translates)
    ac_incoming_place_in_wad (game, items, FALSE);
  else if (both_are_wads)
    keep_lump_names (game, items, from, target != NULL && target->insist);
  else
    ac_incoming_place_plainly (items, from, list);

  if (both_have_folders)
    split_paths (items, roots);
  return ac_incoming_insert (game, list, items, target, existing, error);
}
