/* Raw deflate, on libdeflate, with each thread's state kept for reuse. */
#pragma once

#include "model/ac-interfaces.h"

extern const AcCodec ac_codec_deflate;

/* For a ZIP of many maps: nearly twice as quick as the default, and 3 to 4% larger on those. It is
 * not one of the levels that a plug-in's format is given. */
#define AC_LEVEL_MANY_MAPS ((AcLevel) (AC_LEVEL_BEST + 1))

/* NULL if the result would not be smaller. */
GBytes *ac_deflate (gconstpointer data, gsize size, AcLevel level);
