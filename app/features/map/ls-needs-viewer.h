/* What the selected map needs, and where each thing comes from. */
#pragma once

#include "shell/ls-viewer.h"

extern const LsViewerInfo ls_needs_viewer_info;
