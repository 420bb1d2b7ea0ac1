/* Sounds through `lump`. */
#include "ac-test-sound.h"
#include "lump-test.h"

#include <sndfile.h>

static void
make_archive (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "readme.txt", "hi", NULL);

  ac_test_append (&list, "Music/O_ZONE.ogg",
                  ac_test_tone (SF_FORMAT_OGG | SF_FORMAT_VORBIS, 48000, 2, 440, 2));
  ac_test_append (&list, "Music/D_ZONE.mus", ac_test_mus ());
  ac_test_append (&list, "Chip/O_CHIP", ac_test_nsf ());
  ac_test_append (&list, "Sounds/DSBEEP.wav", ac_test_ramp (4410, NULL));
  ac_test_save (list, "mod.pk3");
}

static void
test_loop (void)
{
  make_archive ();
  g_assert_cmpstr (lump ("loop", "mod.pk3", "Music/O_ZONE.ogg"), ==, "0.000000\t-\n");

  lump ("loop", "mod.pk3", "Music/O_ZONE.ogg", "--set", "0:01.5");
  g_assert_cmpstr (lump ("loop", "mod.pk3", "Music/O_ZONE.ogg", "--json"), ==,
                   "{\"seconds\": 1.500002, \"from\": \"LOOPPOINT=66106\"}\n");
  ac_test_output ("unzip", "-q", "mod.pk3", NULL);
  g_assert_cmpstr (ac_test_output ("vorbiscomment", "Music/O_ZONE.ogg", NULL), ==,
                   "LOOPPOINT=66106\nENCODER=libsndfile\n");

  assert_refused (ac_test_run ("lump", "loop", "mod.pk3", "Music/O_ZONE.ogg", "--set", "9", NULL),
                  "0:02.000");
  assert_refused (ac_test_run ("lump", "loop", "mod.pk3", "readme.txt", NULL), "not a sound");
  lump ("loop", "mod.pk3", "Music/O_ZONE.ogg", "--clear");
  g_assert_cmpstr (lump ("loop", "mod.pk3", "Music/O_ZONE.ogg"), ==, "0.000000\t-\n");
}

/* SDL_mixer seeks in a WAV only to whole seconds. */
static void
test_wav_loop (void)
{
  make_archive ();
  lump ("loop", "mod.pk3", "Music/O_ZONE.ogg", "--set", "1.5");
  assert_refused (
      ac_test_run ("lump", "sound", "convert", "mod.pk3", "Music", "--as", "audio/wav", NULL),
      "whole seconds");

  ac_test_output ("unzip", "-q", "mod.pk3", NULL);
  lump ("add", "new.wad", "Music/O_ZONE.ogg", "--as", "audio/wav");
  g_assert_cmpstr (lump ("loop", "new.wad", "O_ZONE"), ==, "1.000000\tLOOPPOINT=66106\n");

  lump ("loop", "mod.pk3", "Music/O_ZONE.ogg", "--set", "1");
  lump ("sound", "convert", "mod.pk3", "Music", "--as", "audio/wav");
  ac_assert_contains (lump ("loop", "mod.pk3", "Music/O_ZONE.wav"), "1.000000");
}

static void
test_info (void)
{
  make_archive ();
  ac_assert_contains (lump ("sound", "info", "mod.pk3", "Chip/O_CHIP"), "tag\tALBUM=Test chip\n");
  assert_refused (
      ac_test_run ("lump", "sound", "info", "mod.pk3", "Chip/O_CHIP", "--track", "3", NULL),
      "no track 3");
}

static void
test_convert (void)
{
  make_archive ();
  lump ("sound", "convert", "mod.pk3", "--as", "audio/midi");
  lump ("sound", "convert", "mod.pk3", "Sounds", "--as", "audio/ogg", "--rate", "22050");
  g_assert_cmpstr (
      ac_test_output ("unzip", "-Z1", "mod.pk3", NULL), ==,
      "readme.txt\nMusic/O_ZONE.ogg\nMusic/D_ZONE.mid\nChip/O_CHIP\nSounds/DSBEEP.ogg\n");
  ac_test_output ("unzip", "-q", "mod.pk3", NULL);
  g_assert_cmpstr (ac_test_output ("sox", "--info", "-r", "Sounds/DSBEEP.ogg", NULL), ==,
                   "22050\n");
  assert_refused (
      ac_test_run ("lump", "sound", "convert", "mod.pk3", "readme.txt", "--as", "audio/ogg", NULL),
      "readme.txt");
}

static void
test_as (void)
{
  g_autoptr (AcBlob) wav = ac_test_tone (SF_FORMAT_WAV | SF_FORMAT_PCM_24, 96000, 2, 440, 1);
  g_autoptr (AcTestRun) cat = NULL;

  lump ("add", "new.wad", ac_test_write_blob ("DSTONE.wav", wav), "--as", "audio/x-doom-dmx");
  cat = ac_test_run ("lump", "cat", "new.wad", "DSTONE", "--as", "audio/wav", NULL);
  ac_test_write ("out.wav", g_bytes_get_data (cat->output, NULL),
                 (gssize) g_bytes_get_size (cat->output));
  g_assert_cmpstr (ac_test_output ("sox", "--info", "-r", "out.wav", NULL), ==, "44100\n");

  make_archive ();
  lump ("extract", "mod.pk3", "Music", "-C", "out", "--as", "audio/wav");
  g_assert_cmpstr (
      ac_test_output ("sox", "--info", "-D", "out/Music/D_ZONE.wav", "out/Music/O_ZONE.wav", NULL),
      ==, "2.000000\n2.000000\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sound-commands/loop", test_loop);
  g_test_add_func ("/sound-commands/info", test_info);
  g_test_add_func ("/sound-commands/convert", test_convert);
  g_test_add_func ("/sound-commands/as", test_as);
  g_test_add_func ("/sound-commands/wav-loop", test_wav_loop);
  return g_test_run ();
}
