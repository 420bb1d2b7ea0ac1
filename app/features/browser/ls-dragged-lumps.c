#include "features/browser/ls-dragged-lumps.h"

#include "document/ac-lumps.h"
#include "edits/ac-export.h"
#include "play/ac-scratch.h"
#include "shell/ls-dialogs.h"
#include "widgets/ls-task.h"

#include <glib/gi18n.h>

#define URI_LIST "text/uri-list"

struct _LsDraggedLumps
{
  GdkContentProvider parent_instance;

  LsContext *context;
  GWeakRef tab;
  gboolean dragged;

  GMutex mutex;
  AcList *detached;
  char *uris;
};

G_DEFINE_FINAL_TYPE (LsDraggedLumps, ls_dragged_lumps, GDK_TYPE_CONTENT_PROVIDER)

LsDraggedLumps *
ls_dragged_lumps_new (LsTab *tab, gboolean dragged)
{
  LsDraggedLumps *self = g_object_new (LS_TYPE_DRAGGED_LUMPS, NULL);

  ac_document_flush (ls_tab_get_document (tab));
  self->context = ls_context_ref (ls_tab_get_context (tab));
  self->dragged = dragged;
  g_weak_ref_set (&self->tab, tab);
  return self;
}

LsContext *
ls_dragged_lumps_get_context (LsDraggedLumps *self)
{
  return self->context;
}

gboolean
ls_dragged_lumps_is_from (LsDraggedLumps *self, LsTab *tab)
{
  g_autoptr (LsTab) source = g_weak_ref_get (&self->tab);

  return source == tab;
}

AcList *
ls_dragged_lumps_detach (LsDraggedLumps *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GArray *selection = self->context->selection;
  g_autoptr (AcList) copies = NULL;
  g_autoptr (AcEdit) edit = NULL;

  if (self->detached != NULL)
    return self->detached;

  copies = ac_lumps_copy (self->context->list, selection, cancellable, error);
  if (copies == NULL)
    return NULL;

  /* They stay among the other entries, because a lump's place in a WAD says what it is. */
  edit = ac_edit_new (self->context->list);
  for (guint i = 0; i < selection->len; i++)
    ac_edit_set_blob (edit, ac_selection_at (selection, i), copies->entries[i]->blob);
  self->detached = ac_edit_finish (edit);
  return self->detached;
}

static char *
write_files (LsContext *context, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcList) list =
      ac_game_prepare_export (context->game, context->list, context->selection, TRUE,
                              ls_context_get_roots (context), NULL, NULL, error);
  g_auto (GStrv) paths = list != NULL ? ac_scratch_hand_out (list, cancellable, error) : NULL;
  GString *uris;

  if (paths == NULL)
    return NULL;

  uris = g_string_new (NULL);
  for (char **path = paths; *path != NULL; path++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*path);
      g_autofree char *uri = g_file_get_uri (file);

      g_string_append_printf (uris, "%s\r\n", uri);
    }
  return g_string_free (uris, FALSE);
}

static void
write_in_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  LsDraggedLumps *self = source;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GError *error = NULL;

  if (self->uris == NULL)
    self->uris = write_files (self->context, cancellable, &error);
  if (self->uris != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_sent (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;

  if (g_output_stream_write_all_finish (G_OUTPUT_STREAM (stream), result, NULL, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  LsDraggedLumps *self = LS_DRAGGED_LUMPS (source);
  g_autoptr (GTask) task = data;
  g_autoptr (LsTab) tab = g_weak_ref_get (&self->tab);
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      g_output_stream_write_all_async (g_task_get_task_data (task), self->uris, strlen (self->uris),
                                       G_PRIORITY_DEFAULT, g_task_get_cancellable (task), on_sent,
                                       g_object_ref (task));
      return;
    }

  if (tab != NULL && ls_tab_get_window (tab) != NULL)
    ls_show_error (tab, _ ("Could Not Export"), error);
  g_task_return_error (task, error);
}

static void
ls_dragged_lumps_write_async (GdkContentProvider *provider, const char *mime_type,
                              GOutputStream *stream, int priority, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (provider, cancellable, callback, data);
  g_autoptr (GTask) work = NULL;

  if (!g_str_equal (mime_type, URI_LIST))
    {
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                               "Lumps are not offered as %s", mime_type);
      return;
    }

  g_task_set_task_data (task, g_object_ref (stream), g_object_unref);
  work = ls_task_new (provider, cancellable, on_written, g_object_ref (task));
  g_task_run_in_thread (work, write_in_worker);
}

static gboolean
ls_dragged_lumps_write_finish (GdkContentProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static GdkContentFormats *
ls_dragged_lumps_ref_formats (GdkContentProvider *provider)
{
  GdkContentFormatsBuilder *formats = gdk_content_formats_builder_new ();

  gdk_content_formats_builder_add_gtype (formats, LS_TYPE_DRAGGED_LUMPS);
  if (LS_DRAGGED_LUMPS (provider)->dragged)
    gdk_content_formats_builder_add_mime_type (formats, URI_LIST);
  return gdk_content_formats_builder_free_to_formats (formats);
}

static gboolean
ls_dragged_lumps_get_value (GdkContentProvider *provider, GValue *value, GError **error)
{
  if (!G_VALUE_HOLDS (value, LS_TYPE_DRAGGED_LUMPS))
    return GDK_CONTENT_PROVIDER_CLASS (ls_dragged_lumps_parent_class)
        ->get_value (provider, value, error);

  g_value_set_object (value, provider);
  return TRUE;
}

static void
ls_dragged_lumps_finalize (GObject *object)
{
  LsDraggedLumps *self = LS_DRAGGED_LUMPS (object);

  ls_context_unref (self->context);
  g_weak_ref_clear (&self->tab);
  g_mutex_clear (&self->mutex);
  g_clear_pointer (&self->detached, ac_list_unref);
  g_free (self->uris);
  G_OBJECT_CLASS (ls_dragged_lumps_parent_class)->finalize (object);
}

static void
ls_dragged_lumps_class_init (LsDraggedLumpsClass *klass)
{
  GdkContentProviderClass *provider_class = GDK_CONTENT_PROVIDER_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_dragged_lumps_finalize;
  provider_class->ref_formats = ls_dragged_lumps_ref_formats;
  provider_class->get_value = ls_dragged_lumps_get_value;
  provider_class->write_mime_type_async = ls_dragged_lumps_write_async;
  provider_class->write_mime_type_finish = ls_dragged_lumps_write_finish;
}

static void
ls_dragged_lumps_init (LsDraggedLumps *self)
{
  g_mutex_init (&self->mutex);
}
