/* SRB2 takes all from a loose map's marker up to the next name that starts with MAP for that map.
 * It looks for the map's lumps in all of it, and frees all of it once the map is loaded. */
#pragma once

#include "model/ac-list.h"

/* The songs and demos in such a range, and the maps of other names whose lumps would be read with
 * it, as a selection. Reads no lump data. */
GArray *ac_srb2_select_at_risk (AcList *list);
