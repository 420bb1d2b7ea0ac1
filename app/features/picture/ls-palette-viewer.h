/* The preview of PLAYPAL and COLORMAP. */
#pragma once

#include "shell/ls-viewer.h"

extern const LsViewerInfo ls_palette_viewer_info;

/* Asks for a file, and writes the palette that shows, or else the one that the archive uses. */
void ls_palette_export (LsTab *tab);
