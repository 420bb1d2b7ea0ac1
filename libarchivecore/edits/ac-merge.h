/* Joining two add-ons into one that acts as they do when loaded one after the other. */
#pragma once

#include "edits/ac-map-move.h"

/* `list` with all of `source`, which is the file `file_name`, and which the result no longer
 * depends on. Maps and textures that clash get other names. Any other clash is a step of the kind
 * AC_MOVE_CLASH, and fails with AC_ERROR_INVALID. Of the options, the game, base, steps and
 * cancellable count. Blocks. */
AcList *ac_merge (AcList *list, AcList *source, const char *file_name, const AcMoveOptions *options,
                  GError **error);
