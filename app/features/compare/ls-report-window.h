/* Lists a report beside its selected row's lumps, and keeps it up to date with the tab. */
#pragma once

#include "features/compare/ls-report.h"
#include "shell/ls-tab.h"

#define LS_TYPE_REPORT_WINDOW (ls_report_window_get_type ())
G_DECLARE_FINAL_TYPE (LsReportWindow, ls_report_window, LS, REPORT_WINDOW, AdwWindow)

/* `report` is filled already. */
void ls_report_window_open (LsTab *tab, LsReport *report);
