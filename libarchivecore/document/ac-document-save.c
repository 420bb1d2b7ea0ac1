/* Saving a document in the background. */
#include "document/ac-document-private.h"

#include "document/ac-reload.h"
#include "document/ac-storage-private.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "model/ac-edit.h"
#include "model/ac-match.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AcList *list;
  AcList *opened; /* NULL for another location */
  GPtrArray *wanted;
  guint64 revision;
  char *path;
  AcList *on_disk;
  AcReload *reload; /* for a folder, which may have gained files meanwhile */
} Save;

static void
save_free (gpointer data)
{
  Save *save = data;

  ac_list_unref (save->list);
  g_clear_pointer (&save->opened, ac_list_unref);
  g_clear_pointer (&save->on_disk, ac_list_unref);
  g_clear_pointer (&save->reload, ac_reload_free);
  g_ptr_array_unref (save->wanted);
  g_free (save->path);
  g_free (save);
}

gboolean
ac_document_can_save (AcDocument *self)
{
  AcDocument *root = ac_document_get_root (self);
  g_autofree char *target = NULL, *folder = NULL;

  if (root->location == NULL || ac_is_url (root->location))
    return FALSE;
  if (root->list->format == &ac_format_folder)
    return ac_os_can_write (root->location);
  target = ac_os_resolve (root->location);
  folder = g_path_get_dirname (target);
  return root->list->format->write != NULL && ac_os_can_write (folder)
         && (ac_os_can_write (target) || !ac_os_test (target, G_FILE_TEST_EXISTS));
}

gboolean
ac_document_is_saving (AcDocument *self)
{
  return ac_document_get_root (self)->saving;
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Save *save = data;
  GError *error = NULL;

  /* A folder's files may be displaced by a save that then fails, and the list must stay whole. */
  for (guint i = 0; i < save->list->length && save->list->format == &ac_format_folder; i++)
    g_ptr_array_add (save->wanted, ac_entry_ref (save->list->entries[i]));

  save->on_disk = ac_storage_save_and_rebind (save->list, save->opened, save->path, save->wanted,
                                              cancellable, &error);
  if (save->on_disk == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  ac_list_keep_sums (save->list);
  if (save->reload != NULL)
    ac_reload_prepare (save->reload, save->on_disk);
  g_task_return_boolean (task, TRUE);
}

static AcList *
dup_as_saved (const Save *save)
{
  g_autoptr (AcEdit) nothing = ac_edit_new (save->list);
  AcList *saved = ac_edit_finish (nothing);

  saved->source = save->on_disk->source != NULL ? ac_blob_ref (save->on_disk->source) : NULL;
  saved->notice = NULL;
  saved->rewrite = FALSE;
  return saved;
}

static void
adopt_save (AcDocument *self, const Save *save)
{
  ac_list_unref (self->saved);
  self->saved = dup_as_saved (save);
  self->saved_revision = save->revision;
  self->lost = FALSE;
  if (ac_history_get_revision (self->history) == save->revision)
    ac_list_replace (&self->list, self->saved);
  ac_list_replace (&self->on_disk, save->on_disk);
  if (save->opened == NULL)
    {
      g_free (self->location);
      self->location = g_strdup (save->path);
    }
  if (save->reload != NULL)
    ac_reload_apply (save->reload, self);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  AcDocument *self = g_task_get_task_data (task);
  const Save *save = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;
  gboolean saved = g_task_propagate_boolean (G_TASK (result), &error);

  self->saving = FALSE;
  if (saved)
    adopt_save (self, save);
  if (self->watch != NULL)
    ac_watch_poke (self->watch, saved && save->opened == NULL);
  ac_document_announce (self);
  if (saved)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static gboolean
is_own_location (AcDocument *root, const char *path)
{
  g_autofree char *own = root->location != NULL ? ac_os_resolve (root->location) : NULL;
  g_autofree char *other = ac_os_resolve (path);

  return g_strcmp0 (own, other) == 0;
}

static Save *
plan_save (AcDocument *root, const char *path)
{
  Save *save = g_new (Save, 1);
  gboolean in_place = path == NULL || is_own_location (root, path);

  *save = (Save){
    .list = ac_list_ref (root->list),
    .opened = in_place ? ac_list_ref (root->on_disk) : NULL,
    .wanted = ac_history_dup_entries (root->history),
    .revision = ac_history_get_revision (root->history),
    .path = in_place ? g_strdup (root->location) : g_canonicalize_filename (path, NULL),
    .reload = root->list->format == &ac_format_folder ? ac_reload_new (root, TRUE) : NULL,
  };
  return save;
}

void
ac_document_save_async (AcDocument *self, const char *path, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  AcDocument *root = ac_document_get_root (self);
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  g_autoptr (GTask) work = NULL;

  g_return_if_fail (path != NULL || root->location != NULL);

  /* A cancel that arrives after the rename must not report the save as undone. */
  g_task_set_check_cancellable (task, FALSE);
  if (root->saving)
    {
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_PENDING,
                               _ ("It is being saved already"));
      return;
    }

  ac_document_flush (root);
  root->saving = TRUE;
  /* The worker's task may be freed on its thread, so it must not be what holds the document. */
  g_task_set_task_data (task, g_object_ref (root), g_object_unref);
  work = g_task_new (NULL, cancellable, on_saved, g_steal_pointer (&task));
  g_task_set_check_cancellable (work, FALSE);
  g_task_set_task_data (work, plan_save (root, path), save_free);
  g_task_run_in_thread (work, save_in_thread);
  ac_document_announce (root);
}

gboolean
ac_document_save_finish (AcDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
