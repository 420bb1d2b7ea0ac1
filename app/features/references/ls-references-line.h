/* The line under the preview: what uses the current lump and what it uses, as links. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_REFERENCES_LINE (ls_references_line_get_type ())
G_DECLARE_FINAL_TYPE (LsReferencesLine, ls_references_line, LS, REFERENCES_LINE, GtkBox)

GtkWidget *ls_references_line_new (LsTab *tab);
