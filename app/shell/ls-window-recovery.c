/* Offering back the edits that a crash left unsaved, one archive at a time. */
#include "document/ac-recovery.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-tab-saving.h"
#include "shell/ls-window-jobs.h"
#include "shell/ls-window-private.h"

typedef struct
{
  GPtrArray *records; /* of AcRecovery: the first is the one in hand */
  AcList *saved;
  AcList *list;
  const AcGame *game;
  GPtrArray *conflicts;
  GError *error;
} Restoring;

static void offer_next (LsWindow *window, GPtrArray *records);

static void
restoring_free (gpointer data)
{
  Restoring *restoring = data;

  g_clear_pointer (&restoring->records, g_ptr_array_unref);
  g_clear_pointer (&restoring->saved, ac_list_unref);
  g_clear_pointer (&restoring->list, ac_list_unref);
  g_clear_pointer (&restoring->conflicts, g_ptr_array_unref);
  g_clear_error (&restoring->error);
  g_free (restoring);
}

static gboolean
restore (gpointer data, GCancellable *cancellable, GError **error)
{
  Restoring *restoring = data;
  AcRecovery *record = restoring->records->pdata[0];

  restoring->conflicts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  restoring->list =
      ac_recovery_restore (record, &restoring->saved, restoring->conflicts, &restoring->error);
  if (restoring->list != NULL)
    restoring->game = ls_prepare_opened (restoring->list, record->location);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
add_restored (LsWindow *window, Restoring *restoring)
{
  AcRecovery *record = restoring->records->pdata[0];
  g_autoptr (AcList) saved = restoring->saved != NULL ? ac_list_ref (restoring->saved)
                                                      : ac_list_new_like (restoring->list, NULL);
  const char *location = restoring->saved != NULL ? record->location : NULL;
  g_autoptr (AcDocument) document = ac_document_new (saved, location);
  g_autofree char *name = record->location != NULL ? g_path_get_basename (record->location) : NULL;
  LsTab *open = ls_window_find_tab (window, location);
  LsTab *tab;

  ac_document_commit (document, saved, restoring->list, _ ("Restore unsaved changes"));
  ac_recovery_adopt (record, document);
  if (open != NULL && !ac_document_is_modified (open->document) && !ls_tab_has_outside_work (open))
    ls_window_remove_tab (window, open);

  tab = ls_window_add_document (window, document, NULL, name, restoring->game);
  if (restoring->conflicts->len > 0)
    ls_tab_tell_conflicts (tab, _ ("Restored, With Conflicts"), _ ("The file has changed since."),
                           (const char *const *) restoring->conflicts->pdata);
}

static void
show_restored (LsWindow *window, gpointer data)
{
  Restoring *restoring = data;

  if (restoring->list != NULL)
    add_restored (window, restoring);
  else
    ls_show_error (window, _ ("Could Not Restore"), restoring->error);

  g_ptr_array_remove_index (restoring->records, 0);
  offer_next (window, restoring->records);
}

static void
on_answered (gpointer window, gboolean accepted, gpointer data)
{
  GPtrArray *records = data;

  if (accepted)
    {
      Restoring *restoring = g_new0 (Restoring, 1);

      restoring->records = g_ptr_array_ref (records);
      ls_window_run_job (window, _ ("Restore unsaved changes"), restore, show_restored, restoring,
                         restoring_free);
      return;
    }

  ac_recovery_discard (records->pdata[0]);
  g_ptr_array_remove_index (records, 0);
  offer_next (window, records);
}

static char *
describe_record (const AcRecovery *record)
{
  g_autofree char *name = record->location != NULL ? g_filename_display_basename (record->location)
                                                   : g_strdup (_ ("a new archive"));
  g_autoptr (GDateTime) local = g_date_time_to_local (record->time);
  g_autofree char *time = g_date_time_format (local, "%x %R");

  return g_strdup_printf (
      _ ("Lumpsmith ended before your changes to %s were saved. They date from %s."), name, time);
}

static void
offer_next (LsWindow *window, GPtrArray *records)
{
  g_autofree char *body = records->len > 0 ? describe_record (records->pdata[0]) : NULL;
  LsQuestion question = { .heading = _ ("Restore Unsaved Changes?"),
                          .body = body,
                          .accept = _ ("_Restore"),
                          .other = _ ("_Discard"),
                          .other_destructive = TRUE,
                          .cancel = _ ("Ask _Later") };

  if (body != NULL)
    ls_ask (window, &question, on_answered, g_ptr_array_ref (records),
            (GDestroyNotify) g_ptr_array_unref);
}

static gboolean
list_records (gpointer restoring, GCancellable *cancellable, GError **error)
{
  ((Restoring *) restoring)->records = ac_recovery_list ();
  return TRUE;
}

static void
offer_records (LsWindow *window, gpointer restoring)
{
  offer_next (window, ((Restoring *) restoring)->records);
}

void
ls_window_offer_recovery (LsWindow *self)
{
  ls_window_run_job (self, NULL, list_records, offer_records, g_new0 (Restoring, 1),
                     restoring_free);
}
