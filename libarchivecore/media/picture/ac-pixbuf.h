/* The picture formats that are only read, through gdk-pixbuf: JPEG, GIF, BMP and TGA. */
#pragma once

#include "media/picture/ac-picture.h"

/* `loader` is gdk-pixbuf's name for the format. An animation gives its first frame. */
AcPicture *ac_pixbuf_decode (const guint8 *data, gsize size, const char *loader, GError **error);
