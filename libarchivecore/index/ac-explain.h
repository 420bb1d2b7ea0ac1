/* What a lump is to the game, in a few words. */
#pragma once

#include "game/ac-game.h"

/* "Sprite POSS, frame A, rotations 2 and 8 · replaces the game's POSS", or NULL if there is nothing
 * to say. `base` is what lies under the archive, and may be NULL. Blocks. */
char *ac_game_explain_lump (const AcGame *game, AcList *list, guint index, AcStack *base);
