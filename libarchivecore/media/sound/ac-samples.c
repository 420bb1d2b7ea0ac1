#include "media/sound/ac-samples.h"

#include "hooks/ac-convert.h"

#include <glib/gi18n-lib.h>
#include <math.h>

gpointer
ac_samples_new (const AcSamplesClass *decoder, gsize size, guint rate, guint channels)
{
  AcSamples *self = g_malloc0 (MAX (size, sizeof (AcSamples)));

  self->decoder = decoder;
  self->rate = rate;
  self->channels = channels;
  self->bits = 16;
  self->tags = g_ptr_array_new_with_free_func (g_free);
  self->tracks = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
ac_samples_free (AcSamples *self)
{
  if (self->decoder->finalize != NULL)
    self->decoder->finalize (self);
  g_ptr_array_unref (self->tags);
  g_ptr_array_unref (self->tracks);
  g_free (self);
}

AcResource *
ac_samples_to_resource (AcSamples *self)
{
  return self != NULL
             ? ac_resource_new_object (AC_TYPE_SAMPLES, self, (GDestroyNotify) ac_samples_free)
             : NULL;
}

gboolean
ac_samples_check_format (AcSamples *self, GError **error)
{
  if (self->rate < AC_MIN_SAMPLE_RATE || self->rate > AC_MAX_SAMPLE_RATE)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The sample rate is %u Hz; it must be from %u to %u"),
                    self->rate, AC_MIN_SAMPLE_RATE, AC_MAX_SAMPLE_RATE);
  if (self->channels < 1 || self->channels > AC_MAX_CHANNELS)
    return ac_fail (error, AC_ERROR_LIMIT,
                    _ ("The sound has %u channels; it must have from 1 to %u"), self->channels,
                    AC_MAX_CHANNELS);
  return TRUE;
}

gboolean
ac_samples_check_length (AcSamples *self, GError **error)
{
  if (MAX (self->length, self->position) > (guint64) AC_MAX_SOUND_SECONDS * self->rate)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The sound is longer than the limit of %u minutes"),
                    AC_MAX_SOUND_SECONDS / 60);
  return TRUE;
}

void
ac_samples_add_tag (AcSamples *self, const char *key, const char *value)
{
  g_autofree char *tag = NULL;

  if (value == NULL || value[0] == '\0' || self->tags->len >= AC_MAX_TAGS
      || strlen (key) + strlen (value) > AC_MAX_TAG_SIZE)
    return;

  tag = g_strconcat (key, "=", value, NULL);
  g_ptr_array_add (self->tags, g_utf8_make_valid (tag, -1));
}

void
ac_samples_add_track (AcSamples *self, const char *title)
{
  guint number = self->tracks->len + 1;
  g_autofree char *text = g_utf8_make_valid (title != NULL ? title : "", -1);

  g_ptr_array_add (self->tracks, text[0] != '\0' ? g_strdup_printf ("%u. %s", number, text)
                                                 : g_strdup_printf (_ ("Track %u"), number));
}

double
ac_samples_get_seconds (AcSamples *self)
{
  return (double) self->length / self->rate;
}

gboolean
ac_samples_fail_cut_off (const AcSamples *self, GError **error)
{
  return ac_fail (error, AC_ERROR_CORRUPT,
                  _ ("The sound is damaged: it is cut off after %.1f seconds"),
                  (double) self->position / self->rate);
}

gssize
ac_samples_read (AcSamples *self, float *frames, gsize count, GError **error)
{
  gsize done = 0;

  while (done < count)
    {
      gssize got = self->decoder->read (self, frames + done * self->channels, count - done, error);

      if (got < 0)
        return -1;
      if (got == 0)
        break;
      done += got;
      self->position += got;
    }
  return (gssize) done;
}

gboolean
ac_samples_seek (AcSamples *self, guint64 frame, GError **error)
{
  frame = MIN (frame, self->length);
  if (frame != self->position && !self->decoder->seek (self, frame, error))
    return FALSE;

  self->position = frame;
  return TRUE;
}
