#include "media/map/ac-map-hooks.h"

void
ac_map_add_hooks (void)
{
}
