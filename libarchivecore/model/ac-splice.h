/* The difference between two lists, as splices: what the history stores and list models replay. */
#pragma once

#include "model/ac-list.h"

typedef struct
{
  guint old_position;
  guint removed;
  guint new_position;
  guint added;
} AcSplice;

/* A GArray of AcSplice, ascending, that turns `from` into `to`. An edited entry counts as removed
 * and added. Applied in order to one array, each splice lands at its `new_position`. */
GArray *ac_list_diff (AcList *from, AcList *to);

/* Marks in `kept` a longest rising run of `values`, skipping AC_NONE: the items that did not move.
 */
void ac_mark_unmoved (const guint *values, guint count, gboolean *kept);
