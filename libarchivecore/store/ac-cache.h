/* The cache that all archives and all running copies share. Whatever is in it can be made or
 * fetched again, so nothing here fails: damage and deletion are only a miss. Blocks. */
#pragma once

#include "store/ac-digest.h"

/* Each shelf has a cap of its own, past which what was used longest ago goes. */
typedef enum
{
  AC_SHELF_PREVIEWS,
  AC_SHELF_CATALOGUES,
  AC_SHELF_PACKS
} AcShelf;

/* Checked against a checksum of key and value. */
GBytes *ac_cache_get (AcShelf shelf, const AcDigest *key);
void ac_cache_put (AcShelf shelf, const AcDigest *key, GBytes *value);

/* For values too large to read whole, whose users check what they take from them, and touch
 * the files that they use. */
GPtrArray *ac_cache_list_files (AcShelf shelf);
/* Returns the file's path, or NULL. */
char *ac_cache_put_file (AcShelf shelf, const AcDigest *key, GBytes *const *parts, guint n_parts);

void ac_cache_trim (AcShelf shelf, guint64 cap);
