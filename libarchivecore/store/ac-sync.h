#pragma once

#include "model/ac-base.h"

typedef struct
{
  guint release;
  gboolean changed; /* FALSE: the file was the newest release already */
  guint64 size;
  guint64 fetched; /* bytes of content, catalogues aside */
} AcSynced;

/* Makes the file at `path` the newest release at `source`, a folder or URL, byte for byte. A
 * failure leaves the old file whole, and what was fetched is not fetched again. Without `force`,
 * a file that is none of the releases is AC_ERROR_EXISTS. Blocks. */
gboolean ac_sync (const char *source, const char *path, gboolean force, AcSynced *synced,
                  GCancellable *cancellable, GError **error);
/* A sentence, without its full stop. */
char *ac_synced_describe (const AcSynced *self);
