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

/* Selects the lump, if there is one, and puts the keyboard on a `line` above 0. */
void ls_problems_reveal (LsProblems *self, AcId id, guint line);
/* Goes to the finding after, or with -1 before, the one last gone to this way. */
void ls_problems_step (LsProblems *self, int direction);
/* As one undo step. NULL stands for any rule, or any path. */
void ls_problems_fix (LsProblems *self, const AcRule *rule, const char *path);
