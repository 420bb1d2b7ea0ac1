/* The textures that a TEXTURES, TEXTURE1 or TEXTURE2 lump defines: a list beside an editor. */
#pragma once

#include "shell/ls-viewer.h"

#define LS_TYPE_TEXTURE_VIEWER (ls_texture_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsTextureViewer, ls_texture_viewer, LS, TEXTURE_VIEWER, LsViewer)

extern const LsViewerInfo ls_texture_viewer_info;
