/* Moving a document onto what another program has written. Each state in its history is replayed
 * on the new file, so the steps survive though the bytes that they knew may be gone. */
#pragma once

#include "document/ac-document.h"

typedef struct AcReload AcReload;

/* A snapshot of the root. With `as_saved`, as it will be once its present list is saved. */
AcReload *ac_reload_new (AcDocument *root, gboolean as_saved);
void ac_reload_free (AcReload *self);

/* Blocks, on any thread. `on_disk` is what the file holds now. */
void ac_reload_prepare (AcReload *self, AcList *on_disk);
/* Makes the root follow, unless nothing differs. It may have been edited since, but not saved. */
void ac_reload_apply (AcReload *self, AcDocument *root);
