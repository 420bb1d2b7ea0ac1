/* How each game draws pictures. */
#pragma once

#include "game/ac-game.h"
#include "media/picture/ac-picture-batch.h"

/* Lends `stack`, which may be NULL, to the result. */
AcPictureContext ac_game_get_picture_context (const AcGame *game, AcStack *stack);
/* As ac_stack_load() for any name, but a texture that TEXTURES defines is put together, and is a
 * PNG unless `type` says otherwise. Blocks. */
AcResource *ac_game_load (const AcGame *game, AcStack *stack, const char *name, const char *type,
                          GCancellable *cancellable, GError **error);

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
