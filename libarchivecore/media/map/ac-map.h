/* The lumps that make up a Doom, Hexen or UDMF map.
 *
 * A map on its own is a list in WAD format: its marker, then its lumps under their short names. */
#pragma once

#include "model/ac-list.h"

/* Room for a map's name, which in some games is that of its file and not of a lump. */
#define AC_LONG_MAP_NAME_SIZE 64
/* The marker of such a map. */
#define AC_MAP_FILE_MARKER "WADNAME"

typedef enum
{
  AC_MAP_DOOM,
  AC_MAP_HEXEN,
  AC_MAP_UDMF
} AcMapFormat;

/* The name of an entry without folder and extension, in upper case and cut to 8 bytes. */
void ac_map_cut_name (AcList *list, guint index, char name[9]);
/* The same, not cut so short. */
void ac_map_get_long_name (AcList *list, guint index, char name[AC_LONG_MAP_NAME_SIZE]);
/* PICTURE, MINIMAP and the like, which some games keep inside a UDMF map. */
gboolean ac_map_is_attachment_name (const char *name);
/* THINGS, TEXTMAP, GL_VERT and the like, in upper case. */
gboolean ac_map_is_lump_name (const char *name);
/* O_… or D_…, which is no part of a map wherever it lies. */
gboolean ac_map_is_song_name (const char *name);

/* The marker at `marker` and the map lumps after it, as a selection; NULL if no map starts there.
 * Reads no lump data. */
GArray *ac_map_select (AcList *list, guint marker);
/* The selection, from ac_map_select(), as a map on its own. */
AcList *ac_map_new (AcList *list, GArray *selection);
/* The lumps of a WAD's first map, as a selection, which lacks the marker if the WAD does. Empty if
 * there is no map. */
GArray *ac_map_select_first (AcList *wad);
/* That map on its own, called `name` if it has no marker; else AC_ERROR_NOT_FOUND. */
AcList *ac_map_new_first (AcList *wad, const char *name, GError **error);

/* The map under another name. Its lumps keep their bytes and their order. */
AcList *ac_map_rename (AcList *map, const char *name);
/* The map with its lumps in the order that map editors expect, and a UDMF map closed by ENDMAP. */
AcList *ac_map_sort (AcList *map);

AcMapFormat ac_map_get_format (AcList *map);
/* "Doom", "Hexen" or "UDMF". */
const char *ac_map_format_get_label (AcMapFormat format);
/* Lent; NULL if the map lacks it. */
AcBlob *ac_map_get_lump (AcList *map, const char *name);
/* The bytes of the map as a WAD, where a long name becomes AC_MAP_FILE_MARKER. Blocks. */
AcBlob *ac_map_write (AcList *map, GError **error);
