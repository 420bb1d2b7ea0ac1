/* SRB2 takes all from a loose map's marker up to the next name that starts with MAP for that map.
 * It looks for the map's lumps in all of it, and frees all of it once the map is loaded. */
#include "profiles/srb2/ac-srb2.h"

#include "game/ac-maps.h"
#include "game/ac-names.h"

/* The game plays these from the memory that it frees. */
static gboolean
is_played_in_place (const char *name)
{
  return ac_map_is_song_name (name) || g_str_has_prefix (name, "DEMO_");
}

/* Whether `other` has a lump that the game looks for and does not find in `map`. */
static gboolean
fills_a_gap (AcList *list, const AcMapRef *map, const AcMapRef *other)
{
  static const char *const optional[] = { "TEXTMAP", "ZNODES", "REJECT", "BLOCKMAP", "SEGS" };
  g_autoptr (AcList) own = ac_map_new (list, map->selection);
  g_autoptr (AcList) others = ac_map_new (list, other->selection);

  for (guint i = 0; i < G_N_ELEMENTS (optional); i++)
    if (ac_map_get_lump (own, optional[i]) == NULL && ac_map_get_lump (others, optional[i]) != NULL)
      return TRUE;
  return FALSE;
}

static void
select_in_range (AcList *list, const AcMapRef *map, GArray *selection)
{
  const AcCutName *names = ac_names (list)->names;
  gboolean is_misread = FALSE;

  for (guint i = map->index + 1, end = ac_maps_find_range (list, map->index).end; i < end; i++)
    {
      const AcMapRef *other = ac_maps_at (list, i);

      if (other != NULL && other->index == i)
        is_misread = !other->is_nested && fills_a_gap (list, map, other);
      if (is_played_in_place (names[i].short_name) || (other != NULL && is_misread))
        g_array_append_val (selection, i);
    }
}

GArray *
ac_srb2_select_at_risk (AcList *list)
{
  const GArray *maps = ac_maps_list (list);
  GArray *selection = ac_selection_new ();

  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = ac_map_ref_at (maps, i);

      if (!map->is_nested && ac_map_number (map->name) != 0
          && g_str_has_prefix (ac_names (list)->names[map->index].short_name, "MAP"))
        select_in_range (list, map, selection);
    }
  return selection;
}
