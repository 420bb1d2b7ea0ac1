/* Cuts a sheet of glyphs into the lumps of a font, and shows a line written in it. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_FONT_DIALOG (ls_font_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsFontDialog, ls_font_dialog, LS, FONT_DIALOG, AdwWindow)

/* For the file at `path` or, for NULL, the current lump. */
void ls_font_dialog_open (LsTab *tab, const char *path);
