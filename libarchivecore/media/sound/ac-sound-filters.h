/* Streams made of other streams. Each borrows `source`, which must outlive it, and carries on from
 * where that stands. */
#pragma once

#include "media/sound/ac-samples.h"

/* At another rate, and with as many channels as `source`, one, or two. Channels that are merged
 * are averaged, so they never clip. */
AcSamples *ac_samples_new_converted (AcSamples *source, guint rate, guint channels, GError **error);

/* Goes back to the source's `loop` at each end, for as long as `*repeating`, which another thread
 * may change atomically, is set. */
AcSamples *ac_samples_new_repeating (AcSamples *source, const int *repeating);

/* The same samples. Reading them advances `progress` (see ac-work.h) by `steps` in all. */
AcSamples *ac_samples_new_metered (AcSamples *source, GCancellable *progress, guint steps);
