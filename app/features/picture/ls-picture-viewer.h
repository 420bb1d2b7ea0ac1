/* The preview of one picture, and of several laid over one another to align them. */
#pragma once

#include "shell/ls-viewer.h"

extern const LsViewerInfo ls_picture_viewer_info;
