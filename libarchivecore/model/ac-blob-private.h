/* Where a blob's bytes are. That can change, as after a save; the content never does. */
#pragma once

#include "model/ac-blob.h"
#include "model/ac-file.h"

typedef enum
{
  AC_BACKING_MEMORY,
  AC_BACKING_FILE,
  AC_BACKING_RANGE,
  AC_BACKING_UNWRITTEN
} AcBackingKind;

typedef struct
{
  AcBackingKind kind;
  union
  {
    GBytes *bytes;
    AcFile *file; /* all of it */
    AcBlob *container;
  };
  AcPacking packing; /* for a range */
} AcBacking;

void ac_backing_clear (AcBacking *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcBacking, ac_backing_clear)

AcBlob *ac_blob_new_for_file (AcFile *file, guint64 size);
/* A reference to the present backing, which may be AC_BACKING_UNWRITTEN. */
void ac_blob_peek_backing (AcBlob *self, AcBacking *backing);
/* As ac_blob_peek_backing(), after writing out a nested archive. */
gboolean ac_blob_get_backing (AcBlob *self, AcBacking *backing, GError **error);
/* The same content in a blob that no save rebinds, for a reader that asks it more than once. */
AcBlob *ac_blob_dup_steady (AcBlob *self, GError **error);
/* The file that holds the bytes in the end, or NULL. */
AcFile *ac_blob_dup_file (AcBlob *self);

/* Makes `self` read from where `twin`, which has the same content, does. */
void ac_blob_rebind (AcBlob *self, AcBlob *twin);
/* Rebinds to ac_blob_dup_detached(). */
gboolean ac_blob_detach (AcBlob *self, GError **error);

/* Like ac_blob_read_range(), into the caller's memory. */
gboolean ac_blob_read_into (AcBlob *self, guint64 offset, gpointer data, gsize size,
                            GError **error);
/* Where a range of the blob lies in a file. NULL if it is in memory, packed or out of bounds. */
AcFile *ac_blob_find_in_file (AcBlob *self, guint64 *offset, guint64 size);

/* Whether both are the whole of one file, at one path and in one state. */
gboolean ac_blob_is_same_file (AcBlob *a, AcBlob *b);

/* Size and CRC in one number, which is remembered, so it outlives the bytes. 0 if they cannot be
 * read. Recovery records store it. */
guint64 ac_blob_get_sum (AcBlob *self);
#define AC_EMPTY_SUM ((guint64) 1 << 32)
/* An empty blob that stands in for one that had this sum. */
AcBlob *ac_blob_new_stand_in (guint64 sum);

/* The memory that its bytes take, not counting the blobs in `seen`, which it adds to. */
guint64 ac_blob_weigh (AcBlob *self, GHashTable *seen);
/* Moves those bytes to a scratch file. */
gboolean ac_blob_spill (AcBlob *self, GError **error);
