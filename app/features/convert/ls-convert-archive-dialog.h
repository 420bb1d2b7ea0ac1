/* Shows what converting a tab's archive would change, and then writes the result. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_CONVERT_ARCHIVE_DIALOG (ls_convert_archive_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsConvertArchiveDialog, ls_convert_archive_dialog, LS, CONVERT_ARCHIVE_DIALOG,
                      AdwWindow)

/* With a `path`, its extension decides the format, and the dialog shows only if there is something
 * to say. Without one the user picks the format, and then the file. */
void ls_convert_archive_dialog_start (LsTab *tab, const char *path);
