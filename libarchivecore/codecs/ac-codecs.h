/* The codecs besides deflate. */
#pragma once

#include "model/ac-interfaces.h"

/* Around a whole file, and as ZIP method 12. */
extern const AcCodec ac_codec_bzip2;
extern const AcCodec ac_codec_gzip;
/* The lumps of a ZWAD. */
extern const AcCodec ac_codec_lzf;

/* Three bytes of LZF stand for at most 264. */
#define AC_LZF_MAX_RATIO 88
