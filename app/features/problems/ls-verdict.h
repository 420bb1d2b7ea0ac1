/* The status bar's answer to "will it load?", and whether the add-on modifies the game. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_VERDICT (ls_verdict_get_type ())
G_DECLARE_FINAL_TYPE (LsVerdict, ls_verdict, LS, VERDICT, GtkBox)

GtkWidget *ls_verdict_new (LsTab *tab);
