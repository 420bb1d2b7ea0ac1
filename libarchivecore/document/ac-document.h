/* An open archive: its current list, its history and its file. Main thread only, except where
 * said; workers get the list. A nested document shares its root's history and file, so undo,
 * save and the questions about them go to the root whichever document is asked.
 *
 * Signals:
 *   changed ()                 the list, the history or the saved state is different
 *   flush ()                   commit pending typing now: before undo, save, reload and recovery
 *   reloaded (GStrv conflicts) another program changed the file, and the edits were replayed on it
 *   steps-joined (guint)       that many distant undo and redo steps were joined to do so
 *   file-lost (const char *)   the file is gone or unreadable, and why
 *   recovery-failed (const char *)  unsaved edits cannot be recorded, and why
 *   closed ()                  a nested document's lump is gone, or is no longer an archive
 */
#pragma once

#include "model/ac-interfaces.h"

#define AC_TYPE_DOCUMENT (ac_document_get_type ())
G_DECLARE_FINAL_TYPE (AcDocument, ac_document, AC, DOCUMENT, GObject)

/* `list` is from ac_storage_open (location); or, with a NULL location, any list not yet saved. */
AcDocument *ac_document_new (AcList *list, const char *location);
/* Blocks, on any thread: the list to give ac_document_new_nested(). */
AcList *ac_document_read_nested (AcList *list, guint index, GError **error);
AcDocument *ac_document_new_nested (AcDocument *parent, AcEntry *entry, AcList *list);

AcList *ac_document_get_list (AcDocument *self);
/* As last opened or saved; an entry that it lacks, by pointer, is a changed one. */
AcList *ac_document_get_saved_list (AcDocument *self);
gboolean ac_document_entry_is_changed (AcDocument *self, AcEntry *entry);
AcDocument *ac_document_get_root (AcDocument *self);
/* A nested document's lump in its parent, else 0. */
AcId ac_document_get_entry_id (AcDocument *self);
/* The root's path or URL; NULL until first saved. */
const char *ac_document_get_location (AcDocument *self);
/* The file's or nested lump's name, fit to show. */
char *ac_document_dup_title (AcDocument *self);

/* Makes the change from `base` to `result` one undo step. If the document has moved on since
 * `base`, as when a worker made `result`, the change is replayed on the current list. */
void ac_document_commit (AcDocument *self, AcList *base, AcList *result, const char *label);
/* NULL when there is nothing to undo or redo. */
const char *ac_document_get_undo_label (AcDocument *self);
const char *ac_document_get_redo_label (AcDocument *self);
void ac_document_undo (AcDocument *self);
void ac_document_redo (AcDocument *self);
/* Emits "flush" on the root and on every nested document. */
void ac_document_flush (AcDocument *self);

gboolean ac_document_is_modified (AcDocument *self);
/* FALSE for a new archive, a URL, and a read-only file or folder: offer Save As. */
gboolean ac_document_can_save (AcDocument *self);
gboolean ac_document_is_saving (AcDocument *self);
/* Saves the root in its own format: to its location, or to `path`, which becomes its location
 * (a folder stays a folder). Editing may go on meanwhile. A failure leaves file and edits whole. */
void ac_document_save_async (AcDocument *self, const char *path, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
gboolean ac_document_save_finish (AcDocument *self, GAsyncResult *result, GError **error);

/* From now on, follows changes that other programs make to the root's file or folder. */
void ac_document_watch (AcDocument *self);
