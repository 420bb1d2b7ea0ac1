/* An archive's file as pieces that stay the same from one release to the next: each lump's bytes as
 * they are stored, and the "frame" around them, cut into chunks. docs/publishing.md has the layout.
 */
#pragma once

#include "store/ac-digest.h"

typedef struct
{
  GPtrArray *frame; /* AcBlob */
  GPtrArray *lumps; /* AcBlob, in the file's order */
  GPtrArray *names; /* by lump */
} AcPieces;

/* Any file can be cut. One that is no archive is all frame. */
AcPieces *ac_pieces_cut (AcBlob *file, GError **error);
/* With no pieces yet. */
AcPieces *ac_pieces_new (void);
void ac_pieces_free (AcPieces *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPieces, ac_pieces_free)

guint ac_pieces_count (const AcPieces *self);
/* The frame's, then the lumps. */
AcBlob *ac_pieces_at (const AcPieces *self, guint index);
/* On all cores, so that ac_blob_get_digest() then answers at once. */
gboolean ac_pieces_compute_digests (const AcPieces *self, GCancellable *cancellable,
                                    GError **error);

/* Writes the file, refusing pieces that do not add up to `size` bytes. */
gboolean ac_pieces_join (const AcPieces *self, guint64 size, AcOutput *output,
                         GCancellable *cancellable, GError **error);
