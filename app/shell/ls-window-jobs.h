/* Background work that belongs to the window rather than to a tab. */
#pragma once

#include "shell/ls-window.h"

typedef gboolean (*LsWindowJobFunc) (gpointer data, GCancellable *cancellable, GError **error);

/* As ls_tab_run_job(). */
void ls_window_run_job (LsWindow *self, const char *label, LsWindowJobFunc func,
                        void (*done) (LsWindow *window, gpointer data), gpointer data,
                        GDestroyNotify free_data);
/* Says why a job failed, if it has a label and an error. */
void ls_show_failure (gpointer owner, const char *label, const GError *error);
