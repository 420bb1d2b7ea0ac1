/* Where a format writes: a file that replaces its target only when complete, or a new blob. */
#pragma once

#include "model/ac-blob.h"

struct AcStamp;

/* Writes beside `path`, following symbolic links and keeping permissions. */
AcOutput *ac_output_new_file (const char *path, GError **error);
/* Writes to memory, and to a temporary file once that is large. */
AcOutput *ac_output_new_blob (void);
/* Without ac_output_commit(), leaves nothing behind and the target as it was. */
void ac_output_free (AcOutput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcOutput, ac_output_free)

guint64 ac_output_tell (AcOutput *self);
gboolean ac_output_write (AcOutput *self, gconstpointer data, gsize size, GError **error);
/* The same, as an AcChunkFunc. */
gboolean ac_output_write_chunk (const guint8 *data, gsize size, gpointer output, GError **error);
/* A blob's content, verified. */
gboolean ac_output_write_blob (AcOutput *self, AcBlob *blob, GCancellable *cancellable,
                               GError **error);
/* A range of a blob that is not packed. Neighbouring ranges of one file are copied in one call. */
gboolean ac_output_copy (AcOutput *self, AcBlob *blob, guint64 offset, guint64 size,
                         GError **error);
/* Overwrites bytes already written, such as a header. */
gboolean ac_output_patch (AcOutput *self, guint64 offset, gconstpointer data, gsize size,
                          GError **error);
GBytes *ac_output_read_back (AcOutput *self, guint64 offset, gsize size, GError **error);
/* Drops everything from `offset` on. */
gboolean ac_output_rewind (AcOutput *self, guint64 offset, GError **error);

/* What has been written, as a blob. Nothing may be written afterwards. */
AcBlob *ac_output_finish (AcOutput *self, GError **error);
/* Syncs and closes a file output, so that only the rename is left. One of many gives up its lock,
 * to hold no descriptor, and leaves syncing its folder to the caller. */
gboolean ac_output_seal (AcOutput *self, gboolean keep_lock, GError **error);
/* The state that a sealed file will have at its target. */
gboolean ac_output_get_stamp (AcOutput *self, struct AcStamp *stamp, GError **error);
/* Seals a file output and renames it over its target. */
gboolean ac_output_commit (AcOutput *self, GError **error);

/* Replaces the file at `path` with the blob's content, all or nothing. */
gboolean ac_blob_save (AcBlob *blob, const char *path, GCancellable *cancellable, GError **error);
