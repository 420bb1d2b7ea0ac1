/* Writing a stream, from where it stands to the end of one pass. A `rate` of 0 keeps the stream's
 * own where the format can hold it. The same samples always give the same bytes. */
#pragma once

#include "media/sound/ac-samples.h"
#include "model/ac-blob.h"

typedef AcBlob *(*AcSoundEncoder) (AcSamples *samples, guint rate, GCancellable *cancellable,
                                   GError **error);

/* Integer PCM at the stream's depth. The title, artist and loop point are kept. */
AcBlob *ac_sound_encode_wav (AcSamples *samples, guint rate, GCancellable *cancellable,
                             GError **error);
/* Vorbis. Tags and the loop point are kept. */
AcBlob *ac_sound_encode_ogg (AcSamples *samples, guint rate, GCancellable *cancellable,
                             GError **error);
/* 8-bit mono. A rate above 48 kHz becomes 44.1 kHz. */
AcBlob *ac_sound_encode_dmx (AcSamples *samples, guint rate, GCancellable *cancellable,
                             GError **error);
