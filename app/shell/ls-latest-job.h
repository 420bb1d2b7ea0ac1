/* Work that follows something that changes, such as a preview or the checker's report. One job runs
 * at a time, and is left to finish; however fast the requests come, the last job is for the last.
 */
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

/* `owner` is an object, which has one such job. With a NULL `tab` nothing runs. */
void ls_latest_job_request (const LsLatestJob *kind, gpointer owner, LsTab *tab);
/* Stops the job that runs, whose result is then never shown. */
void ls_latest_job_cancel (gpointer owner);
/* Whether what was last shown is out of date. */
gboolean ls_latest_job_is_behind (gpointer owner);
