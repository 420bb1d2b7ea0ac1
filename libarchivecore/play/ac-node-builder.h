/* Building a map's nodes, by running ZDBSP. These block. */
#pragma once

#include "game/ac-maps.h"
#include "model/ac-edit.h"

/* Whether ZDBSP is installed, and the map is whole enough for it. */
gboolean ac_nodes_can_build (const AcGame *game, AcList *list, const AcMapRef *ref);
/* Gives each of `refs` (const AcMapRef *) nodes of a kind that the game reads. Its things, lines,
 * sides and sectors, or its TEXTMAP, keep their bytes. Returns `list` again if they have those very
 * nodes. */
AcList *ac_nodes_build (const AcGame *game, AcList *list, GPtrArray *refs,
                        GCancellable *cancellable, GError **error);
/* The same for one map, as part of an edit of `list`. The error does not name the map. */
gboolean ac_nodes_build_into (AcEdit *edit, const AcGame *game, AcList *list, const AcMapRef *ref,
                              GCancellable *cancellable, GError **error);
