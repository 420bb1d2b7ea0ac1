/* The findings of a tab's archive, grouped by rule, with their fixes. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_PROBLEMS_PANEL (ls_problems_panel_get_type ())
G_DECLARE_FINAL_TYPE (LsProblemsPanel, ls_problems_panel, LS, PROBLEMS_PANEL, AdwBin)

GtkWidget *ls_problems_panel_new (LsTab *tab);
