#include "media/sound/ac-mp3.h"

#define HEADER_SIZE 4
#define SURE_RUN 4

/* The size of the MPEG layer III frame with this header, or 0. */
static guint
frame_size (const guint8 *header)
{
  static const guint16 bit_rates[2][16] = {
    { 0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160 },
    { 0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320 },
  };
  static const guint16 rates[4][4] = {
    { 11025, 12000, 8000 }, { 0 }, { 22050, 24000, 16000 }, { 44100, 48000, 32000 }
  };
  guint version = header[1] >> 3 & 3;
  guint rate = rates[version][header[2] >> 2 & 3];
  guint bit_rate = bit_rates[version == 3][header[2] >> 4];

  if (header[0] != 0xff || (header[1] & 0xe6) != 0xe2 || rate == 0 || bit_rate == 0)
    return 0;
  return (version == 3 ? 144000 : 72000) * bit_rate / rate + (header[2] >> 1 & 1);
}

/* Without a tag there is no signature, so every frame in sight must lead to another. */
gboolean
ac_mp3_probe (const AcProbe *probe)
{
  const guint8 *head = probe->head;
  guint frames = 0;

  if (probe->head_size >= 10 && memcmp (head, "ID3", 3) == 0 && head[3] >= 2 && head[3] <= 4)
    return TRUE;

  for (gsize at = 0, size;
       at + HEADER_SIZE <= probe->head_size && memcmp (head + at, "TAG", 3) != 0;
       at += size, frames++)
    if ((size = frame_size (head + at)) == 0)
      return FALSE;
  return frames >= 2;
}

static gboolean
starts_run (const guint8 *data, gsize size)
{
  for (gsize count = 0, at = 0; count < SURE_RUN; count++, at += frame_size (data + at))
    if (at + HEADER_SIZE > size || frame_size (data + at) == 0)
      return FALSE;
  return TRUE;
}

gboolean
ac_mp3_has_frames (const guint8 *data, gsize size)
{
  for (gsize at = 0; at < size; at++)
    if (starts_run (data + at, size - at))
      return TRUE;
  return FALSE;
}
