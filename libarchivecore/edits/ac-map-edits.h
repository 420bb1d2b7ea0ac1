/* Importing and renumbering maps. These block, and leave the old list alone. */
#pragma once

#include "game/ac-maps.h"
#include "model/ac-edit.h"

/* Adds a map that is on its own, under `name` or for NULL its own. A name that is taken is
 * AC_ERROR_EXISTS unless `replace`, when the map keeps its place and id, and a nested WAD its
 * other lumps. Replacing a map by the same lumps returns `list` again. */
AcList *ac_maps_import (const AcGame *game, AcList *list, AcList *map, const char *name,
                        gboolean replace, GError **error);
/* Imports each of `maps`, from ac_maps_take(). `name` is for a single map. */
AcList *ac_maps_import_all (const AcGame *game, AcList *list, GPtrArray *maps, const char *name,
                            gboolean replace, GError **error);
/* Fails as that would for the maps' names and formats, without doing the work. */
gboolean ac_maps_check_import (const AcGame *game, AcList *list, GPtrArray *maps, const char *name,
                               gboolean replace, GError **error);

/* Puts `map` in the place of that very map, though another may have its name too. */
AcList *ac_maps_replace (AcList *list, const AcMapRef *ref, AcList *map, GError **error);

/* Gives the map another name, and rewrites the SOC lines and exits that lead to it. Its Level
 * header, song, pictures and scripts go with it unless the new number has its own, or they are
 * those of an earlier map of the old name. `steps` (from ac_move_steps_new(); may be NULL) gets
 * each change, and a warning for each other place that may name the old number. */
AcList *ac_maps_renumber (const AcGame *game, AcList *list, const AcMapRef *ref, const char *name,
                          GPtrArray *steps, GError **error);

/* Gives the entry another short name. It keeps its folder and extension. */
void ac_maps_rename_lump (AcEdit *edit, AcList *list, guint index, const char *short_name);
/* A map's WAD with its marker and GL nodes renamed; NULL if it holds no map. Blocks. */
AcBlob *ac_maps_rename_wad (AcBlob *blob, const char *name);
/* The list with what the game would free or misread with a map moved ahead of the maps. */
AcList *ac_maps_clear_ranges (const AcGame *game, AcList *list);
