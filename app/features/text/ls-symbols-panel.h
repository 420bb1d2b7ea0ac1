/* Lists what the selected text defines; or, once asked, each place that has one name. */
#pragma once

#include "features/text/ls-text-question.h"
#include "shell/ls-tab.h"

#define LS_TYPE_SYMBOLS_PANEL (ls_symbols_panel_get_type ())
G_DECLARE_FINAL_TYPE (LsSymbolsPanel, ls_symbols_panel, LS, SYMBOLS_PANEL, GtkBox)

GtkWidget *ls_symbols_panel_new (LsTab *tab);
/* These open the panel. The second takes over the question. */
void ls_show_outline (LsTab *tab);
void ls_show_symbol_uses (LsTab *tab, LsTextQuestion question);
