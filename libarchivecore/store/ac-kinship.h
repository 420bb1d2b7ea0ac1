/* Telling a new release of an add-on from another add-on. */
#pragma once

#include "store/ac-catalogue.h"
#include "store/ac-pieces.h"

/* Whether `file`, cut into `pieces`, shares half its lumps with the newest release in `folder`, or
 * that release half of its own, by content or by name. The pieces' digests are computed. */
gboolean ac_release_is_akin (const char *folder, const AcCatalogue *catalogue, AcBlob *file,
                             const AcPieces *pieces, GCancellable *cancellable);
