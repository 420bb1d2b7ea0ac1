#pragma once

#include "media/picture/ac-picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

AcPicture *pixbuf_to_picture (GdkPixbuf *pixbuf, GError **error);
/* An AcPicture for each frame. */
GPtrArray *pixbuf_read_frames (GdkPixbufAnimation *animation, GCancellable *cancellable,
                               GError **error);
