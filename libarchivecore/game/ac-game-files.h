/* Telling the game's own files from add-ons, so that they are not changed by mistake. */
#pragma once

#include "game/ac-game.h"

/* Whether `location` is one of `paths` under any name, or is already there in a folder that is. */
gboolean ac_location_is_among (const char *location, const char *const *paths);
/* As ac_location_is_among(), among the files that $LUMP_BASE names, and those of each installed
 * game. Blocks. */
gboolean ac_location_is_game_file (const char *location);
