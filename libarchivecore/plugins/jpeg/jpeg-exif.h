/* Cameras store a turned photograph with a note of which way is up. */
#pragma once

#include "media/picture/ac-picture.h"

/* The orientation in an APP1 segment, from 1 to 8 as Exif numbers them; 0 if it has none. */
guint exif_read_orientation (const guint8 *segment, gsize size);
/* Takes over `stored`. */
AcPicture *exif_turn_upright (AcPicture *stored, guint orientation);
