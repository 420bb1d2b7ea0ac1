#include "media/picture/ac-pixbuf.h"

#include "model/ac-cursor.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define PIECE_SIZE 65536
#define JPEG_PIXELS 0xDA
#define JPEG_END 0xD9

/* A size of zero tells the loader to stop before it allocates. */
static void
on_size_known (GdkPixbufLoader *loader, int width, int height, GError **refusal)
{
  if (*refusal == NULL && !ac_picture_check_size (width, height, refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static AcPicture *
copy_pixels (GdkPixbuf *pixbuf, GError **error)
{
  AcPicture *picture =
      ac_picture_new_rgba (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf), error);
  gsize channels = gdk_pixbuf_get_n_channels (pixbuf), stride = gdk_pixbuf_get_rowstride (pixbuf);
  const guint8 *pixels = gdk_pixbuf_read_pixels (pixbuf);

  if (picture == NULL)
    return NULL;
  for (gsize y = 0, at = 0; y < picture->height; y++)
    for (gsize x = 0; x < picture->width; x++, at += 4)
      {
        const guint8 *pixel = pixels + y * stride + x * channels;

        memcpy (picture->rgba + at, pixel, 3);
        picture->rgba[at + 3] = channels == 4 ? pixel[3] : 255;
      }
  return picture;
}

static gboolean
jpeg_is_whole (const guint8 *data, gsize size)
{
  gsize at = 2;

  /* Steps over the segments before the pixels, since one may hold a whole thumbnail. */
  while (at + 4 <= size && data[at] == 0xFF && data[at + 1] != JPEG_PIXELS)
    at += data[at + 1] == 0xFF ? 1 : 2 + ac_be16 (data + at + 2);
  for (; at + 2 <= size; at++)
    if (data[at] == 0xFF && data[at + 1] == JPEG_END)
      return TRUE;
  return FALSE;
}

static gboolean
bmp_is_whole (const guint8 *data, gsize size, GdkPixbuf *pixbuf)
{
  AcCursor cursor = ac_cursor (data, size);

  ac_cursor_seek (&cursor, 10);

  guint64 start = ac_cursor_u32 (&cursor);
  gboolean oldest = ac_cursor_u32 (&cursor) == 12;

  ac_cursor_seek (&cursor, oldest ? 24 : 28);

  guint64 row_bits = (guint64) ac_cursor_u16 (&cursor) * gdk_pixbuf_get_width (pixbuf);
  guint32 packing = oldest ? 0 : ac_cursor_u32 (&cursor);
  gboolean in_runs = packing == 1 || packing == 2;

  return start
             + (in_runs ? ac_cursor_u32 (&cursor)
                        : (row_bits + 31) / 32 * 4 * gdk_pixbuf_get_height (pixbuf))
         <= size;
}

/* These two loaders fill in what is missing and report nothing. */
static gboolean
is_whole (const guint8 *data, gsize size, const char *loader_name, GdkPixbuf *pixbuf)
{
  if (g_str_equal (loader_name, "jpeg"))
    return jpeg_is_whole (data, size);
  return !g_str_equal (loader_name, "bmp") || bmp_is_whole (data, size, pixbuf);
}

AcPicture *
ac_pixbuf_decode (const guint8 *data, gsize size, const char *loader_name, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GError) refusal = NULL;
  g_autofree char *label = g_ascii_strup (loader_name, -1);
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type (loader_name, &fault);

  if (loader == NULL)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("gdk-pixbuf’s loader for %s is not installed"),
               label);
      return NULL;
    }

  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_known), &refusal);
  for (gsize at = 0; at < size && fault == NULL && refusal == NULL; at += PIECE_SIZE)
    gdk_pixbuf_loader_write (loader, data + at, MIN (size - at, PIECE_SIZE), &fault);
  gdk_pixbuf_loader_close (loader, fault == NULL ? &fault : NULL);

  if (refusal != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return NULL;
    }

  GdkPixbuf *pixbuf = fault == NULL ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;

  if (pixbuf == NULL || !is_whole (data, size, loader_name, pixbuf))
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s is damaged: %s"), label,
               fault != NULL ? fault->message : _ ("it is cut off"));
      return NULL;
    }

  /* Cameras store a turned photograph with a note of which way is up. */
  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (pixbuf);

  return copy_pixels (upright != NULL ? upright : pixbuf, error);
}
