/* Putting a map into an archive. */
#include "document/ac-lumps.h"
#include "formats/ac-formats.h"
#include "games/ac-maps.h"
#include "games/ac-sections.h"
#include "hooks/ac-hooks.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static gboolean
has_same_lumps (AcList *a, AcList *b)
{
  g_autoptr (AcList) first = ac_map_sort (a);
  g_autoptr (AcList) second = ac_map_sort (b);

  if (first->length != second->length)
    return FALSE;
  for (guint i = 0; i < first->length; i++)
    if (!g_str_equal (first->entries[i]->name, second->entries[i]->name)
        || !ac_blob_equal (first->entries[i]->blob, second->entries[i]->blob))
      return FALSE;
  return TRUE;
}

static char *
dup_lump_name (AcList *list, const char *folder, AcEntry *lump)
{
  return g_strconcat (folder, lump->name,
                      ac_list_has_folders (list) && strchr (lump->name, '.') ? ".lmp" : "", NULL);
}

/* The selected entry of that short name, or NULL. */
static AcEntry *
find_lump (AcList *list, GArray *selection, const char *name)
{
  for (guint i = 1; i < selection->len; i++)
    {
      char cut[9];

      ac_map_cut_name (list, ac_selection_at (selection, i), cut);
      if (g_str_equal (cut, name))
        return list->entries[ac_selection_at (selection, i)];
    }
  return NULL;
}

/* Puts the map in the place of the selected one. Lumps that both have keep their names and ids. */
static AcList *
replace_lumps (AcList *list, GArray *selection, AcList *map)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  guint first = ac_selection_at (selection, 0);
  g_autofree char *folder =
      ac_list_has_folders (list) ? ac_name_dup_folder (list->entries[first]->name) : g_strdup ("");
  g_autoptr (GHashTable) reused = g_hash_table_new (NULL, NULL);
  char first_name[9];

  ac_map_cut_name (list, first, first_name);
  for (guint i = 0; i < selection->len; i++)
    ac_edit_remove (edit, ac_selection_at (selection, i));

  for (guint i = 0; i < map->length; i++)
    {
      AcEntry *lump = map->entries[i];
      AcEntry *old = i == 0 && g_str_equal (first_name, lump->name)
                         ? list->entries[first]
                         : find_lump (list, selection, lump->name);
      g_autofree char *name = dup_lump_name (list, folder, lump);
      g_autoptr (AcEntry) entry = NULL;

      if (old == NULL || !g_hash_table_add (reused, old))
        entry = ac_entry_new (name, lump->blob);
      else if (ac_blob_equal (old->blob, lump->blob))
        entry = ac_entry_ref (old);
      else
        entry = ac_entry_new_edited (old, NULL, lump->blob);
      ac_edit_insert (edit, first, entry);
    }
  return ac_edit_finish (edit);
}

/* What to store in place of a nested WAD: the map, with whatever else the WAD held. */
static AcList *
rebuild_nested (AcList *list, guint index, AcList *map)
{
  g_autoptr (AcList) wad = ac_list_open_nested (list, index, NULL);
  g_autoptr (GArray) selection = NULL;

  if (wad == NULL || wad->format != &ac_format_wad)
    return ac_list_ref (map);
  selection = ac_map_select_first (wad);
  return selection->len > 0 ? replace_lumps (wad, selection, map) : ac_list_ref (map);
}

static AcList *
replace_map (AcList *list, const AcMapRef *ref, AcList *map, GError **error)
{
  g_autoptr (AcList) old = ac_maps_read (list, ref, NULL);
  g_autoptr (AcList) wad = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (old != NULL && has_same_lumps (old, map))
    return ac_list_ref (list);
  if (!ref->is_nested)
    return replace_lumps (list, ref->selection, map);

  wad = rebuild_nested (list, ref->index, map);
  blob = ac_map_write (wad, error);
  return blob != NULL ? ac_list_with_blob (list, ref->index, blob) : NULL;
}

static AcList *
add_nested (AcList *list, AcList *map, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  g_autofree char *folder = ac_sections_dup_folder (list, AC_SECTION_MAPS);
  g_autofree char *name = g_strconcat (folder, map->entries[0]->name, ".wad", NULL);
  g_autoptr (AcBlob) blob = ac_map_write (map, error);

  if (blob == NULL)
    return NULL;
  g_ptr_array_add (entries, ac_entry_new (name, blob));
  return ac_lumps_insert (list, entries, ac_sections_find_end (list, AC_SECTION_MAPS), error);
}

static AcList *
add_lumps (AcList *list, AcList *map, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  for (guint i = 0; i < map->length; i++)
    g_ptr_array_add (entries, ac_entry_new (map->entries[i]->name, map->entries[i]->blob));
  return ac_lumps_insert (list, entries, ac_sections_find_end (list, AC_SECTION_MAPS), error);
}

AcList *
ac_maps_import (const AcGame *game, AcList *list, AcList *map, const char *name, gboolean replace,
                GError **error)
{
  g_autoptr (AcList) renamed = NULL;
  g_autoptr (AcList) sorted = NULL;
  const char *typed = name != NULL ? name : map->entries[0]->name;
  const AcMapRef *existing = ac_maps_find (list, typed, NULL);
  char parsed[9];

  if (existing != NULL)
    g_strlcpy (parsed, existing->name, sizeof parsed);
  else if (!ac_maps_parse_name (game, typed, parsed, error))
    return NULL;

  if (existing != NULL && !replace)
    {
      ac_fail (error, AC_ERROR_EXISTS, _ ("There is already a map of that name"));
      ac_fail_at (error, parsed);
      return NULL;
    }
  if (!ac_list_has_folders (list) && list->format != &ac_format_wad)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("A %s archive cannot hold maps"),
               _ (list->format->label));
      return NULL;
    }

  renamed = ac_map_rename (map, parsed);
  sorted = ac_map_sort (renamed);
  if (existing != NULL)
    return replace_map (list, existing, sorted, error);
  return ac_list_has_folders (list) ? add_nested (list, sorted, error)
                                    : add_lumps (list, sorted, error);
}

AcList *
ac_maps_import_all (const AcGame *game, AcList *list, GPtrArray *maps, const char *name,
                    gboolean replace, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  AcList *edited = ac_list_ref (list);

  for (guint i = 0; edited != NULL && i < maps->len; i++)
    {
      AcList *map = maps->pdata[i];
      g_autoptr (AcList) before = edited;
      /* One imported map must not replace another. */
      gboolean is_new = g_hash_table_add (seen, (gpointer) map->entries[0]->name);

      edited = ac_maps_import (game, before, map, name, replace && is_new, error);
    }
  return edited;
}
