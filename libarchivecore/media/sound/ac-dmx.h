/* Doom sounds: a format number of 3, a rate, a count, then unsigned 8-bit mono samples. */
#pragma once

#include "media/sound/ac-samples.h"
#include "model/ac-interfaces.h"

#define AC_DMX_HEADER_SIZE 8

gboolean ac_dmx_probe (const AcProbe *probe);
/* Every sample is sound, as in SRB2: the 16 at each end that Doom skips are kept. */
AcSamples *ac_dmx_open (GBytes *bytes, GError **error);
