#pragma once

#include "model/ac-list.h"
#include "model/ac-lump-ref.h"

typedef struct
{
  GArray *copies; /* AcLumpRef, in load order */
  guint64 size;
  guint64 wasted; /* what the copies after the first take up in the add-ons, as stored */
} AcDuplicate;

/* The contents that occur more than once, most wasteful first. The first `n_base` layers are the
 * game's: only their first copy of something is listed, and only if an add-on repeats it. Empty
 * and unreadable lumps are left out. Blocks. */
GPtrArray *ac_find_duplicates (AcList *const *layers, guint n_layers, guint n_base,
                               GCancellable *cancellable, GError **error);
