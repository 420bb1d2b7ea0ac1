/* What a map names outside itself. A lump that cannot be read names nothing. These block. */
#pragma once

#include "media/map/ac-map.h"

/* Adds the map's wall textures and flats to `names`, a set of owned strings, in upper case.
 * `text_specials` (may be NULL) ends with 0: the actions whose sides hold other text in a binary
 * map. */
void ac_map_find_textures (AcList *list, const guint16 *text_specials, GHashTable *names);
/* The x offset of the front side of each line with that action, as a GArray of int. Only a map in
 * Doom's format has any. */
GArray *ac_map_dup_offsets (AcList *list, guint special);
