/* A report as a list model: a heading for each rule and, where that is open, its findings. */
#pragma once

#include "check/ac-check.h"

#include <gtk/gtk.h>

#define LS_TYPE_PROBLEM (ls_problem_get_type ())
G_DECLARE_FINAL_TYPE (LsProblem, ls_problem, LS, PROBLEM, GObject)

/* It holds no report, so as not to keep an old list alive.
 * Signal: changed (), on a heading. */
struct _LsProblem
{
  GObject parent_instance;

  const AcRule *rule;
  guint n_fixable;

  /* A heading. */
  guint n_findings; /* 0 for a finding */
  gboolean is_open;

  /* A finding. These two are the list's, and NULL once the row has left it. */
  const AcReport *report;
  const AcFinding *finding;
  guint n_more;      /* of this rule in the same lump */
  gboolean is_brief; /* its message gets one line */
};

#define LS_TYPE_PROBLEM_LIST (ls_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (LsProblemList, ls_problem_list, LS, PROBLEM_LIST, GObject)

LsProblemList *ls_problem_list_new (GtkWidget *view);
/* Rows that stay the same at either end keep their items, and so their place on screen. */
void ls_problem_list_set_report (LsProblemList *self, const AcReport *report);
void ls_problem_list_toggle (LsProblemList *self, const AcRule *rule);
