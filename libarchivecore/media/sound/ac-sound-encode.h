/* Writing a stream, from where it stands to the end of one pass. A `rate` of 0 keeps the stream's
 * own where the format can hold it. The same samples always give the same bytes. */
#pragma once

#include "media/sound/ac-samples.h"
#include "model/ac-blob.h"

typedef AcBlob *(*AcSoundEncoder) (AcSamples *samples, guint rate, GCancellable *cancellable,
                                   GError **error);

/* Encodes the whole of a converter's input, at the rate that the options give. */
AcResource *ac_sound_run_encoder (AcSoundEncoder encode, const char *type, const AcResource *input,
                                  const AcConvertOptions *options, GError **error);

#define AC_SOUND_BLOCK 1024
/* Up to AC_SOUND_BLOCK frames for an encoder: how many, 0 at the end, or -1 with an error. */
gssize ac_sound_read_block (AcSamples *samples, float *frames, GCancellable *cancellable,
                            GError **error);

/* Integer PCM at the stream's depth. The title, artist and loop point are kept. */
AcBlob *ac_sound_encode_wav (AcSamples *samples, guint rate, GCancellable *cancellable,
                             GError **error);
/* 8-bit mono, with the padding that Doom skips. A rate above 48 kHz becomes 44.1 kHz. */
AcBlob *ac_sound_encode_dmx (AcSamples *samples, guint rate, GCancellable *cancellable,
                             GError **error);
