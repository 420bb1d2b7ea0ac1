/* Sounds and songs made from nothing, and ways to listen to them. */
#pragma once

#include "ac-test.h"
#include "media/sound/ac-samples.h"

/* A sine at half of full scale, in a file that libsndfile writes in `format`, a set of its
 * SF_FORMAT flags. */
AcBlob *ac_test_tone (int format, guint rate, guint channels, double hertz, double seconds);
/* A 16-bit stereo WAV at 44.1 kHz whose frames count up from 1, on both channels. `comment` may be
 * NULL. */
AcBlob *ac_test_ramp (guint frames, const char *comment);

/* Each of these plays about 440 Hz. */

/* Two seconds, as a MUS. */
AcBlob *ac_test_mus (void);
/* Two patterns of 1.28 seconds, the second an octave up, which then repeats for ever. */
AcBlob *ac_test_mod (void);
/* A second, then half a second an octave up, which repeats for ever. */
AcBlob *ac_test_vgm (void);
/* Two endless tracks, the second an octave up. */
AcBlob *ac_test_nsf (void);

/* The pitch of the first channel of 16-bit frames, by how often it rises through its mean. */
double ac_test_pitch (const gint16 *frames, gsize count, guint channels, guint rate);
/* As ac_test_pitch(), of the next `seconds` of a stream. */
double ac_test_listen (AcSamples *samples, double seconds);
