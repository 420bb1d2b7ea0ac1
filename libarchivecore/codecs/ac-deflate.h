/* Raw deflate, on libdeflate, with each thread's state kept for reuse. */
#pragma once

#include "model/ac-interfaces.h"

extern const AcCodec ac_codec_deflate;

/* NULL if the result would not be smaller. */
GBytes *ac_deflate (gconstpointer data, gsize size, AcLevel level);
