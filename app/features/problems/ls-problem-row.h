/* A heading or a finding in the problems panel. */
#pragma once

#include "features/problems/ls-problem-list.h"
#include "features/problems/ls-problems.h"

#define LS_TYPE_PROBLEM_ROW (ls_problem_row_get_type ())
G_DECLARE_FINAL_TYPE (LsProblemRow, ls_problem_row, LS, PROBLEM_ROW, GtkBox)

GtkWidget *ls_problem_row_new (LsProblems *problems);
void ls_problem_row_show (LsProblemRow *self, LsProblem *problem);
/* Whether it is a heading with its findings below it. */
gboolean ls_problem_row_is_open (LsProblemRow *self);
/* Fixes the finding, or the heading's group, as far as that is safe. */
void ls_problem_row_fix (LsProblemRow *self);
