/* Which lump is which in two readings of an archive. Names repeat, so content and neighbours have
 * a say too, and a lump that could be either of two is neither. */
#pragma once

#include "model/ac-list.h"

/* For each lump, the index of the one that heads its group in a WAD: a map's marker, or the S_SKIN
 * that sprites follow. AC_NONE outside any group. Lent by the list. */
const guint *ac_list_get_heads (AcList *list);
/* Whether the name alone says which lump this is: no other has it, and it is in no group. */
gboolean ac_list_name_suffices (AcList *list, guint index);

/* Sums the lumps while they can be read, since another program may write over them. Blocks. */
void ac_list_keep_sums (AcList *list);

/* `fresh`, with the ids that its lumps have in `known`. A lump that is still the same file in a
 * folder keeps its very entry. It may read lumps of both. */
AcList *ac_list_match_ids (AcList *fresh, AcList *known);
