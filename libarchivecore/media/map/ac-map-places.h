/* Where a map's elements lie, and which lies at a point. */
#pragma once

#include "media/map/ac-map-data.h"

/* The nearest thing within `radius` if `with_things`, else the nearest line, else the sector that
 * the point lies in; or none. */
AcElement ac_map_shape_find_element (const AcMapShape *self, double x, double y, double radius,
                                     gboolean with_things);
/* Whether the line is that element, has it as a side, or bounds it. */
gboolean ac_map_line_belongs_to (const AcMapShape *shape, const AcMapLine *line, AcElement element);
/* The box around an element; FALSE if it lies nowhere. */
gboolean ac_map_shape_locate (const AcMapShape *self, AcElement element, AcMapPoint *min,
                              AcMapPoint *max);
