#include "widgets/ls-task.h"

static void
release_later (gpointer owner)
{
  g_idle_add_once (g_object_unref, owner);
}

GTask *
ls_task_new (gpointer owner, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (owner, cancellable, callback, data);

  g_object_set_data_full (G_OBJECT (task), "owner", g_object_ref (owner), release_later);
  return task;
}
