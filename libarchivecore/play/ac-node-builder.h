/* Building a map's nodes, by running ZDBSP. These block. */
#pragma once

#include "check/ac-check-run.h"
#include "game/ac-maps.h"

/* Gives each of `refs` (const AcMapRef *) nodes of a kind that the game reads. Its things, lines,
 * sides and sectors, or its TEXTMAP, keep their bytes. Returns `list` again if they have those very
 * nodes. */
AcList *ac_nodes_build (const AcGame *game, AcList *list, GPtrArray *refs,
                        GCancellable *cancellable, GError **error);
/* The fix that does so for the map at `index`; NULL if ZDBSP is not installed, or the map is not
 * whole enough for it. */
AcFixFunc ac_nodes_find_fix (AcCheckRun *run, guint index);
