#pragma once

/* Registers the type of a map's lumps. */
void ac_map_add_hooks (void);
