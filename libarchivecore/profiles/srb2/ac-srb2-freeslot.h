/* Declaring a new sprite to SRB2, which otherwise skips its lumps. All of this blocks. */
#pragma once

#include "edits/ac-sprite-import.h"

/* The freeslot that the target still needs, such as "SPR_BALL". NULL if a script declares it, if it
 * is the game's own, or if no script can take it. `base` may be NULL. */
char *ac_freeslot_dup_needed (const AcGame *game, AcStack *base, AcList *list,
                              const AcSpriteTarget *target);
/* Declares it at the top of the Lua script that runs first, so that all Lua and SOC can use it. An
 * archive with no Lua gets a script for it. */
AcList *ac_freeslot_declare (const AcGame *game, AcList *list, const char *freeslot,
                             GError **error);
