/* A PNG as a row of chunks, with the pixels left packed. */
#include "media/picture/ac-png-private.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>
#include <png.h>

gboolean
ac_png_has_signature (const guint8 *data, gsize size)
{
  return size >= AC_PNG_SIGNATURE_SIZE
         && memcmp (data, AC_PNG_SIGNATURE, AC_PNG_SIGNATURE_SIZE) == 0;
}

gboolean
ac_png_next_chunk (const guint8 *data, gsize size, AcPngChunk *chunk)
{
  AcCursor cursor = ac_cursor (data, size);

  if (chunk->name != NULL && ac_png_chunk_is (chunk, "IEND"))
    return FALSE;

  chunk->start = MAX (chunk->end, AC_PNG_SIGNATURE_SIZE);
  ac_cursor_seek (&cursor, chunk->start);
  chunk->size = ac_cursor_u32_be (&cursor);
  chunk->name = ac_cursor_take (&cursor, 4);
  chunk->data = ac_cursor_take (&cursor, (guint64) chunk->size + 4);
  chunk->end = cursor.at;
  return chunk->name != NULL && chunk->data != NULL;
}

void
ac_png_store_number (guint8 *bytes, guint32 value)
{
  ac_store_le (bytes, GUINT32_SWAP_LE_BE (value), 4);
}

void
ac_png_append_chunk (GByteArray *out, const char *name, const guint8 *data, gsize size)
{
  guint8 number[4];

  ac_png_store_number (number, size);
  g_byte_array_append (out, number, 4);
  g_byte_array_append (out, (const guint8 *) name, 4);
  g_byte_array_append (out, data, size);
  ac_png_store_number (number, libdeflate_crc32 (0, out->data + out->len - size - 4, size + 4));
  g_byte_array_append (out, number, 4);
}

void
ac_png_append_offsets (GByteArray *out, AcOffsets offsets)
{
  guint8 data[8];

  ac_png_store_number (data, offsets.left);
  ac_png_store_number (data + 4, offsets.top);
  ac_png_append_chunk (out, "grAb", data, sizeof data);
}

AcBlob *
ac_png_finish (GByteArray *out)
{
  gsize size = out->len;

  return ac_blob_new_take (g_realloc (g_byte_array_free (out, FALSE), size), size);
}

gboolean
ac_png_inspect (const guint8 *data, gsize size, AcPngInfo *info, GError **error)
{
  AcPngChunk chunk = { 0 };
  gboolean after_pixels = FALSE;

  *info = (AcPngInfo){ 0 };
  if (!ac_png_has_signature (data, size) || !ac_png_next_chunk (data, size, &chunk)
      || !ac_png_chunk_is (&chunk, "IHDR") || chunk.size != 13)
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The PNG is damaged: its header is missing or cut off"));

  info->width = ac_be32 (chunk.data);
  info->height = ac_be32 (chunk.data + 4);
  info->paletted = chunk.data[9] == PNG_COLOR_TYPE_PALETTE;
  while (ac_png_next_chunk (data, size, &chunk))
    {
      after_pixels |= ac_png_chunk_is (&chunk, "IDAT");
      if (after_pixels && info->grab != AC_GRAB_NONE)
        break;
      /* Of several before the pixels, the game uses the last. */
      if (ac_png_chunk_is (&chunk, "grAb") && chunk.size >= 8)
        {
          info->grab = after_pixels ? AC_GRAB_LATE : AC_GRAB_EARLY;
          info->offsets =
              (AcOffsets){ (gint32) ac_be32 (chunk.data), (gint32) ac_be32 (chunk.data + 4) };
        }
    }
  return TRUE;
}

AcBlob *
ac_png_set_offsets (const guint8 *data, gsize size, AcOffsets offsets, GError **error)
{
  AcPngInfo info;

  if (!ac_png_inspect (data, size, &info, error))
    return NULL;

  g_autoptr (GByteArray) out = g_byte_array_sized_new (size + 20);
  AcPngChunk chunk = { 0 };
  gsize copied = 0;
  gboolean written = FALSE, has_pixels = FALSE;

  while (ac_png_next_chunk (data, size, &chunk))
    {
      gboolean is_old = ac_png_chunk_is (&chunk, "grAb");

      has_pixels |= ac_png_chunk_is (&chunk, "IDAT");
      if (!is_old && (written || !has_pixels))
        continue;
      g_byte_array_append (out, data + copied, chunk.start - copied);
      copied = is_old ? chunk.end : chunk.start;
      if (!written)
        ac_png_append_offsets (out, offsets);
      written = TRUE;
    }

  if (!has_pixels)
    {
      ac_fail (error, AC_ERROR_CORRUPT,
               _ ("The PNG is damaged: its image data is missing or cut off"));
      return NULL;
    }
  g_byte_array_append (out, data + copied, size - copied);
  return ac_png_finish (g_steal_pointer (&out));
}

gboolean
ac_png_is_paletted (AcBlob *blob)
{
  g_autoptr (GBytes) head = ac_blob_read_head (blob, AC_PNG_HEADER_SIZE, NULL);
  AcPngInfo info;

  return head != NULL
         && ac_png_inspect (g_bytes_get_data (head, NULL), g_bytes_get_size (head), &info, NULL)
         && info.paletted;
}
