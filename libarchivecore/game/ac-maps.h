/* The maps of an archive: finding, exporting, importing and renumbering them. Functions that take
 * a GError block, and those that return a list leave the old one alone. */
#pragma once

#include "game/ac-game.h"
#include "media/map/ac-map-shape.h"
#include "model/ac-edit.h"

#define AC_MAPS_LAST_NUMBER 1035

/* Where a map lies. It lives as long as its list. */
typedef struct
{
  char name[9]; /* upper case */
  guint index;  /* its marker, or the WAD in Maps/ that holds it */
  gboolean is_nested;
  GArray *selection; /* the marker and its lumps, or that one WAD */
} AcMapRef;

#define ac_map_ref_at(maps, i) (&g_array_index ((maps), AcMapRef, (i)))

/* A GArray of AcMapRef in stored order, lent. Reads no lump data. */
const GArray *ac_maps_list (AcList *list);
/* The map that the entry is, or is a part of; else NULL. */
const AcMapRef *ac_maps_at (AcList *list, guint index);
/* The maps that the selection touches, or all for NULL: an array of const AcMapRef *. */
GPtrArray *ac_maps_dup_selected (AcList *list, GArray *selection);
/* The first map of that name in any case, where "7" and "A0" stand for MAP07 and MAPA0; else
 * AC_ERROR_NOT_FOUND. */
const AcMapRef *ac_maps_find (AcList *list, const char *name, GError **error);

/* The map on its own, as ac-map.h describes, with its lumps in stored order. */
AcList *ac_maps_read (AcList *list, const AcMapRef *ref, GError **error);
/* Likewise in the standard order: write this list to get a WAD that map editors open. */
AcList *ac_maps_export (AcList *list, const AcMapRef *ref, GError **error);
/* Its geometry, with the things sorted into kinds by the game's numbers. */
AcMapShape *ac_maps_read_shape (const AcGame *game, AcList *list, const AcMapRef *ref,
                                GError **error);
/* The bytes of the WAD that ac_maps_export() lists. */
AcBlob *ac_maps_export_blob (AcList *list, const AcMapRef *ref, GError **error);
/* Writes each map of `refs` (const AcMapRef *) as NAME.wad in `folder`. A repeated name gets a
 * file of its own. Without `force`, a file that holds something else is AC_ERROR_EXISTS. */
gboolean ac_maps_export_to_folder (AcList *list, GPtrArray *refs, const char *folder,
                                   gboolean force, GCancellable *cancellable, GError **error);

/* Every map of `source` on its own, no longer depending on its file: an array of AcList, never
 * empty. A WAD without a marker names its map after `file_name`. */
GPtrArray *ac_maps_take (AcList *source, const char *file_name, GError **error);
/* The map name that the user means by `typed`: for SRB2, "7", "A0", "100" or "mapa0". One that the
 * game cannot load is AC_ERROR_INVALID. */
gboolean ac_maps_parse_name (const AcGame *game, const char *typed, char name[9], GError **error);
/* 1 to 1035 for "7", "100", "A0" or "MAPA0"; else 0. */
guint ac_maps_parse_number (const char *typed);
/* Whether any layer has that map. `stack` may be NULL. */
gboolean ac_maps_stack_has (AcStack *stack, const char *name);
/* The first name from MAP01 on that no map of the stack has; FALSE if all are taken. */
gboolean ac_maps_find_free_name (AcStack *stack, char name[9]);
/* Adds a map that is on its own, under `name` or for NULL its own. A name that is taken is
 * AC_ERROR_EXISTS unless `replace`, when the map keeps its place and id, and a nested WAD its
 * other lumps. Replacing a map by the same lumps returns `list` again. */
AcList *ac_maps_import (const AcGame *game, AcList *list, AcList *map, const char *name,
                        gboolean replace, GError **error);
/* Likewise for each of `maps`, from ac_maps_take(). `name` is for a single map. */
AcList *ac_maps_import_all (const AcGame *game, AcList *list, GPtrArray *maps, const char *name,
                            gboolean replace, GError **error);

/* Likewise in the place of that very map, though another may have its name too. */
AcList *ac_maps_replace (AcList *list, const AcMapRef *ref, AcList *map, GError **error);

/* What an archive holds for its maps, no longer depending on its file. `base` may be NULL. */
typedef struct AcMapSource AcMapSource;

AcMapSource *ac_map_source_new (const AcGame *game, AcStack *base, AcList *list);
AcMapSource *ac_map_source_ref (AcMapSource *self);
void ac_map_source_unref (AcMapSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMapSource, ac_map_source_unref)

/* Gives each map that ac_maps_import_all() added the Level header that it has in `source`, unless
 * the list has one for its number. With `always` that one is overridden, and a map that has none
 * there, in the list or in `base` (may be NULL) gets a plain one. Blocks. */
AcList *ac_maps_add_headers (const AcGame *game, AcStack *base, AcList *list, GPtrArray *maps,
                             const char *name, const AcMapSource *source, gboolean always,
                             GError **error);
/* The textures and flats that `maps` use and neither `list` nor `base` has: owned names, sorted and
 * fit to show. Without the game in `base`, only those that `source` has are known. Blocks. */
GPtrArray *ac_maps_dup_missing_textures (const AcGame *game, AcStack *base, AcList *list,
                                         GPtrArray *maps, const AcMapSource *source);

/* Gives the map another name, and rewrites the SOC lines that name it. Its Level header, song,
 * pictures and scripts go with it unless the new number has its own, or they are those of an
 * earlier map of the old name. `notes` (owned strings; may be NULL) gets a sentence for each of
 * those, and for each other place that names the old number. */
AcList *ac_maps_renumber (const AcGame *game, AcList *list, const AcMapRef *ref, const char *name,
                          GPtrArray *notes, GError **error);

/* Gives the entry another short name. It keeps its folder and extension. */
void ac_maps_rename_lump (AcEdit *edit, AcList *list, guint index, const char *short_name);
/* A map's WAD with its marker and GL nodes renamed; NULL if it holds no map. Blocks. */
AcBlob *ac_maps_rename_wad (AcBlob *blob, const char *name);
/* The list with what the game would free or misread with a map moved ahead of the maps. */
AcList *ac_maps_clear_ranges (const AcGame *game, AcList *list);

/* "Greenflower Zone 1", from the newest Level header in the layers, as UTF-8; or NULL. Blocks. */
char *ac_maps_dup_title (AcList *const *layers, guint n_layers, const char *name);
