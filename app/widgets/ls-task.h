#pragma once

#include <gio/gio.h>

/* As g_task_new(), for a task that runs in a thread. That thread may be the one to free the task,
 * so this keeps `owner` until the main loop can let go of it. */
GTask *ls_task_new (gpointer owner, GCancellable *cancellable, GAsyncReadyCallback callback,
                    gpointer data);
