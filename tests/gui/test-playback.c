/* The sound viewer, judged by what reaches SDL's disk driver. */
#include "ac-test-sound.h"
#include "features/sound/ls-sound-viewer.h"
#include "features/sound/ls-wave-painter.h"
#include "features/sound/ls-waveform.h"
#include "ls-test.h"
#include "media/sound/ac-loop.h"
#include "widgets/ls-audio.h"

#include <glib/gstdio.h>
#include <sndfile.h>

#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)

static char *device_path;

/* Opens an archive that holds the sound, a script and a MUSICDEF, and selects the sound. */
static void
open_sound (const char *name, AcBlob *blob)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/a.lua", "", "MUSICDEF",
                                          "Lump other\nLump zone\nTitle = <Zone>_&_Co\n", NULL);

  ls_audio_close ();
  ac_test_append (&list, name, blob);
  ls_test_open (ac_test_save (list, "mod.pk3"));
  ls_test_select (name);
}

static LsSoundViewer *
viewer (void)
{
  return LS_SOUND_VIEWER (ls_tab_get_viewer (ls_test_tab ()));
}

static gboolean
is_playing (void)
{
  return ls_sound_viewer_is_playing (viewer ());
}

/* What the device has had so far, as stereo frames of gint16, without the silence around it. */
static GArray *
read_device (void)
{
  g_autoptr (GBytes) bytes = ac_test_read (device_path);
  const guint32 *frames = g_bytes_get_data (bytes, NULL);
  gsize first = 0, end = g_bytes_get_size (bytes) / 4;

  while (first < end && frames[first] == 0)
    first++;
  while (end > first && frames[end - 1] == 0)
    end--;
  return g_array_append_vals (g_array_new (FALSE, FALSE, 4), end > first ? frames + first : NULL,
                              end - first);
}

static guint
count_heard (void)
{
  g_autoptr (GArray) frames = ls_audio_is_open () ? read_device () : NULL;

  return frames != NULL ? frames->len : 0;
}

static GArray *
hear_to_end (void)
{
  ls_test_wait (ls_audio_is_open () && !is_playing ());
  ls_audio_close ();
  return read_device ();
}

static GArray *
hear_frames (guint count)
{
  ls_test_wait (count_heard () >= count);
  ls_test_action ("play-sound");
  g_assert_false (is_playing ());
  return hear_to_end ();
}

static int
left_at (GArray *frames, guint i)
{
  return g_array_index (frames, gint16, 2 * i);
}

static double
pitch_of (GArray *frames, guint first, guint count)
{
  return ac_test_pitch (&g_array_index (frames, gint16, 2 * first), count, 2, 44100);
}

static void
test_space (void)
{
  g_autoptr (GArray) heard = NULL;

  open_sound ("Sounds/DSRAMP.wav", ac_test_ramp (5000, NULL));
  g_assert_false (ls_audio_is_open ());
  ls_test_keys ("space");
  heard = hear_to_end ();
  g_assert_cmpuint (heard->len, ==, 5000);
  for (guint i = 0; i < heard->len; i++)
    g_assert_cmpint (left_at (heard, i), ==, i + 1);
}

static void
test_space_stops_and_types (void)
{
  open_sound ("Music/O_ZONE.ogg", ac_test_tone (VORBIS, 44100, 1, 440, 1));
  ls_test_keys ("space");
  g_assert_true (is_playing ());
  ls_test_keys ("space");
  g_assert_false (is_playing ());

  gtk_widget_grab_focus (ls_test_find_id (NULL, "loop_entry"));
  ls_test_keys ("space");
  g_assert_false (is_playing ());
  g_assert_cmpstr (gtk_editable_get_text (ls_test_find_id (NULL, "loop_entry")), ==, " ");
}

static void
test_seek (void)
{
  g_autoptr (GArray) heard = NULL;
  GtkWidget *waveform;

  open_sound ("Sounds/DSRAMP.wav", ac_test_ramp (20000, NULL));
  waveform = ls_test_find_type (NULL, LS_TYPE_WAVEFORM);
  ls_test_click (waveform, gtk_widget_get_width (waveform) * 3 / 4, 60, 1);
  ls_test_press ("Play Sound");
  heard = hear_to_end ();
  g_assert_cmpfloat_with_epsilon (left_at (heard, 0), 15000, 100);
  g_assert_cmpint (left_at (heard, 0) + (int) heard->len, ==, 20001);
}

static void
test_on_selection (void)
{
  g_autoptr (GArray) heard = NULL;

  g_settings_set_boolean (ls_settings_get ("Sound"), "play-on-selection", TRUE);
  open_sound ("Sounds/DSTONE.wav",
              ac_test_tone (SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025, 1, 1000, 0.2));
  heard = hear_to_end ();
  g_assert_cmpfloat_with_epsilon (heard->len, 8820, 10);
  g_assert_cmpfloat_with_epsilon (pitch_of (heard, 0, heard->len), 1000, 10);
}

static void
test_song_loops (void)
{
  g_autoptr (GArray) heard = NULL;

  open_sound ("Music/O_ZONE.wav", ac_test_ramp (3000, "LOOPMS=20"));
  ls_test_action ("play-sound");
  heard = hear_frames (9000);
  /* The game seeks a WAV only to whole seconds, so it loops from the start. */
  for (guint i = 0; i < heard->len; i++)
    g_assert_cmpint (left_at (heard, i), ==, i % 3000 + 1);
}

static void
test_seam (void)
{
  g_autoptr (GArray) heard = NULL;

  open_sound ("Music/O_ZONE.wav", ac_test_ramp (3 * 44100, "LOOPMS=1000"));
  ls_test_press ("Play Seam");
  heard = hear_to_end ();
  g_assert_cmpuint (heard->len, ==, 5 * 44100);
  g_assert_cmpint (left_at (heard, 110249), ==, (3 * 44100 - 1) % G_MAXINT16 + 1);
  g_assert_cmpint (left_at (heard, 110250), ==, 44100 % G_MAXINT16 + 1);
}

static double
stored_loop (void)
{
  g_autoptr (GBytes) bytes = ac_blob_read (ls_test_list ()->entries[2]->blob, NULL);

  return ac_loop_read (bytes).seconds;
}

static void
test_loop_editor (void)
{
  GtkWidget *waveform;

  open_sound ("Music/O_ZONE.ogg", ac_test_tone (VORBIS, 48000, 2, 440, 8));
  waveform = ls_test_find_type (NULL, LS_TYPE_WAVEFORM);
  ls_test_drag (waveform, 10, LS_WAVE_RULER_HEIGHT + 10, waveform,
                10 + gtk_widget_get_width (waveform) / 2, 60);
  g_assert_cmpfloat_with_epsilon (stored_loop (), 4, 0.05);

  gtk_widget_grab_focus (ls_test_find_id (NULL, "loop_entry"));
  ls_test_type ("0:01.5");
  ls_test_keys ("Return");
  g_assert_cmpfloat_with_epsilon (stored_loop (), 1.5, 1e-4);
  g_assert_nonnull (ls_test_find_text (NULL, "From LOOPPOINT=66106"));

  ls_test_keys ("ctrl+a");
  ls_test_type ("99");
  ls_test_keys ("Tab");
  g_assert_nonnull (ls_test_find_text (NULL, "before the song’s end"));
  ls_test_answer ("cancel");
  g_assert_cmpstr (gtk_editable_get_text (ls_test_find_id (NULL, "loop_entry")), ==, "0:01.5000");

  ls_test_press ("Remove Loop Point");
  g_assert_cmpfloat (stored_loop (), ==, 0);
  ls_test_action ("undo");
  g_assert_cmpfloat_with_epsilon (stored_loop (), 1.5, 1e-4);
}

static void
test_zoom_and_keys (void)
{
  LsWaveform *waveform;

  open_sound ("Music/O_ZONE.ogg", ac_test_tone (VORBIS, 44100, 1, 440, 8));
  waveform = ls_test_find_type (NULL, LS_TYPE_WAVEFORM);
  gtk_widget_grab_focus (GTK_WIDGET (waveform));
  ls_test_keys ("plus Next l");
  g_assert_cmpfloat_with_epsilon (stored_loop (), 1, 1e-4);
  g_assert_cmpfloat (gtk_adjustment_get_page_size (ls_waveform_get_adjustment (waveform)), ==, 4);
}

static void
test_musicdef (void)
{
  open_sound ("Music/O_ZONE.ogg", ac_test_tone (VORBIS, 44100, 1, 440, 1));
  g_assert_nonnull (ls_test_find_text (NULL, "<Zone> & Co"));
  g_assert_nonnull (ls_test_find_text (NULL, "libsndfile"));
  ls_test_press ("Edit Entry");
  g_assert_cmpstr (ls_tab_get_context (ls_test_tab ())->entry->name, ==, "MUSICDEF");
}

static void
test_tracks (void)
{
  g_autoptr (GArray) heard = NULL;

  open_sound ("Music/O_CHIP", ac_test_nsf ());
  gtk_drop_down_set_selected (ls_test_find_id (NULL, "track_chooser"), 1);
  ls_test_idle ();
  ls_test_action ("play-sound");
  heard = hear_frames (13000);
  g_assert_cmpfloat_with_epsilon (pitch_of (heard, 4000, 8820), 880, 15);
}

static void
test_convert (void)
{
  open_sound ("Sounds/DSRAMP.wav", ac_test_ramp (5000, NULL));
  ls_test_action ("convert-sounds");
  adw_combo_row_set_selected (ls_test_find_id (NULL, "format"), 2);
  ls_test_answer ("accept");
  g_assert_cmpstr (ls_test_list ()->entries[2]->name, ==, "Sounds/DSRAMP.lmp");
  g_assert_nonnull (ls_test_find_text (NULL, "mono"));
  ls_test_press ("Undo");
  g_assert_cmpstr (ls_test_list ()->entries[2]->name, ==, "Sounds/DSRAMP.wav");
}

/* The disk driver has no device when it cannot open its file. */
static void
test_no_device (void)
{
  g_autoptr (GArray) heard = NULL;

  open_sound ("Sounds/DSRAMP.wav", ac_test_ramp (5000, NULL));
  g_remove (device_path);
  g_assert_no_errno (g_mkdir (device_path, 0700));
  ls_test_action ("play-sound");
  g_assert_nonnull (ls_test_find_text (NULL, "No sound device"));
  g_assert_false (is_playing ());

  g_rmdir (device_path);
  ls_test_action ("play-sound");
  heard = hear_to_end ();
  g_assert_cmpuint (heard->len, ==, 5000);
  g_assert_null (ls_test_find_text (NULL, "No sound device"));
}

int
main (int argc, char **argv)
{
  int status;

  g_close (g_file_open_tmp ("lumpsmith-device-XXXXXX", &device_path, NULL), NULL);
  g_setenv ("SDL_AUDIODRIVER", "disk", TRUE);
  g_setenv ("SDL_DISKAUDIOFILE", device_path, TRUE);
  g_setenv ("SDL_DISKAUDIODELAY", "4", TRUE);

  ls_test_init (&argc, &argv);
  ls_test_add ("/playback/space", test_space);
  ls_test_add ("/playback/space-stops-and-types", test_space_stops_and_types);
  ls_test_add ("/playback/seek", test_seek);
  ls_test_add ("/playback/on-selection", test_on_selection);
  ls_test_add ("/playback/song-loops", test_song_loops);
  ls_test_add ("/playback/seam", test_seam);
  ls_test_add ("/playback/loop-editor", test_loop_editor);
  ls_test_add ("/playback/zoom-and-keys", test_zoom_and_keys);
  ls_test_add ("/playback/musicdef", test_musicdef);
  ls_test_add ("/playback/tracks", test_tracks);
  ls_test_add ("/playback/convert", test_convert);
  ls_test_add ("/playback/no-device", test_no_device);
  status = ls_test_run ();

  ls_audio_close ();
  g_remove (device_path);
  return status;
}
