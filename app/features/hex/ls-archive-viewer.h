/* An archive within the archive: what it holds, and a way in. */
#pragma once

#include "shell/ls-viewer.h"

extern const LsViewerInfo ls_archive_viewer_info;
