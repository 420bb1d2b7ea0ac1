/* Cuts a sprite sheet or animated GIF into frames, showing each with the name that it will get. */
#pragma once

#include "edits/ac-sprite-import.h"
#include "shell/ls-tab.h"

#define LS_TYPE_SHEET_DIALOG (ls_sheet_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsSheetDialog, ls_sheet_dialog, LS, SHEET_DIALOG, AdwWindow)

/* Opens once the file at `path` is read; for NULL, the current lump. A failure is shown. `wish`,
 * which may be NULL, is the sprite to suggest. */
void ls_sheet_dialog_open (LsTab *tab, const char *path, const AcSpriteTarget *wish);
