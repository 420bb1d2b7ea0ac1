#pragma once

#include "shell/ls-viewer.h"

/* Draws the map that the current lump is, or is a part of. */
extern const LsViewerInfo ls_map_viewer_info, ls_map_table_info;
