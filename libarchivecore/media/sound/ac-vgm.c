#include "media/sound/ac-vgm.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

enum
{
  AT_VERSION = 0x08,
  AT_PSG_CLOCK = 0x0c,
  AT_YM2413_CLOCK = 0x10,
  AT_LOOP = 0x1c,
  AT_YM2612_CLOCK = 0x2c,
  AT_DATA = 0x34,
  HEADER_SIZE = 0x40,
};

enum
{
  SECOND_PSG = 0x30,
  SECOND_STEREO = 0x3f,
  WAIT = 0x61,
  WAIT_NTSC_FRAME = 0x62,
  WAIT_PAL_FRAME = 0x63,
  WAIT_BYTE = 0x64,
  END = 0x66,
  DATA_BLOCK = 0x67,
  SHORT_WAITS = 0x70,
  PCM_WAITS = 0x80,
  PCM_SEEK = 0xe0,
};

#define TWO_CHIPS 0x40000000
#define CLOCK_MASK 0x3fffffff
#define MIN_CLOCK 100000
#define MAX_CLOCK 20000000

typedef struct
{
  AcCursor cursor;
  guint64 pcm_start;
  guint64 pcm_at;
  gboolean has_second_psg;
  gboolean waited;
  gboolean ended;
} Walk;

static guint
count_arguments (guint command)
{
  static const guint8 by_high_half[16] = { [0x3] = 1, [0x4] = 1, [0x5] = 2, [0xa] = 2, [0xb] = 2,
                                           [0xc] = 3, [0xd] = 3, [0xe] = 4, [0xf] = 4 };

  switch (command)
    {
    case 0x50:
    case WAIT_BYTE:
      return 1;
    case WAIT:
      return 2;
    case DATA_BLOCK:
      return 6;
    default:
      return by_high_half[command >> 4];
    }
}

static gboolean
step (Walk *self)
{
  guint command = ac_cursor_u8 (&self->cursor);
  const guint8 *arguments = ac_cursor_take_number (&self->cursor, count_arguments (command));

  if (command == DATA_BLOCK)
    {
      self->pcm_start = arguments[1] == 0 ? self->cursor.at : self->pcm_start;
      ac_cursor_take (&self->cursor, ac_le32 (arguments + 2));
    }
  else if (command == PCM_SEEK)
    self->pcm_at = self->pcm_start + ac_le32 (arguments);
  else if ((command & 0xf0) == PCM_WAITS && self->pcm_at++ >= self->cursor.size)
    return FALSE;

  self->ended = command == END;
  self->waited |= command == WAIT_NTSC_FRAME || command == WAIT_PAL_FRAME
                  || (command >= SHORT_WAITS && command <= PCM_WAITS + 15 && command != PCM_WAITS)
                  || (command == WAIT && ac_le16 (arguments) > 0)
                  || (command == WAIT_BYTE && arguments[0] > 0);
  return !self->cursor.overrun
         && (self->has_second_psg || (command != SECOND_PSG && command != SECOND_STEREO));
}

static gboolean
walk_from (Walk *self, guint64 start)
{
  self->waited = self->ended = FALSE;
  if (!ac_cursor_seek (&self->cursor, start))
    return FALSE;

  while (!self->ended && ac_cursor_left (&self->cursor) > 0)
    if (!step (self))
      return FALSE;
  return TRUE;
}

/* A loop must take time, and must not read further into the samples on each pass. */
static gboolean
walk_loop (Walk *self, guint64 start)
{
  guint64 pcm_at;

  for (guint pass = 0; pass < 2; pass++)
    if (!walk_from (self, start))
      return FALSE;

  pcm_at = self->pcm_at;
  return walk_from (self, start) && (!self->ended || (self->waited && self->pcm_at == pcm_at));
}

static gboolean
is_clock (const guint8 *field)
{
  guint32 clock = ac_le32 (field) & CLOCK_MASK;

  return ac_le32 (field) == 0 || (clock >= MIN_CLOCK && clock <= MAX_CLOCK);
}

gboolean
ac_vgm_check (GBytes *bytes, const char **notice, GError **error)
{
  Walk walk = { ac_cursor_for_bytes (bytes), HEADER_SIZE, HEADER_SIZE };
  const guint8 *header = ac_cursor_take (&walk.cursor, HEADER_SIZE);
  guint64 data, loop;

  if (header == NULL || memcmp (header, "Vgm ", 4) != 0)
    return TRUE;
  if (!is_clock (header + AT_PSG_CLOCK) || !is_clock (header + AT_YM2413_CLOCK)
      || !is_clock (header + AT_YM2612_CLOCK))
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The VGM gives a chip an impossible clock rate"));
  if ((ac_le32 (header + AT_PSG_CLOCK) | ac_le32 (header + AT_YM2413_CLOCK)
       | ac_le32 (header + AT_YM2612_CLOCK))
      == 0)
    *notice = _ ("The song is for a sound chip that the game does not emulate, so it is silent.");

  data = ac_le32 (header + AT_VERSION) >= 0x150 ? ac_le32 (header + AT_DATA) : 0;
  loop = ac_le32 (header + AT_LOOP);
  walk.has_second_psg = (ac_le32 (header + AT_PSG_CLOCK) & TWO_CHIPS) != 0;
  if (walk_from (&walk, data > 0 ? AT_DATA + data : HEADER_SIZE)
      && (loop == 0 || !walk.ended || walk_loop (&walk, AT_LOOP + loop)))
    return TRUE;
  return ac_fail (error, AC_ERROR_CORRUPT,
                  _ ("The VGM is damaged, or too new for the game’s emulator, near byte %zu"),
                  walk.cursor.at);
}
