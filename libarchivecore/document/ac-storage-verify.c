/* Unpacking every lump to see whether it can be. */
#include "document/ac-storage.h"

#include "model/ac-work.h"

typedef struct
{
  AcList *list;
  GError **faults;
  GCancellable *cancellable;
} Verification;

static gboolean
discard (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  return TRUE;
}

static gboolean
verify_entry (guint index, gpointer user_data, GError **error)
{
  const Verification *self = user_data;
  const AcEntry *entry = self->list->entries[index];

  if (!ac_blob_stream (entry->blob, discard, NULL, self->cancellable, &self->faults[index]))
    ac_fail_at (&self->faults[index], entry->name);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

GPtrArray *
ac_list_verify (AcList *list, GCancellable *cancellable, GError **error)
{
  g_autofree GError **faults = g_new0 (GError *, list->length + 1);
  g_autoptr (GPtrArray) messages = g_ptr_array_new_with_free_func (g_free);
  gboolean finished = ac_work_for_each (
      list->length, verify_entry, &(Verification){ list, faults, cancellable }, cancellable, error);

  for (guint i = 0; i < list->length; i++)
    if (faults[i] != NULL)
      {
        g_ptr_array_add (messages, g_strdup (faults[i]->message));
        g_error_free (faults[i]);
      }
  return finished ? g_steal_pointer (&messages) : NULL;
}
