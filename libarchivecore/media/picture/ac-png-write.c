/* The chunks are written here, not by libpng, so that libdeflate does the packing: for thousands
 * of small sprites that is several times as fast. */
#include "media/picture/ac-png-private.h"

#include "codecs/ac-deflate.h"
#include "media/picture/ac-palette.h"
#include "model/ac-cursor.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

/* How an indexed picture fits a paletted file, where alpha belongs to the index. */
typedef struct
{
  gboolean used[256];
  guint8 alpha[256];
  guint8 hole;
  gboolean fits;
} Usage;

static void
append_stored (GByteArray *out, const guint8 *data, gsize size)
{
  for (gsize at = 0, length; at < size; at += length)
    {
      length = MIN (size - at, G_MAXUINT16);
      ac_append_le (out, at + length == size, 1);
      ac_append_le (out, length, 2);
      ac_append_le (out, ~length, 2);
      g_byte_array_append (out, data + at, length);
    }
}

static GByteArray *
pack_zlib (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) packed = ac_deflate (data, size, AC_LEVEL_DEFAULT);
  GByteArray *out = g_byte_array_new ();
  guint8 checksum[4];

  g_byte_array_append (out, (const guint8 *) "\x78\x9C", 2);
  if (packed != NULL)
    g_byte_array_append (out, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  else
    append_stored (out, data, size);
  ac_png_store_number (checksum, libdeflate_adler32 (1, data, size));
  return g_byte_array_append (out, checksum, sizeof checksum);
}

static void
append_header (GByteArray *out, const AcPicture *picture, guint8 colour_type)
{
  guint8 header[13] = { [8] = 8, [9] = colour_type };

  ac_png_store_number (header, picture->width);
  ac_png_store_number (header + 4, picture->height);
  g_byte_array_append (out, (const guint8 *) AC_PNG_SIGNATURE, AC_PNG_SIGNATURE_SIZE);
  ac_png_append_chunk (out, "IHDR", header, sizeof header);
  if (picture->has_offsets)
    ac_png_append_offsets (out, picture->offsets);
}

static void
survey (const AcPicture *picture, Usage *usage)
{
  guint8 seen[256] = { 0 };
  gboolean has_holes = FALSE, mixed = FALSE;

  for (gsize at = 0, count = ac_picture_count (picture); at < count; at++)
    {
      guint8 index = picture->indices[at], alpha = picture->alpha[at];

      if (alpha == 0)
        has_holes = TRUE;
      else if (seen[index] != alpha)
        {
          mixed |= seen[index] != 0;
          seen[index] = alpha;
        }
    }

  /* Holes take the last free index: in SRB2's palette that is the one kept for them. */
  int hole = -1;

  for (int i = 0; i < 256; i++)
    {
      usage->used[i] = seen[i] != 0;
      usage->alpha[i] = usage->used[i] ? seen[i] : 255;
      if (!usage->used[i] && (hole < 0 || (guint) i < picture->n_colours))
        hole = i;
    }
  usage->fits = !mixed && (!has_holes || hole >= 0);
  usage->hole = MAX (hole, 0);
  if (has_holes && hole >= 0)
    usage->alpha[hole] = 0;
}

static void
append_palette (GByteArray *out, const AcPicture *picture, const Usage *usage)
{
  guint n_colours = picture->n_colours, n_alpha = 0;

  for (guint i = 0; i < 256; i++)
    {
      if (usage->alpha[i] != 255)
        n_alpha = i + 1;
      if (usage->used[i] || usage->alpha[i] != 255)
        n_colours = MAX (n_colours, i + 1);
    }
  ac_png_append_chunk (out, "PLTE", picture->palette, n_colours * 3);
  /* The game keeps the indices only of a file with no transparency at all. */
  if (n_alpha > 0)
    ac_png_append_chunk (out, "tRNS", usage->alpha, n_alpha);
}

static void
append_paletted (GByteArray *out, const AcPicture *picture, const Usage *usage)
{
  gsize width = picture->width, size = (width + 1) * picture->height;
  g_autofree guint8 *rows = g_malloc (size);

  for (gsize y = 0; y < picture->height; y++)
    {
      const guint8 *indices = picture->indices + y * width, *alpha = picture->alpha + y * width;
      guint8 *row = rows + y * (width + 1), hole = usage->hole;

      row[0] = PNG_FILTER_VALUE_NONE;
      for (gsize x = 0; x < width; x++)
        row[x + 1] = alpha[x] != 0 ? indices[x] : hole;
    }

  g_autoptr (GByteArray) packed = pack_zlib (rows, size);

  append_header (out, picture, PNG_COLOR_TYPE_PALETTE);
  append_palette (out, picture, usage);
  ac_png_append_chunk (out, "IDAT", packed->data, packed->len);
}

static guint8
predict_paeth (int left, int above, int corner)
{
  int from_left = abs (above - corner), from_above = abs (left - corner),
      from_corner = abs (left + above - 2 * corner);

  if (from_left <= from_above && from_left <= from_corner)
    return left;
  return from_above <= from_corner ? above : corner;
}

/* Works backwards, so that each byte's neighbours are still unfiltered. */
static void
filter_paeth (guint8 *rows, gsize stride, guint height, guint channels)
{
  for (gsize y = height; y-- > 0;)
    {
      guint8 *row = rows + y * stride;
      const guint8 *above = y > 0 ? row - stride : NULL;

      row[0] = PNG_FILTER_VALUE_PAETH;
      for (gsize x = stride - 1; x > 0; x--)
        row[x] -= predict_paeth (x > channels ? row[x - channels] : 0, above != NULL ? above[x] : 0,
                                 above != NULL && x > channels ? above[x - channels] : 0);
    }
}

static gboolean
is_opaque (const AcPicture *picture)
{
  for (gsize at = 0, count = ac_picture_count (picture); at < count; at++)
    if (ac_picture_alpha_at (picture, at) != 255)
      return FALSE;
  return TRUE;
}

static void
append_true_colour (GByteArray *out, const AcPicture *picture)
{
  guint channels = is_opaque (picture) ? 3 : 4;
  gsize stride = (gsize) picture->width * channels + 1, size = stride * picture->height;
  g_autofree guint8 *rows = g_malloc0 (size);

  for (gsize y = 0, at = 0; y < picture->height; y++)
    for (gsize x = 0; x < picture->width; x++, at++)
      {
        guint8 *pixel = rows + y * stride + 1 + x * channels;

        memcpy (pixel, ac_picture_colour_at (picture, at), 3);
        if (channels == 4)
          pixel[3] = ac_picture_alpha_at (picture, at);
      }

  /* Pixel art packs best unfiltered, and photographs filtered. */
  g_autoptr (GByteArray) plain = pack_zlib (rows, size);

  filter_paeth (rows, stride, picture->height, channels);

  g_autoptr (GByteArray) filtered = pack_zlib (rows, size);
  GByteArray *packed = filtered->len < plain->len ? filtered : plain;

  append_header (out, picture, channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA);
  ac_png_append_chunk (out, "IDAT", packed->data, packed->len);
}

static gboolean
colours_tell_indices (const AcPicture *picture, const Usage *usage)
{
  for (guint i = 0; i < 256; i++)
    if (usage->used[i] && ac_palette_find_nearest (picture->palette, picture->palette + i * 3) != i)
      return FALSE;
  return TRUE;
}

static void
append_indices (GByteArray *out, const AcPicture *picture)
{
  g_autoptr (GByteArray) listed = g_byte_array_new ();

  g_byte_array_append (listed, picture->palette, AC_PALETTE_SIZE);
  g_byte_array_append (listed, picture->indices, ac_picture_count (picture));

  g_autoptr (GByteArray) packed = pack_zlib (listed->data, listed->len);

  ac_png_append_chunk (out, AC_PNG_INDEX_CHUNK, packed->data, packed->len);
}

AcBlob *
ac_png_encode (const AcPicture *picture, gboolean true_colour)
{
  GByteArray *out = g_byte_array_new ();
  Usage usage = { 0 };

  if (picture->indices != NULL)
    survey (picture, &usage);

  if (usage.fits && !true_colour)
    append_paletted (out, picture, &usage);
  else
    {
      append_true_colour (out, picture);
      if (!colours_tell_indices (picture, &usage))
        append_indices (out, picture);
    }
  ac_png_append_chunk (out, "IEND", NULL, 0);
  return ac_png_finish (out);
}
