/* Where Ring Racers finds a map, which it does by the name in a level header. */
#include "profiles/ringracers/ac-ringracers.h"

static const AcRule rule_map_loose =
    AC_RULE ("map-loose", ERROR, MAPS + 45, N_ ("Map that is no WAD"), N_ ("Wrap in a WAD"),
             "A map's lumps lie in a PK3 itself, and not in a `.wad`.");

const AcRule *const ac_ringracers_map_rules[] = { &rule_map_loose, &ac_rule_map_format,
                                                  &ac_rule_map_lump_order, NULL };

static gboolean
fix_wrap (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autoptr (GArray) lumps = ac_map_select (fix->list, finding->index - 1);
  g_autoptr (AcList) cut = ac_map_new (fix->list, lumps);
  g_autoptr (AcList) map = ac_map_rename (cut, AC_MAP_FILE_MARKER);
  g_autoptr (AcBlob) wad = ac_map_write (map, error);
  g_autofree char *base = NULL;
  g_autoptr (AcEntry) entry = NULL;
  char name[AC_LONG_MAP_NAME_SIZE];
  AcSrb2Place place;

  ac_map_get_long_name (fix->list, finding->index - 1, name);
  base = g_strconcat (name, ".wad", NULL);
  if (wad == NULL || !ac_fix_claim (fix, name)
      || !ac_srb2_find_place (fix, AC_SECTION_MAPS, base, &place))
    return wad != NULL;
  entry = ac_entry_new (place.name, wad);
  ac_edit_insert (fix->edit, place.position, entry);
  for (guint i = 0; i < lumps->len; i++)
    ac_edit_remove (fix->edit, ac_selection_at (lumps, i));
  g_free (place.name);
  return TRUE;
}

static gboolean
fix_move (AcFix *fix, const AcFinding *finding, GError **error)
{
  char name[AC_LONG_MAP_NAME_SIZE];

  ac_map_get_long_name (fix->list, finding->index, name);
  if (ac_fix_claim (fix, name))
    ac_srb2_move_into (fix, finding->index, AC_SECTION_MAPS, NULL);
  return TRUE;
}

/* Whether a WAD in Maps/ has the entry's name. */
static gboolean
is_name_taken (AcSrb2Check *self, guint index)
{
  char name[AC_LONG_MAP_NAME_SIZE];
  const AcMapRef *map;

  ac_map_get_long_name (self->list, index, name);
  map = ac_maps_find (self->list, name, NULL);
  return map != NULL && map->is_nested;
}

static void
check_stray (AcSrb2Check *self, guint index)
{
  g_autoptr (GArray) lumps = NULL;

  if (ac_srb2_is_named (self, index, "TEXTMAP") && !ac_srb2_lump_is_parked (self, index))
    {
      lumps = index > 0 && self->facts[index - 1]->size == 0 ? ac_map_select (self->list, index - 1)
                                                             : NULL;
      ac_check_add (
          self->run, &rule_map_loose, index,
          _ ("The game does not find this map: in a PK3 it looks only for a .wad in Maps/. Store the map as one."))
          ->fix = lumps != NULL && !is_name_taken (self, index - 1) ? fix_wrap : NULL;
    }
  else if (self->names[index].place != AC_SECTION_MAPS
           && ac_name_has_extension (ac_srb2_path (self, index), "wad")
           && ac_srb2_has_map_name (self, index) && !ac_srb2_lump_is_parked (self, index))
    ac_check_add (self->run, &ac_rule_map_outside_folder, index,
                  _ ("The game does not find this map, because it is not in Maps/. Move it there."))
        ->fix = is_name_taken (self, index) ? NULL : fix_move;
}

static void
check_starts (AcSrb2Check *self, guint index, const AcMentions *found, AcSrb2Header header)
{
  if (ac_srb2_lists_level_type (header, ",RACE,SPECIAL,TUTORIAL,")
      && ac_srb2_find_things (found, "1") == NULL)
    ac_check_add (
        self->run, &ac_rule_map_no_start, index,
        _ ("The header lists this map for racing, but it has no start for player 1, and the game warns of that. Add a thing of type 1."));
  else if (ac_srb2_lists_level_type (header, ",BATTLE,")
           && ac_srb2_find_things (found, "33") == NULL)
    ac_check_add (
        self->run, &ac_rule_map_no_start, index,
        _ ("The header lists this map for Battle, but it has no Battle start, and the game warns of that. Add things of type 33."));
}

/* A map in a WAD ends at the first empty lump. */
static AcRange
find_range (AcSrb2Check *self, guint marker)
{
  AcRange range = { marker, marker + 1 };

  while (range.end < self->list->length && self->facts[range.end]->size > 0)
    range.end++;
  return range;
}

static gboolean
check_data (AcSrb2Check *self, const AcMapRef *map)
{
  AcRange range = find_range (self, map->index);
  guint nodes = ac_names_find (self->list, "ZNODES", map->index);

  if (map->is_nested || nodes == AC_NONE || nodes <= range.end
      || nodes > g_array_index (map->selection, guint, map->selection->len - 1))
    return ac_srb2_check_map_data (self, map->index, range);
  ac_check_add (
      self->run, &ac_rule_map_lump_order, map->index,
      _ ("The game quits on entering this map, because it stops reading at the empty lump %s, before the nodes. Delete that lump."),
      ac_check_show_path (self->run, range.end));
  return FALSE;
}

static void
check_map (AcSrb2Check *self, const AcMapRef *map)
{
  const char *file_name = self->run->options->file_name;
  gboolean is_files = !self->is_pk3 && g_str_equal (map->name, AC_MAP_FILE_MARKER);
  g_autofree char *name =
      is_files && file_name != NULL ? ac_maps_dup_file_name (file_name) : g_strdup (map->name);
  AcSrb2Header header = ac_srb2_find_header (self->game, self->run->stack, name);
  const AcMapRef *first = ac_maps_find (self->list, map->name, NULL);
  const AcMentions *found;

  if (first != map && first->is_nested == map->is_nested)
    {
      if (!ac_srb2_lump_is_parked (self, map->index))
        ac_check_add (
            self->run, &ac_rule_lump_shadowed, map->index,
            _ ("The game never loads this map, because it takes the earlier %s for %s. Rename one of them."),
            ac_check_show_path (self->run, first->index), ac_check_show (self->run, name));
      return;
    }
  if ((header.block == NULL && ac_srb2_lump_is_parked (self, map->index))
      || !check_data (self, map))
    return;
  found = ac_srb2_check_level_names (self, map->index, name);
  if (header.block == NULL)
    ac_check_add (
        self->run, &ac_rule_map_no_header, map->index,
        is_files
            ? _ (
                "The game names this map after its file, and loads it only if a SOC here or in another add-on has the line “Level %s”. Add that header, or rename the file.")
            : _ (
                "The game loads this map only if a SOC here or in another add-on has the line “Level %s”. Add that header."),
        ac_check_show (self->run, name));
  else if (found != NULL && found->mentions->len > 0)
    check_starts (self, map->index, found, header);
}

void
ac_ringracers_check_maps (AcSrb2Check *self)
{
  const GArray *maps = ac_maps_list (self->list);

  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = ac_map_ref_at (maps, i);

      if (!self->run->muted[map->index]
          && (!self->is_pk3
              || (map->is_nested && ac_range_holds (self->runs[AC_SECTION_MAPS], map->index))))
        check_map (self, map);
    }
  for (guint i = 0; i < self->list->length && self->is_pk3 && !self->is_wrapped; i++)
    check_stray (self, i);
}
