/* A standard MIDI file as one list of timed events, ready for a synthesiser. */
#pragma once

#include "model/ac-base.h"

#define AC_MAX_MIDI_EVENTS 4000000

/* The high half of a status byte. */
enum
{
  AC_MIDI_NOTE_OFF = 0x80,
  AC_MIDI_NOTE_ON = 0x90,
  AC_MIDI_KEY_PRESSURE = 0xa0,
  AC_MIDI_CONTROL = 0xb0,
  AC_MIDI_PROGRAM = 0xc0,
  AC_MIDI_CHANNEL_PRESSURE = 0xd0,
  AC_MIDI_PITCH_BEND = 0xe0,
  AC_MIDI_SYSTEM = 0xf0,
};

#define AC_MIDI_META 0xff
#define AC_MIDI_META_END 0x2f
#define AC_MIDI_META_TEMPO 0x51

typedef struct
{
  double seconds;
  guint64 tick;
  const guint8 *data; /* the arguments, without any length before them */
  guint32 size;
  guint8 status;
  guint8 meta; /* the kind of a meta event */
} AcMidiEvent;

typedef struct
{
  GBytes *bytes;  /* what the events point into */
  GArray *events; /* AcMidiEvent, in order of time */
  double seconds;
  char *title; /* in UTF-8, or NULL */
  char *copyright;
} AcMidi;

/* A track that breaks off is played as far as it goes, as synthesisers do. */
AcMidi *ac_midi_read (GBytes *bytes, GError **error);
void ac_midi_free (AcMidi *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMidi, ac_midi_free)

/* Doom's MUS as a standard MIDI file. */
GBytes *ac_mus_to_midi (GBytes *mus, GError **error);

/* The path of a SoundFont under `data_dirs`, or an error that says what to install. For NULL:
 * $LUMPSMITH_SOUNDFONT, else one under the user's and the system's data folders. */
char *ac_soundfont_find (const char *const *data_dirs, GError **error);
