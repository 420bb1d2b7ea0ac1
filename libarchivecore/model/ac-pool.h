/* Memory for the entries and blobs of a directory that is being read. They are cut from large
 * blocks, which is much quicker than allocating each, and a block goes with the last of them. */
#pragma once

#include "model/ac-blob.h"
#include "model/ac-entry.h"

/* For one thread. What it gives may be released on any. */
typedef struct
{
  gsize expected; /* about how much will still be asked for */
  gpointer block;
  gsize used;
  gsize size;
} AcPool;

/* For `count` entries whose names and records take `text_size` bytes in all. */
AcPool ac_pool_for_entries (gsize count, gsize text_size);
void ac_pool_clear (AcPool *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcPool, ac_pool_clear)

/* With a NULL pool, the memory is a block of its own. */
gpointer ac_pool_alloc (AcPool *self, gsize size);
void ac_pool_release (gpointer memory);

/* As ac_blob_new_packed() and ac_entry_new_read(). */
AcBlob *ac_blob_new_pooled (AcPool *pool, AcBlob *container, const AcPacking *packing,
                            guint64 size);
AcEntry *ac_entry_new_pooled (AcPool *pool, const char *name, gsize name_size, AcBlob *blob,
                              const AcFormat *format, const guint8 *record, gsize record_size);
