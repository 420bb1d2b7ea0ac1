/* The model types, and converters from each to AC_TYPE_MESH and from that to OBJ and to pixels.
 * Those two take the parameter "frame" (u), counted from 1. */
#pragma once

void ac_mesh_add_hooks (void);
