/* The pane that lists an archive's lumps, as a tree, a flat list or a grid. */
#pragma once

#include "shell/ls-rows.h"

#define LS_TYPE_BROWSER (ls_browser_get_type ())
G_DECLARE_FINAL_TYPE (LsBrowser, ls_browser, LS, BROWSER, GtkBox)

GtkWidget *ls_browser_new (LsTab *tab);
LsBrowser *ls_browser_for_tab (LsTab *tab);
void ls_browser_accept_drops (LsWindow *self);
/* "tree", "list" or "grid". */
void ls_browser_set_view (LsBrowser *self, const char *view);
void ls_browser_focus_filter (LsBrowser *self);
/* Pops `popover` up at the first selected row, and lets go of it in time. */
void ls_browser_show_popover (LsBrowser *self, GtkPopover *popover);
