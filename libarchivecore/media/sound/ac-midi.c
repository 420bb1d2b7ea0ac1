#include "media/sound/ac-midi.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define META_COPYRIGHT 0x02
#define META_TRACK_NAME 0x03
#define DEFAULT_TEMPO 500000 /* microseconds a beat */
#define RIFF_HEADER_SIZE 20

void
ac_midi_free (AcMidi *self)
{
  g_bytes_unref (self->bytes);
  g_array_unref (self->events);
  g_free (self->title);
  g_free (self->copyright);
  g_free (self);
}

static guint32
read_quantity (AcCursor *cursor)
{
  guint32 value = 0;
  guint8 byte = 0x80;

  for (guint i = 0; i < 4 && (byte & 0x80); i++)
    {
      byte = ac_cursor_u8 (cursor);
      value = value << 7 | (byte & 0x7f);
    }
  return value;
}

/* `running` is the status that an event may leave out. */
static gboolean
read_event (AcCursor *cursor, guint8 *running, AcMidiEvent *event)
{
  event->tick += read_quantity (cursor);
  event->status = ac_cursor_u8 (cursor);
  if (cursor->overrun)
    return FALSE;
  if (event->status < AC_MIDI_NOTE_OFF)
    {
      event->status = *running;
      cursor->at--;
    }

  event->meta = event->status == AC_MIDI_META ? ac_cursor_u8 (cursor) : 0;
  if (event->status >= AC_MIDI_SYSTEM)
    event->size = read_quantity (cursor);
  else
    {
      guint kind = event->status & 0xf0;

      *running = event->status;
      event->size = kind == AC_MIDI_PROGRAM || kind == AC_MIDI_CHANNEL_PRESSURE ? 1 : 2;
    }
  event->data = ac_cursor_take (cursor, event->size);
  return event->status != 0 && event->data != NULL;
}

static void
keep_text (char **text, const AcMidiEvent *event)
{
  if (*text == NULL)
    *text = g_convert ((const char *) event->data, event->size, "UTF-8", "ISO-8859-1", NULL, NULL,
                       NULL);
}

/* Returns the tick at which the track ends. */
static guint64
read_track (AcMidi *self, AcCursor cursor, guint64 start, gboolean is_first)
{
  AcMidiEvent event = { .tick = start };
  guint8 running = 0;

  while (self->events->len <= AC_MAX_MIDI_EVENTS && event.meta != AC_MIDI_META_END
         && read_event (&cursor, &running, &event))
    {
      g_array_append_val (self->events, event);
      if (event.meta == META_TRACK_NAME && is_first)
        keep_text (&self->title, &event);
      else if (event.meta == META_COPYRIGHT)
        keep_text (&self->copyright, &event);
    }
  return event.tick;
}

static void
read_tracks (AcMidi *self, AcCursor *cursor, gboolean one_after_another)
{
  guint64 end = 0;
  const guint8 *header;

  while ((header = ac_cursor_take (cursor, 8)) != NULL)
    {
      gsize size = MIN (ac_be32 (header + 4), ac_cursor_left (cursor));
      AcCursor track = ac_cursor (ac_cursor_take (cursor, size), size);

      if (memcmp (header, "MTrk", 4) == 0)
        end = read_track (self, track, one_after_another ? end : 0, self->events->len == 0);
    }
}

static int
compare_ticks (gconstpointer a, gconstpointer b)
{
  const AcMidiEvent *first = a, *second = b;

  return (first->tick > second->tick) - (first->tick < second->tick);
}

/* With its top bit set, `division` is frames a second and ticks a frame, and tempo plays no part.
 */
static void
set_times (AcMidi *self, guint division)
{
  gboolean fixed = (division & 0x8000) != 0;
  double tick_seconds = fixed ? 1.0 / ((256 - (division >> 8)) * MAX (division & 0xff, 1))
                              : DEFAULT_TEMPO / 1e6 / division;
  guint64 tick = 0;

  for (guint i = 0; i < self->events->len; i++)
    {
      AcMidiEvent *event = &g_array_index (self->events, AcMidiEvent, i);

      self->seconds += (double) (event->tick - tick) * tick_seconds;
      event->seconds = self->seconds;
      tick = event->tick;
      if (!fixed && event->meta == AC_MIDI_META_TEMPO && event->size == 3)
        tick_seconds = (event->data[0] << 16 | ac_be16 (event->data + 1)) / 1e6 / division;
    }
}

AcMidi *
ac_midi_read (GBytes *bytes, GError **error)
{
  AcCursor cursor = ac_cursor_for_bytes (bytes);
  g_autoptr (AcMidi) self = g_new0 (AcMidi, 1);
  const guint8 *header;

  self->bytes = g_bytes_ref (bytes);
  self->events = g_array_new (FALSE, FALSE, sizeof (AcMidiEvent));
  if (cursor.size >= 4 && memcmp (cursor.data, "RIFF", 4) == 0)
    ac_cursor_seek (&cursor, RIFF_HEADER_SIZE);

  header = ac_cursor_take (&cursor, 14);
  if (header == NULL || memcmp (header, "MThd", 4) != 0 || ac_be32 (header + 4) < 6
      || ac_be16 (header + 12) == 0)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The MIDI file has no valid header"));
      return NULL;
    }

  ac_cursor_take (&cursor, ac_be32 (header + 4) - 6);
  read_tracks (self, &cursor, ac_be16 (header + 8) == 2);
  if (self->events->len == 0)
    ac_fail (error, AC_ERROR_CORRUPT, _ ("The MIDI file has no track that can be read"));
  else if (self->events->len > AC_MAX_MIDI_EVENTS)
    ac_fail (error, AC_ERROR_LIMIT, _ ("The MIDI file has more than %u events"),
             AC_MAX_MIDI_EVENTS);
  else
    {
      /* GLib's sort is stable, so events at one tick keep their order. */
      g_array_sort (self->events, compare_ticks);
      set_times (self, ac_be16 (header + 12));
      return g_steal_pointer (&self);
    }
  return NULL;
}
