/* Builds a new list from an old one, in time linear in the list however many changes there are.
 * Every index refers to the old list, so changes do not disturb one another.
 *
 * An operation is a pure function from list to list, usable on any thread, and operations chain.
 * ac_document_commit() turns the result into one undo step. */
#pragma once

#include "model/ac-list.h"

typedef struct AcEdit AcEdit;

AcEdit *ac_edit_new (AcList *base);
void ac_edit_free (AcEdit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcEdit, ac_edit_free)

void ac_edit_remove (AcEdit *self, guint index);
void ac_edit_rename (AcEdit *self, guint index, const char *name);
void ac_edit_set_blob (AcEdit *self, guint index, AcBlob *blob);
void ac_edit_replace (AcEdit *self, guint index, AcEntry *entry);
/* Adds `entry` before the old entry at `position`, or at the end for AC_NONE or the length.
 * Entries added at one position keep the order of the calls. Its id must be new to the list. */
void ac_edit_insert (AcEdit *self, guint position, AcEntry *entry);
/* As ac_edit_insert(), for an entry of the list. It can still be renamed or given a blob
 * afterwards. */
void ac_edit_move (AcEdit *self, guint index, guint position);

/* The new list. Threads may rename or set blobs at different indices at once before this. */
AcList *ac_edit_finish (AcEdit *self);

/* The commonest edit, in one call. */
AcList *ac_list_with_blob (AcList *list, guint index, AcBlob *blob);
