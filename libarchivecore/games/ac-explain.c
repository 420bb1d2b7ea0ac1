#include "games/ac-explain.h"

#include "games/ac-maps.h"
#include "games/ac-sections.h"
#include "games/srb2/ac-srb2-explain.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static char *
explain_doom_lump (AcList *list, guint index, AcStack *base)
{
  const AcMapRef *map = ac_maps_at (list, index);
  AcSection section = ac_sections_get (list, index);
  AcLookup lookup = section == AC_SECTION_SPRITES ? AC_LOOKUP_SPRITE
                    : section == AC_SECTION_FLATS ? AC_LOOKUP_FLAT
                                                  : AC_LOOKUP_LUMP;
  g_autofree char *shown = NULL;
  AcList *below;
  AcSection meant;
  guint found;
  char name[9];

  ac_map_cut_name (list, index, name);
  shown = ac_name_to_display (map != NULL ? map->name : name);
  if (map != NULL && map->index != index)
    return g_strdup_printf (_ ("Part of the map %s"), shown);
  if (map == NULL && ac_blob_peek_size (list->entries[index]->blob) == 0)
    return NULL;
  found = base != NULL ? ac_stack_find (base, name, lookup, &below) : AC_NONE;
  meant = found != AC_NONE ? ac_sections_get (below, found) : section;
  if (meant != section && (meant == AC_SECTION_SPRITES || meant == AC_SECTION_FLATS))
    return g_strdup_printf (meant == AC_SECTION_FLATS
                                ? _ ("Not among the flats, so the game keeps its own %s")
                                : _ ("Not among the sprites, so the game keeps its own %s"),
                            shown);
  if (found != AC_NONE && (meant == section || lookup == AC_LOOKUP_LUMP))
    return g_strdup_printf (_ ("Replaces the game’s %s"), shown);
  return map != NULL ? g_strdup_printf (_ ("Map %s"), shown) : NULL;
}

char *
ac_game_explain_lump (const AcGame *game, AcList *list, guint index, AcStack *base)
{
  if (ac_list_is_folder_entry (list, index))
    return NULL;
  if (ac_game_is_srb2 (game))
    return ac_srb2_explain_lump (list, index, base, game->number == AC_GAME_KART);
  return game->number == AC_GAME_DOOM ? explain_doom_lump (list, index, base) : NULL;
}
