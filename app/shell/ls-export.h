/* Writing a file or a folder of files: asking where, asking before anything is replaced, and saying
 * what came of it. */
#pragma once

#include "shell/ls-dialogs.h"
#include "shell/ls-tab.h"

typedef struct
{
  const char *label; /* of the job, marked with N_() */
  /* In a worker. If it fails because a file exists, the user is asked, and it runs again with
   * `force`. */
  gboolean (*write) (LsContext *context, const char *path, gboolean force, gpointer data,
                     GCancellable *cancellable, GError **error);
  /* These two are optional. By default a toast names the file. */
  void (*done) (LsTab *tab, const char *path, gpointer data);
  GDestroyNotify free_data;
} LsExporter;

/* A file's name that has none of the chooser's extensions gets the first. `exporter` is static. */
void ls_export (LsTab *tab, const LsChooser *chooser, const LsExporter *exporter, gpointer data);
/* For a path that the user has agreed to already. */
void ls_export_to (LsTab *tab, const char *path, const LsExporter *exporter, gpointer data);
