/* Following what other programs do to a document's file or folder. */
#include "document/ac-document-private.h"

#include "document/ac-reload.h"
#include "document/ac-storage-private.h"
#include "formats/ac-folder.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-match.h"

/* Long enough for a writer's burst of events to end. */
#define SETTLE_MS 100
/* In a folder, one file that is written on and on must not hide the others' changes. */
#define LONGEST_SETTLING (2 * G_TIME_SPAN_SECOND)
#define MONITORS_PER_TURN 64
#define POLL_MS 1000

struct AcWatch
{
  AcDocument *document;
  GHashTable *monitors; /* by path */
  GPtrArray *unwatched; /* paths that wait for a monitor */
  guint timeout;
  gint64 waiting_since; /* while there is a timeout */
  guint idle;
  guint poll;
  gboolean reading;
  gboolean again;
};

typedef struct
{
  char *location;
  AcList *on_disk;
  AcList *saved;
  AcReload *reload;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_free (reading->location);
  ac_list_unref (reading->on_disk);
  ac_list_unref (reading->saved);
  ac_reload_free (reading->reload);
  g_free (reading);
}

/* A file that stays open has time to be rewritten in every way, and to have its mode changed. */
static void
make_witness (AcBlob *source)
{
  g_autoptr (AcFile) file = ac_blob_dup_file (source);

  if (file != NULL)
    ac_file_make_witness (file);
}

/* A folder can only be told to be unchanged by listing it. The second listing is then let go. */
static gboolean
is_same_listing (AcList *fresh, AcList *known)
{
  if (fresh->format != &ac_format_folder || !ac_list_has_same_container (fresh, known)
      || fresh->length != known->length)
    return FALSE;

  for (guint i = 0; i < fresh->length; i++)
    {
      const AcEntry *a = fresh->entries[i], *b = known->entries[i];

      if (!g_str_equal (a->name, b->name)
          || g_strcmp0 (ac_folder_entry_get_file (a), ac_folder_entry_get_file (b)) != 0
          || !(ac_list_is_folder_entry (fresh, i) || ac_blob_is_same_file (a->blob, b->blob)))
        return FALSE;
    }
  return TRUE;
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  GError *error = NULL;
  AcList *fresh = NULL;
  const AcList *latest;

  if (ac_storage_is_current (reading->on_disk, reading->location))
    ac_list_keep_sums (reading->saved);
  else
    fresh = ac_storage_open (reading->location, NULL, &error);
  if (fresh != NULL && is_same_listing (fresh, reading->on_disk)
      && is_same_listing (fresh, reading->saved))
    g_clear_pointer (&fresh, ac_list_unref);
  if (fresh != NULL)
    ac_reload_prepare (reading->reload, fresh);
  latest = fresh != NULL ? fresh : reading->on_disk;
  if (fresh != NULL)
    ac_list_keep_sums (fresh);
  if (error == NULL && latest->source != NULL)
    make_witness (latest->source);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, fresh, fresh != NULL ? (GDestroyNotify) ac_list_unref : NULL);
}

static void
on_event (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
          gpointer user_data)
{
  g_autofree char *name = g_file_get_basename (file);

  if (!ac_os_is_sibling_name (name) && !g_str_equal (name, ".git"))
    ac_watch_poke (user_data, FALSE);
}

static void
monitor_free (gpointer monitor)
{
  if (monitor == NULL)
    return;
  g_signal_handlers_disconnect_matched (monitor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_event, NULL);
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

/* A project has hundreds of folders, so they are taken a few at a time. */
static gboolean
add_monitors (gpointer data)
{
  AcWatch *self = data;
  const AcList *list = self->document->on_disk;
  GFileMonitorFlags flags = list != NULL && list->format != &ac_format_folder
                                ? G_FILE_MONITOR_WATCH_HARD_LINKS
                                : G_FILE_MONITOR_NONE;

  for (guint i = 0; i < MONITORS_PER_TURN && self->unwatched->len > 0; i++)
    {
      char *path = g_ptr_array_steal_index (self->unwatched, self->unwatched->len - 1);
      g_autoptr (GFile) file = g_file_new_for_path (path);
      GFileMonitor *monitor = g_file_monitor (file, flags, NULL, NULL);

      if (monitor != NULL)
        {
          g_file_monitor_set_rate_limit (monitor, SETTLE_MS);
          g_signal_connect (monitor, "changed", G_CALLBACK (on_event), self);
        }
      g_hash_table_insert (self->monitors, path, monitor);
    }
  if (self->unwatched->len > 0)
    return G_SOURCE_CONTINUE;
  /* Whatever happened before the monitors were there. */
  ac_watch_poke (self, FALSE);
  self->idle = 0;
  return G_SOURCE_REMOVE;
}

static void
want_path (AcWatch *self, const char *root, const char *folder, gsize length)
{
  g_autofree char *path =
      g_strdup_printf (length > 0 ? "%s/%.*s" : "%s", root, (int) length, folder);

  if (g_hash_table_contains (self->monitors, path))
    return;
  g_hash_table_insert (self->monitors, g_strdup (path), NULL);
  g_ptr_array_add (self->unwatched, g_steal_pointer (&path));
  if (self->idle == 0)
    self->idle = g_idle_add (add_monitors, self);
}

static gboolean
poll_file (gpointer self)
{
  ac_watch_poke (self, FALSE);
  return G_SOURCE_CONTINUE;
}

static void
want_paths (AcWatch *self)
{
  AcList *list = self->document->on_disk;
  g_autofree char *root = NULL;
  const char *previous = "";

  g_clear_handle_id (&self->poll, g_source_remove);
  if (list == NULL || ac_is_url (self->document->location))
    return;
  /* There, GLib's monitor misses a file that is replaced, or rewritten at the same size. */
  if (ac_os_is_windows && list->format != &ac_format_folder)
    {
      self->poll = g_timeout_add (POLL_MS, poll_file, self);
      return;
    }
  root = ac_os_resolve (self->document->location);
  want_path (self, root, "", 0);
  for (guint i = 0; i < list->length && list->format == &ac_format_folder; i++)
    {
      const char *file = ac_folder_entry_get_file (list->entries[i]);

      for (const char *slash = file != NULL ? strchr (file, '/') : NULL; slash != NULL;
           slash = strchr (slash + 1, '/'))
        if (strncmp (file, previous, slash + 1 - file) != 0)
          want_path (self, root, file, slash - file);
      previous = file != NULL ? file : "";
    }
}

static void
note_lost (AcDocument *document, const GError *error)
{
  if (document->lost == (error != NULL))
    return;
  document->lost = error != NULL;
  ac_document_announce (document);
  if (error != NULL)
    g_signal_emit_by_name (document, "file-lost", error->message);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GWeakRef *reference = user_data;
  g_autoptr (AcDocument) document = g_weak_ref_get (reference);
  const Reading *reading = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) fresh = g_task_propagate_pointer (G_TASK (result), &error);

  g_weak_ref_clear (reference);
  g_free (reference);
  if (document == NULL)
    return;
  document->watch->reading = FALSE;
  /* A save that overlaps makes the reading stale, and looks again when it ends. */
  if (!document->saving && document->saved == reading->saved)
    {
      if (fresh != NULL)
        ac_reload_apply (reading->reload, document);
      else
        note_lost (document, error);
      want_paths (document->watch);
    }
  if (document->watch->again)
    ac_watch_poke (document->watch, FALSE);
}

static void
look (gpointer data)
{
  AcWatch *self = data;
  AcDocument *document = self->document;
  g_autoptr (GTask) task = NULL;
  GWeakRef *reference;
  Reading *reading;

  self->timeout = 0;
  self->again = self->reading;
  if (self->reading || document->saving || document->on_disk == NULL)
    return;
  self->reading = TRUE;
  reference = g_new (GWeakRef, 1);
  g_weak_ref_init (reference, document);
  reading = g_new (Reading, 1);
  *reading = (Reading){ g_strdup (document->location), ac_list_ref (document->on_disk),
                        ac_list_ref (document->saved), ac_reload_new (document, FALSE) };
  task = g_task_new (NULL, NULL, on_read, reference);
  g_task_set_task_data (task, reading, reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

void
ac_watch_poke (AcWatch *self, gboolean moved)
{
  if (moved)
    {
      g_hash_table_remove_all (self->monitors);
      g_ptr_array_set_size (self->unwatched, 0);
      want_paths (self);
    }
  if (self->timeout == 0)
    self->waiting_since = g_get_monotonic_time ();
  else if (self->document->list->format == &ac_format_folder
           && g_get_monotonic_time () - self->waiting_since > LONGEST_SETTLING)
    return;
  g_clear_handle_id (&self->timeout, g_source_remove);
  if (self->document->location != NULL && !ac_is_url (self->document->location))
    self->timeout = g_timeout_add_once (SETTLE_MS, look, self);
}

void
ac_watch_free (AcWatch *self)
{
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_handle_id (&self->poll, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_ptr_array_unref (self->unwatched);
  g_free (self);
}

void
ac_document_watch (AcDocument *self)
{
  AcDocument *root = ac_document_get_root (self);

  if (root->watch != NULL)
    return;
  root->watch = g_new (AcWatch, 1);
  *root->watch =
      (AcWatch){ root, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free),
                 g_ptr_array_new_with_free_func (g_free) };
  want_paths (root->watch);
}
