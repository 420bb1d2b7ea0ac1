/* A preview that follows some controls: it is worked out off the main thread, one job at a time,
 * and however fast the controls change, the last job is for their last state. */
#pragma once

#include "shell/ls-tab.h"

typedef struct
{
  /* Copies what the worker needs out of the owner; NULL if there is nothing to do. */
  gpointer (*prepare) (gpointer owner);
  /* In a worker. Results and failures alike go into the job. */
  void (*run) (LsContext *context, gpointer job, GCancellable *cancellable);
  void (*show) (gpointer owner, gpointer job);
  GDestroyNotify free_job;
} LsLatestJob;

/* `owner` is an object, which has one such preview. */
void ls_latest_job_request (const LsLatestJob *preview, gpointer owner, LsTab *tab);
/* Whether what was last shown is out of date. */
gboolean ls_latest_job_is_behind (gpointer owner);
