/* What a lump is to Doom. */
#include "game/ac-maps.h"
#include "game/ac-sections.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "profiles/doom/ac-doom.h"

#include <glib/gi18n-lib.h>

gboolean
ac_doom_reads_every (const char *short_name)
{
  static const char *const names[] = {
    "ALTHUDCF", "ANIMDEFS", "CVARINFO", "DECALDEF", "DECORATE", "DEHACKED", "EMAPINFO", "FONTDEFS",
    "GLDEFS",   "KEYCONF",  "LANGUAGE", "LOADACS",  "LOCKDEFS", "MAPINFO",  "MENUDEF",  "MODELDEF",
    "MUSINFO",  "REVERBS",  "SBARINFO", "SNDINFO",  "SNDSEQ",   "S_SKIN",   "TEAMINFO", "TERRAIN",
    "TEXTCOLO", "TEXTURES", "TRNSLATE", "UMAPINFO", "VOXELDEF", "ZMAPINFO", "ZSCRIPT",  NULL,
  };

  return g_strv_contains (names, short_name);
}

/* Sprites and flats have names of their own, apart from those of all other lumps. */
static AcSection
get_name_space (AcList *list, guint index)
{
  AcSection section = ac_sections_get (list, index);

  return section == AC_SECTION_SPRITES || section == AC_SECTION_FLATS ? section : AC_SECTION_NONE;
}

static AcLookup
get_lookup (AcSection space)
{
  if (space == AC_SECTION_NONE)
    return AC_LOOKUP_PATCH;
  return space == AC_SECTION_FLATS ? AC_LOOKUP_FLAT : AC_LOOKUP_SPRITE;
}

static char *
explain_misplaced (AcList *list, AcSection space, const char *shown)
{
  gboolean is_flat = space == AC_SECTION_FLATS;

  if (ac_list_has_folders (list))
    return g_strdup_printf (_ ("Does not replace the game’s %s, because it is not in %s"), shown,
                            is_flat ? "flats/" : "sprites/");
  return g_strdup_printf (_ ("Does not replace the game’s %s, because it is not between %s and %s"),
                          shown, is_flat ? "FF_START" : "SS_START", is_flat ? "F_END" : "SS_END");
}

char *
ac_doom_explain_lump (const AcGame *game, AcList *list, guint index, AcStack *base)
{
  const AcMapRef *map = ac_maps_at (list, index);
  AcSection section = ac_sections_get (list, index), space = get_name_space (list, index);
  g_autofree char *shown = NULL;
  guint found = AC_NONE;
  AcList *below;
  char name[9];

  ac_map_cut_name (list, index, name);
  shown = ac_name_to_display (map != NULL ? map->name : name);
  if (map != NULL && map->index != index)
    return g_strdup_printf (_ ("Part of the map %s"), shown);
  if (map == NULL && ac_blob_peek_size (list->entries[index]->blob) == 0)
    return NULL;
  /* In a folder that the ports do not know, a file has no short name. */
  if (section == AC_SECTION_NONE && ac_list_has_folders (list)
      && strchr (list->entries[index]->name, '/') != NULL)
    return NULL;
  if (section == AC_SECTION_NONE && ac_doom_reads_every (name))
    return g_strdup_printf (_ ("Adds to the game’s definitions: every file’s %s is read"), shown);

  if (base != NULL)
    found = ac_stack_find (base, name, get_lookup (space), &below);
  if (found != AC_NONE && (get_name_space (below, found) == space || section == AC_SECTION_HIRES))
    return g_strdup_printf (_ ("Replaces the game’s %s"), shown);
  if (found != AC_NONE && map == NULL
      && (section == AC_SECTION_NONE || section == AC_SECTION_GRAPHICS))
    return explain_misplaced (list, get_name_space (below, found), shown);
  return map != NULL ? g_strdup_printf (_ ("Map %s"), shown) : NULL;
}
