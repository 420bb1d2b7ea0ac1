#include "media/sound/ac-loop.h"
#include "media/sound/ac-ogg.h"
#include "media/sound/ac-sound-encode.h"
#include "media/sound/ac-sound-filters.h"
#include "sndfile-private.h"

#include <glib/gi18n-lib.h>

#define MIN_VORBIS_RATE 4000
#define MAX_VORBIS_RATE 192000
#define VORBIS_QUALITY 0.6
#define OGG_SERIAL 0x4c756d70

static gboolean
fail_encoding (const char *reason, GError **error)
{
  return ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot encode the sound: %s"), reason);
}

static gboolean
write_samples (SNDFILE *file, AcSamples *samples, GCancellable *cancellable, GError **error)
{
  float frames[AC_SOUND_BLOCK * AC_MAX_CHANNELS];
  double quality = VORBIS_QUALITY;
  gssize got;

  if (sf_command (file, SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality) != SF_TRUE)
    return fail_encoding (_ ("the quality cannot be set"), error);

  while ((got = ac_sound_read_block (samples, frames, cancellable, error)) > 0)
    {
      /* A floating-point WAV can hold values that the encoder does not expect. */
      for (gssize i = 0; i < got * samples->channels; i++)
        frames[i] = (float) ac_sample_to_int (frames[i], 24) / (1 << 23);
      channels_to_ogg (frames, got, samples->channels);
      if (sf_writef_float (file, frames, got) != got)
        return fail_encoding (sf_strerror (file), error);
    }
  return got == 0;
}

static gboolean
write_vorbis (AcSamples *samples, GByteArray *ogg, GCancellable *cancellable, GError **error)
{
  MemoryFile memory = { .array = ogg };
  SF_INFO info = { .samplerate = (int) samples->rate,
                   .channels = (int) samples->channels,
                   .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS };
  SNDFILE *file = memory_file_open (&memory, &info, error);
  gboolean written;
  int status;

  if (file == NULL)
    return FALSE;

  written = write_samples (file, samples, cancellable, error);
  /* Closing encodes the last pages. */
  status = sf_close (file);
  return written && (status == SF_ERR_NO_ERROR || fail_encoding (sf_error_number (status), error));
}

AcBlob *
sndfile_encode_vorbis (AcSamples *samples, guint rate, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) ogg = g_byte_array_new ();
  g_autoptr (AcSamples) converted = NULL;
  g_autoptr (GBytes) plain = NULL;
  g_autoptr (GBytes) tagged = NULL;

  if (rate == 0)
    rate = CLAMP (samples->rate, MIN_VORBIS_RATE, MAX_VORBIS_RATE);
  if (rate < MIN_VORBIS_RATE || rate > MAX_VORBIS_RATE)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("An Ogg’s rate must be from %u to %u Hz"),
               MIN_VORBIS_RATE, MAX_VORBIS_RATE);
      return NULL;
    }

  converted = ac_samples_new_converted (samples, rate, samples->channels, error);
  if (converted == NULL || !write_vorbis (converted, ogg, cancellable, error))
    return NULL;

  ac_ogg_set_serial (ogg, OGG_SERIAL);
  plain = g_byte_array_free_to_bytes (g_steal_pointer (&ogg));
  ac_loop_set_comment (converted->tags, converted->loop);
  tagged = ac_ogg_write_comments (plain, converted->tags, error);
  return tagged != NULL ? ac_blob_new (tagged) : NULL;
}
