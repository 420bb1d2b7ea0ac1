/* The card that tells about the line, sector or thing that was clicked in a map. */
#pragma once

#include "index/ac-map-looks.h"

#include <gtk/gtk.h>

/* Makes `grid` show a GArray of AcMapFact. `follow` gets `owner` and the address of a link that is
 * clicked: "element KIND NUMBER", or "replace KIND NAME". */
void ls_map_facts_fill (GtkGrid *grid, GArray *facts, GCallback follow, gpointer owner);
