/* How one archive differs from another. Blocks. */
#pragma once

#include "model/ac-list.h"

typedef enum
{
  AC_ADDED,
  AC_REMOVED,
  AC_CHANGED,
  AC_RENAMED,
  AC_REORDERED
} AcDifferenceKind;

typedef struct
{
  AcDifferenceKind kind;
  guint old_index; /* AC_NONE if added */
  guint new_index; /* AC_NONE if removed */
  guint place;     /* the position in the new list that matches the lump's place in the old */
} AcDifference;

/* A GArray of AcDifference, in stored order. A rename is the same content under a new name. A lump
 * that has moved as well as changed has two. A lump that cannot be read is an error. */
GArray *ac_compare (AcList *old, AcList *new, GCancellable *cancellable, GError **error);
/* "added", "removed" and so on, untranslated. */
const char *ac_difference_kind_get_id (AcDifferenceKind kind);
/* `new`, made like `old` in the differences given. */
AcList *ac_compare_take_back (AcList *old, AcList *new, const AcDifference *differences,
                              guint count, GError **error);
