/* A program together with those that it starts, as a game does that forks or has a launcher. */
#pragma once

#include "model/ac-base.h"

typedef struct AcProcessGroup AcProcessGroup;

/* What they print goes to the file `output`. `directory` may be NULL. */
AcProcessGroup *ac_process_group_spawn (const char *const *argv, const char *directory,
                                        const char *output, GError **error);
/* The programs carry on. */
void ac_process_group_free (AcProcessGroup *self);
/* Waits for the program that was started, and returns its status. If it crashed, `*crash` is set
 * to a description. */
int ac_process_group_wait (AcProcessGroup *self, char **crash);
gboolean ac_process_group_is_running (AcProcessGroup *self);
/* Without `force`, the programs may tidy up, or refuse. */
void ac_process_group_stop (AcProcessGroup *self, gboolean force);
