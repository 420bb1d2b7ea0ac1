/* Loop points: reading them as SRB2 does, and writing them without touching the audio. */
#include "ac-test-sound.h"
#include "edits/ac-song.h"
#include "game/ac-game.h"

#include <sndfile.h>

#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)

static double
read_loop (AcBlob *blob)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, NULL);

  return ac_loop_read (bytes).seconds;
}

static void
test_read (void)
{
  static const struct
  {
    const char *bytes;
    double seconds;
  } cases[] = {
    { "", 0 },
    { "LOOP", 0 },
    { "looppoint=44100", 0 },
    { "LOOPSTART=44100", 0 },
    { "LOOPPOINT=44100", 1.001 },
    { "LOOPPOINT=0", 0.001 },
    { "COMMENT=LOOPMS=2500 x", 2.5 },
    { "LOOPMS=0 LOOPMS= 7 LOOPMS=9", 0.007 },
    { "LOOPMS=5 LOOPPOINT=44100", 0.005 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcBlob) blob = ac_test_blob (cases[i].bytes);

      g_assert_cmpfloat_with_epsilon (read_loop (blob), cases[i].seconds, 1e-9);
    }
}

static GBytes *
decode_with_oggdec (const char *name)
{
  g_autoptr (AcTestRun) run =
      ac_test_run ("oggdec", "--quiet", "--raw", "--output", "-", name, NULL);

  g_assert_cmpint (run->status, ==, 0);
  return g_bytes_ref (run->output);
}

/* Tags a 48 kHz Ogg with vorbiscomment, sets its loop point, and returns the tags that it then
 * lists. */
static const char *
set_loop (const char *tags, double seconds)
{
  g_autoptr (AcBlob) tone = ac_test_tone (VORBIS, 48000, 2, 440, 2);
  g_autoptr (AcBlob) before = NULL;
  g_autoptr (AcBlob) after = NULL;
  g_autoptr (GBytes) old_audio = NULL;
  g_autoptr (GBytes) new_audio = NULL;
  g_autoptr (GError) error = NULL;

  ac_test_output ("vorbiscomment", "-w", "-c", ac_test_write ("tags", tags, -1),
                  ac_test_write_blob ("before.ogg", tone), NULL);
  before = ac_blob_open (ac_test_path ("before.ogg"), NULL);
  after = ac_loop_write (before, seconds, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (read_loop (after), seconds, 0.5 / 44100);

  new_audio = decode_with_oggdec (ac_test_write_blob ("after.ogg", after));
  old_audio = decode_with_oggdec ("before.ogg");
  g_assert_true (g_bytes_equal (old_audio, new_audio));
  g_assert_null (strstr (ac_test_output ("ogginfo", "after.ogg", NULL), "WARNING"));
  return ac_test_output ("vorbiscomment", "-l", "after.ogg", NULL);
}

static void
test_write_48k (void)
{
  g_assert_cmpstr (set_loop ("TITLE=Zone\n", 1.5), ==, "LOOPPOINT=66106\nTITLE=Zone\n");
}

static void
test_write_replaces (void)
{
  g_assert_cmpstr (set_loop ("LOOPMS=5\nCOMMENT=LOOPPOINT=77\nlooppoint=3\nNOTE=a LOOPMS=9 b\n", 1),
                   ==, "LOOPPOINT=44056\nNOTE=a b\n");
  g_assert_cmpstr (set_loop ("A=b\nLOOPPOINT=500\n", 0), ==, "A=b\n");
}

/* The length of a tag of 48 to 57 bytes is stored as the byte of a digit. */
static void
test_write_before_digit (void)
{
  g_autofree char *tags = g_strdup_printf ("TITLE=%044d\n", 0);

  ac_assert_contains (set_loop (tags, 1), "LOOPPOINT=44056 \n");
}

/* Cover art makes the tags span pages. */
static void
test_write_long_tags (void)
{
  static const int sizes[] = { 200, 64950, 65025, 140000 };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *tags = g_strdup_printf ("ART=%0*d\n", sizes[i], 0);

      g_assert_true (g_str_has_suffix (set_loop (tags, 0.25), tags));
    }
}

static void
test_write_opus_twice (void)
{
  g_autoptr (AcBlob) opus = ac_test_tone (SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000, 1, 440, 1);
  g_autoptr (AcBlob) once = ac_loop_write (opus, 0.5, NULL);
  g_autoptr (AcBlob) twice = ac_loop_write (once, 0.5, NULL);
  g_autoptr (AcSamples) samples = ac_decode_blob (twice, NULL, AC_TYPE_SAMPLES, NULL, NULL);

  g_assert_true (ac_blob_equal (once, twice));
  g_assert_cmpfloat_with_epsilon (samples->loop, 0.5, 1e-4);
  g_assert_cmpfloat_with_epsilon (ac_test_listen (samples, 1), 440, 3);
}

static void
test_refusals (void)
{
  g_autoptr (AcBlob) ogg = ac_test_tone (VORBIS, 44100, 1, 440, 1);
  g_autoptr (AcBlob) wav = ac_test_ramp (44100, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (ac_loop_write (ogg, 1, &error));
  ac_assert_contains (error->message, "0:01.000");
  g_clear_error (&error);
  g_assert_null (ac_loop_write (wav, 0.5, &error));
  ac_assert_contains (error->message, "Ogg");
}

static void
test_survives_conversion (void)
{
  g_autoptr (AcBlob) wav = ac_test_ramp (44100, "LOOPMS=250");
  g_autoptr (AcBlob) ogg = ac_convert_blob (wav, NULL, AC_TYPE_OGG, NULL, NULL);
  g_autoptr (AcBlob) back = ac_convert_blob (ogg, NULL, AC_TYPE_WAV, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (read_loop (ogg), 0.25, 1e-4);
  g_assert_cmpfloat_with_epsilon (read_loop (back), 0.25, 1e-4);
}

static void
test_musicdef (void)
{
  const AcNaming *naming = &ac_game_find ("srb2")->naming;
  g_autoptr (AcList) list = ac_test_list (
      "zip", "MUSICDEF",
      "Lump other\r\nLoopMS = 5\r\nLump zone\r\nTitle = Test_Zone\r\nloopms = 700\r\n", NULL);
  g_autoptr (AcList) bare = ac_test_list ("zip", NULL);
  g_autoptr (AcStack) stack = NULL;
  g_autoptr (AcStack) over = NULL;
  g_autoptr (AcSong) song = NULL;
  g_autoptr (AcList) edited = NULL;
  g_autoptr (GError) error = NULL;

  ac_test_append (&list, "Music/O_ZONE.ogg", ac_test_tone (VORBIS, 44100, 1, 440, 1));
  stack = ac_stack_new_over (naming, NULL, list);
  song = ac_song_read (ac_game_find ("srb2"), stack, list, 1, NULL);
  g_assert_cmpstr (song->title, ==, "Test Zone");
  g_assert_cmpuint (song->line, ==, 3);
  g_assert_cmpfloat (song->loop.seconds, ==, 0.7);

  edited = ac_song_set_loop (ac_game_find ("srb2"), stack, list, 1, 0.25, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (
      ac_test_text (edited, "MUSICDEF"), ==,
      "Lump other\r\nLoopMS = 5\r\nLump zone\r\nTitle = Test_Zone\r\nloopms = 250\r\n");

  /* A tag would not be heard under another archive's LoopMS. */
  ac_test_append (&bare, "Music/O_ZONE.ogg", ac_blob_ref (list->entries[1]->blob));
  over = ac_stack_new_over (naming, stack, bare);
  g_assert_null (ac_song_set_loop (ac_game_find ("srb2"), over, bare, 0, 0.25, &error));
  ac_assert_contains (error->message, "700");
}

static void
test_times (void)
{
  static const char *const bad[] = { "", "-1", "nan", "1e3", "1:2:3", "12 s" };
  g_autofree char *text = ac_time_format (119.9996, 3);
  double seconds;

  g_assert_cmpstr (text, ==, "2:00.000");
  g_assert_true (ac_time_parse ("1:02,5", &seconds, NULL));
  g_assert_cmpfloat (seconds, ==, 62.5);
  g_assert_true (ac_time_parse (" 12 ", &seconds, NULL));
  g_assert_cmpfloat (seconds, ==, 12);
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (ac_time_parse (bad[i], &seconds, NULL));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/loop/read", test_read);
  g_test_add_func ("/loop/write-48k", test_write_48k);
  g_test_add_func ("/loop/write-replaces", test_write_replaces);
  g_test_add_func ("/loop/write-before-digit", test_write_before_digit);
  g_test_add_func ("/loop/write-long-tags", test_write_long_tags);
  g_test_add_func ("/loop/write-opus-twice", test_write_opus_twice);
  g_test_add_func ("/loop/refusals", test_refusals);
  g_test_add_func ("/loop/survives-conversion", test_survives_conversion);
  g_test_add_func ("/loop/times", test_times);
  g_test_add_func ("/loop/musicdef", test_musicdef);
  return g_test_run ();
}
