#include "media/picture/ac-picture.h"

#include "hooks/ac-convert.h"

#include <glib/gi18n-lib.h>

gboolean
ac_picture_check_size (guint64 width, guint64 height, GError **error)
{
  if (width == 0 || height == 0)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The picture has no width or no height"));
  if (width > AC_PICTURE_MAX_SIDE || height > AC_PICTURE_MAX_SIDE
      || width * height > AC_PICTURE_MAX_PIXELS)
    return ac_fail (
        error, AC_ERROR_LIMIT,
        _ ("The picture is too large: %llu × %llu, where the limit is %u a side and %u pixels in all"),
        (unsigned long long) width, (unsigned long long) height, AC_PICTURE_MAX_SIDE,
        AC_PICTURE_MAX_PIXELS);
  return TRUE;
}

static AcPicture *
allocate (guint width, guint height, gboolean indexed)
{
  AcPicture *self = g_new0 (AcPicture, 1);

  g_atomic_ref_count_init (&self->refs);
  self->width = width;
  self->height = height;
  if (indexed)
    {
      self->indices = g_malloc0 (ac_picture_count (self));
      self->alpha = g_malloc0 (ac_picture_count (self));
    }
  else
    self->rgba = g_malloc0_n (ac_picture_count (self), 4);
  return self;
}

AcPicture *
ac_picture_new_indexed (guint width, guint height, const guint8 *palette, GError **error)
{
  if (!ac_picture_check_size (width, height, error))
    return NULL;

  AcPicture *self = allocate (width, height, TRUE);

  self->n_colours = palette != NULL ? 256 : 0;
  if (palette != NULL)
    memcpy (self->palette, palette, AC_PALETTE_SIZE);
  else
    for (guint i = 0; i < AC_PALETTE_SIZE; i++)
      self->palette[i] = i / 3;
  return self;
}

AcPicture *
ac_picture_new_rgba (guint width, guint height, GError **error)
{
  return ac_picture_check_size (width, height, error) ? allocate (width, height, FALSE) : NULL;
}

static AcPicture *
allocate_like (const AcPicture *like, guint width, guint height, gboolean indexed)
{
  AcPicture *self = allocate (width, height, indexed);

  self->offsets = like->offsets;
  self->has_offsets = like->has_offsets;
  if (indexed)
    {
      memcpy (self->palette, like->palette, AC_PALETTE_SIZE);
      self->n_colours = like->n_colours;
    }
  return self;
}

AcPicture *
ac_picture_new_like (const AcPicture *like, guint width, guint height, GError **error)
{
  if (!ac_picture_check_size (width, height, error))
    return NULL;
  return allocate_like (like, width, height, like->indices != NULL);
}

AcPicture *
ac_picture_copy (const AcPicture *self)
{
  gboolean indexed = self->indices != NULL;
  AcPicture *copy = allocate_like (self, self->width, self->height, indexed);
  gsize count = ac_picture_count (self);

  if (indexed)
    {
      memcpy (copy->indices, self->indices, count);
      memcpy (copy->alpha, self->alpha, count);
    }
  else
    memcpy (copy->rgba, self->rgba, count * 4);
  return copy;
}

AcPicture *
ac_picture_to_rgba (const AcPicture *self)
{
  if (self->indices == NULL)
    return ac_picture_copy (self);

  AcPicture *copy = allocate_like (self, self->width, self->height, FALSE);

  for (gsize at = 0, count = ac_picture_count (self); at < count; at++)
    if (self->alpha[at] != 0)
      {
        memcpy (copy->rgba + at * 4, ac_picture_colour_at (self, at), 3);
        copy->rgba[at * 4 + 3] = self->alpha[at];
      }
  return copy;
}

AcPicture *
ac_picture_ref (AcPicture *self)
{
  g_atomic_ref_count_inc (&self->refs);
  return self;
}

void
ac_picture_unref (AcPicture *self)
{
  if (!g_atomic_ref_count_dec (&self->refs))
    return;
  g_free (self->indices);
  g_free (self->alpha);
  g_free (self->rgba);
  g_free (self);
}

AcResource *
ac_picture_to_resource (AcPicture *self)
{
  return self != NULL
             ? ac_resource_new_object (AC_TYPE_PIXELS, self, (GDestroyNotify) ac_picture_unref)
             : NULL;
}

void
ac_picture_write_argb (const AcPicture *self, guint32 *argb)
{
  for (gsize at = 0, count = ac_picture_count (self); at < count; at++)
    {
      const guint8 *colour = ac_picture_colour_at (self, at);
      guint32 alpha = ac_picture_alpha_at (self, at);

      if (alpha == 255)
        argb[at] = 0xFF000000 | ac_rgb (colour);
      else if (alpha == 0)
        argb[at] = 0;
      else
        argb[at] = alpha << 24 | (colour[0] * alpha + 127) / 255 << 16
                   | (colour[1] * alpha + 127) / 255 << 8 | (colour[2] * alpha + 127) / 255;
    }
}
