/* Two lumps: pictures side by side, text as a line diff, maps as a drawing of what differs,
 * anything else by its type and size. */
#pragma once

#include "features/compare/ls-report.h"
#include "shell/ls-tab.h"

#define LS_TYPE_PAIR_VIEW (ls_pair_view_get_type ())
G_DECLARE_FINAL_TYPE (LsPairView, ls_pair_view, LS, PAIR_VIEW, AdwBin)

/* Loads the row's lumps in the background. */
void ls_pair_view_show (LsPairView *self, LsTab *tab, LsReport *report, guint row);
