/* Searching and replacing in all text lumps of a tab. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_SEARCH_PANEL (ls_search_panel_get_type ())
G_DECLARE_FINAL_TYPE (LsSearchPanel, ls_search_panel, LS, SEARCH_PANEL, GtkBox)

GtkWidget *ls_search_panel_new (LsTab *tab);
/* Takes the focus. `text` (may be NULL) becomes what to look for. */
void ls_search_panel_start (LsSearchPanel *self, const char *text, gboolean to_replace);
