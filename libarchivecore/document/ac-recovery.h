/* Unsaved edits, kept in the user's state folder so that they outlive a crash. */
#pragma once

#include "document/ac-document.h"

/* From now on, records the root's unsaved edits shortly after each change. The record goes when
 * the document is saved or finalized. */
void ac_recovery_track (AcDocument *document);
/* Stops that and drops the record now, whoever still holds the document. Waits for a write that is
 * under way. */
void ac_recovery_forget (AcDocument *document);

typedef struct
{
  char *record;   /* its own path */
  char *location; /* the archive; NULL if it was never saved */
  GDateTime *time;
  int lock;
} AcRecovery;

/* The records that no running editor owns, newest first. Each is reserved until freed. Blocks. */
GPtrArray *ac_recovery_list (void);
/* Blocks, on any thread. Gives the archive as it is on disk in `*saved` (NULL if there is none)
 * and returns it with the edits, for ac_document_new() and ac_document_commit(). `conflicts`
 * (owned strings) gets the lumps whose edits do not fit a file that has changed since. */
AcList *ac_recovery_restore (AcRecovery *self, AcList **saved, GPtrArray *conflicts,
                             GError **error);
/* Hands the record to the restored document in place of ac_recovery_track(), so that the edits
 * are on disk throughout. */
void ac_recovery_adopt (AcRecovery *self, AcDocument *document);
void ac_recovery_discard (AcRecovery *self);
