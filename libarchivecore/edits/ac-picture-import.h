#pragma once

#include "index/ac-game-pictures.h"

/* Finishes an import that made `list` from `before`, with the new content at the indices
 * `imported`. Converts the pictures among it, unless `conversion` is NULL; where the game wants a
 * flat, a Doom picture is made a raw flat instead, or a PNG if it is not of a flat's shape. A
 * picture that replaced another takes over its offsets, unless it has its own. Blocks. */
AcList *ac_game_finish_picture_import (const AcGame *game, AcStack *base, AcList *before,
                                       AcList *list, GArray *imported,
                                       const AcPictureConversion *conversion,
                                       GCancellable *cancellable, GError **error);
