#include "formats/ac-carve.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#define MOST_PIECES 0xffff

/* Each returns the length of the item at the cursor, or 0. `budget` bounds the steps of all the
 * attempts together, so that crafted bytes cannot make the search quadratic. */

static gsize
measure_png (AcCursor cursor, gint64 *budget)
{
  const guint8 *kind = ac_cursor_take (&cursor, 8);

  if (kind == NULL || memcmp (kind, "\x89PNG\r\n\x1a\n", 8) != 0)
    return 0;
  while (kind != NULL && memcmp (kind, "IEND", 4) != 0 && --*budget > 0)
    kind = ac_cursor_take (&cursor, (guint64) ac_cursor_u32_be (&cursor) + 8);
  return kind != NULL ? cursor.at : 0;
}

static gsize
measure_ogg (AcCursor cursor, gint64 *budget)
{
  gsize end = 0;

  while (--*budget > 0)
    {
      const guint8 *page = ac_cursor_take (&cursor, 27), *lengths;
      gboolean starts_another = page != NULL && (page[5] & 2) != 0 && end > 4096;

      if (page == NULL || memcmp (page, "OggS", 5) != 0 || starts_another)
        break;
      lengths = ac_cursor_take (&cursor, page[26]);
      for (guint i = 0; lengths != NULL && i < page[26]; i++)
        ac_cursor_take (&cursor, lengths[i]);
      if (cursor.overrun)
        break;
      end = cursor.at;
    }
  return end;
}

static gsize
measure_riff (AcCursor cursor, gint64 *budget)
{
  const guint8 *header = ac_cursor_take (&cursor, 12);

  if (header == NULL || memcmp (header, "RIFF", 4) != 0 || memcmp (header + 8, "WAVE", 4) != 0)
    return 0;
  return ac_cursor_seek (&cursor, (guint64) ac_le32 (header + 4) + 8) ? cursor.at : 0;
}

static gsize
measure_doom_picture (AcCursor cursor, gint64 *budget)
{
  const guint8 *header = ac_cursor_take (&cursor, 12);
  guint width = header != NULL ? ac_le16 (header) : 0,
        height = header != NULL ? ac_le16 (header + 2) : 0;
  gsize end = 0;

  if (width == 0 || width > 4096 || height == 0 || height > 4096
      || ac_le32 (header + 8) != 8 + 4 * width)
    return 0;
  for (guint x = 0; x < width && !cursor.overrun; x++)
    {
      ac_cursor_seek (&cursor, 8 + 4 * x);
      ac_cursor_seek (&cursor, ac_cursor_u32 (&cursor));
      while (ac_cursor_u8 (&cursor) != 0xff && !cursor.overrun && --*budget > 0)
        ac_cursor_take (&cursor, ac_cursor_u8 (&cursor) + 2);
      end = MAX (end, cursor.at);
    }
  return cursor.overrun ? 0 : end;
}

static gsize
measure (const guint8 *data, gsize size, gint64 *budget)
{
  AcCursor cursor = ac_cursor (data, size);
  gsize length = 0;

  if (data[0] == 0x89)
    length = measure_png (cursor, budget);
  else if (data[0] == 'O')
    length = measure_ogg (cursor, budget);
  else if (data[0] == 'R')
    length = measure_riff (cursor, budget);
  return length > 0 ? length : measure_doom_picture (cursor, budget);
}

static void
add_piece (AcBlob *blob, guint64 start, guint64 end, GPtrArray *entries, guint *count)
{
  char name[9];

  if (start == end)
    return;
  g_snprintf (name, sizeof name, "LOST%04X", (*count)++);
  g_ptr_array_add (
      entries,
      ac_entry_new_read (name, 8, ac_blob_new_range (blob, start, end - start), NULL, NULL, 0));
}

gboolean
ac_carve_lumps (AcBlob *blob, guint64 start, guint64 end, GPtrArray *entries, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read_range (blob, start, end - start, error);
  gsize size = end - start, gap = 0, at = 0;
  gint64 budget = (gint64) size * 4;
  guint count = 0;

  if (bytes == NULL)
    return FALSE;
  for (const guint8 *data = g_bytes_get_data (bytes, NULL);
       at < size && budget > 0 && count < MOST_PIECES - 2;)
    {
      gsize length = measure (data + at, size - at, &budget);

      if (length > 0)
        {
          add_piece (blob, start + gap, start + at, entries, &count);
          add_piece (blob, start + at, start + at + length, entries, &count);
          gap = at + length;
        }
      at += MAX (length, 1);
    }
  add_piece (blob, start + gap, end, entries, &count);
  return TRUE;
}
