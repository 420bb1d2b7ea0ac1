#include "media/picture/ac-palette.h"

#include "hooks/ac-stack.h"
#include "media/picture/ac-png.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define CACHE_BITS 12

/* A palette as one array for each channel, which lets the compiler test many colours at once. */
typedef struct
{
  gint16 red[256];
  gint16 green[256];
  gint16 blue[256];
} Channels;

static void
split_channels (Channels *channels, const guint8 *palette)
{
  for (guint i = 0; i < 256; i++)
    {
      channels->red[i] = palette[i * 3];
      channels->green[i] = palette[i * 3 + 1];
      channels->blue[i] = palette[i * 3 + 2];
    }
}

static guint8
find_nearest (const Channels *channels, const guint8 *colour)
{
  gint32 best = G_MAXINT32;

  /* With the index in the low byte, the least score is also the lowest index of a tie. */
  for (gint32 i = 0; i < 256; i++)
    {
      gint16 red = channels->red[i] - colour[0];
      gint16 green = channels->green[i] - colour[1];
      gint16 blue = channels->blue[i] - colour[2];
      gint32 score = (red * red + green * green + blue * blue) * 256 + i;

      best = MIN (best, score);
    }
  return best & 0xFF;
}

guint8
ac_palette_find_nearest (const guint8 *palette, const guint8 *colour)
{
  Channels channels;

  split_channels (&channels, palette);
  return find_nearest (&channels, colour);
}

gboolean
ac_picture_uses_palette (const AcPicture *self, const guint8 *palette)
{
  if (self->indices == NULL)
    return FALSE;
  if (self->n_colours == 0 || memcmp (self->palette, palette, AC_PALETTE_SIZE) == 0)
    return TRUE;

  /* Paint programs drop unused colours from the end, and repaint the transparent one. */
  for (gsize at = 0, count = ac_picture_count (self); at < count; at++)
    if (self->alpha[at] != 0
        && ac_rgb (ac_picture_colour_at (self, at)) != ac_rgb (palette + self->indices[at] * 3))
      return FALSE;
  return TRUE;
}

/* The game caches by coarse colour, so that its answer can depend on what it drew earlier. This
 * cache is exact: each colour gets the answer that the game gives when it meets that colour first.
 */
struct AcMatcher
{
  Channels channels;
  guint32 colours[1 << CACHE_BITS];
  guint8 indices[1 << CACHE_BITS];
};

AcMatcher *
ac_matcher_new (const guint8 *palette)
{
  AcMatcher *self = g_new (AcMatcher, 1);

  split_channels (&self->channels, palette);
  memset (self->colours, 0xFF, sizeof self->colours);
  return self;
}

guint8
ac_matcher_find (AcMatcher *self, const guint8 *colour)
{
  guint32 rgb = ac_rgb (colour);
  guint slot = (rgb * 2654435761U) >> (32 - CACHE_BITS);

  if (self->colours[slot] != rgb)
    {
      self->colours[slot] = rgb;
      self->indices[slot] = find_nearest (&self->channels, colour);
    }
  return self->indices[slot];
}

static void
match_colours (AcPicture *matched, const AcPicture *source)
{
  g_autofree AcMatcher *matcher = ac_matcher_new (matched->palette);

  for (gsize at = 0, count = ac_picture_count (source); at < count; at++)
    if (matched->alpha[at] != 0)
      matched->indices[at] = ac_matcher_find (matcher, ac_picture_colour_at (source, at));
}

AcPicture *
ac_picture_match (const AcPicture *self, const guint8 *palette)
{
  AcPicture *matched = ac_picture_new_indexed (self->width, self->height, palette, NULL);
  gsize count = ac_picture_count (self);

  matched->offsets = self->offsets;
  matched->has_offsets = self->has_offsets;
  for (gsize at = 0; at < count; at++)
    matched->alpha[at] = ac_picture_alpha_at (self, at) != 0 ? 255 : 0;

  if (ac_picture_uses_palette (self, palette))
    memcpy (matched->indices, self->indices, count);
  else
    match_colours (matched, self);
  return matched;
}

gboolean
ac_palette_format_for_name (const char *file_name, AcPaletteFormat *format, GError **error)
{
  static const char *const extensions[] = {
    [AC_PALETTE_GIMP] = "gpl",
    [AC_PALETTE_JASC] = "pal",
    [AC_PALETTE_ACT] = "act",
    [AC_PALETTE_PNG] = "png",
  };

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (ac_name_has_extension (file_name, extensions[i]))
      {
        *format = i;
        return TRUE;
      }
  return ac_fail (error, AC_ERROR_INVALID,
                  _ ("A palette file’s name must end in .gpl, .pal, .act or .png"));
}

static AcBlob *
export_png (const guint8 *palette)
{
  g_autoptr (AcPicture) swatches = ac_picture_new_indexed (16, 16, palette, NULL);

  for (guint i = 0; i < 256; i++)
    {
      swatches->indices[i] = i;
      swatches->alpha[i] = 255;
    }
  return ac_png_encode (swatches, FALSE);
}

AcBlob *
ac_palette_export (const guint8 *palette, const char *title, AcPaletteFormat format)
{
  if (format == AC_PALETTE_ACT)
    return ac_blob_new_copy (palette, AC_PALETTE_SIZE);
  if (format == AC_PALETTE_PNG)
    return export_png (palette);

  g_autofree char *one_line = ac_name_to_display (title);
  g_autoptr (GString) text = g_string_new (NULL);

  if (format == AC_PALETTE_GIMP)
    g_string_printf (text, "GIMP Palette\nName: %s\nColumns: 16\n#\n", one_line);
  else
    g_string_assign (text, "JASC-PAL\r\n0100\r\n256\r\n");

  for (guint i = 0; i < 256; i++)
    {
      const guint8 *colour = palette + i * 3;

      if (format == AC_PALETTE_GIMP)
        g_string_append_printf (text, "%3u %3u %3u\tIndex %u\n", colour[0], colour[1], colour[2],
                                i);
      else
        g_string_append_printf (text, "%u %u %u\r\n", colour[0], colour[1], colour[2]);
    }
  return ac_blob_new_copy (text->str, text->len);
}

GBytes *
ac_palette_read (AcBlob *playpal, guint number, GError **error)
{
  guint64 count = ac_blob_get_size (playpal) / AC_PALETTE_SIZE;

  if (count > 0 && !ac_palette_check_raw (playpal, error))
    return NULL;
  if (number >= count)
    {
      if (count == 0)
        ac_fail (error, AC_ERROR_CORRUPT,
                 _ ("The lump is too short for a palette, which takes 768 bytes"));
      else
        ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no palette %u: the last is number %u"),
                 number, (guint) count - 1);
      return NULL;
    }
  return ac_blob_read_range (playpal, (guint64) number * AC_PALETTE_SIZE, AC_PALETTE_SIZE, error);
}

AcPicture *
ac_colormap_read (AcBlob *colormap, const guint8 *palette, GError **error)
{
  guint64 rows = ac_blob_get_size (colormap) / 256;

  if (rows == 0)
    {
      ac_fail (error, AC_ERROR_CORRUPT,
               _ ("The lump is too short for a colormap, whose rows take 256 bytes"));
      return NULL;
    }
  if (!ac_picture_check_size (256, rows, error))
    return NULL;

  g_autoptr (GBytes) bytes = ac_blob_read_range (colormap, 0, rows * 256, error);

  if (bytes == NULL)
    return NULL;

  AcPicture *picture = ac_picture_new_indexed (256, rows, palette, NULL);

  memcpy (picture->indices, g_bytes_get_data (bytes, NULL), rows * 256);
  memset (picture->alpha, 255, rows * 256);
  return picture;
}

AcPicture *
ac_palette_read_all (AcBlob *playpal, GError **error)
{
  guint64 rows = ac_blob_get_size (playpal) / AC_PALETTE_SIZE;
  g_autoptr (GBytes) first = ac_palette_read (playpal, 0, error);

  if (first == NULL || !ac_picture_check_size (256, rows, error))
    return NULL;

  g_autoptr (GBytes) bytes = ac_blob_read_range (playpal, 0, rows * AC_PALETTE_SIZE, error);

  if (bytes == NULL)
    return NULL;

  AcPicture *picture = ac_picture_new_rgba (256, rows, NULL);
  const guint8 *colours = g_bytes_get_data (bytes, NULL);

  for (gsize at = 0; at < rows * 256; at++)
    {
      memcpy (picture->rgba + at * 4, colours + at * 3, 3);
      picture->rgba[at * 4 + 3] = 255;
    }
  return picture;
}
