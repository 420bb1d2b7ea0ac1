/* The editor for text lumps. */
#pragma once

#include "shell/ls-viewer.h"

#define LS_TYPE_TEXT_VIEWER (ls_text_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsTextViewer, ls_text_viewer, LS, TEXT_VIEWER, LsViewer)

extern const LsViewerInfo ls_text_viewer_info;
