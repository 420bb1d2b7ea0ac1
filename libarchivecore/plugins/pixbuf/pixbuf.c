/* GIF, BMP and TGA to pixels. */
#include "hooks/ac-convert.h"
#include "hooks/ac-plugin.h"
#include "media/picture/ac-picture-hooks.h"
#include "model/ac-cursor.h"
#include "pixbuf-private.h"

#include <glib/gi18n-lib.h>

#define PIECE_SIZE 65536

/* A size of zero tells the loader to stop before it allocates. */
static void
on_size_known (GdkPixbufLoader *loader, int width, int height, GError **refusal)
{
  if (*refusal == NULL && !ac_picture_check_size (width, height, refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

AcPicture *
pixbuf_to_picture (GdkPixbuf *pixbuf, GError **error)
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

/* The loader fills in what is missing and reports nothing. */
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

static gboolean
fail_damaged (const char *format, const char *reason, GError **error)
{
  g_autofree char *label = g_ascii_strup (format, -1);

  return ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s is damaged: %s"), label, reason);
}

static gboolean
feed (GdkPixbufLoader *loader, GBytes *bytes, const char *format, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GError) fault = NULL;
  GError *refusal = NULL;
  gulong handler = g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_known), &refusal);
  GdkPixbuf *pixbuf;

  for (gsize at = 0; at < size && fault == NULL && refusal == NULL; at += PIECE_SIZE)
    gdk_pixbuf_loader_write (loader, data + at, MIN (size - at, PIECE_SIZE), &fault);
  gdk_pixbuf_loader_close (loader, fault == NULL ? &fault : NULL);
  g_signal_handler_disconnect (loader, handler);

  if (refusal != NULL)
    {
      g_propagate_error (error, refusal);
      return FALSE;
    }
  if (fault != NULL)
    return fail_damaged (format, fault->message, error);

  pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  return (pixbuf != NULL && (!g_str_equal (format, "bmp") || bmp_is_whole (data, size, pixbuf)))
         || fail_damaged (format, _ ("it is cut off"), error);
}

static gboolean
tga_is_whole (GBytes *tga)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (tga, &size);

  return size >= AC_TGA_HEADER_SIZE && size >= ac_tga_measure (data);
}

/* A closed loader that holds the whole picture. */
static GdkPixbufLoader *
load (const AcResource *input, GError **error)
{
  gboolean is_tga = g_str_equal (input->type, AC_TYPE_TGA);
  const char *format = is_tga ? "tga" : input->type + strlen ("image/");
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  g_autoptr (GdkPixbufLoader) loader = NULL;

  if (bytes == NULL)
    return NULL;
  if (is_tga && !tga_is_whole (bytes))
    {
      fail_damaged (format, _ ("it is cut off"), error);
      return NULL;
    }

  loader = gdk_pixbuf_loader_new_with_type (format, NULL);
  if (loader == NULL)
    {
      g_autofree char *label = g_ascii_strup (format, -1);

      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("gdk-pixbuf’s loader for %s is not installed"),
               label);
      return NULL;
    }
  return feed (loader, bytes, format, error) ? g_steal_pointer (&loader) : NULL;
}

/* An animation gives its first frame. */
static AcResource *
read_picture (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = load (input, error);

  return loader != NULL ? ac_picture_to_resource (
             pixbuf_to_picture (gdk_pixbuf_loader_get_pixbuf (loader), error))
                        : NULL;
}

static AcResource *
read_frames (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = load (input, error);
  GPtrArray *frames = loader != NULL ? pixbuf_read_frames (gdk_pixbuf_loader_get_animation (loader),
                                                           options->cancellable, error)
                                     : NULL;

  return frames != NULL
             ? ac_resource_new_object (AC_TYPE_FRAMES, frames, (GDestroyNotify) g_ptr_array_unref)
             : NULL;
}

static const AcConverter converters[] = {
  { .id = "read-gif", .convert = read_picture },
  { .id = "read-bmp", .convert = read_picture },
  { .id = "read-tga", .convert = read_picture },
  { .id = "read-gif-frames", .convert = read_frames },
  { NULL },
};

AC_PLUGIN (.converters = converters);
