/* How each game draws pictures. */
#pragma once

#include "games/ac-game.h"
#include "media/picture/ac-picture-lump.h"

/* Lends `stack`, which may be NULL, to the result. */
AcPictureContext ac_game_get_picture_context (const AcGame *game, AcStack *stack);
