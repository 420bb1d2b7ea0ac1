#include "ac-test-sound.h"

#include "model/ac-cursor.h"

#include <math.h>
#include <sndfile.h>

static AcBlob *
finish_file (SNDFILE *file)
{
  g_autoptr (GBytes) bytes = NULL;

  g_assert_cmpint (sf_close (file), ==, 0);
  bytes = ac_test_read (ac_test_path ("made-sound"));
  return ac_blob_new (bytes);
}

static SNDFILE *
start_file (int format, guint rate, guint channels)
{
  SF_INFO info = { .samplerate = (int) rate, .channels = (int) channels, .format = format };
  SNDFILE *file = sf_open (ac_test_write ("made-sound", "", 0), SFM_WRITE, &info);

  g_assert_nonnull (file);
  return file;
}

AcBlob *
ac_test_tone (int format, guint rate, guint channels, double hertz, double seconds)
{
  SNDFILE *file = start_file (format, rate, channels);
  float block[500 * AC_MAX_CHANNELS];
  guint total = (guint) (rate * seconds);

  for (guint at = 0; at < total; at += 500)
    {
      for (guint i = 0, frame = at; i < 500 * channels; frame += ++i % channels == 0)
        block[i] = (float) sin (2 * G_PI * hertz * frame / rate) / 2;
      sf_writef_float (file, block, MIN (500, total - at));
    }
  return finish_file (file);
}

AcBlob *
ac_test_ramp (guint frames, const char *comment)
{
  SNDFILE *file = start_file (SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44100, 2);
  g_autofree short *data = g_new (short, 2 * frames);

  for (guint i = 0; i < 2 * frames; i++)
    data[i] = (short) (i / 2 % G_MAXINT16 + 1);
  if (comment != NULL)
    sf_set_string (file, SF_STR_COMMENT, comment);
  sf_writef_short (file, data, frames);
  return finish_file (file);
}

#define PUT(data, offset, literal) memcpy ((data) + (offset), (literal), sizeof (literal) - 1)

AcBlob *
ac_test_mus (void)
{
  guint8 mus[28] = { 0 };

  PUT (mus, 0, "MUS\x1a\x0c\0\x10\0\1\0");
  /* The ocarina; the A above middle C, for 280 ticks; its release; the end. */
  PUT (mus, 16,
       "\x40\0\x4f"
       "\x90\xc5\x7f\x82\x18"
       "\0\x45"
       "\x60");
  return ac_blob_new_copy (mus, sizeof mus);
}

AcBlob *
ac_test_mod (void)
{
  enum
  {
    PATTERNS = 1084,
    PATTERN_SIZE = 1024,
    SAMPLE = PATTERNS + 2 * PATTERN_SIZE,
    SAMPLE_SIZE = 16
  };
  guint8 mod[SAMPLE + SAMPLE_SIZE] = "Test tune";

  /* One sample, a square wave at full volume that loops whole. */
  PUT (mod, 42, "\0\x08\0\x40\0\0\0\x08");
  memset (mod + SAMPLE, 0x60, SAMPLE_SIZE / 2);
  memset (mod + SAMPLE + SAMPLE_SIZE / 2, 0xa0, SAMPLE_SIZE / 2);
  PUT (mod, 950, "\2\x7f\0\1");
  PUT (mod, 1080, "M.K.");
  /* A note at one tick a row; the note an octave up; on the last row, a jump to that pattern. */
  PUT (mod, PATTERNS, "\x01\xfc\x1f\x01");
  PUT (mod, PATTERNS + PATTERN_SIZE, "\0\xfe\x10\0");
  PUT (mod, SAMPLE - 16, "\0\0\x0b\x01");
  return ac_blob_new_copy (mod, sizeof mod);
}

AcBlob *
ac_test_vgm (void)
{
  guint8 vgm[0x51] = "Vgm ";

  ac_store_le (vgm + 0x04, sizeof vgm - 0x04, 4);
  ac_store_le (vgm + 0x08, 0x101, 4);       /* version */
  ac_store_le (vgm + 0x0c, 3579545, 4);     /* the SN76489's clock */
  ac_store_le (vgm + 0x18, 66150, 4);       /* length */
  ac_store_le (vgm + 0x1c, 0x49 - 0x1c, 4); /* where the loop starts */
  ac_store_le (vgm + 0x20, 22050, 4);       /* and its length */
  PUT (vgm, 0x40, "\x50\x8e\x50\x0f\x50\x90\x61\x44\xac");
  PUT (vgm, 0x49, "\x50\x8f\x50\x07\x61\x22\x56\x66");
  return ac_blob_new_copy (vgm, sizeof vgm);
}

AcBlob *
ac_test_nsf (void)
{
  guint8 nsf[0xc0] = { 0 };

  /* Two songs; loaded and started at $8000, with a play routine at $8020. */
  PUT (nsf, 0, "NESM\x1a\1\2\1\0\x80\0\x80\x20\x80Test chip");
  ac_store_le (nsf + 0x6e, 16666, 2);
  /* Turns on the first pulse channel, with the song's period from the table at $8021. */
  PUT (nsf, 0x80,
       "\xaa\xa9\x01\x8d\x15\x40\xa9\xbf\x8d\0\x40\xbd\x21\x80\x8d\x02\x40\xa9\0\x8d\x03\x40\x60");
  PUT (nsf, 0xa0, "\x60\xfd\x7e");
  return ac_blob_new_copy (nsf, sizeof nsf);
}

double
ac_test_pitch (const gint16 *frames, gsize count, guint channels, guint rate)
{
  gint64 sum = 0;
  int peak = 0, mean;
  guint rises = 0;
  gboolean high = TRUE;

  g_assert_cmpuint (count, >, 0);
  for (gsize i = 0; i < count; i++)
    {
      sum += frames[i * channels];
      peak = MAX (peak, frames[i * channels]);
    }
  mean = (int) (sum / (gint64) MAX (count, 1));

  /* The gap between the two levels keeps noise and overtones from counting. */
  for (gsize i = 0; i < count; i++)
    if (ABS (frames[i * channels] - mean) > (peak - mean) / 4 + 50
        && high != (frames[i * channels] > mean))
      rises += (high = !high);
  return (double) rises * rate / (double) count;
}

double
ac_test_listen (AcSamples *samples, double seconds)
{
  gsize count = (gsize) (seconds * samples->rate);
  g_autofree float *floats = g_new (float, count * samples->channels);
  g_autofree gint16 *frames = g_new0 (gint16, count * samples->channels);
  gssize got = ac_samples_read (samples, floats, count, NULL);

  g_assert_cmpint (got, ==, count);
  for (gsize i = 0; i < count * samples->channels; i++)
    frames[i] = (gint16) ac_sample_to_int (floats[i], 16);
  return ac_test_pitch (frames, count, samples->channels, samples->rate);
}
