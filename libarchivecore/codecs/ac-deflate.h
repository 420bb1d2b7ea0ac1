/* Raw deflate, on libdeflate, with each thread's state kept for reuse. */
#pragma once

#include "model/ac-interfaces.h"

extern const AcCodec ac_codec_deflate;

/* For many maps and for true-colour pixels: about twice as quick as the default, and a few
 * percent larger. It is not one of the levels that a plug-in's format is given. */
#define AC_LEVEL_BULK ((AcLevel) (AC_LEVEL_BEST + 1))

/* NULL if the result would not be smaller. */
GBytes *ac_deflate (gconstpointer data, gsize size, AcLevel level);
