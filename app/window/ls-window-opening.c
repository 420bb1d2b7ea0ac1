/* Bringing archives into the window: from disk, from a damaged file, and back from a crash. */
#include "document/ac-recovery.h"
#include "document/ac-storage.h"
#include "hooks/ac-hooks.h"
#include "model/ac-os.h"
#include "model/ac-work.h"
#include "window/ls-tab-private.h"
#include "window/ls-window-private.h"

typedef struct Opening Opening;
struct Opening
{
  LsWindow *window; /* weak */
  char *location;
  LsCall *opened;
  GCancellable *cancellable;
  void (*read) (Opening *opening);
  void (*done) (Opening *opening);

  GThread *thread; /* of one that began before there was a window */
  AcList *list;
  const AcGame *game;
  GError *error;

  GPtrArray *records; /* of AcRecovery: the first is the one in hand */
  AcList *saved;
  GPtrArray *conflicts;
};

static Opening *early;

static Opening *
opening_new (LsWindow *window, const char *location)
{
  Opening *opening = g_rc_box_new0 (Opening);

  g_set_weak_pointer (&opening->window, window);
  opening->location = g_strdup (location);
  opening->cancellable = ac_progress_new ();
  opening->conflicts = g_ptr_array_new_with_free_func (g_free);
  return opening;
}

static void
clear_opening (gpointer data)
{
  Opening *opening = data;

  g_clear_weak_pointer (&opening->window);
  g_free (opening->location);
  g_clear_pointer (&opening->opened, ls_call_unref);
  g_object_unref (opening->cancellable);
  g_clear_pointer (&opening->list, ac_list_unref);
  g_clear_error (&opening->error);
  g_clear_pointer (&opening->records, g_ptr_array_unref);
  g_clear_pointer (&opening->saved, ac_list_unref);
  g_ptr_array_unref (opening->conflicts);
}

static void
opening_unref (gpointer opening)
{
  g_rc_box_release_full (opening, clear_opening);
}

static void
prepare (Opening *opening)
{
  if (opening->list == NULL || opening->game != NULL)
    return;

  opening->game = ls_recall_game (opening->location);
  if (opening->game == NULL)
    opening->game = ac_game_detect (opening->list, opening->location);
  ls_rows_prepare (opening->list, opening->game);
}

static void
run_in_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;

  opening->read (opening);
  prepare (opening);
  g_task_return_boolean (task, TRUE);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  Opening *opening = data;
  LsWindow *window = opening->window;

  if (window != NULL && ls_window_get_progress (window) != NULL)
    {
      ls_progress_remove (ls_window_get_progress (window), opening->cancellable);
      if (!g_cancellable_is_cancelled (opening->cancellable))
        opening->done (opening);
      ls_window_update_start_page (window);
    }
  opening_unref (opening);
}

/* Takes over `opening`. */
static void
start (Opening *opening, void (*read) (Opening *opening), void (*done) (Opening *opening))
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, opening);
  g_autofree char *name =
      opening->location != NULL ? g_filename_display_basename (opening->location) : NULL;
  g_autofree char *label = name != NULL ? g_strdup_printf (_ ("Opening %s"), name) : NULL;

  opening->read = read;
  opening->done = done;
  ls_progress_add (ls_window_get_progress (opening->window), label, opening->cancellable);
  g_task_set_task_data (task, opening, NULL);
  g_task_run_in_thread (task, run_in_worker);
}

LsTab *
ls_window_add_list (LsWindow *self, AcList *list, const char *name, const AcGame *game)
{
  g_autoptr (AcDocument) document = ac_document_new (list, NULL);

  ac_recovery_track (document);
  return ls_window_add_document (self, document, NULL, name, game);
}

static void
salvage (Opening *opening)
{
  g_autoptr (AcBlob) blob =
      ac_blob_open_location (opening->location, opening->cancellable, &opening->error);

  if (blob != NULL)
    opening->list = ac_list_salvage (blob, opening->location, &opening->error);
}

/* What was rescued is a new archive, so that saving it never replaces the damaged file unasked. */
static void
show_salvaged (Opening *opening)
{
  g_autofree char *base = g_path_get_basename (opening->location);
  g_autofree char *name = g_strdup_printf (_ ("salvaged-%s"), base);
  LsTab *tab;

  if (opening->list == NULL)
    {
      ls_show_error (opening->window, _ ("Nothing Could Be Salvaged"), opening->error);
      return;
    }

  tab = ls_window_add_list (opening->window, opening->list, name, opening->game);
  ls_tab_set_banner (
      tab, "notice",
      _ ("This is what could be found in the damaged file, which is left as it is. Lumps may be missing."),
      _ ("Save _As…"), "win.save-as");
}

static void
on_salvage_wanted (gpointer window, gboolean accepted, gpointer location)
{
  start (opening_new (window, location), salvage, show_salvaged);
}

static void
show_failure (Opening *opening)
{
  LsQuestion question = { .heading = _ ("Damaged Archive"),
                          .body = opening->error->message,
                          .accept = _ ("_Salvage Lumps") };

  if (g_error_matches (opening->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    ls_recent_note (opening->location, FALSE);

  if (g_error_matches (opening->error, AC_ERROR, AC_ERROR_CORRUPT))
    ls_ask (opening->window, &question, on_salvage_wanted, g_strdup (opening->location), g_free);
  else
    ls_show_error (opening->window, _ ("Could Not Open"), opening->error);
}

static void
read_archive (Opening *opening)
{
  opening->list = ac_storage_open (opening->location, opening->cancellable, &opening->error);
}

static gpointer
open_early (gpointer opening)
{
  read_archive (opening);
  prepare (opening);
  return NULL;
}

void
ls_open_early (const char *path)
{
  g_autofree char *location = ac_os_resolve (path);

  early = opening_new (NULL, location);
  early->thread = g_thread_new ("open", open_early, early);
}

static void
wait_for_early (Opening *opening)
{
  g_thread_join (opening->thread);
}

static void
show_archive (Opening *opening)
{
  LsTab *tab = ls_window_find_tab (opening->window, opening->location);

  if (tab != NULL)
    ls_window_present_tab (opening->window, tab);
  else if (opening->list != NULL)
    {
      g_autoptr (AcDocument) document = ac_document_new (opening->list, opening->location);

      ac_recovery_track (document);
      tab = ls_window_add_document (opening->window, document, NULL, NULL, opening->game);
    }
  else
    {
      show_failure (opening);
      return;
    }

  ls_recent_note (opening->location, TRUE);
  ls_call_run (tab, opening->opened);
}

void
ls_window_open (LsWindow *self, const char *location, LsTabFunc opened, gpointer data,
                GDestroyNotify free_data)
{
  g_autofree char *resolved = ac_is_url (location) ? g_strdup (location) : ac_os_resolve (location);
  gboolean begun = early != NULL && g_str_equal (early->location, resolved);
  Opening *opening = begun ? g_steal_pointer (&early) : opening_new (NULL, resolved);

  g_set_weak_pointer (&opening->window, self);
  opening->opened = ls_call_new (opened, data, free_data);
  if (begun || ls_window_find_tab (self, resolved) == NULL)
    start (opening, begun ? wait_for_early : read_archive, show_archive);
  else
    {
      show_archive (opening);
      opening_unref (opening);
    }
}

void
ls_window_open_all (LsWindow *self, const char *const *locations)
{
  for (guint i = 0; locations[i] != NULL; i++)
    ls_window_open (self, locations[i], NULL, NULL, NULL);
}

static void offer_next (LsWindow *window, GPtrArray *records);

static void
restore (Opening *opening)
{
  opening->list = ac_recovery_restore (opening->records->pdata[0], &opening->saved,
                                       opening->conflicts, &opening->error);
}

static void
add_restored (Opening *opening)
{
  g_autoptr (AcList) saved = opening->saved != NULL ? ac_list_ref (opening->saved)
                                                    : ac_list_new_like (opening->list, NULL);
  const char *location = opening->saved != NULL ? opening->location : NULL;
  g_autoptr (AcDocument) document = ac_document_new (saved, location);
  g_autofree char *name =
      opening->location != NULL ? g_path_get_basename (opening->location) : NULL;
  LsTab *open = ls_window_find_tab (opening->window, location);
  LsTab *tab;

  ac_document_commit (document, saved, opening->list, _ ("Restore unsaved changes"));
  ac_recovery_adopt (opening->records->pdata[0], document);
  if (open != NULL && !ac_document_is_modified (open->document))
    ls_window_remove_tab (opening->window, open);

  tab = ls_window_add_document (opening->window, document, NULL, name, opening->game);
  if (opening->conflicts->len > 0)
    ls_tell (tab, _ ("Restored, With Conflicts"),
             _ ("The file has changed since. Check these lumps before you save."),
             opening->conflicts);
}

static void
show_restored (Opening *opening)
{
  if (opening->list != NULL)
    add_restored (opening);
  else
    ls_show_error (opening->window, _ ("Could Not Restore"), opening->error);

  g_ptr_array_remove_index (opening->records, 0);
  offer_next (opening->window, opening->records);
}

static void
on_recovery_answered (gpointer window, gboolean accepted, gpointer data)
{
  GPtrArray *records = data;
  AcRecovery *record = records->pdata[0];
  Opening *opening;

  if (!accepted)
    {
      ac_recovery_discard (record);
      g_ptr_array_remove_index (records, 0);
      offer_next (window, records);
      return;
    }

  opening = opening_new (window, record->location);
  opening->records = g_ptr_array_ref (records);
  start (opening, restore, show_restored);
}

static void
offer_next (LsWindow *window, GPtrArray *records)
{
  LsQuestion question = { .heading = _ ("Restore Unsaved Changes?"),
                          .accept = _ ("_Restore"),
                          .other = _ ("_Discard"),
                          .other_destructive = TRUE,
                          .cancel = _ ("Ask _Later") };
  g_autoptr (GDateTime) local = NULL;
  g_autofree char *name = NULL;
  g_autofree char *time = NULL;
  g_autofree char *body = NULL;
  AcRecovery *record;

  if (records->len == 0)
    return;

  record = records->pdata[0];
  name = record->location != NULL ? g_filename_display_basename (record->location)
                                  : g_strdup (_ ("a new archive"));
  local = g_date_time_to_local (record->time);
  time = g_date_time_format (local, "%x %R");
  body = g_strdup_printf (
      _ ("Lumpsmith ended before your changes to %s were saved. They date from %s."), name, time);
  question.body = body;
  ls_ask (window, &question, on_recovery_answered, g_ptr_array_ref (records),
          (GDestroyNotify) g_ptr_array_unref);
}

static void
list_records (Opening *opening)
{
  opening->records = ac_recovery_list ();
}

static void
offer_records (Opening *opening)
{
  offer_next (opening->window, opening->records);
}

void
ls_window_offer_recovery (LsWindow *self)
{
  start (opening_new (self, NULL), list_records, offer_records);
}
