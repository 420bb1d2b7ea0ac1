#include "media/sound/ac-sound-filters.h"

#include "model/ac-work.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <soxr.h>

/* Small, since a player tells the time by how far the source has been read. */
#define BLOCK 1024
#define MAX_RATIO 256

typedef struct
{
  AcSamples parent;
  AcSamples *source;
  soxr_t resampler; /* NULL when the rates agree */
  GError *error;
  float input[BLOCK * AC_MAX_CHANNELS];
  float mixed[BLOCK * AC_MAX_CHANNELS];
} Converted;

static gssize
read_mixed (Converted *self, float *frames, gsize count, GError **error)
{
  guint from = self->source->channels, to = self->parent.channels;
  gssize got;

  if (from == to)
    return ac_samples_read (self->source, frames, count, error);

  got = ac_samples_read (self->source, self->input, MIN (count, BLOCK), error);
  for (gssize i = 0; i < got; i++)
    {
      float sum = 0;

      for (guint channel = 0; channel < from; channel++)
        sum += self->input[i * from + channel];
      for (guint channel = 0; channel < to; channel++)
        frames[i * to + channel] = sum / (float) from;
    }
  return got;
}

static size_t
feed_resampler (void *user_data, soxr_in_t *frames, size_t wanted)
{
  Converted *self = user_data;
  gssize got = self->error == NULL ? read_mixed (self, self->mixed, wanted, &self->error) : 0;

  *frames = self->mixed;
  return MAX (got, 0);
}

static gboolean
fail_resampling (GError **error, soxr_error_t fault)
{
  return ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot resample: %s"), fault);
}

static gboolean
start_resampler (Converted *self, GError **error)
{
  soxr_error_t fault = NULL;

  g_clear_pointer (&self->resampler, soxr_delete);
  if (self->parent.rate == self->source->rate)
    return TRUE;
  self->resampler = soxr_create (self->source->rate, self->parent.rate, self->parent.channels,
                                 &fault, NULL, NULL, NULL);
  if (fault == NULL)
    fault = soxr_set_input_fn (self->resampler, feed_resampler, self, BLOCK);
  return fault == NULL || fail_resampling (error, fault);
}

static gssize
converted_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Converted *self = (Converted *) samples;
  gsize got;

  if (self->resampler == NULL)
    return read_mixed (self, frames, count, error);

  got = soxr_output (self->resampler, frames, count);
  if (self->error == NULL && soxr_error (self->resampler) != NULL)
    fail_resampling (&self->error, soxr_error (self->resampler));
  if (self->error == NULL)
    return (gssize) got;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return -1;
}

static gboolean
converted_seek (AcSamples *samples, guint64 frame, GError **error)
{
  Converted *self = (Converted *) samples;

  return start_resampler (self, error)
         && ac_samples_seek (self->source, frame * self->source->rate / samples->rate, error);
}

static void
converted_finalize (AcSamples *samples)
{
  g_clear_pointer (&((Converted *) samples)->resampler, soxr_delete);
}

static gpointer
new_filter (const AcSamplesClass *decoder, gsize size, AcSamples *source, guint rate,
            guint channels)
{
  AcSamples *self = ac_samples_new (decoder, size, rate, channels);

  self->bits = rate == source->rate ? source->bits : MAX (source->bits, 16);
  self->length = source->length * rate / source->rate;
  self->position = source->position * rate / source->rate;
  self->loop = source->loop;
  g_ptr_array_extend (self->tags, source->tags, (GCopyFunc) (GCallback) g_strdup, NULL);
  return self;
}

AcSamples *
ac_samples_new_converted (AcSamples *source, guint rate, guint channels, GError **error)
{
  static const AcSamplesClass decoder = { converted_read, converted_seek, NULL,
                                          converted_finalize };
  g_autoptr (AcSamples) samples = new_filter (&decoder, sizeof (Converted), source, rate, channels);
  Converted *self = (Converted *) samples;

  self->source = source;
  if (!ac_samples_check_format (samples, error))
    return NULL;

  if (MAX (rate, source->rate) / MIN (rate, source->rate) > MAX_RATIO)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("A rate of %u Hz is too far from the sound’s %u Hz"), rate,
               source->rate);
      return NULL;
    }
  return start_resampler (self, error) ? g_steal_pointer (&samples) : NULL;
}

typedef struct
{
  AcSamples parent;
  AcSamples *source;
  const int *repeating;
} Repeating;

/* A damaged sound repeats as far as it plays, as it does in the game. */
static gssize
read_once (Repeating *self, float *frames, gsize count, GError **error)
{
  g_autoptr (GError) fault = NULL;
  guint64 start = self->source->position;

  if (ac_samples_read (self->source, frames, count, &fault) >= 0
      || (g_error_matches (fault, AC_ERROR, AC_ERROR_CORRUPT) && self->source->position > 0
          && g_atomic_int_get (self->repeating)))
    return (gssize) (self->source->position - start);
  g_propagate_error (error, g_steal_pointer (&fault));
  return -1;
}

static gssize
repeating_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Repeating *self = (Repeating *) samples;
  AcSamples *source = self->source;
  gssize got = read_once (self, frames, count, error);
  guint64 loop;

  if (got != 0 || !g_atomic_int_get (self->repeating))
    return got;

  /* The game's seek to a loop point past the end fails, which leaves it at the start. */
  loop = (guint64) llround (MAX (source->loop, 0) * source->rate);
  if ((source->decoder->repeat == NULL || !source->decoder->repeat (source))
      && !ac_samples_seek (source, loop < source->position ? loop : 0, error))
    return -1;
  return read_once (self, frames, count, error);
}

static gboolean
repeating_seek (AcSamples *samples, guint64 frame, GError **error)
{
  return ac_samples_seek (((Repeating *) samples)->source, frame, error);
}

AcSamples *
ac_samples_new_repeating (AcSamples *source, const int *repeating)
{
  static const AcSamplesClass decoder = { repeating_read, repeating_seek };
  Repeating *self =
      new_filter (&decoder, sizeof (Repeating), source, source->rate, source->channels);

  self->source = source;
  self->repeating = repeating;
  return &self->parent;
}

typedef struct
{
  AcSamples parent;
  AcSamples *source;
  GCancellable *progress;
  guint64 steps;
  guint64 reported;
} Metered;

static gssize
metered_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Metered *self = (Metered *) samples;
  gssize got = ac_samples_read (self->source, frames, count, error);
  guint64 due = got > 0 && self->source->position < samples->length
                    ? self->steps * self->source->position / samples->length
                    : self->steps;

  if (due > self->reported)
    {
      ac_progress_advance (self->progress, due - self->reported);
      self->reported = due;
    }
  return got;
}

static gboolean
metered_seek (AcSamples *samples, guint64 frame, GError **error)
{
  return ac_samples_seek (((Metered *) samples)->source, frame, error);
}

AcSamples *
ac_samples_new_metered (AcSamples *source, GCancellable *progress, guint steps)
{
  static const AcSamplesClass decoder = { metered_read, metered_seek };
  Metered *self = new_filter (&decoder, sizeof (Metered), source, source->rate, source->channels);

  self->source = source;
  self->progress = progress;
  self->steps = steps;
  return &self->parent;
}
