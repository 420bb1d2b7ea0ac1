/* How each game draws pictures. */
#pragma once

#include "game/ac-game.h"
#include "media/picture/ac-picture-batch.h"

/* Lends `stack`, which may be NULL, to the result. */
AcPictureContext ac_game_get_picture_context (const AcGame *game, AcStack *stack);

typedef enum
{
  AC_USE_GRAPHIC,
  AC_USE_SPRITE,
  AC_USE_HUD,     /* placed on the screen by its offsets */
  AC_USE_SURFACE, /* a flat or texture, which repeats */
  AC_N_USES
} AcPictureUse;

/* What the picture is most likely for, by its place and offsets. Blocks. */
AcPictureUse ac_game_guess_picture_use (const AcGame *game, AcList *list, guint index,
                                        AcOffsets offsets);

/* Finishes an import that made `list` from `before`, with the new content at the indices
 * `imported`. Converts the pictures among it, unless `conversion` is NULL; where the game wants a
 * flat, a Doom picture is made a raw flat instead, or a PNG if it is not of a flat's shape. A
 * picture that replaced another takes over its offsets, unless it has its own. Blocks. */
AcList *ac_game_finish_picture_import (const AcGame *game, AcStack *base, AcList *before,
                                       AcList *list, GArray *imported,
                                       const AcPictureConversion *conversion,
                                       GCancellable *cancellable, GError **error);
