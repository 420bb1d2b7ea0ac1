/* Doom pictures: a header, then columns of posts. Tall ones, past row 254, are read and written. */
#pragma once

#include "media/picture/ac-picture.h"
#include "model/ac-interfaces.h"

#define AC_PATCH_HEADER_SIZE 8

typedef struct
{
  guint width;
  guint height;
  AcOffsets offsets;
} AcPatchInfo;

/* From the first AC_PATCH_HEADER_SIZE bytes. FALSE unless both sides are 1 to 16384. */
gboolean ac_patch_read_header (const guint8 *data, gsize size, AcPatchInfo *info);
/* The game's own test, on the whole lump: the header, and every column starting inside it. */
gboolean ac_patch_sniff (const guint8 *data, gsize size);
/* That, and every column ending inside it. Linear in `size`. */
gboolean ac_patch_validate (const guint8 *data, gsize size, GError **error);
/* Also accepts a damaged picture that starts as one does, so that it can be reported as damaged. */
gboolean ac_patch_probe (const AcProbe *probe);

/* `palette` may be NULL. */
AcPicture *ac_patch_decode (const guint8 *data, gsize size, const guint8 *palette, GError **error);
/* `picture` is indexed. Fails if its offsets do not fit. */
AcBlob *ac_patch_encode (const AcPicture *picture, GError **error);
