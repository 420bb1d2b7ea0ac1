/* Converting many sounds as one edit. */
#pragma once

#include "model/ac-interfaces.h"

/* Converts, on all cores, each selected lump that can become `type` and is not that already. A
 * name that ends in a sound's extension gets the new one. `count` (may be NULL) gets how many were
 * converted. One that fails, fails the whole and is named. Blocks. */
AcList *ac_sounds_convert (AcList *list, GArray *selection, const char *type,
                           const AcConvertOptions *options, guint *count, GError **error);
