#pragma once

#include "media/picture/ac-sheet.h"

/* The islands of pixels that show, as a GArray of AcArea in reading order. Islands whose boxes
 * overlap or lie within `join` pixels are one, and a speck belongs to the picture beside it. */
GArray *ac_sheet_detect (const AcPicture *picture, guint join, GError **error);
