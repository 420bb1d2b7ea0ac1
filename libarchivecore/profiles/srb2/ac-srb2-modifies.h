/* An add-on that only replaces music, sounds and some menu art does not count as modifying the
 * game: saving stays on, and a player can add it during a netgame. */
#pragma once

#include "model/ac-list.h"

/* The first lump that costs the add-on that status, or AC_NONE. Reads no lump data. */
guint ac_srb2_find_modifier (AcList *list);
