/* What a map names outside itself. A lump that cannot be read names nothing. These block. */
#pragma once

#include "media/map/ac-map-data.h"

/* `name` is in upper case, and padded with zeroes to eight bytes. */
typedef void (*AcMapTextureFunc) (AcElementKind kind, AcMapField field, const char *name,
                                  gpointer user_data);

/* Calls `func` for each field that names a flat or wall texture. `text_specials` (may be NULL) ends
 * with 0: the actions whose sides hold other text in a binary map. */
void ac_map_visit_textures (const AcMapData *map, const guint16 *text_specials,
                            AcMapTextureFunc func, gpointer user_data);
/* Adds those names to `names`, a set of owned strings. */
void ac_map_find_textures (AcList *list, const guint16 *text_specials, GHashTable *names);
/* The x offset of the front side of each line with that action, as a GArray of int. Only a map in
 * Doom's format has any. */
GArray *ac_map_dup_offsets (AcList *list, guint special);
