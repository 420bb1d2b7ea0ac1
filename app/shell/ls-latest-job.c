#include "shell/ls-latest-job.h"

#define RUNNING_KEY "latest-job"

typedef struct
{
  const LsLatestJob *kind;
  GObject *owner;
  gpointer job;
  GCancellable *cancellable;
  gboolean outdated;
} Run;

static gboolean
work (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Run *run = data;

  run->kind->run (context, run->job, cancellable);
  return TRUE;
}

static void
on_done (LsTab *tab, gpointer data)
{
  Run *run = data;

  g_object_set_data (run->owner, RUNNING_KEY, NULL);
  if (run->outdated)
    ls_latest_job_request (run->kind, run->owner, tab);
  run->kind->show (run->owner, run->job);
}

static void
free_run (gpointer data)
{
  Run *run = data;

  if (g_object_get_data (run->owner, RUNNING_KEY) == run)
    g_object_set_data (run->owner, RUNNING_KEY, NULL);
  run->kind->free_job (run->job);
  g_object_unref (run->owner);
  g_object_unref (run->cancellable);
  g_free (run);
}

void
ls_latest_job_request (const LsLatestJob *kind, gpointer owner, LsTab *tab)
{
  Run *run = g_object_get_data (owner, RUNNING_KEY);
  gpointer job;

  if (run != NULL)
    {
      run->outdated = TRUE;
      return;
    }
  job = tab != NULL ? kind->prepare (owner) : NULL;
  if (job == NULL)
    return;

  run = g_new (Run, 1);
  *run = (Run){ kind, g_object_ref (owner), job, g_cancellable_new () };
  g_object_set_data (owner, RUNNING_KEY, run);
  ls_tab_run_job (tab, NULL, run->cancellable, work, on_done, run, free_run);
}

void
ls_latest_job_cancel (gpointer owner)
{
  Run *run = g_object_steal_data (owner, RUNNING_KEY);

  if (run != NULL)
    g_cancellable_cancel (run->cancellable);
}

gboolean
ls_latest_job_is_behind (gpointer owner)
{
  return g_object_get_data (owner, RUNNING_KEY) != NULL;
}
