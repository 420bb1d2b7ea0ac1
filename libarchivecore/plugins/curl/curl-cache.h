/* Downloads kept on disk. Each is one file, its version first, so the two cannot fall apart. */
#pragma once

#include "curl-transfer.h"

/* Past this, the oldest downloads are deleted. The newest always stays. */
#define CACHE_MAX_SIZE ((guint64) 2 << 30)

/* The kept copy and its version, or NULL. */
AcBlob *cache_find (const char *url, Version *version);
/* Where to download to. A cache that cannot be written gives a temporary place. */
AcOutput *cache_begin (const char *url, gboolean *on_disk, GError **error);
/* The content. With `keep`, it replaces the kept copy. */
AcBlob *cache_finish (AcOutput *output, const Version *version, gboolean keep, GError **error);
