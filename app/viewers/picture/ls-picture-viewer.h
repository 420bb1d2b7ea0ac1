/* The preview of one picture, and of several laid over one another to align them. */
#pragma once

#include "media/picture/ac-picture.h"
#include "window/ls-viewer.h"

extern const LsViewerInfo ls_picture_viewer_info;

/* A pixel's index and colour in words. `palette` is the game's, or NULL. */
char *ls_describe_pixel (const AcPicture *picture, guint x, guint y, const guint8 *palette);
