#pragma once

#include "widgets/ls-canvas.h"

#define LS_CANVAS_HUD ((GdkRectangle){ 0, 0, 320, 200 })

struct _LsCanvas
{
  GtkWidget parent_instance;

  GArray *layers;
  GdkRectangle frame;
  gboolean has_frame;
  gboolean tiled;
  LsGuides guides;
  int floor_lift;

  double zoom;
  double centre_x; /* the picture position in the middle of the view */
  double centre_y;
  GdkRectangle fitted; /* what to keep whole while `fitting` */
  gboolean fitting;
  gboolean zoom_chosen;
  LsCanvas *linked;

  gboolean has_pointer;
  double pointer_x;
  double pointer_y;
  double scrolled;     /* a touchpad's share of the next zoom step */
  guint dragged_layer; /* AC_NONE while panning */
  gboolean drag_moved;
};

GdkRectangle ls_canvas_get_frame (LsCanvas *self);
GdkRectangle ls_layer_get_bounds (const LsLayer *layer);
/* Where the picture's origin is in the widget. */
void ls_canvas_get_origin (LsCanvas *self, double *x, double *y);
/* A view that the user chose. */
void ls_canvas_look_at (LsCanvas *self, double centre_x, double centre_y, double zoom);
/* Keeps the point at `x`, `y` of the widget still. */
void ls_canvas_zoom_at (LsCanvas *self, int steps, double x, double y);

/* Emits "hovered" again at the next frame, for a change under a pointer that keeps still. */
void ls_canvas_repeat_hover (LsCanvas *self);

void ls_canvas_draw (LsCanvas *self, cairo_t *cr);
void ls_canvas_add_controllers (LsCanvas *self);
