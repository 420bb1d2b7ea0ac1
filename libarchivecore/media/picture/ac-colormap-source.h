#pragma once

#include "model/ac-interfaces.h"

/* 32 rows from full light to dark and, unless `only_light`, the two that Doom has after them. */
AcBlob *ac_colormap_make (const guint8 *palette, gboolean only_light);

/* Makes a COLORMAP from the palette, for a stack that has none. */
extern const AcSource ac_source_colormap;
