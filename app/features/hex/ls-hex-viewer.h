/* Any lump, as bytes. */
#pragma once

#include "shell/ls-viewer.h"

extern const LsViewerInfo ls_hex_viewer_info;
