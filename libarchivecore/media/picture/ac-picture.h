/* A decoded picture: the object behind AC_TYPE_PIXELS. Usable from any thread, and never changed
 * once it is shared. */
#pragma once

#include "model/ac-interfaces.h"

/* Larger pictures are refused with AC_ERROR_LIMIT, before anything is allocated for them. */
#define AC_PICTURE_MAX_SIDE 16384
#define AC_PICTURE_MAX_PIXELS (8192 * 4096)

#define AC_PALETTE_SIZE 768

/* How far the picture's top left corner lies to the left of, and above, its origin. */
typedef struct
{
  int left;
  int top;
} AcOffsets;

/* Planes run row by row from the top, with no padding. A picture is either indexed, with `indices`
 * and `alpha`, or true colour, with `rgba`. */
typedef struct
{
  guint width;
  guint height;
  AcOffsets offsets; /* 0, 0 without `has_offsets` */
  gboolean has_offsets;

  guint8 *indices;
  guint8 *alpha; /* 0 is a hole and 255 is solid; only a PNG has values between */
  guint8 palette[AC_PALETTE_SIZE];
  guint n_colours; /* 0: the indices are the game's, its palette is unknown, `palette` is greys */

  guint8 *rgba; /* four bytes a pixel, not premultiplied */

  gatomicrefcount refs;
} AcPicture;

gboolean ac_picture_check_size (guint64 width, guint64 height, GError **error);
/* These start as all holes. `palette` is 256 RGB triples, or NULL if unknown. */
AcPicture *ac_picture_new_indexed (guint width, guint height, const guint8 *palette,
                                   GError **error);
AcPicture *ac_picture_new_rgba (guint width, guint height, GError **error);
/* As ac_picture_new_rgba(), with the kind, palette and offsets of `like`. */
AcPicture *ac_picture_new_like (const AcPicture *like, guint width, guint height, GError **error);
AcPicture *ac_picture_copy (const AcPicture *self);
/* The same colours as a true-colour picture. */
AcPicture *ac_picture_to_rgba (const AcPicture *self);

AcPicture *ac_picture_ref (AcPicture *self);
void ac_picture_unref (AcPicture *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPicture, ac_picture_unref)

/* What a converter returns. Takes over `self`; NULL gives NULL. */
AcResource *ac_picture_to_resource (AcPicture *self);

static inline gsize
ac_picture_count (const AcPicture *self)
{
  return (gsize) self->width * self->height;
}

/* `at` is y * width + x. */
static inline guint8
ac_picture_alpha_at (const AcPicture *self, gsize at)
{
  return self->indices != NULL ? self->alpha[at] : self->rgba[at * 4 + 3];
}

/* Red, green and blue. */
static inline const guint8 *
ac_picture_colour_at (const AcPicture *self, gsize at)
{
  return self->indices != NULL ? self->palette + self->indices[at] * 3 : self->rgba + at * 4;
}

/* Three bytes as 0xRRGGBB. */
static inline guint32
ac_rgb (const guint8 *colour)
{
  return (guint32) colour[0] << 16 | colour[1] << 8 | colour[2];
}

/* Copies one pixel between pictures of the same kind. */
static inline void
ac_picture_copy_pixel (AcPicture *to, gsize to_at, const AcPicture *from, gsize from_at)
{
  if (from->indices != NULL)
    {
      to->indices[to_at] = from->indices[from_at];
      to->alpha[to_at] = from->alpha[from_at];
    }
  else
    memcpy (to->rgba + to_at * 4, from->rgba + from_at * 4, 4);
}

/* Fills width * height words with premultiplied 0xAARRGGBB, as cairo and GDK draw them. */
void ac_picture_write_argb (const AcPicture *self, guint32 *argb);
