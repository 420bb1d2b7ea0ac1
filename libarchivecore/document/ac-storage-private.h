#pragma once

#include "document/ac-storage.h"

/* Saves as ac_storage_save() does; `opened` may be NULL for a new file. Afterwards the blobs of
 * `list` read from what was saved, and the `wanted` entries no longer depend on what it replaced.
 * Returns what is on disk now, as ac_storage_open() would. */
AcList *ac_storage_save_and_rebind (AcList *list, AcList *opened, const char *path,
                                    GPtrArray *wanted, GCancellable *cancellable, GError **error);
/* Whether the file at `path` is still the one that `opened` was read from, unchanged. */
gboolean ac_storage_is_current (AcList *opened, const char *path);
