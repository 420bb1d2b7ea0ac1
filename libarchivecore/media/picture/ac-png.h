/* PNG, with palette indices and the grAb chunk that holds a picture's offsets. */
#pragma once

#include "media/picture/ac-picture.h"

/* The signature and IHDR. */
#define AC_PNG_HEADER_SIZE 33

typedef enum
{
  AC_GRAB_NONE,
  AC_GRAB_EARLY, /* before the image data, where the game sees it */
  AC_GRAB_LATE,  /* only after it */
} AcGrab;

typedef struct
{
  guint32 width;
  guint32 height;
  gboolean paletted;
  AcGrab grab;
  AcOffsets offsets;
} AcPngInfo;

gboolean ac_png_has_signature (const guint8 *data, gsize size);
/* Walks the chunks as far as `size` goes, unpacking nothing and checking no CRC, so the first
 * AC_PNG_HEADER_SIZE bytes are enough for the sides. Fails only without a signature and IHDR. */
gboolean ac_png_inspect (const guint8 *data, gsize size, AcPngInfo *info, GError **error);
/* FALSE for any other content too. Blocks. */
gboolean ac_png_is_paletted (AcBlob *blob);
/* Whether libpng reads every row, as the game must: AC_ERROR_CORRUPT or AC_ERROR_LIMIT if not. */
gboolean ac_png_validate (const guint8 *data, gsize size, GError **error);
/* The same file with one grAb, before the image data. No other chunk changes by a byte. */
AcBlob *ac_png_set_offsets (const guint8 *data, gsize size, AcOffsets offsets, GError **error);

/* A paletted file gives an indexed picture. Gamma is ignored, as in the game. */
AcPicture *ac_png_decode (const guint8 *data, gsize size, GError **error);
/* An indexed picture is written paletted, unless `true_colour` is set or no index is left for its
 * holes. Either way ac_png_decode() gives back colours that ac_picture_match() turns into the same
 * indices. */
AcBlob *ac_png_encode (const AcPicture *picture, gboolean true_colour);
