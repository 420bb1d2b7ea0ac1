/* Chip music to samples. The emulated program never ends, so one pass is the length that the file
 * states. */
#include "hooks/ac-plugin.h"
#include "media/sound/ac-samples.h"
#include "media/sound/ac-sound-hooks.h"
#include "vgm-check.h"

#include <glib/gi18n-lib.h>
#include <gme/gme.h>

/* For a file that states no length, as no NSF does. It still ends sooner if it falls silent. */
#define UNTIMED_SECONDS 150
#define MAX_TRACKS 256
#define BLOCK 512

typedef struct
{
  AcSamples parent;
  Music_Emu *emu;
  gboolean loops; /* the program goes on past `length` */
} Player;

static gboolean
succeeded (gme_err_t fault, GError **error)
{
  return fault == NULL
         || ac_fail (error, AC_ERROR_CORRUPT, _ ("Cannot play the chip music: %s"), fault);
}

static gssize
player_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Player *self = (Player *) samples;
  short block[2 * BLOCK];

  count = MIN (MIN (count, BLOCK), samples->length - samples->position);
  if (count == 0 || gme_track_ended (self->emu))
    return 0;
  if (!succeeded (gme_play (self->emu, 2 * (int) count, block), error))
    return -1;

  for (gsize i = 0; i < 2 * count; i++)
    frames[i] = (float) block[i] / 32768;
  return (gssize) count;
}

static gboolean
player_seek (AcSamples *samples, guint64 frame, GError **error)
{
  return succeeded (gme_seek_samples (((Player *) samples)->emu, 2 * (int) frame), error);
}

static gboolean
player_repeat (AcSamples *samples)
{
  Player *self = (Player *) samples;

  if (!self->loops || gme_track_ended (self->emu))
    return FALSE;

  samples->position = MIN ((guint64) (samples->loop * AC_MIXER_RATE), samples->length);
  return TRUE;
}

static void
player_finalize (AcSamples *samples)
{
  g_clear_pointer (&((Player *) samples)->emu, gme_delete);
}

static void
list_tracks (Player *self, int count)
{
  for (int i = 0; count > 1 && i < count; i++)
    {
      gme_info_t *info = NULL;

      ac_samples_add_track (&self->parent,
                            gme_track_info (self->emu, &info, i) == NULL ? info->song : NULL);
      gme_free_info (info);
    }
}

static void
set_timing (Player *self, const gme_info_t *info)
{
  AcSamples *samples = &self->parent;
  gint64 intro = MAX (info->intro_length, 0);
  gint64 length = info->loop_length > 0 ? intro + info->loop_length : info->length;

  self->loops = info->loop_length != 0;
  samples->loop = info->loop_length > 0 ? (double) intro / 1000 : 0;
  /* Where the length is known, silence is part of the song. */
  gme_ignore_silence (self->emu, length > 0);
  if (length <= 0)
    {
      length = UNTIMED_SECONDS * 1000;
      samples->notice = _ (
          "The file does not say how long the song is, so one pass is taken to be 2:30, or until it falls silent.");
    }
  /* The emulator counts samples in an int. */
  samples->length = MIN (length * AC_MIXER_RATE / 1000, G_MAXINT / 2);
}

static gboolean
start_track (Player *self, int track, GError **error)
{
  gme_info_t *info = NULL;

  if (!succeeded (gme_track_info (self->emu, &info, track), error))
    return FALSE;

  set_timing (self, info);
  ac_samples_add_tag (&self->parent, "TITLE", info->song);
  ac_samples_add_tag (&self->parent, "ARTIST", info->author);
  ac_samples_add_tag (&self->parent, "ALBUM", info->game);
  ac_samples_add_tag (&self->parent, "SYSTEM", info->system);
  ac_samples_add_tag (&self->parent, "COPYRIGHT", info->copyright);
  ac_samples_add_tag (&self->parent, "COMMENT", info->comment);
  gme_free_info (info);

  gme_set_autoload_playback_limit (self->emu, FALSE);
  return succeeded (gme_start_track (self->emu, track), error);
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

  if (bytes == NULL || !vgm_check (bytes, &samples->notice, error)
      || !succeeded (gme_open_data (g_bytes_get_data (bytes, NULL), (long) g_bytes_get_size (bytes),
                                    &self->emu, AC_MIXER_RATE),
                     error))
    return NULL;

  count = CLAMP (gme_track_count (self->emu), 1, MAX_TRACKS);
  list_tracks (self, count);
  if (!ac_sound_check_track (options, count, error)
      || !start_track (self, (int) ac_sound_get_parameter (options, "track"), error))
    return NULL;
  return ac_samples_to_resource (g_steal_pointer (&samples));
}

static const AcConverter converters[] = { { .id = "gme", .convert = convert }, { NULL } };

AC_PLUGIN (.converters = converters);
