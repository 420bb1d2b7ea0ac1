/* Aseprite's .ase and .aseprite files, which LibreSprite writes too. */
#pragma once

#include "media/picture/ac-picture.h"

#define AC_TYPE_ASEPRITE "image/x-aseprite"

/* More is refused with AC_ERROR_LIMIT, as are more than AC_MAX_FRAMES frames, and more pixels in
 * the frames than one picture may have. */
#define AC_ASEPRITE_MAX_LAYERS 1024
#define AC_ASEPRITE_MAX_DEPTH 8                   /* of groups in groups */
#define AC_ASEPRITE_MAX_DRAWN ((guint64) 1 << 28) /* pixels, in all the cels and groups drawn */

/* A named run of frames. */
typedef struct
{
  char *name;     /* UTF-8 */
  GArray *frames; /* guint, from 0, in the order in which they play */
} AcFrameTag;

gboolean ac_aseprite_has_signature (const guint8 *head, gsize size);
/* The first `count` frames, or all if there are fewer, as AcPicture with the visible layers merged.
 * They are indexed if the file is and no layer shows through another. `tags`, if given, gets a
 * GArray of AcFrameTag. A visible tilemap layer is AC_ERROR_UNSUPPORTED. */
GPtrArray *ac_aseprite_decode (GBytes *file, guint count, GArray **tags, GCancellable *cancellable,
                               GError **error);
