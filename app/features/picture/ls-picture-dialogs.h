#pragma once

#include "shell/ls-tab.h"

void ls_new_picture_dialog_open (LsTab *tab);
void ls_offsets_dialog_open (LsTab *tab);
void ls_remap_dialog_open (LsTab *tab);
void ls_canvas_dialog_open (LsTab *tab);
/* These two ask for a palette file first. */
void ls_palette_convert_dialog_open (LsTab *tab);
void ls_palette_import_dialog_open (LsTab *tab);
