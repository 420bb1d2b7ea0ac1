#pragma once

#include "ac-test.h"

/* Runs one of Linux's programs in the test's folder. `variables` are names and values in turn. */
AcTestRun *ac_test_run_on_linux (const char *const *argv, const char *const *variables);
