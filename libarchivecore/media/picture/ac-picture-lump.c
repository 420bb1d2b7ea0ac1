#include "media/picture/ac-picture-lump.h"

#include "media/picture/ac-flat.h"
#include "media/picture/ac-offsets.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-png.h"

#include <glib/gi18n-lib.h>

gboolean
ac_type_is_picture (const AcType *type)
{
  return type != NULL && type->kind == AC_KIND_PICTURE;
}

static AcPicture *
load_without_palette (AcBlob *blob, gboolean is_flat, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);

  if (bytes == NULL)
    return NULL;
  return (is_flat ? ac_flat_decode : ac_patch_decode) (g_bytes_get_data (bytes, NULL),
                                                       g_bytes_get_size (bytes), NULL, error);
}

AcPicture *
ac_picture_load (const AcPictureContext *context, AcBlob *blob, const char *mime, GError **error)
{
  AcConvertOptions options = { .stack = context->stack };
  AcPicture *picture;

  if (mime == NULL)
    mime = ac_blob_get_type (blob)->mime;

  gboolean is_flat = g_str_equal (mime, AC_TYPE_FLAT);

  if ((is_flat || g_str_equal (mime, AC_TYPE_PATCH))
      && ac_stack_get_palette (context->stack, NULL) == NULL)
    picture = load_without_palette (blob, is_flat, error);
  else
    picture = ac_decode_blob (blob, mime, AC_TYPE_PIXELS, &options, error);

  if (picture != NULL && picture->indices != NULL && is_flat && context->naming->flat_hole != 0)
    for (gsize at = 0, count = ac_picture_count (picture); at < count; at++)
      if (picture->indices[at] == context->naming->flat_hole)
        picture->alpha[at] = 0;
  return picture;
}

AcPicture *
ac_picture_load_lump (const AcPictureContext *context, AcList *list, guint index, GError **error)
{
  return ac_picture_load (context, list->entries[index]->blob,
                          context->naming->type_of (list, index)->mime, error);
}

/* Weighs by alpha, so that the colour under a hole does not tint its neighbours. */
static void
average (const AcPicture *self, gsize left, gsize right, gsize top, gsize bottom, guint8 *pixel)
{
  guint64 sums[3] = { 0 }, weight = 0, count = 0;

  for (gsize y = top; y < bottom; y++)
    for (gsize at = y * self->width + left; at < y * self->width + right; at++, count++)
      {
        const guint8 *colour = ac_picture_colour_at (self, at);
        guint alpha = ac_picture_alpha_at (self, at);

        weight += alpha;
        for (guint i = 0; i < 3; i++)
          sums[i] += colour[i] * alpha;
      }

  if (weight == 0 || count == 0)
    return;
  for (guint i = 0; i < 3; i++)
    pixel[i] = sums[i] / weight;
  pixel[3] = (weight + count - 1) / count;
}

AcPicture *
ac_picture_shrink (const AcPicture *self, guint side)
{
  g_return_val_if_fail (side > 0, NULL);

  guint longest = MAX (self->width, self->height);

  if (longest <= side)
    return ac_picture_to_rgba (self);

  gsize width = MAX (self->width * side / longest, 1),
        height = MAX (self->height * side / longest, 1);
  AcPicture *small = ac_picture_new_rgba (width, height, NULL);

  for (gsize y = 0; y < height; y++)
    for (gsize x = 0; x < width; x++)
      average (self, x * self->width / width, (x + 1) * self->width / width,
               y * self->height / height, (y + 1) * self->height / height,
               small->rgba + (y * width + x) * 4);
  return small;
}

AcPicture *
ac_thumbnail_make (const AcPictureContext *context, AcBlob *blob, const char *mime, guint side,
                   GError **error)
{
  g_autoptr (AcPicture) picture = ac_picture_load (context, blob, mime, error);

  return picture != NULL ? ac_picture_shrink (picture, side) : NULL;
}

gboolean
ac_type_is_editable_picture (const char *mime)
{
  return ac_type_holds_offsets (mime) || g_str_equal (mime, AC_TYPE_FLAT);
}

AcBlob *
ac_picture_store (const AcPictureContext *context, const AcPicture *picture, AcBlob *old,
                  const char *mime, GError **error)
{
  if (!ac_offsets_check (picture->offsets, error))
    return NULL;
  if (g_str_equal (mime, AC_TYPE_PNG))
    return ac_png_encode (picture, !ac_png_is_paletted (old));
  if (ac_type_is_editable_picture (mime) && picture->indices != NULL)
    return g_str_equal (mime, AC_TYPE_FLAT)
               ? ac_flat_encode (picture, context->naming->flat_hole, error)
               : ac_patch_encode (picture, error);
  ac_fail (error, AC_ERROR_CANNOT_CONVERT, "%s",
           ac_type_is_editable_picture (mime)
               ? _ ("A plug-in reads this picture without its indices")
               : _ ("This kind of picture is only read: convert it to PNG first"));
  return NULL;
}
