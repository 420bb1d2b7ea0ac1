/* Buttons that zoom a canvas. It suits a corner of a GtkOverlay over that canvas. */
#pragma once

#include "widgets/ls-canvas.h"

#define LS_TYPE_ZOOM_BAR (ls_zoom_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsZoomBar, ls_zoom_bar, LS, ZOOM_BAR, GtkBox)

/* Once, with a canvas that lives as long as the bar. */
void ls_zoom_bar_set_canvas (LsZoomBar *self, LsCanvas *canvas);
