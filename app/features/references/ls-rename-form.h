/* Asks for a name and what it is to become, shows every change, and then makes them. */
#pragma once

#include "game/ac-name-kind.h"
#include "shell/ls-tab.h"

#define LS_TYPE_RENAME_FORM (ls_rename_form_get_type ())
G_DECLARE_FINAL_TYPE (LsRenameForm, ls_rename_form, LS, RENAME_FORM, GtkBox)

/* The names may be empty, and need not be UTF-8. */
void ls_rename_everywhere (LsTab *tab, AcNameKind kind, const char *old, const char *new);
