/* The whole sprite that the selected lump belongs to: played, turned, recoloured and aligned. */
#pragma once

#include "edits/ac-sprite-export.h"
#include "shell/ls-viewer.h"

#define LS_TYPE_SPRITE_VIEWER (ls_sprite_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsSpriteViewer, ls_sprite_viewer, LS, SPRITE_VIEWER, LsViewer)

extern const LsViewerInfo ls_sprite_viewer_info;

/* The side, pace and colours that it shows. The palette is lent until they change. */
AcGifOptions ls_sprite_viewer_get_look (LsSpriteViewer *self);
