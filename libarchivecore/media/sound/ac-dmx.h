/* Doom sounds: a format number of 3, a rate, a count, then unsigned 8-bit mono samples. */
#pragma once

#include "media/sound/ac-samples.h"
#include "model/ac-interfaces.h"

#define AC_DMX_HEADER_SIZE 8
/* Doom skips this many samples at each end, and drops a sound that has fewer than the second. */
#define AC_DMX_PADDING 16
#define AC_DMX_LEAST_COUNT 49

gboolean ac_dmx_probe (const AcProbe *probe);
/* Padding that repeats the first and last sample is left out. Any other samples there are kept,
 * since SRB2 plays them. */
AcSamples *ac_dmx_open (GBytes *bytes, GError **error);
