/* The sampled formats that libsndfile reads and writes: WAV, Ogg, Opus, FLAC, MP3, AIFF, VOC. */
#pragma once

#include "media/sound/ac-samples.h"

#include <sndfile.h>

/* Also reads an Ogg that opens with a video stream, and a WAV whose sizes are wrong. */
AcSamples *ac_sndfile_open (GBytes *bytes, GError **error);

/* A file in memory, for libsndfile. It has `bytes` to read or an `array` to write. */
typedef struct
{
  GBytes *bytes;
  GByteArray *array;
  gint64 at;
} AcSoundFile;

/* `self` must stay where it is until sf_close(). */
SNDFILE *ac_sound_file_open (AcSoundFile *self, SF_INFO *info, GError **error);
