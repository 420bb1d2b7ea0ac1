#include "media/sound/ac-mp3.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#define HEADER_SIZE 4
#define TAG_HEADER_SIZE 10
#define XING_HAS_FRAMES 1
#define SURE_RUN 4
#define LARGEST_FRAME 1441
/* The decoder looks no further for the first frame. */
#define MOST_PADDING (64 << 10)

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

static gboolean
starts_run (const guint8 *data, gsize size)
{
  for (gsize count = 0, at = 0; count < SURE_RUN; count++, at += frame_size (data + at))
    if (at + HEADER_SIZE > size || frame_size (data + at) == 0)
      return FALSE;
  return TRUE;
}

/* How many frames start in the head from `at` on, if each leads to another; else 0. */
static guint
count_frames (const AcProbe *probe, gsize at)
{
  guint frames = 0;

  for (gsize size; at + HEADER_SIZE <= probe->head_size && memcmp (probe->head + at, "TAG", 3) != 0;
       at += size, frames++)
    if ((size = frame_size (probe->head + at)) == 0)
      return 0;
  return frames;
}

/* Padding is one byte over and over. */
static gsize
skip_padding (const guint8 *data, gsize size, gsize start)
{
  gsize at = start;

  while (at + HEADER_SIZE <= size && data[at] == data[start] && frame_size (data + at) == 0)
    at++;
  return at;
}

/* The run of frames may lie past the head. */
static gboolean
starts_after_padding (const AcProbe *probe)
{
  g_autoptr (GBytes) start = NULL;
  const guint8 *data = probe->head;
  gsize size = probe->head_size, at = skip_padding (data, size, 0);

  if (probe->blob == NULL || size < HEADER_SIZE
      || (at + HEADER_SIZE <= size && count_frames (probe, at) == 0))
    return FALSE;

  start = ac_blob_read_head (probe->blob, MOST_PADDING + SURE_RUN * LARGEST_FRAME, NULL);
  if (start == NULL)
    return FALSE;
  data = g_bytes_get_data (start, &size);
  at = skip_padding (data, size, 0);
  return at < MIN (size, MOST_PADDING) && starts_run (data + at, size - at);
}

/* Without a tag there is no signature, so every frame in sight must lead to another. */
gboolean
ac_mp3_probe (const AcProbe *probe)
{
  const guint8 *head = probe->head;

  if (probe->head_size >= TAG_HEADER_SIZE && memcmp (head, "ID3", 3) == 0 && head[3] >= 2
      && head[3] <= 4)
    return TRUE;
  return count_frames (probe, 0) >= 2 || starts_after_padding (probe);
}

gboolean
ac_mp3_has_frames (const guint8 *data, gsize size)
{
  for (gsize at = 0; at < size; at++)
    if (starts_run (data + at, size - at))
      return TRUE;
  return FALSE;
}

/* An ID3v2 tag gives its size in seven bits a byte. */
static void
skip_tag (AcCursor *cursor)
{
  const guint8 *tag = cursor->data;

  if (cursor->size >= TAG_HEADER_SIZE && memcmp (tag, "ID3", 3) == 0)
    ac_cursor_seek (cursor, TAG_HEADER_SIZE + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]));
}

/* The side information, which lies between a frame's header and its data. */
static guint
side_size (const guint8 *header)
{
  gboolean is_mono = header[3] >> 6 == 3;

  if ((header[1] >> 3 & 3) == 3)
    return is_mono ? 17 : 32;
  return is_mono ? 9 : 17;
}

guint32
ac_mp3_get_stated_frames (GBytes *mp3)
{
  AcCursor cursor = ac_cursor_for_bytes (mp3);
  const guint8 *header, *id;

  skip_tag (&cursor);
  ac_cursor_seek (&cursor, skip_padding (cursor.data, cursor.size, cursor.at));
  header = ac_cursor_take (&cursor, HEADER_SIZE);
  if (header == NULL || frame_size (header) == 0)
    return 0;

  ac_cursor_take (&cursor, side_size (header));
  id = ac_cursor_take (&cursor, 4);
  if (id == NULL || (memcmp (id, "Xing", 4) != 0 && memcmp (id, "Info", 4) != 0))
    return 0;
  return ac_cursor_u32_be (&cursor) & XING_HAS_FRAMES ? ac_cursor_u32_be (&cursor) : 0;
}
