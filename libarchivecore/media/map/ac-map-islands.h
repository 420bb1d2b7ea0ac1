/* Tells the level proper from the islands of control sectors that lie around it. */
#pragma once

#include "media/map/ac-map-data.h"

/* For each sector, whether it is joined by two-sided lines to an area whose box holds a thing. */
guint8 *ac_map_dup_inhabited (const AcMapData *data);
