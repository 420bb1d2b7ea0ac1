/* A recovery record: a folder with the changes since the last save, and the bytes that they add.
 * Blocks. One thread at a time. */
#pragma once

#include "model/ac-list.h"

typedef struct AcJournal AcJournal;

/* Writes nothing yet. */
AcJournal *ac_journal_new (const char *folder);
void ac_journal_free (AcJournal *self);

/* Makes the record say how `list` differs from `saved`, all or nothing. Bytes that an earlier call
 * wrote are not written again. `location` is NULL for an archive that has no file. */
gboolean ac_journal_write (AcJournal *self, const char *location, AcList *saved, AcList *list,
                           GError **error);
/* Empties the folder. */
void ac_journal_erase (const char *folder);

/* FALSE if the folder holds no whole record; AC_ERROR_UNSUPPORTED if it is a newer version's. */
gboolean ac_journal_describe (const char *folder, char **location, GDateTime **time,
                              GError **error);
/* See ac_recovery_restore(). */
AcList *ac_journal_replay (const char *folder, AcList **saved, GPtrArray *conflicts,
                           GError **error);
