/* Writing an animated GIF. */
#pragma once

#include "media/picture/ac-picture.h"

/* A loop of `frames`: indexed AcPicture, all of one size, shown in `palette` for `seconds` each. */
AcBlob *ac_gif_encode (GPtrArray *frames, const guint8 *palette, double seconds);
