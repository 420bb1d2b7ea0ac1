/* Lumps on their way out to files. */
#pragma once

#include "game/ac-game.h"

/* The selection as a list to give ac_extract(). With `type`, those that convert get that type and
 * its extension, and the others are left out. `relative` names them as ac_lumps_move() would with
 * `roots`, and gives a name without an extension that of its type. Blocks. */
AcList *ac_game_prepare_export (const AcGame *game, AcList *list, GArray *selection,
                                gboolean relative, const char *const *roots, const char *type,
                                const AcConvertOptions *options, GError **error);
/* As ac_game_prepare_export(), for `paths`, from ac_path_find_all(). A nested lump is named by its
 * whole path. `stack` has their root on top, and may be NULL without `type`. */
AcList *ac_game_prepare_export_paths (const AcGame *game, GPtrArray *paths, const char *type,
                                      AcStack *stack, GCancellable *cancellable, GError **error);
