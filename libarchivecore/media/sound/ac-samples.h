/* The AC_TYPE_SAMPLES object: sound as a seekable stream, decoded as it is read. One thread may
 * use it at a time. A decoder puts an AcSamples first in a struct of its own. */
#pragma once

#include "model/ac-interfaces.h"

#include <math.h>

/* Sound outside these is refused with AC_ERROR_LIMIT. */
#define AC_MIN_SAMPLE_RATE 500
#define AC_MAX_SAMPLE_RATE 384000
#define AC_MAX_CHANNELS 8
/* The longest sound that is converted or measured. Longer ones still play. */
#define AC_MAX_SOUND_SECONDS 3600
/* Tags past these are not shown. */
#define AC_MAX_TAGS 100
#define AC_MAX_TAG_SIZE 1000

/* The rate that SRB2 mixes at, and that music is synthesised at. */
#define AC_MIXER_RATE 44100

typedef struct AcSamples AcSamples;

typedef struct
{
  /* Fills up to `count` frames. Returns how many: 0 at the end, -1 with an error. */
  gssize (*read) (AcSamples *self, float *frames, gsize count, GError **error);
  gboolean (*seek) (AcSamples *self, guint64 frame, GError **error);
  /* Optional, for music that loops by itself: at the end, carries on into the next pass and sets
   * `position`. FALSE leaves looping to the caller. */
  gboolean (*repeat) (AcSamples *self);
  /* Frees what the decoder holds, but not the struct. */
  void (*finalize) (AcSamples *self);
} AcSamplesClass;

struct AcSamples
{
  const AcSamplesClass *decoder;
  guint rate;
  guint channels;
  guint bits;        /* the depth that loses nothing: 8, 16 or 24 */
  guint64 length;    /* in frames, for one pass. A damaged file may end sooner: never allocate it */
  guint64 position;  /* the next frame to be read */
  double loop;       /* where the second pass starts, in seconds */
  GPtrArray *tags;   /* "KEY=value", in UTF-8 */
  GPtrArray *tracks; /* the names of the songs to choose from; empty if there is only one */
  const char *notice; /* static: what is odd about the file; usually NULL */
};

/* A zeroed struct of `size` bytes that starts with a 16-bit AcSamples. */
gpointer ac_samples_new (const AcSamplesClass *decoder, gsize size, guint rate, guint channels);
void ac_samples_free (AcSamples *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSamples, ac_samples_free)

/* What a converter returns. Takes over `self`; NULL gives NULL. */
AcResource *ac_samples_to_resource (AcSamples *self);

/* Whether the rate and channels are within the limits. */
gboolean ac_samples_check_format (AcSamples *self, GError **error);
/* For a decoder that has read all there is of a file that should have more. */
gboolean ac_samples_fail_cut_off (const AcSamples *self, GError **error);
/* Whether the length, and what has been read so far, is within AC_MAX_SOUND_SECONDS. */
gboolean ac_samples_check_length (AcSamples *self, GError **error);
/* Ignores a NULL or empty value. */
void ac_samples_add_tag (AcSamples *self, const char *key, const char *value);
/* Adds a track, named by its number and `title`, which may be NULL. */
void ac_samples_add_track (AcSamples *self, const char *title);
double ac_samples_get_seconds (AcSamples *self);

/* Reads interleaved frames, full scale being -1 to 1, with the channels in WAV's order. Fewer than
 * `count` means the end; -1 is an error. */
gssize ac_samples_read (AcSamples *self, float *frames, gsize count, GError **error);
/* A frame past the end is the end. */
gboolean ac_samples_seek (AcSamples *self, guint64 frame, GError **error);

/* Rounds to a signed integer of `bits` bits, limited to its range. */
static inline gint32
ac_sample_to_int (float sample, guint bits)
{
  double scale = 1 << (bits - 1), scaled = sample * scale;

  return isnan (scaled) ? 0 : (gint32) (CLAMP (scaled, -scale, scale - 1) + copysign (0.5, scaled));
}
