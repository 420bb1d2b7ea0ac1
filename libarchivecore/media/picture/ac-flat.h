/* Raw flats: rows of palette indices, whose length alone tells their shape. */
#pragma once

#include "media/picture/ac-picture.h"

/* What a hole becomes in a flat, unless the game has an index of its own for that. */
#define AC_FLAT_HOLE 255

/* The side, if `size` is that of a square of 1, 2, 4 … 2048; else 0. */
guint ac_flat_get_side (guint64 size);
/* Those squares, and the raw screens, wipes and 64-wide flats that the games also use. */
gboolean ac_flat_get_shape (guint64 size, guint *width, guint *height);
/* Whether the picture has one of those shapes, or with `square` one of the squares. */
gboolean ac_flat_check_shape (const AcPicture *picture, gboolean square, GError **error);
/* FADEmmss: one step of a screen wipe. */
gboolean ac_flat_is_fade_mask (const char *name);

/* `palette` may be NULL. The result has no holes. */
AcPicture *ac_flat_decode (const guint8 *data, gsize size, const guint8 *palette, GError **error);
/* `picture` is indexed, and `hole` is 0 for the usual one. Fails if the bytes would be read back in
 * another shape. */
AcBlob *ac_flat_encode (const AcPicture *picture, guint8 hole, GError **error);
