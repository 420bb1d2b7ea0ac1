/* What an edit must bring with it, whichever command made it, for the game to load the result. */
#pragma once

#include "game/ac-game.h"

/* `after`, or what it takes to finish it:
 * - A map's lumps are removed with its marker, and its GL nodes are renamed with it.
 * - A new lump that cuts a map in two follows that map.
 * - What the game would newly free or misread with a map comes before the maps.
 * - A renamed sprite has the game's spelling of the frame '\'.
 * A change of order that would have to be taken back, and a lump that would newly be loaded in a
 * map's place, are AC_ERROR_INVALID. `notes` (owned strings; may be NULL) gets a sentence for each
 * lump that was there before and is changed too. Reads no lump data. */
AcList *ac_game_follow_up (const AcGame *game, AcList *before, AcList *after, GPtrArray *notes,
                           GError **error);
