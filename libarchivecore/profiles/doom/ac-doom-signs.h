/* Telling add-ons for Doom, its ports, Heretic, Hexen and Strife from SRB2's. */
#pragma once

#include "model/ac-list.h"

/* `name` is a short name in upper case. */
gboolean ac_doom_is_own_name (const char *name);
/* By its things, its flats or its name. `map` is a binary map on its own. */
gboolean ac_doom_is_own_map (AcList *map);
gboolean ac_doom_is_own_namespace (const char *lower_case);
/* Whether an S_SKIN is ZDoom's. */
gboolean ac_doom_is_own_skin (AcBlob *skin);
