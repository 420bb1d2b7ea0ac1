/* Running `lump` from a test. */
#pragma once

#include "ac-test.h"

/* Both must succeed, and give what was printed. */
#define lump(...) ac_test_output ("lump", __VA_ARGS__, NULL)
#define shell(script) ac_test_output ("sh", "-ec", (script), NULL)

/* Takes the run. */
static inline void
assert_refused (AcTestRun *run, const char *cause)
{
  g_assert_cmpint (run->status, ==, 2);
  ac_assert_contains (run->err, cause);
  ac_test_run_free (run);
}
