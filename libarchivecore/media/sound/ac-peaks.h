/* A waveform: the lowest and highest sample, over all channels, in each of a row of equal spans.
 * It is plain bytes, the same on every machine, so that a cache can store it. */
#pragma once

#include "media/sound/ac-samples.h"
#include "model/ac-blob.h"

#define AC_MAX_PEAKS 32768

/* The whole sound, in bounded memory. Blocks. */
GBytes *ac_peaks_from_blob (AcBlob *sound, GCancellable *cancellable, GError **error);
/* Up to `count` frames from `first` on, in finer detail. Blocks. */
GBytes *ac_peaks_from_samples (AcSamples *samples, guint64 first, guint64 count,
                               GCancellable *cancellable, GError **error);

/* A view of those bytes, which must outlive it. */
typedef struct
{
  guint64 first; /* in frames */
  guint64 count;
  guint32 step; /* frames a span */
  const guint8 *spans;
} AcPeaks;

/* FALSE if the bytes are not a waveform. */
gboolean ac_peaks_init (AcPeaks *self, GBytes *bytes);
/* The extremes, from -1 to 1, of the spans that hold frames `from` to `to`, both included. FALSE
 * if none does. */
gboolean ac_peaks_get (const AcPeaks *self, guint64 from, guint64 to, float *low, float *high);
