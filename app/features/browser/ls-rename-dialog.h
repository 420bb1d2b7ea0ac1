/* Renames the selected lumps by a pattern, showing each new name as it is typed. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_RENAME_DIALOG (ls_rename_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsRenameDialog, ls_rename_dialog, LS, RENAME_DIALOG, AdwWindow)

void ls_rename_dialog_open (LsTab *tab);
