/* Doom finds a flat or a sprite only between its markers, and a picture does not say which it is.
 */
#pragma once

#include "edits/ac-incoming.h"

/* Readdresses the bare pictures that `to` or `base` (may be NULL) has as a flat, sprite, patch or
 * texture, and those that have a flat's shape. Blocks. */
void ac_doom_sort_pictures (const AcGame *game, GPtrArray *items, AcList *to, AcStack *base);
