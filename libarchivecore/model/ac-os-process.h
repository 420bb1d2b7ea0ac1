/* A program together with those that it starts, as a game does that forks or has a launcher. */
#pragma once

#include "model/ac-base.h"

typedef struct AcProcessGroup AcProcessGroup;

/* Takes over the launcher's child setup. */
AcProcessGroup *ac_process_group_spawn (GSubprocessLauncher *launcher, const char *const *argv,
                                        GError **error);
/* The programs carry on. */
void ac_process_group_free (AcProcessGroup *self);
/* The program that was started, lent. */
GSubprocess *ac_process_group_get_leader (AcProcessGroup *self);
gboolean ac_process_group_is_running (AcProcessGroup *self);
/* Without `force`, the programs may tidy up, or refuse. */
void ac_process_group_stop (AcProcessGroup *self, gboolean force);
