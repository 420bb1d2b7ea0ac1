#include "media/picture/ac-palette-file.h"

#include "hooks/ac-stack.h"
#include "media/picture/ac-palette.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define MAX_FILE_SIZE (1 << 20)
/* Photoshop may add the number of colours and the transparent one's index. */
#define LONG_ACT_SIZE (AC_PALETTE_SIZE + 4)
#define RIFF_COUNT_AT 22

static GBytes *
fail_count (gsize count, GError **error)
{
  ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("A palette needs 256 colours, and this has %zu"),
           count);
  return NULL;
}

/* Three numbers up to 255. What follows them is the colour's name or its alpha. */
static gboolean
parse_colour (const char *line, guint8 *colour)
{
  for (guint channel = 0; channel < 3; channel++)
    {
      char *end;
      guint64 value = g_ascii_strtoull (line, &end, 10);

      if (end == line || value > 255 || (*end != '\0' && !g_ascii_isspace (*end)))
        return FALSE;
      colour[channel] = (guint8) value;
      line = end;
    }
  return TRUE;
}

/* In GIMP's format, only a colour's line starts with a number. */
static GBytes *
read_lines (const char *text, guint n_heading_lines, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GByteArray) colours = g_byte_array_new ();

  for (guint i = 0; lines[i] != NULL; i++)
    {
      const char *line = g_strstrip (lines[i]);
      guint8 colour[3];

      if (i < n_heading_lines || (!g_ascii_isdigit (line[0]) && line[0] != '-'))
        continue;
      if (!parse_colour (line, colour))
        {
          ac_fail (error, AC_ERROR_CORRUPT,
                   _ ("Line %u is not a colour: three numbers from 0 to 255"), i + 1);
          return NULL;
        }
      g_byte_array_append (colours, colour, sizeof colour);
    }
  return colours->len == AC_PALETTE_SIZE ? g_bytes_new (colours->data, colours->len)
                                         : fail_count (colours->len / 3, error);
}

static GBytes *
read_riff (GBytes *bytes, GError **error)
{
  AcCursor cursor = ac_cursor_for_bytes (bytes);
  guint8 colours[AC_PALETTE_SIZE];
  gsize count;

  ac_cursor_seek (&cursor, RIFF_COUNT_AT);
  count = ac_cursor_u16 (&cursor);
  count = MIN (count, ac_cursor_left (&cursor) / 4);
  if (count != 256)
    return fail_count (count, error);
  for (gsize i = 0; i < count; i++)
    memcpy (colours + i * 3, ac_cursor_take (&cursor, 4), 3);
  return g_bytes_new (colours, sizeof colours);
}

/* Whether the picture is a grid of 256 plain swatches, which may have lines between them. */
static gboolean
read_swatches (const AcPicture *picture, guint columns, guint8 *colours)
{
  gsize width = picture->width / columns, height = picture->height / (256 / columns);
  gsize edge = width > 2 && height > 2;

  if (width * columns != picture->width || height * (256 / columns) != picture->height)
    return FALSE;
  for (gsize i = 0; i < 256; i++)
    {
      gsize corner = i / columns * height * picture->width + i % columns * width;

      memcpy (colours + i * 3, ac_picture_colour_at (picture, corner + edge * (picture->width + 1)),
              3);
      for (gsize y = edge; y < height - edge; y++)
        for (gsize x = edge; x < width - edge; x++)
          if (ac_rgb (ac_picture_colour_at (picture, corner + y * picture->width + x))
              != ac_rgb (colours + i * 3))
            return FALSE;
    }
  return TRUE;
}

/* A small or plain drawing can pass for swatches, but has few colours. */
static gboolean
is_varied (const guint8 *colours)
{
  guint count = 0;

  for (gsize i = 0; i < 256; i++)
    count += ac_palette_find_nearest (colours, colours + i * 3) == i;
  return count > 64;
}

/* Swatches come first, since a paint program may put a picture's own palette in another order. */
static GBytes *
read_picture (AcBlob *file, GError **error)
{
  static const guint grids[] = { 16, 256, 32, 8, 64, 1 };
  g_autoptr (AcPicture) picture = ac_decode_blob (file, NULL, AC_TYPE_PIXELS, NULL, error);
  guint8 colours[AC_PALETTE_SIZE];

  if (picture == NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (grids); i++)
    if (read_swatches (picture, grids[i], colours) && is_varied (colours))
      return g_bytes_new (colours, sizeof colours);
  if (picture->indices != NULL && picture->n_colours == 256)
    return g_bytes_new (picture->palette, AC_PALETTE_SIZE);
  ac_fail (error, AC_ERROR_CANNOT_CONVERT,
           _ ("This picture is no palette: it needs 256 swatches, or 256 indexed colours"));
  return NULL;
}

static GBytes *
read_bytes (GBytes *bytes, gboolean is_raw, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autofree char *whole = size > 0 ? g_strndup ((const char *) data, size) : g_strdup ("");
  const char *text = g_str_has_prefix (whole, "\xEF\xBB\xBF") ? whole + 3 : whole;

  if (g_str_has_prefix (text, "GIMP Palette"))
    return read_lines (text, 1, error);
  if (g_str_has_prefix (text, "JASC-PAL"))
    return read_lines (text, 3, error);
  if (size > RIFF_COUNT_AT && memcmp (data, "RIFF", 4) == 0 && memcmp (data + 8, "PAL ", 4) == 0)
    return read_riff (bytes, error);
  if (is_raw && size == LONG_ACT_SIZE)
    {
      gsize count = (gsize) data[AC_PALETTE_SIZE] << 8 | data[AC_PALETTE_SIZE + 1];

      return count % 256 == 0 ? g_bytes_new (data, AC_PALETTE_SIZE) : fail_count (count, error);
    }
  if (is_raw && size > 0 && size % AC_PALETTE_SIZE == 0)
    return g_bytes_ref (bytes);
  ac_fail (error, AC_ERROR_CANNOT_CONVERT,
           _ ("This is no palette: use a .gpl, .pal, .act or .png file, or a PLAYPAL lump"));
  return NULL;
}

GBytes *
ac_palette_import (AcBlob *file, GError **error)
{
  gboolean is_raw = ac_palette_check_raw (file, NULL);
  g_autoptr (GBytes) bytes = NULL;

  if (!is_raw && ac_blob_get_type (file)->kind == AC_KIND_PICTURE)
    return read_picture (file, error);
  if (ac_blob_get_size (file) > MAX_FILE_SIZE)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("This is too large for a palette"));
      return NULL;
    }
  bytes = ac_blob_read (file, error);
  return bytes != NULL ? read_bytes (bytes, is_raw, error) : NULL;
}

/* How much of a change to a channel of `normal` shows in `flash`: a line of best fit. */
static double
find_slope (const guint8 *normal, const guint8 *flash, guint channel)
{
  double x = 0, y = 0, xx = 0, xy = 0;

  for (guint at = channel; at < AC_PALETTE_SIZE; at += 3)
    {
      x += normal[at];
      y += flash[at];
      xx += normal[at] * normal[at];
      xy += normal[at] * flash[at];
    }
  return 256 * xx > x * x ? (256 * xy - x * y) / (256 * xx - x * x) : 0;
}

void
ac_palette_tint_like (guint8 *out, const guint8 *colours, const guint8 *normal, const guint8 *flash)
{
  double slopes[3];

  for (guint channel = 0; channel < 3; channel++)
    slopes[channel] = find_slope (normal, flash, channel);
  for (gsize at = 0; at < AC_PALETTE_SIZE; at += 3)
    {
      gsize near = ac_rgb (colours + at) == ac_rgb (normal + at)
                       ? at
                       : (gsize) ac_palette_find_nearest (normal, colours + at) * 3;

      for (guint c = 0; c < 3; c++)
        {
          double value = flash[near + c] + slopes[c] * (colours[at + c] - normal[near + c]) + 0.5;

          out[at + c] = (guint8) CLAMP (value, 0, 255);
        }
    }
}

static void
tint (guint8 *out, const guint8 *colours, const AcFlash *flash)
{
  for (guint at = 0; at < AC_PALETTE_SIZE; at++)
    {
      int value = flash->add[at % 3] + colours[at] * flash->keep / 100;

      out[at] = (guint8) CLAMP (value, 0, 255);
    }
}

AcBlob *
ac_palette_make_playpal (AcBlob *file, AcBlob *model, const AcFlash *flashes, GError **error)
{
  g_autoptr (GBytes) given = ac_palette_import (file, error);
  g_autoptr (GBytes) known = model != NULL ? ac_palette_import (model, NULL) : NULL;

  if (given == NULL)
    return NULL;

  gsize n_given = g_bytes_get_size (given) / AC_PALETTE_SIZE;
  gsize n_known = known != NULL ? g_bytes_get_size (known) / AC_PALETTE_SIZE : 0;
  gsize count = MAX (MAX (n_given, n_known), flashes != NULL ? 1 + AC_N_FLASHES : 0);
  const guint8 *normal = known != NULL ? g_bytes_get_data (known, NULL) : NULL;

  if ((n_given == count || n_given > AC_N_FLASHES) && ac_palette_check_raw (file, NULL)
      && ac_blob_get_size (file) == g_bytes_get_size (given))
    return ac_blob_ref (file);

  guint8 *playpal = g_malloc_n (count, AC_PALETTE_SIZE);

  memcpy (playpal, g_bytes_get_data (given, NULL), g_bytes_get_size (given));
  for (gsize i = MAX (n_given, 1); i < count; i++)
    if (normal != NULL && i < n_known)
      ac_palette_tint_like (playpal + i * AC_PALETTE_SIZE, playpal, normal,
                            normal + i * AC_PALETTE_SIZE);
    else if (flashes != NULL)
      tint (playpal + i * AC_PALETTE_SIZE, playpal, &flashes[i - 1]);
  return ac_blob_new_take (playpal, count * AC_PALETTE_SIZE);
}
