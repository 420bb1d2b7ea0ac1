/* The pieces that a sync need not fetch: those of the old file, and those that any earlier sync,
 * from any publisher, left in the cache. Blocks. */
#pragma once

#include "store/ac-digest.h"

typedef struct AcPieceSet AcPieceSet;

AcPieceSet *ac_piece_set_new (void);
void ac_piece_set_free (AcPieceSet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPieceSet, ac_piece_set_free)

void ac_piece_set_want (AcPieceSet *self, const AcDigest *digest);
/* Lent; NULL while it is not held. Its checksum has been checked. */
AcBlob *ac_piece_set_get (AcPieceSet *self, const AcDigest *digest);

/* Each takes the wanted pieces that it finds. What cannot be read is just not found. */
void ac_piece_set_take_from_file (AcPieceSet *self, AcBlob *file, GCancellable *cancellable);
void ac_piece_set_take_from_cache (AcPieceSet *self, GCancellable *cancellable);
/* Takes `pieces` (AcBlob, with known digests) that were just fetched, and keeps them in the cache.
 */
gboolean ac_piece_set_take_fetched (AcPieceSet *self, GPtrArray *pieces, GError **error);
