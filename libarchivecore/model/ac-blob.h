/* Lump data: immutable, shared, read on demand, and usable from any thread. */
#pragma once

#include "model/ac-base.h"

/* Where a lump lies in its container, and how it is packed there. */
typedef struct AcPacking AcPacking;
struct AcPacking
{
  guint64 offset;
  guint64 packed_size;
  const AcCodec *codec; /* NULL: stored as it is */
  const char *refusal;  /* static or interned: why it cannot be unpacked. It can still be copied */
  guint32 crc;
  guint16 zip_method;
  guint16 zip_flags;
  gboolean has_crc;
  /* Set when `offset` is that of a header whose length only the header itself tells. It gets the
   * first AC_LOCATE_SIZE bytes and returns the header's length, or 0 if it is damaged. */
  gsize (*locate) (const guint8 *header);
};

#define AC_LOCATE_SIZE 30

AcBlob *ac_blob_new (GBytes *bytes);
AcBlob *ac_blob_new_take (gpointer data, gsize size);
AcBlob *ac_blob_new_copy (gconstpointer data, gsize size);
/* Holds the file open. Reads fail with AC_ERROR_CHANGED once it is rewritten in place. */
AcBlob *ac_blob_open (const char *path, GError **error);
/* A range that lies outside the container is an error when read, not here. */
AcBlob *ac_blob_new_range (AcBlob *container, guint64 offset, guint64 size);
AcBlob *ac_blob_new_packed (AcBlob *container, const AcPacking *packing, guint64 size);
/* A nested archive, written out when its bytes or size are first needed. */
AcBlob *ac_blob_new_from_list (AcList *list);

AcBlob *ac_blob_ref (AcBlob *self);
void ac_blob_unref (AcBlob *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcBlob, ac_blob_unref)

/* Never reused in this process, so it can key a cache without keeping the blob alive. */
guint64 ac_blob_get_serial (AcBlob *self);
/* The unpacked size. */
guint64 ac_blob_get_size (AcBlob *self);
/* Never does work: for an edited nested archive not yet written out, it is an estimate. */
guint64 ac_blob_peek_size (AcBlob *self);
/* The list given to ac_blob_new_from_list(), else NULL. */
AcList *ac_blob_get_list (AcBlob *self);
/* FALSE unless the blob is a range of a container. */
gboolean ac_blob_get_packing (AcBlob *self, AcPacking *packing);

/* All the bytes, with size and checksum verified. Errors do not name the lump: the caller does. */
GBytes *ac_blob_read (AcBlob *self, GError **error);
/* As the game reads it: a wrong checksum alone is not an error. */
GBytes *ac_blob_read_unchecked (AcBlob *self, GError **error);
/* Exactly that range, unpacking no further than its end. Past the end is AC_ERROR_CORRUPT. */
GBytes *ac_blob_read_range (AcBlob *self, guint64 offset, gsize size, GError **error);
/* The first `size` bytes, or all if there are fewer. */
GBytes *ac_blob_read_head (AcBlob *self, gsize size, GError **error);
/* All the bytes in bounded memory, verified by the time it returns. */
gboolean ac_blob_stream (AcBlob *self, AcChunkFunc func, gpointer user_data,
                         GCancellable *cancellable, GError **error);

/* The bytes as they lie in the container, still packed. */
AcBlob *ac_blob_dup_packed (AcBlob *self, GError **error);
/* The same content, cheap to read at any offset: a packed blob is unpacked once. */
AcBlob *ac_blob_dup_seekable (AcBlob *self, GError **error);
/* The same content and packing, no longer depending on any file of the user's. Take such a copy
 * of whatever enters an archive from a file or from another archive. */
AcBlob *ac_blob_dup_detached (AcBlob *self, GError **error);
/* Compares content. Unreadable blobs are equal only to themselves. */
gboolean ac_blob_equal (AcBlob *a, AcBlob *b);

/* Small facts worked out from the content, kept as long as the blob. `key` is the address of any
 * static object. The first value set wins: use the one returned. It must not hold the blob. */
gpointer ac_blob_get_memo (AcBlob *self, gconstpointer key);
gpointer ac_blob_set_memo (AcBlob *self, gconstpointer key, gpointer value, GDestroyNotify destroy);
