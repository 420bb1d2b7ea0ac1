#include "media/sound/ac-peaks.h"

#include "hooks/ac-convert.h"
#include "model/ac-cursor.h"

/* First frame, count and step; then a 16-bit low and high for each span. */
#define HEADER_SIZE 20
#define SPAN_SIZE 4
#define BLOCK 1024

typedef struct
{
  float low;
  float high;
} Span;

typedef struct
{
  GArray *spans;
  guint32 step;
  guint64 count;
} Meter;

/* The length that a file claims is not trusted: the spans are merged in pairs when they run out. */
static void
halve (Meter *self)
{
  Span *spans = (Span *) (gpointer) self->spans->data;

  for (guint i = 0; i < AC_MAX_PEAKS / 2; i++)
    spans[i] = (Span){ MIN (spans[2 * i].low, spans[2 * i + 1].low),
                       MAX (spans[2 * i].high, spans[2 * i + 1].high) };
  g_array_set_size (self->spans, AC_MAX_PEAKS / 2);
  self->step *= 2;
}

static Span *
current_span (Meter *self)
{
  static const Span empty = { 1, -1 };

  if (self->count == (guint64) self->spans->len * self->step)
    {
      if (self->spans->len == AC_MAX_PEAKS)
        halve (self);
      g_array_append_val (self->spans, empty);
    }
  return &g_array_index (self->spans, Span, self->spans->len - 1);
}

static void
measure (Meter *self, const float *frames, gsize count, guint channels)
{
  while (count > 0)
    {
      Span *span = current_span (self);
      gsize run = MIN (count, self->step - self->count % self->step);
      float low = span->low, high = span->high;

      for (gsize i = 0; i < run * channels; i++)
        {
          low = frames[i] < low ? frames[i] : low;
          high = frames[i] > high ? frames[i] : high;
        }
      *span = (Span){ low, high };
      frames += run * channels;
      count -= run;
      self->count += run;
    }
}

static GBytes *
serialise (const Meter *self, guint64 first)
{
  GByteArray *out = g_byte_array_sized_new (HEADER_SIZE + self->spans->len * SPAN_SIZE);

  ac_append_le (out, first, 8);
  ac_append_le (out, self->count, 8);
  ac_append_le (out, self->step, 4);
  for (guint i = 0; i < self->spans->len; i++)
    {
      ac_append_le (out, ac_sample_to_int (g_array_index (self->spans, Span, i).low, 16), 2);
      ac_append_le (out, ac_sample_to_int (g_array_index (self->spans, Span, i).high, 16), 2);
    }
  return g_byte_array_free_to_bytes (out);
}

/* Damage ends the wave, since the sound plays that far. */
static gssize
read_block (AcSamples *samples, float *frames, gsize count, GError **error)
{
  g_autoptr (GError) fault = NULL;
  gssize got = ac_samples_read (samples, frames, count, &fault);

  if (got < 0 && !g_error_matches (fault, AC_ERROR, AC_ERROR_CORRUPT))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return -1;
    }
  return MAX (got, 0);
}

GBytes *
ac_peaks_from_samples (AcSamples *samples, guint64 first, guint64 count, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (Span));
  Meter meter = { spans, .step = 1 };
  float frames[BLOCK * AC_MAX_CHANNELS];
  gssize got;

  if (!ac_samples_seek (samples, first, error))
    return NULL;

  do
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !ac_samples_check_length (samples, error)
          || (got = read_block (samples, frames, MIN (BLOCK, count - meter.count), error)) < 0)
        return NULL;
      measure (&meter, frames, got, samples->channels);
    }
  while (got > 0);
  return serialise (&meter, first);
}

GBytes *
ac_peaks_from_blob (AcBlob *sound, GCancellable *cancellable, GError **error)
{
  AcConvertOptions options = { .cancellable = cancellable };
  g_autoptr (AcSamples) samples = ac_decode_blob (sound, NULL, AC_TYPE_SAMPLES, &options, error);

  return samples != NULL ? ac_peaks_from_samples (samples, 0, G_MAXUINT64, cancellable, error)
                         : NULL;
}

gboolean
ac_peaks_init (AcPeaks *self, GBytes *bytes)
{
  AcCursor cursor = ac_cursor_for_bytes (bytes);

  self->first = ac_cursor_u64 (&cursor);
  self->count = ac_cursor_u64 (&cursor);
  self->step = ac_cursor_u32 (&cursor);
  if (self->step > 0 && self->first <= G_MAXINT64
      && self->count <= (guint64) self->step * AC_MAX_PEAKS)
    {
      self->spans =
          ac_cursor_take (&cursor, (self->count + self->step - 1) / self->step * SPAN_SIZE);
      if (!cursor.overrun)
        return TRUE;
    }
  *self = (AcPeaks){ 0 };
  return FALSE;
}

gboolean
ac_peaks_get (const AcPeaks *self, guint64 from, guint64 to, float *low, float *high)
{
  gint16 lowest = G_MAXINT16, highest = G_MININT16;

  if (self->count == 0 || to < self->first || from >= self->first + self->count)
    return FALSE;

  from = (MAX (from, self->first) - self->first) / self->step;
  to = MIN (to - self->first, self->count - 1) / self->step;
  for (guint64 i = from; i <= to; i++)
    {
      lowest = MIN (lowest, (gint16) ac_le16 (self->spans + i * SPAN_SIZE));
      highest = MAX (highest, (gint16) ac_le16 (self->spans + i * SPAN_SIZE + 2));
    }
  *low = (float) lowest / 32768;
  *high = (float) highest / 32768;
  return TRUE;
}
