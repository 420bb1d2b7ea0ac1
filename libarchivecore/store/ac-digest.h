/* SHA-256, which names content whatever archive or name it comes from. */
#pragma once

#include "model/ac-list.h"

typedef struct
{
  guint8 bytes[32];
} AcDigest;

typedef struct
{
  char text[65];
} AcDigestText;

AcDigest ac_digest_of (gconstpointer data, gsize size);
/* Blocks the first time, and is then remembered by the blob, which lends it. */
const AcDigest *ac_blob_get_digest (AcBlob *blob, GCancellable *cancellable, GError **error);
/* Works out those of all the lumps that can be read, on all cores. Fails only if cancelled. */
gboolean ac_list_compute_digests (AcList *list, GCancellable *cancellable, GError **error);

AcDigestText ac_digest_format (const AcDigest *self);
gboolean ac_digest_parse (const char *text, AcDigest *digest);
/* For hash tables. */
guint ac_digest_hash (gconstpointer digest);
gboolean ac_digest_equal (gconstpointer a, gconstpointer b);
