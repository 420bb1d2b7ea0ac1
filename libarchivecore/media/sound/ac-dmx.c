#include "media/sound/ac-dmx.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AcSamples parent;
  GBytes *bytes;
  gsize start; /* of the first sample */
} Dmx;

/* Some tools store only the low 16 bits of the count. */
static gboolean
count_is_cut (guint32 count, guint64 present)
{
  return present > G_MAXUINT16 && count == (present & G_MAXUINT16);
}

gboolean
ac_dmx_probe (const AcProbe *probe)
{
  guint64 present = probe->size - AC_DMX_HEADER_SIZE;
  guint rate;
  guint32 count;

  if (probe->head_size < AC_DMX_HEADER_SIZE || ac_le16 (probe->head) != 3)
    return FALSE;

  /* A picture three pixels wide starts the same way, with its height for the rate. */
  rate = ac_le16 (probe->head + 2);
  count = ac_le32 (probe->head + 4);
  if (rate > 0 && rate < 4000)
    return count == present && probe->head_size >= 12 && ac_le32 (probe->head + 8) != 20;
  return count == present || count_is_cut (count, present)
         || (rate > 0 && (rate % 11025 == 0 || rate % 8000 == 0));
}

static gssize
dmx_read (AcSamples *self, float *frames, gsize count, GError **error)
{
  const guint8 *data = g_bytes_get_data (((Dmx *) self)->bytes, NULL);

  count = MIN (count, self->length - self->position);
  for (gsize i = 0; i < count; i++)
    frames[i] = (float) (data[((Dmx *) self)->start + self->position + i] - 128) / 128;
  return (gssize) count;
}

static gboolean
dmx_seek (AcSamples *self, guint64 frame, GError **error)
{
  return TRUE;
}

static void
dmx_finalize (AcSamples *self)
{
  g_bytes_unref (((Dmx *) self)->bytes);
}

static gboolean
is_padded (const guint8 *samples, gsize count)
{
  return count >= AC_DMX_LEAST_COUNT && memcmp (samples, samples + 1, AC_DMX_PADDING) == 0
         && memcmp (samples + count - AC_DMX_PADDING - 1, samples + count - AC_DMX_PADDING,
                    AC_DMX_PADDING)
                == 0;
}

AcSamples *
ac_dmx_open (GBytes *bytes, GError **error)
{
  static const AcSamplesClass decoder = { dmx_read, dmx_seek, NULL, dmx_finalize };
  AcCursor cursor = ac_cursor_for_bytes (bytes);
  guint format = ac_cursor_u16 (&cursor);
  guint rate = ac_cursor_u16 (&cursor);
  guint32 count = ac_cursor_u32 (&cursor);
  gsize present = ac_cursor_left (&cursor);
  g_autoptr (AcSamples) self = NULL;

  if (cursor.overrun || format != 3)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The Doom sound has no valid header"));
      return NULL;
    }

  self = ac_samples_new (&decoder, sizeof (Dmx), rate, 1);
  ((Dmx *) self)->bytes = g_bytes_ref (bytes);
  self->bits = 8;
  self->length = count_is_cut (count, present) ? present : MIN (count, present);
  ((Dmx *) self)->start = AC_DMX_HEADER_SIZE;
  if (count == present && is_padded (cursor.data + AC_DMX_HEADER_SIZE, count))
    {
      ((Dmx *) self)->start += AC_DMX_PADDING;
      self->length -= (guint64) 2 * AC_DMX_PADDING;
    }
  if (count_is_cut (count, present))
    self->notice = _ (
        "The sample count was cut to 16 bits, so the game stops early. Converting to WAV or Ogg keeps all of the sound.");
  else if (count > present)
    self->notice = _ ("The header counts more samples than the lump holds.");

  return ac_samples_check_format (self, error) ? g_steal_pointer (&self) : NULL;
}
