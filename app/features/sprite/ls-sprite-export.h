/* Writing the selected lump's whole sprite to one file. */
#pragma once

#include "shell/ls-tab.h"

void ls_sprite_export_sheet (LsTab *tab);
/* From the side, at the pace and in the colours that the sprite view shows. */
void ls_sprite_export_gif (LsTab *tab);
