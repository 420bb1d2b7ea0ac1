/* Lumps on their way out to files. */
#pragma once

#include "games/ac-game.h"

/* The selection as a list to give ac_extract(). With `type`, those that convert get that type and
 * its extension, and the others are left out. `relative` names them as ac_lumps_move() would with
 * `roots`, and gives a name without an extension that of its type. Blocks. */
AcList *ac_game_prepare_export (const AcGame *game, AcList *list, GArray *selection,
                                gboolean relative, const char *const *roots, const char *type,
                                const AcConvertOptions *options, GError **error);
