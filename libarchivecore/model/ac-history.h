/* Undo and redo. A step keeps only its splices, so its cost follows the edit and not the list. */
#pragma once

#include "model/ac-list.h"

typedef struct AcHistory AcHistory;

AcHistory *ac_history_new (void);
/* For another thread. The steps are shared, so it is cheap. */
AcHistory *ac_history_copy (AcHistory *self);
void ac_history_free (AcHistory *self);

/* Names the present state. Undoing back to a state gives its number again. */
guint64 ac_history_get_revision (AcHistory *self);
/* FALSE, recording nothing, if the lists do not differ. */
gboolean ac_history_record (AcHistory *self, AcList *before, AcList *after, const char *label);
const char *ac_history_get_undo_label (AcHistory *self);
const char *ac_history_get_redo_label (AcHistory *self);
/* The list one step from `current`, or NULL if there is no step. */
AcList *ac_history_undo (AcHistory *self, AcList *current);
AcList *ac_history_redo (AcHistory *self, AcList *current);
/* Every entry that a step could bring back. */
GPtrArray *ac_history_dup_entries (AcHistory *self);
/* Every entry that a step takes out or puts in. */
GPtrArray *ac_history_dup_touched (AcHistory *self);

/* The most memory that the content of those entries takes after ac_history_spill(). */
#define AC_HISTORY_MEMORY ((guint64) 32 << 20)
/* Moves the content of the farthest steps to a scratch file. Blocks: call it on a copy. */
void ac_history_spill (AcHistory *self);
