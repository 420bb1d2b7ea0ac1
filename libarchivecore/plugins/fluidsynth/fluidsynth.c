/* MIDI to samples. The events are sent from here rather than by FluidSynth's player, which cannot
 * tell a song's length or seek by time. */
#include "hooks/ac-plugin.h"
#include "media/sound/ac-midi.h"
#include "media/sound/ac-samples.h"

#include <fluidsynth.h>
#include <glib/gi18n-lib.h>

#define GAIN 0.5
#define N_CHANNELS 16
#define SYSEX_END 0xf7

typedef struct
{
  AcSamples parent;
  AcMidi *midi;
  guint next; /* the first event not yet sent */
  fluid_settings_t *settings;
  fluid_synth_t *synth;
} Player;

static guint64
frame_at (double seconds)
{
  return (guint64) MIN (seconds * AC_MIXER_RATE + 0.5, G_MAXUINT32);
}

static void
send_event (fluid_synth_t *synth, const AcMidiEvent *event)
{
  int channel = event->status & 0x0f;
  int first = event->size > 0 ? event->data[0] & 0x7f : 0;
  int second = event->size > 1 ? event->data[1] & 0x7f : 0;

  switch (event->status & 0xf0)
    {
    case AC_MIDI_NOTE_OFF:
      fluid_synth_noteoff (synth, channel, first);
      break;
    case AC_MIDI_NOTE_ON:
      fluid_synth_noteon (synth, channel, first, second);
      break;
    case AC_MIDI_KEY_PRESSURE:
      fluid_synth_key_pressure (synth, channel, first, second);
      break;
    case AC_MIDI_CONTROL:
      fluid_synth_cc (synth, channel, first, second);
      break;
    case AC_MIDI_PROGRAM:
      fluid_synth_program_change (synth, channel, first);
      break;
    case AC_MIDI_CHANNEL_PRESSURE:
      fluid_synth_channel_pressure (synth, channel, first);
      break;
    case AC_MIDI_PITCH_BEND:
      fluid_synth_pitch_bend (synth, channel, second << 7 | first);
      break;
    default:
      if (event->status == AC_MIDI_SYSTEM && event->size > 1
          && event->data[event->size - 1] == SYSEX_END)
        fluid_synth_sysex (synth, (const char *) event->data, (int) event->size - 1, NULL, NULL,
                           NULL, FALSE);
    }
}

/* Sends the events before `frame`, and returns the frame of the next one. */
static guint64
send_before (Player *self, guint64 frame, gboolean with_notes)
{
  for (; self->next < self->midi->events->len; self->next++)
    {
      const AcMidiEvent *event = &g_array_index (self->midi->events, AcMidiEvent, self->next);

      if (frame_at (event->seconds) >= frame)
        return frame_at (event->seconds);
      if (with_notes || (event->status & 0xf0) != AC_MIDI_NOTE_ON)
        send_event (self->synth, event);
    }
  return self->parent.length;
}

static gssize
player_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Player *self = (Player *) samples;
  guint64 next = send_before (self, samples->position + 1, TRUE);

  count = MIN (count, next - samples->position);
  if (count == 0
      || fluid_synth_write_float (self->synth, (int) count, frames, 0, 2, frames, 1, 2) == FLUID_OK)
    return (gssize) count;

  ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("FluidSynth cannot play the song"));
  return -1;
}

/* Replays all but the notes, so that instruments and volumes are as they would have been. */
static gboolean
player_seek (AcSamples *samples, guint64 frame, GError **error)
{
  Player *self = (Player *) samples;

  fluid_synth_system_reset (self->synth);
  self->next = 0;
  send_before (self, frame, FALSE);
  return TRUE;
}

/* Unlike a seek, this lets the last notes ring into the next pass. */
static gboolean
player_repeat (AcSamples *samples)
{
  Player *self = (Player *) samples;

  for (int channel = 0; channel < N_CHANNELS; channel++)
    fluid_synth_all_notes_off (self->synth, channel);
  self->next = 0;
  samples->position = 0;
  return TRUE;
}

static void
player_finalize (AcSamples *samples)
{
  Player *self = (Player *) samples;

  g_clear_pointer (&self->synth, delete_fluid_synth);
  g_clear_pointer (&self->settings, delete_fluid_settings);
  g_clear_pointer (&self->midi, ac_midi_free);
}

/* Present only under LeakSanitizer. */
extern void __lsan_disable (void) __attribute__ ((weak));
extern void __lsan_enable (void) __attribute__ ((weak));

/* libinstpatch starts with the first synthesiser and ends with the last, and leaks its tables each
 * time. One that is never deleted makes that once. A suppression cannot name the tables, as their
 * stacks end inside GLib. */
static void
keep_one_synth (void)
{
  fluid_settings_t *settings;

  if (__lsan_disable != NULL)
    __lsan_disable ();
  settings = new_fluid_settings ();
  fluid_settings_setint (settings, "synth.polyphony", 1);
  new_fluid_synth (settings);
  if (__lsan_enable != NULL)
    __lsan_enable ();
}

/* No audio driver is wanted, and probing them is slow and prints warnings. */
static gpointer
set_up_library (gpointer unused)
{
  static const char *no_drivers[] = { NULL };

  fluid_audio_driver_register (no_drivers);
  for (int level = FLUID_PANIC; level < LAST_LOG_LEVEL; level++)
    fluid_set_log_function (level, NULL, NULL);
  keep_one_synth ();
  return NULL;
}

static gboolean
start_synth (Player *self, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  /* FluidSynth sets up its tables and loaders on first use, with no lock of its own. */
  static GMutex lock;
  g_autofree char *soundfont = ac_soundfont_find (NULL, error);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (soundfont == NULL)
    return FALSE;

  g_once (&once, set_up_library, NULL);
  self->settings = new_fluid_settings ();
  fluid_settings_setnum (self->settings, "synth.sample-rate", AC_MIXER_RATE);
  fluid_settings_setnum (self->settings, "synth.gain", GAIN);
  fluid_settings_setint (self->settings, "synth.lock-memory", FALSE);
  /* A SoundFont can be hundreds of megabytes, and a song uses a few instruments. */
  fluid_settings_setint (self->settings, "synth.dynamic-sample-loading", TRUE);
  self->synth = new_fluid_synth (self->settings);
  if (self->synth == NULL || !fluid_is_soundfont (soundfont)
      || fluid_synth_sfload (self->synth, soundfont, TRUE) == FLUID_FAILED)
    return ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot load the SoundFont %s"), soundfont);
  return TRUE;
}

static AcResource *
convert (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  static const AcSamplesClass decoder = { player_read, player_seek, player_repeat,
                                          player_finalize };
  g_autoptr (AcSamples) samples = ac_samples_new (&decoder, sizeof (Player), AC_MIXER_RATE, 2);
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  Player *self = (Player *) samples;

  if (bytes == NULL || (self->midi = ac_midi_read (bytes, error)) == NULL
      || !start_synth (self, error))
    return NULL;

  samples->length = frame_at (self->midi->seconds);
  ac_samples_add_tag (samples, "TITLE", self->midi->title);
  ac_samples_add_tag (samples, "COPYRIGHT", self->midi->copyright);
  return ac_samples_to_resource (g_steal_pointer (&samples));
}

static const AcConverter converters[] = { { .id = "fluidsynth", .convert = convert }, { NULL } };

AC_PLUGIN (.converters = converters);
