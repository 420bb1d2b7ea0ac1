/* What nothing uses, with sizes, and the removal of what certainly is not needed. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_UNUSED_PANEL (ls_unused_panel_get_type ())
G_DECLARE_FINAL_TYPE (LsUnusedPanel, ls_unused_panel, LS, UNUSED_PANEL, GtkBox)

GtkWidget *ls_unused_panel_new (LsTab *tab);
