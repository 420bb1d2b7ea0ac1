/* Grids of thumbnails: the browser's third view, and the preview of a folder or several lumps. */
#pragma once

#include "shell/ls-viewer.h"

extern const LsViewerInfo ls_thumbnail_grid_info;

/* Cells for a grid whose items are LsRow. */
GtkListItemFactory *ls_thumbnail_factory_new (LsTab *tab);
