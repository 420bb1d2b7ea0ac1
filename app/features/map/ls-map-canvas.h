/* A map to zoom and pan. A worker draws what is in view; until it has, the last picture is moved
 * and scaled, so input stays smooth however large the map.
 *
 * Signal: failed (const char *message) */
#pragma once

#include "media/map/ac-map-scene.h"

#include <adwaita.h>

#define LS_TYPE_MAP_CANVAS (ls_map_canvas_get_type ())
G_DECLARE_FINAL_TYPE (LsMapCanvas, ls_map_canvas, LS, MAP_CANVAS, GtkWidget)

/* `shape` may be NULL. Without `keep_view` the map is fitted. */
void ls_map_canvas_set_shape (LsMapCanvas *self, AcMapShape *shape, gboolean keep_view);
void ls_map_canvas_show_things (LsMapCanvas *self, gboolean shown);
/* About the middle; negative steps zoom out. */
void ls_map_canvas_zoom (LsMapCanvas *self, double steps);
/* Fits the map, and keeps it so until the user zooms or pans. */
void ls_map_canvas_fit (LsMapCanvas *self);

/* The view that is wanted, and whether the picture shows it yet. */
const AcMapScene *ls_map_canvas_get_scene (LsMapCanvas *self);
gboolean ls_map_canvas_is_drawn (LsMapCanvas *self);
