/* Sampled sound: types, decoding, odd files, encoding, waveforms and batches. */
#include "ac-test-sound.h"
#include "media/sound/ac-peaks.h"
#include "media/sound/ac-sound-batch.h"
#include "media/sound/ac-sound-filters.h"
#include "media/sound/ac-sound-hooks.h"
#include "media/sound/ac-sound-types.h"
#include "model/ac-cursor.h"
#include "model/ac-os.h"

#include <ogg/ogg.h>
#include <sndfile.h>

#define WAV16 (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)
/* For cases that end with an MP3, which the libraries for Windows can only decode. */
#define COUNT_ENCODABLE(cases) (G_N_ELEMENTS (cases) - (ac_os_is_windows ? 1 : 0))
#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)

static AcSamples *
decode (AcBlob *blob)
{
  g_autoptr (GError) error = NULL;
  AcSamples *samples = ac_decode_blob (blob, NULL, AC_TYPE_SAMPLES, NULL, &error);

  g_assert_no_error (error);
  return samples;
}

static AcBlob *
convert (AcBlob *blob, const char *type)
{
  g_autoptr (GError) error = NULL;
  AcBlob *converted = ac_convert_blob (blob, NULL, type, NULL, &error);

  g_assert_no_error (error);
  return converted;
}

static GByteArray *
to_array (AcBlob *blob)
{
  return g_bytes_unref_to_array (ac_blob_read (blob, NULL));
}

/* As sox reads it: 16-bit frames. */
static GBytes *
read_with_sox (AcBlob *blob, const char *name)
{
  g_autoptr (AcTestRun) run =
      ac_test_run ("sox", "-D", ac_test_write_blob (name, blob), "-t", "s16", "-", NULL);

  g_assert_cmpint (run->status, ==, 0);
  return g_bytes_ref (run->output);
}

static void
test_formats (void)
{
  static const struct
  {
    int format;
    const char *type;
  } cases[] = {
    { WAV16, AC_TYPE_WAV },
    { SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, AC_TYPE_WAV },
    { SF_FORMAT_WAV | SF_FORMAT_FLOAT, AC_TYPE_WAV },
    { VORBIS, AC_TYPE_OGG },
    { SF_FORMAT_OGG | SF_FORMAT_OPUS, AC_TYPE_OPUS },
    { SF_FORMAT_FLAC | SF_FORMAT_PCM_16, AC_TYPE_FLAC },
    { SF_FORMAT_AIFF | SF_FORMAT_PCM_16, AC_TYPE_AIFF },
    { MP3, AC_TYPE_MP3 },
  };

  for (guint i = 0; i < COUNT_ENCODABLE (cases); i++)
    {
      g_autoptr (AcBlob) blob = ac_test_tone (cases[i].format, 48000, 2, 500, 0.5);
      g_autoptr (AcBlob) wav = convert (blob, AC_TYPE_WAV);
      g_autoptr (GBytes) frames = read_with_sox (wav, "out.wav");

      g_assert_cmpstr (ac_blob_get_type (blob)->mime, ==, cases[i].type);
      g_assert_cmpuint (g_bytes_get_size (frames), ==, 24000 * 4);
      g_assert_cmpfloat_with_epsilon (
          ac_test_pitch (g_bytes_get_data (frames, NULL), 24000, 2, 48000), 500, 5);
    }
}

static void
test_not_sounds (void)
{
  /* A picture three pixels wide whose offsets happen to equal a sound's count. */
  static const guint8 picture[] = { 3, 0,  1, 0, 13, 0,  0, 0, 20, 0,  0,
                                    0, 20, 0, 0, 0,  20, 0, 0, 0,  255 };
  g_autoptr (AcBlob) blob = ac_blob_new_copy (picture, sizeof picture);
  static const char *const texts[] = { "ID3 tags are ignored\n", "Vgm files go here\n", "MThd\n",
                                       "OggS and more\n" };

  g_assert_false (ac_type_is_audio (ac_blob_get_type (blob)));
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (AcBlob) text = ac_test_blob (texts[i]);

      g_assert_false (ac_type_is_audio (ac_blob_get_type (text)));
    }
}

/* Seeking lands on the frame that reading from the start reaches. */
static void
test_seek (void)
{
  static const int formats[] = { WAV16, VORBIS, SF_FORMAT_FLAC | SF_FORMAT_PCM_16 };
  enum
  {
    LENGTH = 12 * 44100
  };
  g_autofree float *all = g_new (float, LENGTH);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (AcBlob) blob = ac_test_tone (formats[i], 44100, 1, 313.7, 12);
      g_autoptr (AcSamples) samples = decode (blob);

      g_assert_cmpint (ac_samples_read (samples, all, LENGTH, NULL), ==, LENGTH);
      for (guint round = 0; round < 60; round++)
        {
          guint at = g_rand_int_range (rand, 0, LENGTH - 8);
          float frames[8];

          g_assert_true (ac_samples_seek (samples, at, NULL));
          g_assert_cmpint (ac_samples_read (samples, frames, 8, NULL), ==, 8);
          g_assert_cmpmem (frames, sizeof frames, all + at, sizeof frames);
        }
    }
}

static void
append_video_page (GByteArray *ogg, ogg_stream_state *stream, const char *content)
{
  ogg_packet packet = { .packet = (guint8 *) content, .bytes = (long) strlen (content) };
  ogg_page page;

  ogg_stream_packetin (stream, &packet);
  g_assert_true (ogg_stream_flush (stream, &page));
  g_byte_array_append (ogg, page.header, page.header_len);
  g_byte_array_append (ogg, page.body, page.body_len);
}

static void
test_video_first (void)
{
  enum
  {
    FIRST_PAGE = 58
  };
  g_autoptr (AcBlob) plain = ac_test_tone (VORBIS, 44100, 1, 440, 0.5);
  g_autoptr (GByteArray) sound = to_array (plain);
  g_autoptr (GByteArray) mixed = g_byte_array_new ();
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcSamples) samples = NULL;
  ogg_stream_state video;

  ogg_stream_init (&video, 7);
  append_video_page (mixed, &video, "\x80theora header");
  g_byte_array_append (mixed, sound->data, FIRST_PAGE);
  append_video_page (mixed, &video, "\x81theora comments");
  g_byte_array_append (mixed, sound->data + FIRST_PAGE, sound->len - FIRST_PAGE);
  ogg_stream_clear (&video);

  blob = ac_blob_new_copy (mixed->data, mixed->len);
  samples = decode (blob);
  g_assert_cmpuint (samples->length, ==, 22050);
  g_assert_cmpfloat_with_epsilon (ac_test_listen (samples, 0.5), 440, 5);
}

static void
test_chained (void)
{
  g_autoptr (AcBlob) low = ac_test_tone (VORBIS, 44100, 1, 440, 0.5);
  g_autoptr (AcBlob) high = ac_test_tone (VORBIS, 44100, 1, 880, 0.5);
  g_autoptr (GByteArray) both = to_array (low);
  g_autoptr (GByteArray) second = to_array (high);
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcSamples) samples = NULL;

  g_byte_array_append (both, second->data, second->len);
  blob = ac_blob_new_copy (both->data, both->len);
  samples = decode (blob);
  g_assert_cmpfloat_with_epsilon (ac_test_listen (samples, 1), 660, 5);
  g_assert_true (ac_samples_seek (samples, 30000, NULL));
  g_assert_cmpfloat_with_epsilon (ac_test_listen (samples, 0.25), 880, 8);
}

static void
test_wrong_wav_sizes (void)
{
  static const guint32 sizes[][2] = {
    { 0, 4000 }, { 36, 4000 }, { 99999, 4000 }, { 36, 0 }, { G_MAXUINT32, G_MAXUINT32 }
  };
  g_autoptr (AcBlob) good = ac_test_ramp (1000, NULL);
  g_autoptr (GByteArray) wav = to_array (good);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (AcBlob) blob = NULL;
      g_autoptr (AcSamples) samples = NULL;
      float frames[2 * 1001];

      ac_store_le (wav->data + 4, sizes[i][0], 4);
      ac_store_le (wav->data + 40, sizes[i][1], 4);
      blob = ac_blob_new_copy (wav->data, wav->len);
      samples = decode (blob);
      g_assert_cmpint (ac_samples_read (samples, frames, 1001, NULL), ==, 1000);
      g_assert_cmpint (ac_sample_to_int (frames[2 * 999], 16), ==, 1000);
    }
}

static AcBlob *
new_dmx (guint rate, guint32 count, gsize present)
{
  guint8 *data = g_malloc (8 + present);

  ac_store_le (data, 3 | rate << 16 | (guint64) count << 32, 8);
  for (gsize i = 0; i < present; i++)
    data[8 + i] = (guint8) (i * 7);
  return ac_blob_new_take (data, 8 + present);
}

static void
test_odd_doom_sounds (void)
{
  g_autoptr (AcBlob) cut = new_dmx (22257, 70000 & 0xffff, 70000);
  g_autoptr (AcBlob) overlong = new_dmx (11025, G_MAXUINT32, 100);
  g_autoptr (AcBlob) no_rate = new_dmx (0, 100, 100);
  g_autoptr (AcSamples) whole = decode (cut);
  g_autoptr (AcSamples) present = decode (overlong);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (whole->length, ==, 70000);
  g_assert_nonnull (whole->notice);
  g_assert_cmpuint (present->length, ==, 100);
  g_assert_null (ac_convert_blob (no_rate, NULL, AC_TYPE_WAV, NULL, &error));
  ac_assert_contains (error->message, "0 Hz");
}

static void
test_doom_round_trip (void)
{
  g_autoptr (AcBlob) dmx = new_dmx (11025, 1001, 1001);
  g_autoptr (AcBlob) wav = convert (dmx, AC_TYPE_WAV);
  g_autoptr (AcBlob) back = convert (wav, AC_TYPE_DMX);
  g_autoptr (AcBlob) again = convert (back, AC_TYPE_WAV);
  g_autoptr (GBytes) heard = read_with_sox (wav, "out.wav");
  const gint16 *frames = g_bytes_get_data (heard, NULL);

  g_assert_cmpuint (ac_blob_get_size (back), ==, 8 + 16 + 1001 + 16);
  g_assert_true (ac_blob_equal (wav, again));
  g_assert_cmpuint (g_bytes_get_size (heard), ==, 2002);
  for (guint i = 0; i < 1001; i++)
    g_assert_cmpint (frames[i], ==, ((int) (i * 7 % 256) - 128) * 256);
}

static void
test_high_rate_to_doom (void)
{
  g_autoptr (AcBlob) wav = ac_test_tone (WAV16, 96000, 1, 1000, 0.5);
  g_autoptr (AcBlob) dmx = convert (wav, AC_TYPE_DMX);
  g_autoptr (GByteArray) bytes = to_array (dmx);
  g_autoptr (AcSamples) samples = decode (dmx);

  g_assert_cmpuint (ac_le16 (bytes->data + 2), ==, 44100);
  g_assert_cmpuint (ac_le32 (bytes->data + 4), ==, bytes->len - 8);
  g_assert_cmpfloat_with_epsilon (bytes->len - 8, 22050 + 32, 2);
  g_assert_cmpfloat_with_epsilon (ac_test_listen (samples, 0.4), 1000, 5);
}

static void
test_loud_stereo_to_doom (void)
{
  static const gint16 frames[] = { 32767,  32767, -32768, -32768, 32767,
                                   -32768, 32767, 0,      16384,  16384 };
  static const guint8 expected[] = { 255, 0, 128, 192, 192 };
  g_autoptr (AcBlob) wav = NULL;
  g_autoptr (AcBlob) dmx = NULL;
  g_autoptr (GByteArray) bytes = NULL;

  ac_test_output ("sox", "-t", "s16", "-r", "22050", "-c", "2",
                  ac_test_write ("in.raw", frames, sizeof frames), "in.wav", NULL);
  wav = ac_blob_open (ac_test_path ("in.wav"), NULL);
  dmx = convert (wav, AC_TYPE_DMX);
  bytes = to_array (dmx);
  g_assert_cmpmem (bytes->data + 24, sizeof expected, expected, sizeof expected);

  /* Doom skips the padding, and drops a sound of 48 samples or fewer. */
  g_assert_cmpuint (ac_le32 (bytes->data + 4), ==, 49);
  g_assert_cmpuint (bytes->len, ==, 8 + 49);
  for (guint i = 0; i < 16; i++)
    {
      g_assert_cmpuint (bytes->data[8 + i], ==, 255);
      g_assert_cmpuint (bytes->data[bytes->len - 1 - i], ==, 192);
    }
}

static void
test_ogg_encoding (void)
{
  g_autoptr (AcBlob) wav = ac_test_tone (WAV16, 22050, 2, 700, 1);
  g_autoptr (AcBlob) ogg = convert (wav, AC_TYPE_OGG);
  g_autoptr (AcBlob) again = convert (wav, AC_TYPE_OGG);
  g_autoptr (GBytes) frames = read_with_sox (ogg, "out.ogg");

  g_assert_true (ac_blob_equal (ogg, again));
  g_assert_null (strstr (ac_test_output ("ogginfo", "out.ogg", NULL), "WARNING"));
  g_assert_cmpuint (g_bytes_get_size (frames), ==, 22050 * 4);
  g_assert_cmpfloat_with_epsilon (ac_test_pitch (g_bytes_get_data (frames, NULL), 22050, 2, 22050),
                                  700, 3);
}

static void
test_repeating (void)
{
  g_autoptr (AcBlob) wav = ac_test_ramp (1000, "LOOPMS=10");
  g_autoptr (AcSamples) source = decode (wav);
  int repeating = TRUE;
  g_autoptr (AcSamples) samples = ac_samples_new_repeating (source, &repeating);
  float frames[2 * 2000];

  g_assert_cmpint (ac_samples_read (samples, frames, 2000, NULL), ==, 2000);
  for (guint i = 0; i < 2000; i++)
    g_assert_cmpint (ac_sample_to_int (frames[2 * i], 16), ==,
                     (i < 1000 ? i : 441 + (i - 1000) % 559) + 1);

  repeating = FALSE;
  g_assert_cmpint (ac_samples_read (samples, frames, 2000, NULL), ==, 118);
}

static void
test_peaks (void)
{
  g_autoptr (AcBlob) wav = ac_test_ramp (100000, NULL);
  g_autoptr (AcSamples) samples = decode (wav);
  g_autoptr (GBytes) whole = ac_peaks_from_blob (wav, NULL, NULL);
  g_autoptr (GBytes) detail = ac_peaks_from_samples (samples, 5000, 100, NULL, NULL);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) - 1);
  AcPeaks peaks;
  float low, high;

  g_assert_true (ac_peaks_init (&peaks, whole));
  g_assert_cmpuint (peaks.count, ==, 100000);
  g_assert_true (ac_peaks_get (&peaks, 400, 799, &low, &high));
  g_assert_cmpfloat (low * 32768, ==, 401);
  g_assert_cmpfloat (high * 32768, ==, 800);

  g_assert_true (ac_peaks_init (&peaks, detail));
  g_assert_true (ac_peaks_get (&peaks, 5007, 5007, &low, &high));
  g_assert_cmpfloat (high * 32768, ==, 5008);
  g_assert_false (ac_peaks_get (&peaks, 5100, 6000, &low, &high));
  g_assert_false (ac_peaks_init (&peaks, cut));
}

static void
test_batch (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/a.lua", "print(1)", NULL);
  g_autoptr (GArray) all = ac_selection_new_range (0, 5);
  g_autoptr (GVariant) slower = ac_sound_parameters_new (0, 11025);
  g_autoptr (AcList) edited = NULL;
  g_autoptr (AcList) resampled = NULL;
  g_autoptr (AcList) again = NULL;
  g_autoptr (AcSamples) samples = NULL;
  guint count;

  ac_test_append (&list, "Sounds/DSA.wav", ac_test_ramp (500, NULL));
  ac_test_append (&list, "Sounds/DSB", new_dmx (11025, 500, 500));
  ac_test_append (&list, "Sounds/DSC.old", new_dmx (11025, 500, 500));
  ac_test_append (&list, "Sounds/DSD.ogg", ac_test_tone (VORBIS, 44100, 1, 440, 0.1));

  edited = ac_sounds_convert (list, all, AC_TYPE_OGG, NULL, &count, NULL);
  g_assert_cmpuint (count, ==, 3);
  g_assert_cmpstr (ac_test_names (edited), ==,
                   "Lua/a.lua Sounds/DSA.ogg Sounds/DSB Sounds/DSC.old Sounds/DSD.ogg");
  g_assert_cmpstr (ac_blob_get_type (edited->entries[2]->blob)->mime, ==, AC_TYPE_OGG);
  g_assert_true (edited->entries[4] == list->entries[4]);

  resampled = ac_sounds_convert (list, all, AC_TYPE_OGG,
                                 &(AcConvertOptions){ .parameters = slower }, &count, NULL);
  samples = decode (resampled->entries[4]->blob);
  g_assert_cmpuint (samples->rate, ==, 11025);

  again = ac_sounds_convert (resampled, all, AC_TYPE_OGG,
                             &(AcConvertOptions){ .parameters = slower }, &count, NULL);
  g_assert_true (again == resampled);
}

static void
test_batch_refusals (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "DSA.ogg", "not a sound", NULL);
  g_autoptr (GArray) all = ac_selection_new_range (0, 2);
  g_autoptr (GError) error = NULL;

  ac_test_append (&list, "DSA.wav", ac_test_ramp (500, NULL));
  g_assert_null (ac_sounds_convert (list, all, AC_TYPE_OGG, NULL, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_EXISTS);
  g_clear_error (&error);

  ac_test_append (&list, "DSBAD", ac_test_blob ("RIFF....WAVEand nothing more"));
  ac_selection_at (all, 0) = 1;
  ac_selection_at (all, 1) = 2;
  g_assert_null (ac_sounds_convert (list, all, AC_TYPE_DMX, NULL, NULL, &error));
  ac_assert_contains (error->message, "DSBAD: ");
}

/* A download that broke off gives the sound so far or an error, wherever it ends. */
static void
test_truncated (void)
{
  g_autoptr (AcBlob) ogg = ac_test_tone (VORBIS, 44100, 2, 3000, 4);
  guint decoded = 0;

  for (guint64 size = 60; size < ac_blob_get_size (ogg); size += 997)
    {
      g_autoptr (AcBlob) cut = ac_blob_new_range (ogg, 0, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) peaks = ac_peaks_from_blob (cut, NULL, &error);

      g_assert_true ((peaks == NULL) == (error != NULL));
      decoded += peaks != NULL;
    }
  g_assert_cmpuint (decoded, >, 0);
}

static AcBlob *
with_zeros (AcBlob *blob, double where, gsize count)
{
  g_autoptr (GByteArray) bytes = to_array (blob);

  memset (bytes->data + (gsize) (bytes->len * where), 0, count);
  return ac_blob_new_copy (bytes->data, bytes->len);
}

static void
test_damage_in_the_middle (void)
{
  static const struct
  {
    const char *name;
    double where;
    gsize count;
  } cases[] = {
    { "a.flac", 0.5, 10 },
    { "a.flac", 0.99, 10 },
    { "a.ogg", 0.5, 10 },
    { "a.mp3", 0.5, 3000 },
  };

  /* Noise packs badly, so that one lost page is less than a block of sound. */
  ac_test_output ("sox", "-R", "-n", "-r", "44100", "-c", "2", "-b", "16", "a.flac", "synth", "3",
                  "whitenoise", "vol", "0.5", NULL);
  ac_test_output ("oggenc", "-Q", "-q", "10", "a.flac", "-o", "a.ogg", NULL);
  ac_test_output ("sox", "-n", "-r", "44100", "-c", "2", "a.mp3", "synth", "10", "sine", "440",
                  NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcBlob) whole = ac_blob_open (ac_test_path (cases[i].name), NULL);
      g_autoptr (AcBlob) damaged = with_zeros (whole, cases[i].where, cases[i].count);
      g_autoptr (GBytes) wave = ac_peaks_from_blob (damaged, NULL, NULL);
      g_autoptr (GError) error = NULL;
      AcPeaks peaks;

      g_assert_null (ac_convert_blob (damaged, NULL, AC_TYPE_WAV, NULL, &error));
      ac_assert_contains (error->message, "cannot be decoded");
      g_assert_true (ac_peaks_init (&peaks, wave));
      g_assert_cmpuint (peaks.count, >, 44100);
    }
}

static void
test_cut_off (void)
{
  const int formats[] = { VORBIS, MP3 };

  for (guint i = 0; i < COUNT_ENCODABLE (formats); i++)
    {
      g_autoptr (AcBlob) whole = ac_test_tone (formats[i], 44100, 2, 3000, 10);
      g_autoptr (AcBlob) cut = ac_blob_new_range (whole, 0, ac_blob_get_size (whole) * 2 / 3);
      g_autoptr (AcSamples) source = decode (cut);
      int repeating = TRUE;
      g_autoptr (AcSamples) repeated = ac_samples_new_repeating (source, &repeating);
      g_autofree float *frames = g_new (float, 2 * 441000);
      g_autoptr (GError) error = NULL;

      g_assert_null (ac_convert_blob (cut, NULL, AC_TYPE_WAV, NULL, &error));
      ac_assert_contains (error->message, "cut off");
      g_assert_cmpint (ac_samples_read (repeated, frames, 441000, NULL), ==, 441000);
    }
}

/* Loading a decoder costs more than a command on a small archive does. */
static void
test_decoders_load_on_first_use (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/a.lua", "print(1)", NULL);
  g_autoptr (AcTestRun) check = NULL;
  g_autoptr (AcTestRun) cat = NULL;

  ac_test_append (&list, "Sounds/DSA.wav", ac_test_ramp (500, NULL));
  ac_test_save (list, "a.pk3");
  check = ac_test_run ("env", "LD_DEBUG=files", g_getenv ("LUMP"), "check", "a.pk3", NULL);
  cat = ac_test_run ("env", "LD_DEBUG=files", g_getenv ("LUMP"), "cat", "a.pk3", "Sounds/DSA.wav",
                     "--as", AC_TYPE_DMX, NULL);
  g_assert_null (strstr (check->err, "libsndfile"));
  g_assert_null (strstr (check->err, "libgdk_pixbuf"));
  ac_assert_contains (cat->err, "libsndfile");
}

static void
append_silent_frames (GByteArray *mp3, guint8 bit_rate_code, gsize size, guint count)
{
  guint8 frame[1024] = { 0xff, 0xfb, bit_rate_code << 4 | 1 << 2 };

  for (guint i = 0; i < count; i++)
    g_byte_array_append (mp3, frame, size);
}

/* Its first frame is ten times as large as the others, and a long unknown tag follows the last. */
static void
test_mp3_without_a_length (void)
{
  g_autoptr (GByteArray) mp3 = g_byte_array_new ();
  g_autofree char *unknown = g_strnfill (5000, 'x');
  char tag[128] = "TAGCaf\xe9  ";
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcBlob) wav = NULL;
  g_autoptr (AcSamples) samples = NULL;
  g_autoptr (GBytes) frames = NULL;

  append_silent_frames (mp3, 14, 960, 1);
  append_silent_frames (mp3, 1, 96, 99);
  g_byte_array_append (mp3, (const guint8 *) unknown, strlen (unknown));
  g_byte_array_append (mp3, (const guint8 *) tag, sizeof tag);
  blob = ac_blob_new_copy (mp3->data, mp3->len);
  samples = decode (blob);
  wav = convert (blob, AC_TYPE_WAV);
  frames = read_with_sox (wav, "out.wav");

  g_assert_cmpuint (samples->length, ==, 115200);
  g_assert_cmpuint (g_bytes_get_size (frames), ==, 115200 * 4);
  g_assert_cmpuint (samples->tags->len, ==, 1);
  g_assert_cmpstr (samples->tags->pdata[0], ==, "TITLE=Café");
}

/* Of a sound in which one channel is not silent: that channel, as sox reads the file. */
static guint
find_loud_channel (AcBlob *blob, const char *name, guint channels)
{
  g_autoptr (GBytes) heard = read_with_sox (blob, name);
  const gint16 *samples = g_bytes_get_data (heard, NULL);
  gsize loudest = 0;

  for (gsize i = 0; i < g_bytes_get_size (heard) / 2; i++)
    loudest = samples[i] > samples[loudest] ? i : loudest;
  return loudest % channels;
}

static void
check_surround (guint channels, guint loud)
{
  g_autofree gint16 *frames = g_new0 (gint16, (gsize) 4000 * channels);
  char count[] = { (char) ('0' + channels), '\0' };
  g_autoptr (AcBlob) wav = NULL;
  g_autoptr (AcBlob) theirs = NULL;
  g_autoptr (AcBlob) ours = NULL;
  g_autoptr (AcBlob) back = NULL;

  for (guint i = 0; i < 4000; i++)
    frames[i * channels + loud] = i % 800 < 400 ? 16000 : -16000;
  ac_test_output ("sox", "-t", "s16", "-r", "44100", "-c", count,
                  ac_test_write ("in.raw", frames, (gssize) 8000 * channels), "in.wav", NULL);
  ac_test_output ("oggenc", "-Q", "in.wav", "-o", "in.ogg", NULL);
  wav = ac_blob_open (ac_test_path ("in.wav"), NULL);
  theirs = ac_blob_open (ac_test_path ("in.ogg"), NULL);
  ours = convert (wav, AC_TYPE_OGG);
  back = convert (theirs, AC_TYPE_WAV);

  g_assert_cmpuint (find_loud_channel (ours, "ours.ogg", channels), ==,
                    find_loud_channel (theirs, "theirs.ogg", channels));
  g_assert_cmpuint (find_loud_channel (back, "back.wav", channels), ==, loud);
}

static void
test_surround (void)
{
  for (guint channels = 3; channels <= AC_MAX_CHANNELS; channels++)
    for (guint loud = 1; loud < channels; loud++)
      check_surround (channels, loud);
}

static void
test_rates_too_far_apart (void)
{
  g_autoptr (AcBlob) wav = ac_test_tone (WAV16, 192000, 1, 100, 0.1);
  g_autoptr (AcSamples) samples = decode (wav);
  g_autoptr (GError) error = NULL;

  g_assert_null (ac_samples_new_converted (samples, 500, 1, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_LIMIT);
}

static void
test_mp3_seek (void)
{
  g_autoptr (AcBlob) mp3 = ac_test_tone (MP3, 44100, 1, 313.7, 3);
  g_autoptr (AcSamples) samples = decode (mp3);
  g_autofree float *all = g_new (float, 132300);

  g_assert_cmpint (ac_samples_read (samples, all, 132300, NULL), ==, 132300);
  for (int at = 130000; at > 0; at -= 9973)
    {
      float frame;

      g_assert_true (ac_samples_seek (samples, at, NULL));
      g_assert_cmpint (ac_samples_read (samples, &frame, 1, NULL), ==, 1);
      g_assert_cmpfloat_with_epsilon (frame, all[at], 0.001);
    }
}

static void
test_mp3_after_padding (void)
{
  static const guint sizes[] = { 1, 300, 2046, 40000 };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GByteArray) mp3 = g_byte_array_set_size (g_byte_array_new (), sizes[i / 2]);
      g_autoptr (AcBlob) blob = NULL;
      g_autoptr (AcSamples) samples = NULL;

      memset (mp3->data, i % 2 ? 0xff : 0, mp3->len);
      append_silent_frames (mp3, 14, 960, 10);
      blob = ac_blob_new_copy (mp3->data, mp3->len);
      samples = decode (blob);
      g_assert_cmpuint (samples->length, ==, 11520);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sound/formats", test_formats);
  g_test_add_func ("/sound/not-sounds", test_not_sounds);
  g_test_add_func ("/sound/video-first", test_video_first);
  g_test_add_func ("/sound/chained", test_chained);
  g_test_add_func ("/sound/wrong-wav-sizes", test_wrong_wav_sizes);
  g_test_add_func ("/sound/odd-doom-sounds", test_odd_doom_sounds);
  g_test_add_func ("/sound/doom-round-trip", test_doom_round_trip);
  g_test_add_func ("/sound/high-rate-to-doom", test_high_rate_to_doom);
  g_test_add_func ("/sound/loud-stereo-to-doom", test_loud_stereo_to_doom);
  g_test_add_func ("/sound/ogg-encoding", test_ogg_encoding);
  g_test_add_func ("/sound/repeating", test_repeating);
  g_test_add_func ("/sound/peaks", test_peaks);
  g_test_add_func ("/sound/batch", test_batch);
  g_test_add_func ("/sound/batch-refusals", test_batch_refusals);
  g_test_add_func ("/sound/truncated", test_truncated);
  g_test_add_func ("/sound/seek", test_seek);
  g_test_add_func ("/sound/damage-in-the-middle", test_damage_in_the_middle);
  g_test_add_func ("/sound/cut-off", test_cut_off);
  g_test_add_func ("/sound/decoders-load-on-first-use", test_decoders_load_on_first_use);
  g_test_add_func ("/sound/mp3-without-a-length", test_mp3_without_a_length);
  g_test_add_func ("/sound/surround", test_surround);
  g_test_add_func ("/sound/rates-too-far-apart", test_rates_too_far_apart);
  g_test_add_func ("/sound/mp3-seek", test_mp3_seek);
  g_test_add_func ("/sound/mp3-after-padding", test_mp3_after_padding);
  return g_test_run ();
}
