/* All that uses one lump, and all that it uses. It stays with that lump while its links are
 * followed. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_REFERENCES_PANEL (ls_references_panel_get_type ())
G_DECLARE_FINAL_TYPE (LsReferencesPanel, ls_references_panel, LS, REFERENCES_PANEL, GtkBox)

GtkWidget *ls_references_panel_new (LsTab *tab);
void ls_references_panel_show_current (LsReferencesPanel *self);
