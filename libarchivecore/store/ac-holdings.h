/* The pieces that a sync need not fetch: those of the old file, and those that any earlier sync,
 * from any publisher, left in the cache. Blocks. */
#pragma once

#include "store/ac-digest.h"

typedef struct AcHoldings AcHoldings;

AcHoldings *ac_holdings_new (void);
void ac_holdings_free (AcHoldings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcHoldings, ac_holdings_free)

void ac_holdings_want (AcHoldings *self, const AcDigest *digest);
/* Lent; NULL while it is not held. Its checksum has been checked. */
AcBlob *ac_holdings_get (AcHoldings *self, const AcDigest *digest);

/* Each takes the wanted pieces that it finds. What cannot be read is just not found. */
void ac_holdings_take_from_file (AcHoldings *self, AcBlob *file, GCancellable *cancellable);
void ac_holdings_take_from_cache (AcHoldings *self, GCancellable *cancellable);
/* Takes `pieces` (AcBlob, with known digests) that were just fetched, and keeps them in the cache.
 */
gboolean ac_holdings_take_fetched (AcHoldings *self, GPtrArray *pieces, GError **error);
