#pragma once

#include "model/ac-list.h"

/* The editor number that the templates' Lua gives the ember. */
#define AC_TEMPLATE_EMBER_THING 3600

/* MAP01 as a WAD: an anvil in a lake of lava. `embers` places some of those things. */
AcList *ac_template_build_level (gboolean embers);
