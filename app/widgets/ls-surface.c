/* Decoded pictures in the forms that GTK draws. */
#include "widgets/ls-canvas.h"

#include <adwaita.h>

#define SQUARE 8

cairo_surface_t *
ls_surface_new (const AcPicture *picture)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, picture->width, picture->height);
  gpointer pixels = cairo_image_surface_get_data (surface);

  if (pixels != NULL)
    {
      ac_picture_write_argb (picture, pixels);
      cairo_surface_mark_dirty (surface);
    }
  return surface;
}

GdkTexture *
ls_texture_new (const AcPicture *picture)
{
  guint32 *pixels = g_new (guint32, ac_picture_count (picture));

  ac_picture_write_argb (picture, pixels);

  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, ac_picture_count (picture) * 4);

  return gdk_memory_texture_new (picture->width, picture->height, GDK_MEMORY_DEFAULT, bytes,
                                 picture->width * 4);
}

void
ls_paint_checkerboard (cairo_t *cr)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  const guint32 shades[2] = { dark ? 0x38383C : 0xF2F2F4, dark ? 0x444448 : 0xDEDEE2 };
  /* Wider than one repeat, since cairo copies a pattern a row at a time. */
  g_autoptr (cairo_surface_t) tile =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, 16 * SQUARE, 2 * SQUARE);
  guint32 *pixel = (gpointer) cairo_image_surface_get_data (tile);

  for (guint y = 0; y < 2 * SQUARE; y++)
    for (guint x = 0; x < 16 * SQUARE; x++)
      *pixel++ = shades[(x / SQUARE + y / SQUARE) % 2];
  cairo_surface_mark_dirty (tile);

  cairo_save (cr);
  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
}
