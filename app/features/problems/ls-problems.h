/* Keeps an archive's findings up to date, marks its lumps, and applies fixes. A nested archive's
 * tab shares those of the outermost one, which is what the game loads. Signal: changed (), when
 * there is a new report. */
#pragma once

#include "check/ac-check.h"
#include "shell/ls-tab.h"

#define LS_TYPE_PROBLEMS (ls_problems_get_type ())
G_DECLARE_FINAL_TYPE (LsProblems, ls_problems, LS, PROBLEMS, GObject)

/* Lent by the outermost tab. The first call starts checking. */
LsProblems *ls_problems_for_tab (LsTab *tab);
/* The newest report, which may be of an older list; NULL until the first check ends. */
const AcReport *ls_problems_get_report (LsProblems *self);

/* Checks the archive as it is now, then toasts `done` ("Built mod.pk3") with its errors. */
void ls_problems_announce (LsProblems *self, const char *done);

/* Selects its lump, if it has one, and its word or its element of a map. */
void ls_problems_reveal (LsProblems *self, const AcFinding *finding);
/* Goes to the finding after, or with -1 before, the one last gone to this way. */
void ls_problems_step (LsProblems *self, int direction);
/* As one undo step. NULL stands for any rule, or any path. */
void ls_problems_fix (LsProblems *self, const AcRule *rule, const char *path);
/* Writes the near name that one finding of `report` suggests, as one undo step. */
void ls_problems_take_suggestion (LsProblems *self, const AcReport *report,
                                  const AcFinding *finding);
