/* What a user did to a list, lump by lump, in a form that can be replayed on another version of
 * it: after a worker's edit, another program's save, or a crash. */
#pragma once

#include "model/ac-list.h"

/* The entries are lent by the lists. */
typedef struct
{
  AcEntry *before; /* NULL: added */
  AcEntry *after;  /* NULL: removed */
  gboolean placed; /* added or moved: it follows `anchor` */
  AcEntry *anchor; /* the nearest lump before it that stayed in place; NULL at the start */
} AcChange;

/* A GArray of AcChange. */
GArray *ac_list_get_changes (AcList *base, AcList *edited);
/* Replays them by id. Where `list` has changed a lump too, the change wins, and the lump's name
 * is added to `conflicts` (owned strings; may be NULL). */
AcList *ac_list_apply_changes (AcList *list, GArray *changes, GPtrArray *conflicts);
/* Both steps: the changes from `base` to `ours`, on `theirs`. New content for a lump that `theirs`
 * lacks becomes a lump of its own, and nothing joins a map or skin that it was not in. */
AcList *ac_list_merge (AcList *base, AcList *ours, AcList *theirs, GPtrArray *conflicts);
/* Leaves the first of each name. */
void ac_conflicts_drop_repeats (GPtrArray *conflicts);

/* A lump's place in one list: its name, the map that it belongs to in a WAD, and which one of those
 * it is. Recovery records store these. Across a change of the file, see ac-match.h. */
const char *ac_list_get_key (AcList *list, guint index);
guint ac_list_find_key (AcList *list, const char *key);
