/* Whether a map's nodes belong to its records. They do not after an edit without a node builder. */
#pragma once

#include "media/map/ac-map-data.h"

typedef enum
{
  AC_NODES_FIT,          /* or there are none of a kind that is known here */
  AC_NODES_OTHER_COUNT,  /* extended nodes, made for another number of vertices */
  AC_NODES_STRAY_SEG,    /* a seg names a vertex or linedef that does not exist */
  AC_NODES_SIDELESS_SEG, /* a seg lies on the back of a one-sided linedef */
} AcNodesFault;

/* Looks at classic nodes and at ZDoom's uncompressed ones, in the lumps of `map`, which `data` was
 * read from. `line` gets the linedef of a sideless seg. Blocks. */
AcNodesFault ac_map_nodes_find_fault (const AcMapData *data, AcList *map, guint *line);

/* Whether a node builder can take the map: its lines lead to vertices and sides that exist, and
 * those to sectors. Else AC_ERROR_INVALID names the first element that does not. */
gboolean ac_map_nodes_check_input (const AcMapData *data, GError **error);
/* A node builder renumbers vertices and drops lines of no length. This takes the lumps that it made
 * out of `built` and gives them the numbers of `data`, so that no line, side or TEXTMAP need
 * change. An array of AcEntry, in the standard order. Blocks. */
GPtrArray *ac_map_nodes_adopt (const AcMapData *data, AcList *built, GError **error);
