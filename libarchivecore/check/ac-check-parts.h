#pragma once

#include "check/ac-check-run.h"

typedef void (*AcCheckPartFunc) (AcCheckRun *run, guint part, gpointer user_data);

/* Runs `n_parts` groups of rules on all cores. Each has a run of its own, so it sees no other's
 * findings, and must mute nothing. `self` then gets the findings, in the order of the parts. */
void ac_check_in_parts (AcCheckRun *self, guint n_parts, AcCheckPartFunc func, gpointer user_data);
