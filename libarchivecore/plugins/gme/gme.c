/* Chip music to samples. The emulated program never ends, so one pass is the length that the file
 * states. */
#include "emulator.h"
#include "hooks/ac-plugin.h"
#include "hooks/ac-plugins.h"
#include "media/sound/ac-samples.h"
#include "media/sound/ac-sound-hooks.h"
#include "media/sound/ac-vgm.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

/* For a file that states no length, as no NSF does. It still ends sooner if it falls silent. */
#define UNTIMED_SECONDS 150
#define MAX_TRACKS 256

typedef struct
{
  AcSamples parent;
  GSubprocess *emulator; /* NULL once it has died */
  EmulatorReply reply;   /* its last */
  gboolean loops;        /* the program goes on past `length` */
} Player;

static void
stop_emulator (Player *self)
{
  if (self->emulator != NULL)
    g_subprocess_force_exit (self->emulator);
  g_clear_object (&self->emulator);
}

static gboolean
fail_stopped (Player *self, GError **error)
{
  stop_emulator (self);
  return ac_fail (error, AC_ERROR_CORRUPT,
                  _ ("The chip music is damaged: it crashes the emulator"));
}

static gboolean
receive (Player *self, gpointer data, gsize size, GError **error)
{
  gsize got = 0;

  g_input_stream_read_all (g_subprocess_get_stdout_pipe (self->emulator), data, size, &got, NULL,
                           NULL);
  return got == size || fail_stopped (self, error);
}

static gboolean
send_bytes (Player *self, gconstpointer data, gsize size, GError **error)
{
  gboolean was_held = ac_os_hold_pipe_signal ();
  gboolean sent = self->emulator != NULL
                  && g_output_stream_write_all (g_subprocess_get_stdin_pipe (self->emulator), data,
                                                size, NULL, NULL, NULL);

  ac_os_release_pipe_signal (was_held);
  return sent || fail_stopped (self, error);
}

static gboolean
receive_reply (Player *self, GError **error)
{
  g_autofree char *fault = NULL;

  if (!receive (self, &self->reply, sizeof self->reply, error))
    return FALSE;

  self->reply.fault[EMULATOR_TEXT_SIZE - 1] = '\0';
  fault = g_utf8_make_valid (self->reply.fault, -1);
  return *fault == '\0'
         || ac_fail (error, AC_ERROR_CORRUPT, _ ("Cannot play the chip music: %s"), fault);
}

static gboolean
ask (Player *self, EmulatorVerb verb, int number, GError **error)
{
  return send_bytes (self, &(EmulatorRequest){ verb, number }, sizeof (EmulatorRequest), error)
         && receive_reply (self, error);
}

static gssize
player_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Player *self = (Player *) samples;
  gint16 block[2 * EMULATOR_MAX_FRAMES];

  count = MIN (MIN (count, EMULATOR_MAX_FRAMES), samples->length - samples->position);
  if (count == 0)
    return 0;
  if (!ask (self, EMULATOR_PLAY, (int) count, error))
    return -1;

  count = MIN (count, (gsize) self->reply.value);
  if (!receive (self, block, 2 * sizeof *block * count, error))
    return -1;
  for (gsize i = 0; i < 2 * count; i++)
    frames[i] = (float) block[i] / 32768;
  return (gssize) count;
}

static gboolean
player_seek (AcSamples *samples, guint64 frame, GError **error)
{
  return ask ((Player *) samples, EMULATOR_SEEK, (int) frame, error);
}

static gboolean
player_repeat (AcSamples *samples)
{
  Player *self = (Player *) samples;

  if (!self->loops || self->reply.ended)
    return FALSE;

  samples->position = MIN ((guint64) (samples->loop * AC_MIXER_RATE), samples->length);
  return TRUE;
}

static void
player_finalize (AcSamples *samples)
{
  stop_emulator ((Player *) samples);
}

static gboolean
describe_track (Player *self, int number, EmulatorTrack *track, GError **error)
{
  if (!ask (self, EMULATOR_DESCRIBE, number, error) || !receive (self, track, sizeof *track, error))
    return FALSE;

  for (guint i = 0; i < EMULATOR_N_TAGS; i++)
    track->tags[i][EMULATOR_TEXT_SIZE - 1] = '\0';
  return TRUE;
}

static void
list_tracks (Player *self, int count)
{
  EmulatorTrack track;

  for (int i = 0; count > 1 && i < count; i++)
    ac_samples_add_track (
        &self->parent, describe_track (self, i, &track, NULL) ? track.tags[EMULATOR_TITLE] : NULL);
}

/* FALSE if the length is a guess. */
static gboolean
set_timing (Player *self, const EmulatorTrack *track)
{
  AcSamples *samples = &self->parent;
  gint64 intro = MAX (track->intro_length, 0);
  gint64 stated = track->loop_length > 0 ? intro + track->loop_length : track->length;
  gint64 length = stated > 0 ? stated : (gint64) UNTIMED_SECONDS * 1000;

  self->loops = track->loop_length != 0;
  samples->loop = track->loop_length > 0 ? (double) intro / 1000 : 0;
  if (stated <= 0)
    samples->notice = _ (
        "The file does not say how long the song is, so one pass is taken to be 2:30, or until it falls silent.");

  /* The emulator counts samples in an int. */
  samples->length = MIN (length * AC_MIXER_RATE / 1000, G_MAXINT / 2);
  return stated > 0;
}

static gboolean
start_track (Player *self, int number, GError **error)
{
  static const char *const keys[EMULATOR_N_TAGS] = { "TITLE",  "ARTIST",    "ALBUM",
                                                     "SYSTEM", "COPYRIGHT", "COMMENT" };
  EmulatorTrack track;

  if (!describe_track (self, number, &track, error))
    return FALSE;

  for (guint i = 0; i < EMULATOR_N_TAGS; i++)
    ac_samples_add_tag (&self->parent, keys[i], track.tags[i]);
  return ask (self, set_timing (self, &track) ? EMULATOR_START_TIMED : EMULATOR_START, number,
              error);
}

/* It lies beside the plug-in, or on Windows beside our programs, where its libraries are. */
static char *
find_emulator (void)
{
  g_auto (GStrv) folders = ac_plugins_dup_folders ();

  for (char **folder = folders; *folder != NULL; folder++)
    {
      g_autofree char *path = g_build_filename (*folder, EMULATOR_PROGRAM, NULL);

      if (ac_os_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&path);
    }
  return g_find_program_in_path (EMULATOR_PROGRAM);
}

static gboolean
start_emulator (Player *self, GBytes *file, GError **error)
{
  g_autofree char *program = find_emulator ();
  g_autofree char *rate = g_strdup_printf ("%u", self->parent.rate);
  EmulatorRequest load = { EMULATOR_LOAD, (gint32) g_bytes_get_size (file) };

  if (program != NULL)
    self->emulator =
        g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                              | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                          NULL, program, rate, NULL);
  if (self->emulator == NULL || !receive_reply (self, NULL))
    return ac_fail (error, AC_ERROR_UNSUPPORTED,
                    _ ("Chip music needs the program %s, which could not be started"),
                    EMULATOR_PROGRAM);

  return send_bytes (self, &load, sizeof load, error)
         && (load.number == 0
             || send_bytes (self, g_bytes_get_data (file, NULL), load.number, error))
         && receive_reply (self, error);
}

static AcResource *
convert (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  static const AcSamplesClass decoder = { player_read, player_seek, player_repeat,
                                          player_finalize };
  g_autoptr (AcSamples) samples = ac_samples_new (&decoder, sizeof (Player), AC_MIXER_RATE, 2);
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  Player *self = (Player *) samples;
  int count;

  if (bytes == NULL || !ac_vgm_check (bytes, &samples->notice, error)
      || !start_emulator (self, bytes, error))
    return NULL;

  count = CLAMP (self->reply.value, 1, MAX_TRACKS);
  list_tracks (self, count);
  if (!ac_sound_check_track (options, count, error)
      || !start_track (self, (int) ac_sound_get_parameter (options, "track"), error))
    return NULL;
  return ac_samples_to_resource (g_steal_pointer (&samples));
}

static const AcConverter converters[] = { { .id = "gme", .convert = convert }, { NULL } };

AC_PLUGIN (.converters = converters);
