#pragma once

#include "media/sound/ac-samples.h"

#include <sndfile.h>

/* A file in memory, for libsndfile. It has `bytes` to read or an `array` to write. */
typedef struct
{
  GBytes *bytes;
  GByteArray *array;
  gint64 at;
} MemoryFile;

/* `self` must stay where it is until sf_close(). */
SNDFILE *memory_file_open (MemoryFile *self, SF_INFO *info, GError **error);

/* Ogg orders surround channels unlike WAV, whose order AcSamples has, and libsndfile leaves them.
 */
void channels_from_ogg (float *frames, gsize count, guint channels);
void channels_to_ogg (float *frames, gsize count, guint channels);

/* Also reads an Ogg that opens with a video stream, and a WAV whose sizes are wrong. */
AcSamples *sndfile_decode (GBytes *bytes, GError **error);
/* An AcSoundEncoder. Tags and the loop point are kept. */
AcBlob *sndfile_encode_vorbis (AcSamples *samples, guint rate, GCancellable *cancellable,
                               GError **error);
