/* Synthesised music, through the plug-ins that play it. */
#include "ac-test-sound.h"
#include "media/sound/ac-midi.h"
#include "media/sound/ac-sound-filters.h"
#include "media/sound/ac-sound-hooks.h"
#include "media/sound/ac-sound-types.h"

#define assert_pitch(samples, seconds, hertz) \
  g_assert_cmpfloat_with_epsilon (ac_test_listen ((samples), (seconds)), (hertz), (hertz) / 25.0)

static AcSamples *
decode (AcBlob *blob, guint track)
{
  g_autoptr (GVariant) parameters = ac_sound_parameters_new (track, 0);
  g_autoptr (GError) error = NULL;
  AcSamples *samples = ac_decode_blob (blob, NULL, AC_TYPE_SAMPLES,
                                       &(AcConvertOptions){ .parameters = parameters }, &error);

  g_assert_no_error (error);
  return samples;
}

/* The length of the song as a WAV, by sox. */
static double
converted_seconds (AcBlob *blob)
{
  g_autoptr (AcBlob) wav = ac_convert_blob (blob, NULL, AC_TYPE_WAV, NULL, NULL);

  return g_ascii_strtod (
      ac_test_output ("sox", "--info", "-D", ac_test_write_blob ("out.wav", wav), NULL), NULL);
}

static void
test_mus_to_midi (void)
{
  static const char expected[] = "MThd\0\0\0\6\0\0\0\1\0\x46MTrk\0\0\0\x10"
                                 "\0\xc0\x4f"
                                 "\0\x90\x45\x7f"
                                 "\x82\x18\x80\x45\0"
                                 "\0\xff\x2f\0";
  g_autoptr (AcBlob) mus = ac_test_mus ();
  g_autoptr (AcBlob) midi = ac_convert_blob (mus, NULL, AC_TYPE_MIDI, NULL, NULL);
  g_autoptr (GBytes) bytes = ac_blob_read (midi, NULL);
  g_autoptr (AcBlob) cut = ac_blob_new_range (mus, 0, 22);
  g_autoptr (GError) error = NULL;

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected,
                   sizeof expected - 1);
  g_assert_null (ac_convert_blob (cut, NULL, AC_TYPE_MIDI, NULL, &error));
  ac_assert_contains (error->message, "cut off");
}

static void
test_mus_channels (void)
{
  /* A drum on channel 15, a note on channel 9, then a bend to the centre. */
  static const char mus[] = "MUS\x1a\0\0\x08\0"
                            "\x1f\xa3\x50"
                            "\x19\x3c"
                            "\x29\x80"
                            "\x60";
  static const char expected[] = "\0\x99\x23\x50"
                                 "\0\x9a\x3c\x7f"
                                 "\0\xea\0\x40";
  g_autoptr (GBytes) before = g_bytes_new_static (mus, sizeof mus - 1);
  g_autoptr (GBytes) after = ac_mus_to_midi (before, NULL);

  g_assert_cmpmem ((const char *) g_bytes_get_data (after, NULL) + 22, sizeof expected - 1,
                   expected, sizeof expected - 1);
}

static void
test_midi_timing (void)
{
  /* One beat at the default tempo; the first track then halves it, and the second holds a note for
   * two beats, leaving out the status of its release. */
  static const char file[] = "MThd\0\0\0\6\0\1\0\2\0\x60"
                             "MTrk\0\0\0\x11"
                             "\0\xff\3\2Hi"
                             "\x60\xff\x51\3\x0f\x42\x40"
                             "\0\xff\x2f\0"
                             "MTrk\0\0\0\x0c"
                             "\0\x90\x45\x7f"
                             "\x81\x40\x45\0"
                             "\0\xff\x2f\0";
  g_autoptr (GBytes) bytes = g_bytes_new_static (file, sizeof file - 1);
  g_autoptr (AcMidi) midi = ac_midi_read (bytes, NULL);

  g_assert_cmpfloat_with_epsilon (midi->seconds, 1.5, 1e-9);
  g_assert_cmpstr (midi->title, ==, "Hi");
  g_assert_cmpuint (midi->events->len, ==, 6);
}

static void
test_mus_plays (void)
{
  g_autoptr (AcBlob) mus = ac_test_mus ();
  g_autoptr (AcSamples) samples = decode (mus, 0);

  ac_test_listen (samples, 0.3);
  assert_pitch (samples, 1, 440);
  g_assert_true (ac_samples_seek (samples, 0, NULL));
  ac_test_listen (samples, 0.3);
  assert_pitch (samples, 1, 440);
  g_assert_cmpfloat_with_epsilon (converted_seconds (mus), 2, 0.001);
}

static void
test_endless_midi (void)
{
  static const char file[] = "MThd\0\0\0\6\0\0\0\1\0\1"
                             "MTrk\0\0\0\7"
                             "\xff\xff\xff\x7f\xff\x2f\0";
  g_autoptr (AcBlob) midi = ac_blob_new_copy (file, sizeof file - 1);
  g_autoptr (GError) error = NULL;

  g_assert_null (ac_convert_blob (midi, NULL, AC_TYPE_WAV, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_LIMIT);
}

static void
test_soundfont (void)
{
  const char *folders[] = { ac_test_path ("share"), NULL };
  g_autoptr (GError) error = NULL;
  g_autofree char *found = NULL;

  g_assert_null (ac_soundfont_find (folders, &error));
  ac_assert_contains (error->message, "timgm6mb-soundfont");

  ac_test_write ("share/sounds/sf2/Another.sf2", "", 0);
  ac_test_write ("share/sounds/sf2/default-GM.SF2", "", 0);
  found = ac_soundfont_find (folders, NULL);
  g_assert_cmpstr (found, ==, ac_test_path ("share/sounds/sf2/default-GM.SF2"));
}

/* The song is low, then high; it goes on high, as its own loop says. */
static void
check_loop (AcBlob *song, double intro, double length)
{
  g_autoptr (AcSamples) source = decode (song, 0);
  int repeating = TRUE;
  g_autoptr (AcSamples) samples = ac_samples_new_repeating (source, &repeating);

  g_assert_cmpfloat_with_epsilon (ac_samples_get_seconds (source), length, 0.01);
  g_assert_cmpfloat_with_epsilon (converted_seconds (song), length, 0.01);
  assert_pitch (samples, intro, 440);
  assert_pitch (samples, 3 * length, 880);
  g_assert_cmpuint (source->position, <=, source->length);

  g_assert_true (ac_samples_seek (source, (guint64) ((intro - 0.25) * source->rate), NULL));
  assert_pitch (samples, 0.5, 660);
}

static void
test_module (void)
{
  g_autoptr (AcBlob) mod = ac_test_mod ();
  g_autoptr (AcSamples) samples = decode (mod, 0);

  g_assert_cmpstr (ac_blob_get_type (mod)->mime, ==, "audio/x-mod");
  g_assert_cmpstr (samples->tags->pdata[0], ==, "TITLE=Test tune");
  check_loop (mod, 1.28, 2.56);
}

static void
test_vgm (void)
{
  g_autoptr (AcBlob) vgm = ac_test_vgm ();
  g_autoptr (AcTestRun) gzip =
      ac_test_run ("gzip", "-c", ac_test_write_blob ("song.vgm", vgm), NULL);
  g_autoptr (AcBlob) vgz = ac_blob_new (gzip->output);
  g_autoptr (AcBlob) ogg = ac_convert_blob (vgz, NULL, AC_TYPE_OGG, NULL, NULL);
  g_autoptr (AcSamples) samples = decode (ogg, 0);

  g_assert_cmpstr (ac_blob_get_type (vgz)->mime, ==, AC_TYPE_VGZ);
  check_loop (vgz, 1, 1.5);
  g_assert_cmpfloat_with_epsilon (samples->loop, 1, 0.001);
}

/* Each of these would crash or hang the emulator. */
static void
test_damaged_vgm (void)
{
  static const struct
  {
    guint offset;
    const char *bytes;
  } faults[] = {
    { 0x40, "\xe0\xff\xff\xff\x7f\x81" }, /* samples far past the end */
    { 0x1c, "\x34" },                     /* a loop of nothing but its end */
    { 0x1e, "\x7f" },                     /* a loop outside the file */
    { 0x50, "\x61" },                     /* a command that is cut off */
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (AcBlob) good = ac_test_vgm ();
      g_autoptr (GByteArray) bytes = g_bytes_unref_to_array (ac_blob_read (good, NULL));
      g_autoptr (AcBlob) bad = NULL;
      g_autoptr (GError) error = NULL;

      for (guint at = 0; faults[i].bytes[at] != '\0'; at++)
        bytes->data[faults[i].offset + at] = faults[i].bytes[at];
      bad = ac_blob_new_copy (bytes->data, bytes->len);
      g_assert_null (ac_convert_blob (bad, NULL, AC_TYPE_WAV, NULL, &error));
      g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
    }
}

static void
test_tracks (void)
{
  g_autoptr (AcBlob) nsf = ac_test_nsf ();
  g_autoptr (AcSamples) first = decode (nsf, 0);
  g_autoptr (AcSamples) second = decode (nsf, 1);
  g_autoptr (GVariant) third = ac_sound_parameters_new (2, 0);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (first->tracks->len, ==, 2);
  g_assert_cmpfloat (ac_samples_get_seconds (first), ==, 150);
  assert_pitch (first, 1, 440);
  assert_pitch (second, 1, 880);
  g_assert_null (ac_decode_blob (nsf, NULL, AC_TYPE_SAMPLES,
                                 &(AcConvertOptions){ .parameters = third }, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_NOT_FOUND);
}

static void
test_freedoom (void)
{
  g_autoptr (AcList) list = ac_test_open (AC_TEST_FREEDOOM);
  guint songs = 0, sounds = 0;

  for (guint i = 0; i < list->length; i++)
    {
      AcEntry *entry = list->entries[i];

      if (g_str_has_prefix (entry->name, "D_"))
        songs += ac_blob_get_type (entry->blob)->kind == AC_KIND_MUSIC;
      else if (g_str_equal (ac_blob_get_type (entry->blob)->mime, AC_TYPE_DMX))
        sounds++;
      g_assert_true (!ac_type_is_audio (ac_blob_get_type (entry->blob))
                     || g_str_has_prefix (entry->name, "DS")
                     || g_str_has_prefix (entry->name, "D_"));
    }
  g_assert_cmpuint (songs, ==, 35);
  g_assert_cmpuint (sounds, >=, 100);
}

/* Random code for the Game Boy's processor. Some of it crashes the emulator, which must not take us
 * along. */
static void
test_wild_programs (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 40; i++)
    {
      guint8 gbs[3000] = "GBS\1\1\1\0\4\0\4\x20\4\xfe\xff";
      g_autoptr (AcBlob) blob = NULL;
      g_autoptr (AcSamples) samples = NULL;
      g_autoptr (GError) error = NULL;
      float frames[2 * 4096];
      gssize got;

      for (guint at = 0x70; at < sizeof gbs; at++)
        gbs[at] = (guint8) g_rand_int (random);
      blob = ac_blob_new_copy (gbs, sizeof gbs);
      samples = ac_decode_blob (blob, NULL, AC_TYPE_SAMPLES, NULL, &error);
      got = samples != NULL ? ac_samples_read (samples, frames, 4096, &error) : -1;
      if (got < 0)
        g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
      else
        g_assert_no_error (error);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/music/mus-to-midi", test_mus_to_midi);
  g_test_add_func ("/music/mus-channels", test_mus_channels);
  g_test_add_func ("/music/midi-timing", test_midi_timing);
  g_test_add_func ("/music/mus-plays", test_mus_plays);
  g_test_add_func ("/music/endless-midi", test_endless_midi);
  g_test_add_func ("/music/soundfont", test_soundfont);
  g_test_add_func ("/music/module", test_module);
  g_test_add_func ("/music/vgm", test_vgm);
  g_test_add_func ("/music/damaged-vgm", test_damaged_vgm);
  g_test_add_func ("/music/tracks", test_tracks);
  g_test_add_func ("/music/freedoom", test_freedoom);
  g_test_add_func ("/music/wild-programs", test_wild_programs);
  return g_test_run ();
}
