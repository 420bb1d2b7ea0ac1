/* A document's list, history and nesting. Saving and outside changes have files of their own. */
#include "document/ac-document-private.h"

#include "document/ac-nested.h"
#include "hooks/ac-hooks.h"
#include "model/ac-change.h"
#include "model/ac-edit.h"
#include "model/ac-match.h"
#include "model/ac-name.h"
#include "model/ac-splice.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (AcDocument, ac_document, G_TYPE_OBJECT)

/* Freeing this many entries, and the history that goes with them, is left to a worker. */
#define MOST_FREED_AT_ONCE 2000

typedef struct
{
  AcHistory *history;
  AcList *lists[4];
} Remains;

static void
free_remains (Remains *self)
{
  g_clear_pointer (&self->history, ac_history_free);
  for (guint i = 0; i < G_N_ELEMENTS (self->lists); i++)
    g_clear_pointer (&self->lists[i], ac_list_unref);
  g_free (self);
}

static void
free_in_thread (GTask *task, gpointer source, gpointer remains, GCancellable *cancellable)
{
  free_remains (remains);
  g_task_return_boolean (task, TRUE);
}

static void
drop_lists (AcDocument *self)
{
  Remains *remains = g_new (Remains, 1);
  g_autoptr (GTask) task = NULL;

  *remains =
      (Remains){ self->history, { self->list, self->saved, self->on_disk, self->first_list } };
  if (MAX (self->list->length, self->saved->length) < MOST_FREED_AT_ONCE)
    {
      free_remains (remains);
      return;
    }
  task = g_task_new (NULL, NULL, NULL, NULL);
  g_task_set_task_data (task, remains, NULL);
  g_task_run_in_thread (task, free_in_thread);
}

static void
ac_document_finalize (GObject *object)
{
  AcDocument *self = AC_DOCUMENT (object);

  if (self->parent != NULL)
    g_ptr_array_remove (self->parent->children, self);
  g_clear_pointer (&self->watch, ac_watch_free);
  drop_lists (self);
  g_clear_pointer (&self->first_blob, ac_blob_unref);
  g_clear_pointer (&self->entry, ac_entry_unref);
  g_clear_object (&self->parent);
  g_ptr_array_unref (self->children);
  g_free (self->location);
  G_OBJECT_CLASS (ac_document_parent_class)->finalize (object);
}

static void
add_signal (const char *name, GType argument)
{
  g_signal_new (name, AC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                argument != G_TYPE_NONE, argument);
}

static void
ac_document_class_init (AcDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ac_document_finalize;
  add_signal ("changed", G_TYPE_NONE);
  add_signal ("flush", G_TYPE_NONE);
  add_signal ("closed", G_TYPE_NONE);
  add_signal ("reloaded", G_TYPE_STRV);
  add_signal ("steps-joined", G_TYPE_UINT);
  add_signal ("recovery-failed", G_TYPE_STRING);
  add_signal ("file-lost", G_TYPE_STRING);
}

static void
ac_document_init (AcDocument *self)
{
  self->children = g_ptr_array_new ();
}

AcDocument *
ac_document_new (AcList *list, const char *location)
{
  AcDocument *self = g_object_new (AC_TYPE_DOCUMENT, NULL);

  self->list = ac_list_ref (list);
  self->saved = ac_list_ref (list);
  self->history = ac_history_new ();
  if (location != NULL)
    {
      self->location =
          ac_is_url (location) ? g_strdup (location) : g_canonicalize_filename (location, NULL);
      self->on_disk = ac_list_ref (list);
    }
  return self;
}

AcList *
ac_document_read_nested (AcList *list, guint index, GError **error)
{
  AcEntry *entry = list->entries[index];
  g_autoptr (AcBlob) copy = NULL;
  g_autoptr (AcList) holder = NULL;
  GPtrArray *entries;

  if (ac_blob_get_list (entry->blob) != NULL)
    return ac_list_open_nested (list, index, error);
  if (ac_nested_peek (entry->blob) != NULL)
    return ac_list_ref (ac_nested_peek (entry->blob));
  /* From a copy, so that edits inside it outlive anything that happens to the outer file. */
  copy = ac_blob_dup_detached (entry->blob, error);
  if (copy == NULL)
    return NULL;
  entries = ac_entries_new ();
  g_ptr_array_add (entries, ac_entry_new (entry->name, copy));
  holder = ac_list_new_like (list, entries);
  return ac_list_open_nested (holder, 0, error);
}

static AcList *
dup_nested_list (AcDocument *self, guint index)
{
  AcBlob *blob = self->parent->list->entries[index]->blob;
  g_autoptr (AcList) fresh = NULL;

  if (ac_nested_peek (blob) != NULL)
    return ac_list_ref (ac_nested_peek (blob));
  if (blob == self->first_blob)
    return ac_list_ref (self->first_list);
  fresh = ac_document_read_nested (self->parent->list, index, NULL);
  return fresh != NULL ? ac_list_match_ids (fresh, self->list) : NULL;
}

static void
follow_parent (AcDocument *self)
{
  guint index =
      self->parent->closed ? AC_NONE : ac_list_find_id (self->parent->list, self->entry->id);
  AcEntry *entry = index != AC_NONE ? self->parent->list->entries[index] : NULL;
  g_autoptr (AcList) list = NULL;

  if (entry != NULL)
    list =
        entry->blob == self->entry->blob ? ac_list_ref (self->list) : dup_nested_list (self, index);
  self->closed = list == NULL;
  if (list == NULL)
    return;
  ac_entry_ref (entry);
  ac_entry_unref (self->entry);
  self->entry = entry;
  ac_list_replace (&self->list, list);
  if (!ac_document_entry_is_changed (self->parent, entry))
    ac_list_replace (&self->saved, list);
  else if ((index = ac_list_find_id (self->parent->saved, entry->id)) != AC_NONE
           && ac_nested_peek (self->parent->saved->entries[index]->blob) != NULL)
    ac_list_replace (&self->saved, ac_nested_peek (self->parent->saved->entries[index]->blob));
}

AcDocument *
ac_document_new_nested (AcDocument *parent, AcEntry *entry, AcList *list)
{
  AcDocument *self = g_object_new (AC_TYPE_DOCUMENT, NULL);

  self->list = ac_list_ref (list);
  self->saved = ac_list_ref (list);
  self->parent = g_object_ref (parent);
  self->entry = ac_entry_ref (entry);
  self->first_blob = ac_blob_ref (entry->blob);
  self->first_list = ac_list_ref (list);
  g_ptr_array_add (parent->children, self);
  follow_parent (self);
  return self;
}

/* Outermost first. They are held, since a handler may close any of them. */
static GPtrArray *
dup_family (AcDocument *root)
{
  GPtrArray *family = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (family, g_object_ref (root));
  for (guint i = 0; i < family->len; i++)
    g_ptr_array_extend (family, ((AcDocument *) family->pdata[i])->children,
                        (GCopyFunc) (GCallback) g_object_ref, NULL);
  return family;
}

static void spill_history (AcDocument *root);

static void
spill_in_thread (GTask *task, gpointer source, gpointer history, GCancellable *cancellable)
{
  ac_history_spill (history);
  ac_history_free (history);
  g_task_return_boolean (task, TRUE);
}

static void
on_spilled (GObject *source, GAsyncResult *result, gpointer reference)
{
  g_autoptr (AcDocument) root = g_weak_ref_get (reference);

  g_weak_ref_clear (reference);
  g_free (reference);
  if (root == NULL)
    return;
  root->spilling = FALSE;
  if (root->spill_again)
    spill_history (root);
}

static void
spill_history (AcDocument *root)
{
  g_autoptr (GTask) task = NULL;
  GWeakRef *reference;

  root->spill_again = root->spilling;
  if (root->spilling)
    return;
  root->spilling = TRUE;
  reference = g_new (GWeakRef, 1);
  g_weak_ref_init (reference, root);
  task = g_task_new (NULL, NULL, on_spilled, reference);
  g_task_set_task_data (task, ac_history_copy (root->history), NULL);
  g_task_run_in_thread (task, spill_in_thread);
}

void
ac_document_announce (AcDocument *root)
{
  g_autoptr (GPtrArray) family = dup_family (root);

  spill_history (root);
  for (guint i = 1; i < family->len; i++)
    follow_parent (family->pdata[i]);
  for (guint i = 0; i < family->len; i++)
    g_signal_emit_by_name (family->pdata[i],
                           ((AcDocument *) family->pdata[i])->closed ? "closed" : "changed");
}

void
ac_document_flush (AcDocument *self)
{
  g_autoptr (GPtrArray) family = dup_family (ac_document_get_root (self));

  for (guint i = 0; i < family->len; i++)
    g_signal_emit_by_name (family->pdata[i], "flush");
}

AcList *
ac_document_get_list (AcDocument *self)
{
  return self->list;
}

AcList *
ac_document_get_saved_list (AcDocument *self)
{
  return self->saved;
}

gboolean
ac_document_entry_is_changed (AcDocument *self, AcEntry *entry)
{
  guint index;

  if (self->list == self->saved)
    return FALSE;
  index = ac_list_find_id (self->saved, entry->id);
  return index == AC_NONE || self->saved->entries[index] != entry;
}

AcDocument *
ac_document_get_root (AcDocument *self)
{
  while (self->parent != NULL)
    self = self->parent;
  return self;
}

AcId
ac_document_get_entry_id (AcDocument *self)
{
  return self->entry != NULL ? self->entry->id : 0;
}

const char *
ac_document_get_location (AcDocument *self)
{
  return ac_document_get_root (self)->location;
}

char *
ac_document_dup_title (AcDocument *self)
{
  if (self->parent != NULL)
    return ac_name_to_display (ac_name_base (self->entry->name));
  return self->location != NULL ? ac_name_to_display (ac_location_base (self->location))
                                : g_strdup (_ ("Untitled"));
}

static void
commit_to_parent (AcDocument *self, AcList *list, const char *label)
{
  AcDocument *parent = self->parent;
  g_autoptr (GArray) splices = ac_list_diff (self->list, list);
  g_autoptr (AcBlob) blob = ac_blob_new_from_list (list);
  g_autoptr (AcList) outer = NULL;

  if (self->closed || (splices->len == 0 && ac_list_has_same_container (list, self->list)))
    return;
  if (self->list->source != self->entry->blob)
    ac_nested_note (self->entry->blob, self->list);
  outer = ac_list_with_blob (parent->list, ac_list_find_id (parent->list, self->entry->id), blob);
  ac_document_commit (parent, parent->list, outer, label);
}

void
ac_document_commit (AcDocument *self, AcList *base, AcList *result, const char *label)
{
  g_autoptr (AcList) list =
      base == self->list ? ac_list_ref (result) : ac_list_merge (base, result, self->list, NULL);

  if (self->parent != NULL)
    commit_to_parent (self, list, label);
  else if (ac_history_record (self->history, self->list, list, label))
    {
      ac_list_replace (&self->list, list);
      ac_document_announce (self);
    }
}

const char *
ac_document_get_undo_label (AcDocument *self)
{
  return ac_history_get_undo_label (ac_document_get_root (self)->history);
}

const char *
ac_document_get_redo_label (AcDocument *self)
{
  return ac_history_get_redo_label (ac_document_get_root (self)->history);
}

static void
travel (AcDocument *root, AcList *(*step) (AcHistory *history, AcList *current))
{
  g_autoptr (AcList) list = NULL;

  ac_document_flush (root);
  list = step (root->history, root->list);
  if (list == NULL)
    return;
  /* The saved list itself, since only that knows the file that it came from. */
  ac_list_replace (&root->list, ac_history_get_revision (root->history) == root->saved_revision
                                    ? root->saved
                                    : list);
  ac_document_announce (root);
}

void
ac_document_undo (AcDocument *self)
{
  travel (ac_document_get_root (self), ac_history_undo);
}

void
ac_document_redo (AcDocument *self)
{
  travel (ac_document_get_root (self), ac_history_redo);
}

gboolean
ac_document_is_modified (AcDocument *self)
{
  AcDocument *root = ac_document_get_root (self);

  return root->lost || ac_history_get_revision (root->history) != root->saved_revision;
}
