/* What the readers of binary and UDMF maps share. */
#pragma once

#include "media/map/ac-map-shape.h"

/* A line before its vertices are looked up. */
typedef struct
{
  guint from;
  guint to;
  gboolean is_two_sided;
  gboolean is_special;
} AcMapLinedef;

AcMapShape *ac_map_shape_new (AcMapFormat format);
/* Makes the lines from GArrays of AcMapLinedef and AcMapPoint, and measures the box. */
void ac_map_shape_finish (AcMapShape *self, GArray *linedefs, GArray *vertices);
gboolean ac_map_check_count (guint64 count, GError **error);
