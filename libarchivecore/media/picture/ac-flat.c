#include "media/picture/ac-flat.h"

#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

guint
ac_flat_get_side (guint64 size)
{
  for (guint side = 1; side <= 2048; side *= 2)
    if (size == (guint64) side * side)
      return side;
  return 0;
}

gboolean
ac_flat_get_shape (guint64 size, guint *width, guint *height)
{
  static const guint shapes[][2] = { { 64, 65 },   { 64, 128 },  { 80, 50 },
                                     { 160, 100 }, { 320, 200 }, { 640, 400 } };

  *width = *height = ac_flat_get_side (size);
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (size == (guint64) shapes[i][0] * shapes[i][1])
      {
        *width = shapes[i][0];
        *height = shapes[i][1];
      }
  return *width > 0;
}

gboolean
ac_flat_check_shape (const AcPicture *picture, gboolean square, GError **error)
{
  guint width, height;

  if (ac_flat_get_shape (ac_picture_count (picture), &width, &height) && width == picture->width
      && (!square || width == height))
    return TRUE;
  return ac_fail (
      error, AC_ERROR_CANNOT_CONVERT,
      _ ("A raw flat must be a square of 1, 2, 4 … 2048 pixels a side, and this picture is %u × %u"),
      picture->width, picture->height);
}

gboolean
ac_flat_is_fade_mask (const char *name)
{
  const char *base = ac_name_base (name);

  return ac_name_has_prefix (base, "FADE") && strspn (base + 4, G_CSET_DIGITS) == 4;
}

AcPicture *
ac_flat_decode (const guint8 *data, gsize size, const guint8 *palette, GError **error)
{
  guint width, height;

  if (!ac_flat_get_shape (size, &width, &height))
    {
      ac_fail (
          error, AC_ERROR_CORRUPT,
          _ ("%zu bytes is not the size of a flat, which is a square of 1, 2, 4 … 2048 pixels a side"),
          size);
      return NULL;
    }

  AcPicture *picture = ac_picture_new_indexed (width, height, palette, NULL);

  memcpy (picture->indices, data, size);
  memset (picture->alpha, 255, size);
  return picture;
}

AcBlob *
ac_flat_encode (const AcPicture *picture, guint8 hole, GError **error)
{
  g_return_val_if_fail (picture->indices != NULL, NULL);

  if (!ac_flat_check_shape (picture, FALSE, error))
    return NULL;

  gsize size = ac_picture_count (picture);
  guint8 *data = g_malloc (size);

  for (gsize at = 0; at < size; at++)
    data[at] = picture->alpha[at] != 0 ? picture->indices[at] : hole != 0 ? hole : AC_FLAT_HOLE;
  return ac_blob_new_take (data, size);
}
