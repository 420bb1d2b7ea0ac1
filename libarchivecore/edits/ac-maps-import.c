/* Putting maps into an archive. */
#include "document/ac-lumps.h"
#include "edits/ac-map-edits.h"
#include "formats/ac-formats.h"
#include "game/ac-sections.h"
#include "hooks/ac-hooks.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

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
static void
replace_lumps (AcEdit *edit, AcList *list, GArray *selection, AcList *map)
{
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
}

/* What to store in place of a nested WAD: the map, with whatever else the WAD held. */
static AcList *
rebuild_nested (AcList *list, guint index, AcList *map)
{
  g_autoptr (AcList) wad = ac_list_open_nested (list, index, NULL);
  g_autoptr (GArray) selection =
      wad != NULL && wad->format == &ac_format_wad ? ac_map_select_first (wad) : NULL;
  g_autoptr (AcEdit) edit = NULL;

  if (selection == NULL || selection->len == 0)
    return ac_list_ref (map);
  edit = ac_edit_new (wad);
  replace_lumps (edit, wad, selection, map);
  return ac_edit_finish (edit);
}

/* One map on its way into a list. */
typedef struct
{
  AcList *list;
  const AcMapRef *replaced; /* or NULL */
  AcList *map;              /* under its final name, in the standard order */
  gboolean is_there;        /* the map that it replaces has the same lumps */
  AcBlob *wad;              /* set if it is stored as a nested WAD */
} Arrival;

static void
arrival_free (gpointer data)
{
  Arrival *self = data;

  ac_list_unref (self->map);
  g_clear_pointer (&self->wad, ac_blob_unref);
  g_free (self);
}

static Arrival *
arrival_new (AcList *list, const AcMapRef *replaced, AcList *map, const char *name)
{
  g_autoptr (AcList) renamed = ac_map_rename (map, name);
  Arrival *self = g_new (Arrival, 1);

  *self = (Arrival){ list, replaced, ac_map_sort (renamed) };
  return self;
}

static gboolean
prepare_arrival (guint index, gpointer arrivals, GError **error)
{
  Arrival *self = g_ptr_array_index ((GPtrArray *) arrivals, index);
  const AcMapRef *replaced = self->replaced;
  g_autoptr (AcList) old = replaced != NULL ? ac_maps_read (self->list, replaced, NULL) : NULL;
  g_autoptr (AcList) wad = NULL;

  self->is_there = old != NULL && has_same_lumps (old, self->map);
  if (self->is_there
      || !(replaced != NULL ? replaced->is_nested : ac_list_has_folders (self->list)))
    return TRUE;

  wad = replaced != NULL ? rebuild_nested (self->list, replaced->index, self->map)
                         : ac_list_ref (self->map);
  self->wad = ac_map_write (wad, error);
  return self->wad != NULL || ac_fail_at (error, self->map->entries[0]->name);
}

static AcList *
replace_maps (AcList *list, GPtrArray *arrivals)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  gboolean changed = FALSE;

  for (guint i = 0; i < arrivals->len; i++)
    {
      const Arrival *arrival = arrivals->pdata[i];

      if (arrival->replaced == NULL || arrival->is_there)
        continue;
      if (arrival->wad != NULL)
        ac_edit_set_blob (edit, arrival->replaced->index, arrival->wad);
      else
        replace_lumps (edit, list, arrival->replaced->selection, arrival->map);
      changed = TRUE;
    }
  return changed ? ac_edit_finish (edit) : ac_list_ref (list);
}

static void
append_entries (GPtrArray *entries, const Arrival *arrival)
{
  AcEntry *const *lumps = arrival->map->entries;

  if (arrival->wad != NULL)
    {
      g_autofree char *folder = ac_sections_dup_folder (arrival->list, AC_SECTION_MAPS);
      g_autofree char *name = g_strconcat (folder, lumps[0]->name, ".wad", NULL);

      g_ptr_array_add (entries, ac_entry_new (name, arrival->wad));
      return;
    }
  for (guint i = 0; i < arrival->map->length; i++)
    g_ptr_array_add (entries, ac_entry_new (lumps[i]->name, lumps[i]->blob));
}

static AcList *
add_arrivals (AcList *list, GPtrArray *arrivals, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  g_autoptr (AcList) edited = NULL;

  if (!ac_work_for_each (arrivals->len, prepare_arrival, arrivals, NULL, error))
    return NULL;

  edited = replace_maps (list, arrivals);
  for (guint i = 0; i < arrivals->len; i++)
    if (((Arrival *) arrivals->pdata[i])->replaced == NULL)
      append_entries (entries, arrivals->pdata[i]);
  if (entries->len == 0)
    return g_steal_pointer (&edited);
  return ac_lumps_insert (edited, entries, ac_sections_find_end (edited, AC_SECTION_MAPS), error);
}

AcList *
ac_maps_replace (AcList *list, const AcMapRef *ref, AcList *map, GError **error)
{
  g_autoptr (GPtrArray) arrivals = g_ptr_array_new_with_free_func (arrival_free);

  g_ptr_array_add (arrivals, arrival_new (list, ref, map, ref->name));
  return add_arrivals (list, arrivals, error);
}

/* A map that is there may be named, even if the game would not load it. */
static Arrival *
address_map (const AcGame *game, AcList *list, AcList *map, const char *typed, GError **error)
{
  const AcMapRef *existing = ac_maps_find (list, typed, NULL);
  char name[AC_LONG_MAP_NAME_SIZE];

  if (game->maps.lacks_binary && ac_map_get_format (map) != AC_MAP_UDMF)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED,
               _ ("%s plays only UDMF maps. Convert this one in your map editor first"),
               game->label);
      ac_fail_at (error, map->entries[0]->name);
      return NULL;
    }
  if (game->maps.lacks_udmf && ac_map_get_format (map) == AC_MAP_UDMF)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED,
               _ ("%s cannot load a UDMF map. Save it in the binary format first"), game->label);
      ac_fail_at (error, map->entries[0]->name);
      return NULL;
    }
  if (existing != NULL)
    return arrival_new (list, existing, map, existing->name);
  if (!ac_maps_parse_name (game, typed, name, error) || !ac_maps_check_room (list, name, error))
    return NULL;
  return arrival_new (list, ac_maps_find (list, name, NULL), map, name);
}

static gboolean
check_arrival (const Arrival *arrival, GHashTable *names, gboolean replace, GError **error)
{
  const char *name = arrival->map->entries[0]->name;

  if (!g_hash_table_add (names, (gpointer) name))
    ac_fail (error, AC_ERROR_AMBIGUOUS,
             _ ("Several of the maps to import have this name: renumber or remove one first"));
  else if (arrival->replaced != NULL && !replace)
    ac_fail (error, AC_ERROR_EXISTS, _ ("There is already a map of that name"));
  else
    return TRUE;
  return ac_fail_at (error, name);
}

static GPtrArray *
address_maps (const AcGame *game, AcList *list, GPtrArray *maps, const char *name, gboolean replace,
              GError **error)
{
  g_autoptr (GPtrArray) arrivals = g_ptr_array_new_with_free_func (arrival_free);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  if (!ac_list_has_folders (list) && list->format != &ac_format_wad)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("A %s archive cannot hold maps"),
               _ (list->format->label));
      return NULL;
    }

  for (guint i = 0; i < maps->len; i++)
    {
      AcList *map = maps->pdata[i];
      Arrival *arrival =
          address_map (game, list, map, name != NULL ? name : map->entries[0]->name, error);

      if (arrival == NULL)
        return NULL;
      g_ptr_array_add (arrivals, arrival);
      if (!check_arrival (arrival, names, replace, error))
        return NULL;
    }
  return g_steal_pointer (&arrivals);
}

gboolean
ac_maps_check_import (const AcGame *game, AcList *list, GPtrArray *maps, const char *name,
                      gboolean replace, GError **error)
{
  g_autoptr (GPtrArray) arrivals = address_maps (game, list, maps, name, replace, error);

  return arrivals != NULL;
}

AcList *
ac_maps_import_all (const AcGame *game, AcList *list, GPtrArray *maps, const char *name,
                    gboolean replace, GError **error)
{
  g_autoptr (GPtrArray) arrivals = address_maps (game, list, maps, name, replace, error);

  return arrivals != NULL ? add_arrivals (list, arrivals, error) : NULL;
}

AcList *
ac_maps_import (const AcGame *game, AcList *list, AcList *map, const char *name, gboolean replace,
                GError **error)
{
  g_autoptr (GPtrArray) maps = g_ptr_array_new ();

  g_ptr_array_add (maps, map);
  return ac_maps_import_all (game, list, maps, name, replace, error);
}
