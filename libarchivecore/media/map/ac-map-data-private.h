/* What the readers of binary and UDMF maps share. */
#pragma once

#include "media/map/ac-map-data.h"

AcMapData *ac_map_data_new (AcMapFormat format);
gboolean ac_map_check_count (guint64 count, GError **error);
