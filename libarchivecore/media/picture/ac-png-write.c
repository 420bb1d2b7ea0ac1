/* The chunks are written here, not by libpng, so that libdeflate does the packing: for thousands
 * of small sprites that is several times as fast. */
#include "media/picture/ac-png-private.h"

#include "codecs/ac-deflate.h"
#include "media/picture/ac-palette.h"
#include "model/ac-cursor.h"

#include <libdeflate.h>
#include <png.h>

/* Filters are tried on this many rows in a band, and on one band in so many. */
#define BAND_HEIGHT 4
#define BANDS_PER_TRIED 8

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
pack_zlib (const guint8 *data, gsize size, AcLevel level)
{
  g_autoptr (GBytes) packed = ac_deflate (data, size, level);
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

  g_autoptr (GByteArray) packed = pack_zlib (rows, size, AC_LEVEL_DEFAULT);

  append_header (out, picture, PNG_COLOR_TYPE_PALETTE);
  append_palette (out, picture, usage);
  ac_png_append_chunk (out, "IDAT", packed->data, packed->len);
}

/* `row` has a row above it and a pixel to its left, which are zeros at the picture's edge. */
static void
filter_row (guint8 *restrict out, const guint8 *restrict row, gsize size, guint channels,
            guint8 filter)
{
  const guint8 *left = row - channels, *above = left - size;

  *out++ = filter;
  if (filter == PNG_FILTER_VALUE_NONE)
    memcpy (out, row, size);
  else if (filter == PNG_FILTER_VALUE_UP)
    for (gsize x = 0; x < size; x++)
      out[x] = row[x] - above[x];
  else
    for (gsize x = 0; x < size; x++)
      out[x] = row[x] - (left[x] + above[x]) / 2;
}

/* Packs all of the rows, or with `step` above 1 only one band in that many. */
static GByteArray *
pack_rows (const guint8 *pixels, const AcPicture *picture, guint channels, guint8 filter,
           guint step)
{
  gsize size = (gsize) picture->width * channels, length = 0;
  g_autofree guint8 *rows = g_malloc ((size + 1) * picture->height);

  for (gsize y = 0; y < picture->height; y++)
    if (y / BAND_HEIGHT % step == MIN (step, picture->height / BAND_HEIGHT) / 2)
      {
        filter_row (rows + length, pixels + y * (size + channels), size, channels, filter);
        length += size + 1;
      }
  return pack_zlib (rows, length, step > 1 ? AC_LEVEL_FAST : AC_LEVEL_BULK);
}

/* Pixel art packs best unfiltered, and photographs filtered. */
static guint8
choose_filter (const guint8 *pixels, const AcPicture *picture, guint channels)
{
  static const guint8 filters[] = { PNG_FILTER_VALUE_NONE, PNG_FILTER_VALUE_UP,
                                    PNG_FILTER_VALUE_AVG };
  guint8 best = PNG_FILTER_VALUE_NONE;
  guint least = G_MAXUINT;

  for (guint i = 0; picture->indices == NULL && i < G_N_ELEMENTS (filters); i++)
    {
      g_autoptr (GByteArray) tried =
          pack_rows (pixels, picture, channels, filters[i], BANDS_PER_TRIED);

      if (tried->len < least)
        {
          least = tried->len;
          best = filters[i];
        }
    }
  return best;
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
  gsize stride = ((gsize) picture->width + 1) * channels;
  g_autofree guint8 *framed = g_malloc0 (stride * (picture->height + 1));
  guint8 *pixels = framed + stride + channels;

  for (gsize y = 0, at = 0; y < picture->height; y++)
    for (gsize x = 0; x < picture->width; x++, at++)
      {
        guint8 *pixel = pixels + y * stride + x * channels;

        memcpy (pixel, ac_picture_colour_at (picture, at), 3);
        if (channels == 4)
          pixel[3] = ac_picture_alpha_at (picture, at);
      }

  g_autoptr (GByteArray) packed =
      pack_rows (pixels, picture, channels, choose_filter (pixels, picture, channels), 1);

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

  g_autoptr (GByteArray) packed = pack_zlib (listed->data, listed->len, AC_LEVEL_DEFAULT);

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
