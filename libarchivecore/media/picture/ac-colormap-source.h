#pragma once

#include "model/ac-interfaces.h"

/* Makes a COLORMAP from the palette, for a stack that has none. */
extern const AcSource ac_source_colormap;
