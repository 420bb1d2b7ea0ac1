/* Tracker modules to samples. A module's subsongs are its tracks. */
#include "hooks/ac-plugin.h"
#include "media/sound/ac-samples.h"
#include "media/sound/ac-sound-hooks.h"

#include <glib/gi18n-lib.h>
#include <libopenmpt/libopenmpt.h>

typedef struct
{
  AcSamples parent;
  openmpt_module *module;
  gboolean ended;
} Player;

static guint64
frame_at (double seconds)
{
  return (guint64) CLAMP (seconds * AC_MIXER_RATE + 0.5, 0, G_MAXUINT32);
}

/* The module yields nothing once at the end of each pass, and would then carry on. */
static gssize
player_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Player *self = (Player *) samples;
  gsize got = self->ended ? 0
                          : openmpt_module_read_interleaved_float_stereo (
                              self->module, AC_MIXER_RATE, count, frames);

  self->ended = got == 0;
  return (gssize) got;
}

/* A module seeks to the start of a row, so the rest of the way is played. */
static gboolean
player_seek (AcSamples *samples, guint64 frame, GError **error)
{
  Player *self = (Player *) samples;
  double seconds = (double) frame / AC_MIXER_RATE;
  guint64 at =
      frame_at (openmpt_module_set_position_seconds (self->module, MAX (seconds - 0.5, 0)));
  float unused[2 * 512];

  for (self->ended = FALSE; at < frame && !self->ended;)
    at += player_read (samples, unused, MIN (frame - at, 512), error);
  return TRUE;
}

static gboolean
player_repeat (AcSamples *samples)
{
  Player *self = (Player *) samples;
  int order = openmpt_module_get_current_order (self->module);
  int row = openmpt_module_get_current_row (self->module);

  self->ended = FALSE;
  samples->position = frame_at (openmpt_module_set_position_order_row (self->module, order, row));
  return TRUE;
}

static void
player_finalize (AcSamples *samples)
{
  g_clear_pointer (&((Player *) samples)->module, openmpt_module_destroy);
}

static void
read_details (Player *self)
{
  static const char *const keys[][2] = {
    { "title", "TITLE" }, { "artist", "ARTIST" }, { "date", "DATE" }, { "tracker", "TRACKER" }
  };
  int count = openmpt_module_get_num_subsongs (self->module);

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const char *value = openmpt_module_get_metadata (self->module, keys[i][0]);

      ac_samples_add_tag (&self->parent, keys[i][1], value);
      openmpt_free_string (value);
    }
  for (int i = 0; count > 1 && i < count; i++)
    {
      const char *name = openmpt_module_get_subsong_name (self->module, i);

      ac_samples_add_track (&self->parent, name);
      openmpt_free_string (name);
    }
}

static AcResource *
convert (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  static const AcSamplesClass decoder = { player_read, player_seek, player_repeat,
                                          player_finalize };
  static const openmpt_module_initial_ctl controls[] = { { "play.at_end", "continue" },
                                                         { "seek.sync_samples", "1" },
                                                         { NULL } };
  g_autoptr (AcSamples) samples = ac_samples_new (&decoder, sizeof (Player), AC_MIXER_RATE, 2);
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  Player *self = (Player *) samples;

  if (bytes == NULL)
    return NULL;

  self->module = openmpt_module_create_from_memory2 (
      g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), openmpt_log_func_silent, NULL, NULL,
      NULL, NULL, NULL, controls);
  if (self->module == NULL)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The tracker module is damaged"));
      return NULL;
    }
  if (!ac_sound_check_track (options, MAX (openmpt_module_get_num_subsongs (self->module), 1),
                             error))
    return NULL;

  openmpt_module_select_subsong (self->module, (int) ac_sound_get_parameter (options, "track"));
  samples->length = frame_at (openmpt_module_get_duration_seconds (self->module));
  read_details (self);
  return ac_samples_to_resource (g_steal_pointer (&samples));
}

static const AcConverter converters[] = { { .id = "openmpt", .convert = convert }, { NULL } };

AC_PLUGIN (.converters = converters);
