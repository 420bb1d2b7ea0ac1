/* Edits inside nested archives, kept as edits of single lumps rather than as new outer lumps. */
#pragma once

#include "model/ac-list.h"

/* Remembers that the nested archive `blob` was read as `list`, which must not hold the blob. */
void ac_nested_note (AcBlob *blob, AcList *list);
/* The list that the blob was made from or noted as, or NULL. Lent. */
AcList *ac_nested_peek (AcBlob *blob);

/* These block. */

/* Notes each nested archive of `theirs` under the ids that its lumps are known by in `base`. */
void ac_nested_follow (AcList *base, AcList *theirs);
/* For merging several lists with one `base` and `theirs`, so that equal lumps stay one blob. */
GHashTable *ac_nested_cache_new (void);
/* ac_list_merge(), which also merges each nested archive that both sides have changed. A conflict
 * in one is listed by its path. */
AcList *ac_nested_merge (AcList *base, AcList *ours, AcList *theirs, GHashTable *cache,
                         GPtrArray *conflicts);
