#include "shell/ls-latest-job.h"

#define RUNNING_KEY "ls-live-preview"

typedef struct
{
  const LsLatestJob *preview;
  GObject *owner;
  gpointer job;
  gboolean outdated;
} Run;

static gboolean
work (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Run *run = data;

  run->preview->run (context, run->job, cancellable);
  return TRUE;
}

static void
on_done (LsTab *tab, gpointer data)
{
  Run *run = data;

  g_object_set_data (run->owner, RUNNING_KEY, NULL);
  if (run->outdated)
    ls_latest_job_request (run->preview, run->owner, tab);
  run->preview->show (run->owner, run->job);
}

static void
free_run (gpointer data)
{
  Run *run = data;

  if (g_object_get_data (run->owner, RUNNING_KEY) == run)
    g_object_set_data (run->owner, RUNNING_KEY, NULL);
  run->preview->free_job (run->job);
  g_object_unref (run->owner);
  g_free (run);
}

void
ls_latest_job_request (const LsLatestJob *preview, gpointer owner, LsTab *tab)
{
  Run *run = g_object_get_data (owner, RUNNING_KEY);
  gpointer job;

  if (run != NULL)
    {
      run->outdated = TRUE;
      return;
    }
  job = preview->prepare (owner);
  if (job == NULL)
    return;

  run = g_new (Run, 1);
  *run = (Run){ .preview = preview, .owner = g_object_ref (owner), .job = job };
  g_object_set_data (owner, RUNNING_KEY, run);
  ls_tab_run_job (tab, NULL, NULL, work, on_done, run, free_run);
}

gboolean
ls_latest_job_is_behind (gpointer owner)
{
  return g_object_get_data (owner, RUNNING_KEY) != NULL;
}
