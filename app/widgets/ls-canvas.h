/* Pictures with crisp zoom and panning, over a checkerboard.
 *
 * Positions are in picture pixels, with y running down from the origin: a picture with offsets lies
 * at (-left, -top). The wheel and + - 0 zoom. A drag moves the draggable layer under the pointer,
 * and otherwise pans, as the middle button always does.
 *
 * Signals:
 *   hovered (int x, int y, gboolean inside)   the pointer is over that pixel, or has left
 *   pressed (int x, int y)                    a click or the start of a drag
 *   dragged (guint layer, int dx, int dy, gboolean finished)
 *                                             counted from where the drag began. The canvas moves
 *                                             nothing itself: answer with ls_canvas_set_layers()
 *   nudged (int dx, int dy)                   an arrow key, 8 pixels with Shift, while any layer is
 *                                             draggable. Otherwise, and with Ctrl, the keys pan
 *   draw-overlay (cairo_t *cr, double zoom)   over all else, in picture pixels. A line of 1 / zoom
 *                                             is one screen pixel
 *   zoom-changed () */
#pragma once

#include "media/picture/ac-picture.h"

#include <gtk/gtk.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

/* What a layer draws. Any thread may make one: do so in the worker that decodes. */
cairo_surface_t *ls_surface_new (const AcPicture *picture);
/* What a GtkPicture or a snapshot draws. Any thread may make one. */
GdkTexture *ls_texture_new (const AcPicture *picture);
/* Fills the current clip with the checkerboard, in the colours of the current style. */
void ls_paint_checkerboard (cairo_t *cr);

typedef struct
{
  cairo_surface_t *surface;
  int x;
  int y;
  double fade;       /* 0 is solid, 1 is invisible */
  gboolean mirrored; /* left to right, within its own rectangle */
  gboolean draggable;
} LsLayer;

typedef enum
{
  LS_GUIDES_NONE,
  LS_GUIDES_SPRITE, /* the floor and the centre line */
  LS_GUIDES_HUD,    /* a 320 by 200 screen */
} LsGuides;

#define LS_TYPE_CANVAS (ls_canvas_get_type ())
G_DECLARE_FINAL_TYPE (LsCanvas, ls_canvas, LS, CANVAS, GtkWidget)

/* Bottom first. Takes references to the surfaces. Zoom and position stay. */
void ls_canvas_set_layers (LsCanvas *self, const LsLayer *layers, guint n_layers);
/* The area that gets the checkerboard, that tiling repeats, and outside which layers are dimmed.
 * NULL, the default, makes it the bounds of the layers. */
void ls_canvas_set_frame (LsCanvas *self, const GdkRectangle *frame);
void ls_canvas_set_tiled (LsCanvas *self, gboolean tiled);
/* The floor lies `floor_lift` below the origin. With guides the checkerboard fills the view. */
void ls_canvas_set_guides (LsCanvas *self, LsGuides guides, int floor_lift);

/* Shows `area` whole, and keeps it so through resizing until the user zooms or pans. NULL means the
 * frame and the guides, as they are now. */
void ls_canvas_fit (LsCanvas *self, const GdkRectangle *area);
/* For a new picture: as ls_canvas_fit(), but a zoom that the user chose stays. */
void ls_canvas_recentre (LsCanvas *self, const GdkRectangle *area);
/* After an edit: recentres only if the frame has left the view altogether. */
void ls_canvas_keep_in_view (LsCanvas *self);
/* The pixel at a point of the widget. */
void ls_canvas_find_pixel (LsCanvas *self, double x, double y, int *pixel_x, int *pixel_y);
double ls_canvas_get_zoom (LsCanvas *self);
void ls_canvas_zoom_by (LsCanvas *self, int steps);
/* Makes the view follow `other`, and the other way round. */
void ls_canvas_link (LsCanvas *self, LsCanvas *other);
