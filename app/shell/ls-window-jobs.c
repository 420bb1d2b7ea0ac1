#include "shell/ls-window-jobs.h"

#include "model/ac-work.h"
#include "shell/ls-window-private.h"

typedef struct
{
  LsWindow *window;
  char *label;
  LsWindowJobFunc func;
  void (*done) (LsWindow *window, gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} Job;

void
ls_show_failure (gpointer owner, const char *label, const GError *error)
{
  g_autofree char *heading = label != NULL ? g_strdup_printf (_ ("“%s” Failed"), label) : NULL;

  if (heading != NULL && error != NULL)
    ls_show_error (owner, heading, error);
}

static void
run_in_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;

  if (job->func (job->data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  LsProgress *progress = ls_window_get_progress (job->window);
  g_autoptr (GError) error = NULL;

  if (progress != NULL)
    {
      ls_progress_remove (progress, g_task_get_cancellable (G_TASK (result)));
      if (g_task_propagate_boolean (G_TASK (result), &error))
        job->done (job->window, job->data);
      else
        ls_show_failure (job->window, job->label, error);
      ls_window_update_start_page (job->window);
    }
  job->free_data (job->data);
  g_object_unref (job->window);
  g_free (job->label);
  g_free (job);
}

void
ls_window_run_job (LsWindow *self, const char *label, LsWindowJobFunc func,
                   void (*done) (LsWindow *window, gpointer data), gpointer data,
                   GDestroyNotify free_data)
{
  g_autoptr (GCancellable) progress = ac_progress_new ();
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = g_task_new (NULL, progress, on_finished, job);

  *job = (Job){ g_object_ref (self), g_strdup (label), func, done, data, free_data };
  ls_progress_add (ls_window_get_progress (self), label, progress);
  /* Work that was finished when the cancel came is still done. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_in_worker);
}
