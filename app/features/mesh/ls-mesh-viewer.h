/* The preview of a model. */
#pragma once

#include "shell/ls-viewer.h"

#define LS_TYPE_MESH_VIEWER (ls_mesh_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsMeshViewer, ls_mesh_viewer, LS, MESH_VIEWER, LsViewer)

extern const LsViewerInfo ls_mesh_viewer_info;

/* The frame that shows, counted from 1. */
guint ls_mesh_viewer_get_frame (LsMeshViewer *self);
