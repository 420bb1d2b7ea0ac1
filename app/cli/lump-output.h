#pragma once

#include "lump.h"

/* Shows the progress of long work, if standard error is a terminal. */
void lump_progress_start (GCancellable *progress);
void lump_progress_stop (void);
/* Whether all the results were written. */
gboolean lump_finish_output (GError **error);
