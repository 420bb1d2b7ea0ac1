/* MUS is MIDI with shorter events, 140 ticks a second and percussion on the last channel. */
#include "media/sound/ac-midi.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

enum
{
  MUS_RELEASE,
  MUS_PLAY,
  MUS_BEND,
  MUS_SYSTEM,
  MUS_CONTROL,
  MUS_MEASURE,
  MUS_END,
  MUS_UNUSED,
};

#define MUS_PERCUSSION 15
#define MIDI_PERCUSSION 9
#define MAX_DELAY 0x0fffffff
#define TRACK_START 22

/* MIDI's number for each MUS controller. The first is the instrument, which is no controller. */
static const guint8 controllers[] = { 0, 0, 1, 7, 10, 11, 91, 93, 64, 67, 120, 123, 126, 127, 121 };
#define FIRST_SYSTEM_CONTROLLER 10

typedef struct
{
  AcCursor score;
  GByteArray *midi;
  guint32 delay;
  guint8 volumes[16];
} Converter;

/* A `second` below 0 is left out. */
static void
emit (Converter *self, guint status, guint first, int second)
{
  for (int shift = 21; shift > 0; shift -= 7)
    if (self->delay >> shift != 0)
      ac_append_le (self->midi, 0x80 | self->delay >> shift, 1);
  ac_append_le (self->midi, self->delay & 0x7f, 1);
  self->delay = 0;

  ac_append_le (self->midi, status, 1);
  ac_append_le (self->midi, MIN (first, 0x7f), 1);
  if (second >= 0)
    ac_append_le (self->midi, MIN (second, 0x7f), 1);
}

static void
convert_control (Converter *self, guint channel, guint controller)
{
  guint8 value = ac_cursor_u8 (&self->score);

  if (controller == 0)
    emit (self, AC_MIDI_PROGRAM | channel, value, -1);
  else if (controller < FIRST_SYSTEM_CONTROLLER)
    emit (self, AC_MIDI_CONTROL | channel, controllers[controller], value);
}

static void
convert_event (Converter *self, guint kind, guint channel)
{
  guint8 byte = kind != MUS_MEASURE ? ac_cursor_u8 (&self->score) : 0;

  if (kind == MUS_RELEASE)
    emit (self, AC_MIDI_NOTE_OFF | channel, byte & 0x7f, 0);
  else if (kind == MUS_PLAY)
    {
      if (byte & 0x80)
        self->volumes[channel] = ac_cursor_u8 (&self->score);
      emit (self, AC_MIDI_NOTE_ON | channel, byte & 0x7f, self->volumes[channel]);
    }
  else if (kind == MUS_BEND)
    emit (self, AC_MIDI_PITCH_BEND | channel, (byte & 1) << 6, byte >> 1);
  else if (kind == MUS_SYSTEM && byte >= FIRST_SYSTEM_CONTROLLER && byte < sizeof controllers)
    emit (self, AC_MIDI_CONTROL | channel, controllers[byte], 0);
  else if (kind == MUS_CONTROL)
    convert_control (self, channel, byte);
}

static void
read_delay (Converter *self)
{
  guint64 delay = 0;
  guint8 byte;

  do
    {
      byte = ac_cursor_u8 (&self->score);
      delay = MIN (delay << 7 | (byte & 0x7f), MAX_DELAY);
    }
  while (byte & 0x80);
  self->delay = MIN (self->delay + delay, MAX_DELAY);
}

static gboolean
convert_score (Converter *self, GError **error)
{
  for (guint count = 0; count < AC_MAX_MIDI_EVENTS; count++)
    {
      guint8 event = ac_cursor_u8 (&self->score);
      guint kind = event >> 4 & 7, channel = event & 15;

      if (self->score.overrun)
        return ac_fail (error, AC_ERROR_CORRUPT, _ ("The MUS score is cut off before its end"));
      if (kind == MUS_END)
        return TRUE;

      convert_event (self, kind,
                     channel == MUS_PERCUSSION ? MIDI_PERCUSSION
                                               : channel + (channel >= MIDI_PERCUSSION));
      if (event & 0x80)
        read_delay (self);
    }
  return ac_fail (error, AC_ERROR_LIMIT, _ ("The MUS score has more than %u events"),
                  AC_MAX_MIDI_EVENTS);
}

GBytes *
ac_mus_to_midi (GBytes *mus, GError **error)
{
  /* One track at 70 ticks a beat, and MIDI's default of two beats a second. */
  static const char header[] = "MThd\0\0\0\6\0\0\0\1\0\106MTrk\0\0\0\0";
  g_autoptr (GByteArray) midi = g_byte_array_new ();
  Converter self = { .score = ac_cursor_for_bytes (mus), .midi = midi };
  const guint8 *start = ac_cursor_take (&self.score, 8);

  if (start == NULL || memcmp (start, "MUS\x1a", 4) != 0
      || !ac_cursor_seek (&self.score, ac_le16 (start + 6)))
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The MUS file has no valid header"));
      return NULL;
    }

  memset (self.volumes, 0x7f, sizeof self.volumes);
  g_byte_array_append (midi, (const guint8 *) header, TRACK_START);
  if (!convert_score (&self, error))
    return NULL;

  emit (&self, AC_MIDI_META, AC_MIDI_META_END, 0);
  ac_store_le (midi->data + TRACK_START - 4, GUINT32_SWAP_LE_BE (midi->len - TRACK_START), 4);
  return g_byte_array_free_to_bytes (g_steal_pointer (&midi));
}
