/* What the readers of Quake's two model formats share. */
#pragma once

#include "media/mesh/ac-mesh.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

/* A table of `count` records at `offset`. NULL, with an error that names it by `what`, if it does
 * not lie inside the bytes. */
static inline const guint8 *
ac_mesh_find_table (const AcCursor *bytes, guint64 offset, guint64 count, guint64 record_size,
                    const char *what, GError **error)
{
  if (count == 0)
    return (const guint8 *) "";
  if (offset <= bytes->size && count <= (bytes->size - offset) / record_size)
    return bytes->data + offset;

  ac_fail (error, AC_ERROR_CORRUPT, _ ("The model is cut off in its %s"), what);
  return NULL;
}
