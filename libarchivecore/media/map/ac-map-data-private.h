/* What the readers of binary and UDMF maps share. */
#pragma once

#include "media/map/ac-map-data.h"

AcMapData *ac_map_data_new (AcMapFormat format);
gboolean ac_map_check_count (guint64 count, GError **error);
/* Appends an AcMapProperty for each key of a block that exists. */
void ac_udmf_list_properties (const AcMapData *data, AcElement element, GArray *properties);
