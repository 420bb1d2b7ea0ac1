#include "document/ac-reload.h"

#include "document/ac-document-private.h"
#include "document/ac-nested.h"
#include "model/ac-blob-private.h"
#include "model/ac-change.h"
#include "model/ac-edit.h"
#include "model/ac-match.h"

#include <glib/gi18n-lib.h>

/* Replaying a step costs as much as the list is long. Steps are kept apart, in each direction, up
 * to this many entries in all. Those beyond are joined. */
#define MOST_ENTRIES_REPLAYED 1000000

struct AcReload
{
  /* The snapshot. */
  AcHistory *history;
  AcList *list;
  AcList *saved;
  guint64 revision;
  guint64 saved_revision;
  gboolean lost;

  AcList *on_disk;
  AcList *theirs;     /* the same, under the document's ids */
  GHashTable *owners; /* from a blob to its entry in `saved` */
  GHashTable *nested; /* for ac_nested_merge() */

  AcHistory *new_history; /* NULL if nothing differs */
  AcList *new_list;
  guint64 new_saved_revision;
  GPtrArray *conflicts;
  GPtrArray *step_conflicts;
  guint joined;
};

AcReload *
ac_reload_new (AcDocument *root, gboolean as_saved)
{
  AcReload *self = g_new (AcReload, 1);
  guint64 revision = ac_history_get_revision (root->history);

  *self = (AcReload){
    .history = ac_history_copy (root->history),
    .list = ac_list_ref (root->list),
    .saved = ac_list_ref (as_saved ? root->list : root->saved),
    .revision = revision,
    .saved_revision = as_saved ? revision : root->saved_revision,
    .lost = root->lost && !as_saved,
    .owners = g_hash_table_new (NULL, NULL),
    .nested = ac_nested_cache_new (),
    .conflicts = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .step_conflicts = g_ptr_array_new_with_free_func (g_free),
  };
  return self;
}

void
ac_reload_free (AcReload *self)
{
  ac_history_free (self->history);
  ac_list_unref (self->list);
  ac_list_unref (self->saved);
  g_clear_pointer (&self->on_disk, ac_list_unref);
  g_clear_pointer (&self->theirs, ac_list_unref);
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->nested);
  g_clear_pointer (&self->new_history, ac_history_free);
  g_clear_pointer (&self->new_list, ac_list_unref);
  g_ptr_array_unref (self->conflicts);
  g_ptr_array_unref (self->step_conflicts);
  g_free (self);
}

static gboolean
same_entries (const AcList *a, const AcList *b)
{
  return a->length == b->length
         && (a->length == 0 || memcmp (a->entries, b->entries, a->length * sizeof (gpointer)) == 0);
}

/* A lump that the user made from another's very blob may have lost those bytes with the old file.
 * It then follows that other lump. */
static AcBlob *
renew_blob (const AcReload *self, AcBlob *blob)
{
  const AcEntry *owner = g_hash_table_lookup (self->owners, blob);
  guint index = owner != NULL ? ac_list_find_id (self->theirs, owner->id) : AC_NONE;
  AcBlob *renewed = index != AC_NONE ? self->theirs->entries[index]->blob : blob;
  g_autoptr (AcFile) file = renewed != blob ? ac_blob_dup_file (blob) : NULL;

  return file != NULL && !ac_file_is_intact (file) ? renewed : blob;
}

/* The entry of `list` for the same lump, if it has that name and content. */
static AcEntry *
find_alike (AcList *list, const AcEntry *entry, const AcBlob *blob)
{
  guint index = ac_list_find_id (list, entry->id);
  AcEntry *other = index != AC_NONE ? list->entries[index] : NULL;

  return other != NULL && other->blob == blob && g_str_equal (other->name, entry->name) ? other
                                                                                        : NULL;
}

/* What `state` is on the new file. It shares what entries it can with `neighbour`, so that the step
 * between them holds only its own change. */
static AcList *
translate (const AcReload *self, AcList *state, AcList *neighbour, GPtrArray *conflicts)
{
  g_autoptr (AcList) merged =
      ac_nested_merge (self->saved, state, self->theirs, self->nested, conflicts);
  g_autoptr (AcEdit) edit = ac_edit_new (merged);

  for (guint i = 0; i < merged->length; i++)
    {
      const AcEntry *entry = merged->entries[i];
      AcBlob *blob = renew_blob (self, entry->blob);
      AcEntry *alike = find_alike (self->theirs, entry, blob);

      if (alike == NULL)
        alike = find_alike (neighbour, entry, blob);
      if (alike != NULL)
        ac_edit_replace (edit, i, alike);
      else
        ac_edit_set_blob (edit, i, blob);
    }
  return ac_edit_finish (edit);
}

typedef struct
{
  AcList *list;
  char *label; /* of the step that leads here */
  guint64 revision;
} State;

static void
state_clear (gpointer data)
{
  ac_list_unref (((State *) data)->list);
  g_free (((State *) data)->label);
}

static char *
dup_label (AcHistory *history, guint steps)
{
  if (steps <= 1)
    return g_strdup (ac_history_get_undo_label (history));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u Step", "%u Steps", steps), steps);
}

/* The states that are kept, oldest first: those near the present, the saved one, and both ends. */
static GArray *
list_states (AcReload *self)
{
  guint most = MOST_ENTRIES_REPLAYED / (MAX (self->list->length, self->theirs->length) + 1);
  GArray *states = g_array_new (FALSE, FALSE, sizeof (State));
  AcList *list = ac_list_ref (self->list);
  gboolean has_saved = FALSE;
  guint present = 0;

  g_array_set_clear_func (states, state_clear);
  for (; ac_history_get_undo_label (self->history) != NULL; present++)
    {
      g_autoptr (AcList) later = list;

      list = ac_history_undo (self->history, later);
    }
  for (guint i = 0, kept = 0; list != NULL; i++)
    {
      g_autoptr (AcList) here = list;
      guint64 revision = ac_history_get_revision (self->history);

      if (i == 0 || (i + most >= present && i <= present + most) || revision == self->saved_revision
          || ac_history_get_redo_label (self->history) == NULL)
        {
          State state = { ac_list_ref (here), dup_label (self->history, i - kept), revision };

          g_array_append_val (states, state);
          has_saved |= revision == self->saved_revision;
          self->joined += i - kept > 1 ? i - kept : 0;
          kept = i;
        }
      list = ac_history_redo (self->history, here);
    }

  if (!has_saved)
    {
      g_array_index (states, State, 0).label = g_strdup (_ ("Unsaved Changes"));
      g_array_prepend_vals (states,
                            &(State){ ac_list_ref (self->saved), NULL, self->saved_revision }, 1);
    }
  return states;
}

/* Undo or Redo would seem to act on a lump that only has the name of the one that is gone. */
static void
list_step_conflicts (AcReload *self)
{
  g_autoptr (GPtrArray) touched = ac_history_dup_touched (self->history);

  for (guint i = 0; i < touched->len; i++)
    {
      AcId id = ((AcEntry *) touched->pdata[i])->id;
      guint index = ac_list_find_id (self->saved, id);
      AcEntry *saved = index != AC_NONE ? self->saved->entries[index] : NULL;
      guint now = ac_list_find_id (self->list, id);

      /* What has changed since the save is judged when the present state is replayed. */
      if (saved != NULL && now != AC_NONE && self->list->entries[now] == saved
          && ac_list_find_id (self->theirs, id) == AC_NONE
          && ac_list_find_name (self->theirs, saved->name) != AC_NONE)
        g_ptr_array_add (self->step_conflicts, g_strdup (saved->name));
    }
}

/* Takes over `list`, and records the step to it unless that changes nothing. */
static void
advance (AcReload *self, AcList *list, const char *label)
{
  g_autoptr (AcList) before = self->new_list;

  if (before != NULL)
    ac_history_record (self->new_history, before, list, label);
  self->new_list = list;
}

static void
replay_history (AcReload *self)
{
  g_autoptr (GArray) states = list_states (self);
  guint64 present = 0;

  self->new_history = ac_history_new ();
  for (guint i = 0; i < states->len; i++)
    {
      const State *state = &g_array_index (states, State, i);
      gboolean is_saved = state->revision == self->saved_revision;
      gboolean is_present = state->revision == self->revision;

      advance (self,
               is_saved ? ac_list_ref (self->theirs)
                        : translate (self, state->list, i > 0 ? self->new_list : self->theirs,
                                     is_present ? self->conflicts : NULL),
               state->label);
      if (is_saved)
        self->new_saved_revision = ac_history_get_revision (self->new_history);
      if (is_present)
        present = ac_history_get_revision (self->new_history);
    }

  while (ac_history_get_revision (self->new_history) != present)
    {
      g_autoptr (AcList) later = self->new_list;

      self->new_list = ac_history_undo (self->new_history, later);
    }
}

void
ac_reload_prepare (AcReload *self, AcList *on_disk)
{
  self->on_disk = ac_list_ref (on_disk);
  self->theirs = ac_list_match_ids (on_disk, self->saved);
  if (!self->lost && on_disk->source == NULL && same_entries (self->theirs, self->saved))
    return;

  for (guint i = 0; i < self->saved->length; i++)
    g_hash_table_insert (self->owners, self->saved->entries[i]->blob, self->saved->entries[i]);
  ac_nested_follow (self->saved, self->theirs);
  list_step_conflicts (self);
  replay_history (self);
}

/* What the user did while the worker was at it becomes one more step. */
static void
catch_up (AcReload *self, AcDocument *root)
{
  const char *label = ac_history_get_undo_label (root->history);

  g_ptr_array_set_size (self->conflicts, 0);
  advance (self, translate (self, root->list, self->new_list, self->conflicts),
           label != NULL ? label : _ ("Unsaved Changes"));
}

void
ac_reload_apply (AcReload *self, AcDocument *root)
{
  ac_list_replace (&root->on_disk, self->on_disk);
  if (self->new_history == NULL)
    return;

  ac_document_flush (root);
  if (ac_history_get_revision (root->history) != self->revision)
    catch_up (self, root);

  ac_history_free (root->history);
  root->history = g_steal_pointer (&self->new_history);
  root->saved_revision = self->new_saved_revision;
  root->lost = FALSE;
  /* As when the other program has made the very same edits. */
  if (same_entries (self->new_list, self->theirs)
      && ac_list_has_same_container (self->new_list, self->theirs))
    root->saved_revision = ac_history_get_revision (root->history);
  ac_list_replace (&root->saved, self->theirs);
  ac_list_replace (&root->list, ac_document_is_modified (root) ? self->new_list : self->theirs);

  for (guint i = 0; i < self->step_conflicts->len; i++)
    g_ptr_array_add (self->conflicts, g_strdup (self->step_conflicts->pdata[i]));
  ac_conflicts_drop_repeats (self->conflicts);
  ac_document_announce (root);
  g_signal_emit_by_name (root, "reloaded", self->conflicts->pdata);
  if (self->joined > 0)
    g_signal_emit_by_name (root, "steps-joined", self->joined);
}
