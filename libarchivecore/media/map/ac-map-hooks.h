#pragma once

/* Registers the map types and converters. */
void ac_map_add_hooks (void);
