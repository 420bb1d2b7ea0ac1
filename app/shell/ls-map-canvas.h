/* A map to zoom and pan. A worker draws what is in view; until it has, the last picture is moved
 * and scaled, so input stays smooth however large the map.
 *
 * Signals: failed (const char *message), selected () */
#pragma once

#include "media/map/ac-map-scene.h"
#include "shell/ls-tab.h"

#define LS_TYPE_MAP_CANVAS (ls_map_canvas_get_type ())
G_DECLARE_FINAL_TYPE (LsMapCanvas, ls_map_canvas, LS, MAP_CANVAS, GtkWidget)

/* The tab whose workers draw. */
void ls_map_canvas_set_tab (LsMapCanvas *self, LsTab *tab);
/* `shape` and `art` may be NULL. Without `keep_view` the map is fitted, with nothing selected. */
void ls_map_canvas_set_shape (LsMapCanvas *self, AcMapShape *shape, AcMapArt *art,
                              gboolean keep_view);
/* Shows what has changed, as large as it fits. */
void ls_map_canvas_set_diff (LsMapCanvas *self, AcMapDiff *diff);
/* Highlights the element, and with `go_there` brings it to the middle. */
void ls_map_canvas_select (LsMapCanvas *self, AcElement element, gboolean go_there);
void ls_map_canvas_show_names (LsMapCanvas *self, gboolean shown);
void ls_map_canvas_show_things (LsMapCanvas *self, gboolean shown);
/* About the middle; negative steps zoom out. */
void ls_map_canvas_zoom (LsMapCanvas *self, double steps);
/* Fits the map, and keeps it so until the user zooms or pans. */
void ls_map_canvas_fit (LsMapCanvas *self);

/* The view that is wanted, and whether the picture shows it yet. */
const AcMapScene *ls_map_canvas_get_scene (LsMapCanvas *self);
gboolean ls_map_canvas_is_drawn (LsMapCanvas *self);
