#include "widgets/ls-canvas-private.h"

#include <math.h>

#define OUTSIDE_OPACITY 0.25
/* A larger frame is not put together for tiling, and shows once. */
#define MAX_TILE_PIXELS (2048 * 2048)

/* How picture positions map to the widget. */
typedef struct
{
  double x;
  double y;
  double zoom;
  GdkRectangle visible; /* in picture pixels */
} View;

static void
paint_surface (cairo_t *cr, const View *view, cairo_surface_t *surface, cairo_extend_t extend,
               double opacity)
{
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            view->zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend (cairo_get_source (cr), extend);
  cairo_paint_with_alpha (cr, opacity);
}

static void
paint_layers (LsCanvas *self, cairo_t *cr, const View *view, double opacity)
{
  for (guint i = 0; i < self->layers->len; i++)
    {
      const LsLayer *layer = &g_array_index (self->layers, LsLayer, i);
      GdkRectangle bounds = ls_layer_get_bounds (layer), shown;

      if (!gdk_rectangle_intersect (&bounds, &view->visible, &shown))
        continue;
      cairo_save (cr);
      gdk_cairo_rectangle (cr, &shown);
      cairo_clip (cr);
      cairo_translate (cr, layer->x + (layer->mirrored ? bounds.width : 0), layer->y);
      cairo_scale (cr, layer->mirrored ? -1 : 1, 1);
      paint_surface (cr, view, layer->surface,
                     view->zoom >= 1 ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_PAD,
                     opacity * (1 - layer->fade));
      cairo_restore (cr);
    }
}

/* The frame's content as one surface, or NULL. */
static cairo_surface_t *
make_tile (LsCanvas *self, const GdkRectangle *frame)
{
  if (self->layers->len == 1 && !self->has_frame)
    return cairo_surface_reference (g_array_index (self->layers, LsLayer, 0).surface);
  if (frame->width <= 0 || frame->height <= 0
      || (gint64) frame->width * frame->height > MAX_TILE_PIXELS
      || MAX (frame->width, frame->height) > AC_PICTURE_MAX_SIDE)
    return NULL;

  cairo_surface_t *tile =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, frame->width, frame->height);
  cairo_t *cr = cairo_create (tile);

  cairo_translate (cr, -frame->x, -frame->y);
  paint_layers (self, cr, &(View){ .zoom = 1, .visible = *frame }, 1);
  cairo_destroy (cr);
  return tile;
}

static gboolean
paint_tiles (LsCanvas *self, cairo_t *cr, const View *view, const GdkRectangle *frame)
{
  g_autoptr (cairo_surface_t) tile = make_tile (self, frame);

  if (tile == NULL)
    return FALSE;

  /* Starts from the nearest repeat, since cairo's patterns reach only so far. */
  cairo_save (cr);
  cairo_translate (cr, view->visible.x - (view->visible.x - frame->x) % frame->width,
                   view->visible.y - (view->visible.y - frame->y) % frame->height);
  paint_surface (cr, view, tile, CAIRO_EXTEND_REPEAT, 1);
  cairo_restore (cr);
  return TRUE;
}

static void
paint_content (LsCanvas *self, cairo_t *cr, const View *view, const GdkRectangle *frame)
{
  GdkRectangle shown;

  if (self->tiled && paint_tiles (self, cr, view, frame))
    return;

  gdk_rectangle_intersect (frame, &view->visible, &shown);
  if (self->has_frame)
    {
      cairo_save (cr);
      cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
      gdk_cairo_rectangle (cr, &view->visible);
      gdk_cairo_rectangle (cr, &shown);
      cairo_clip (cr);
      paint_layers (self, cr, view, OUTSIDE_OPACITY);
      cairo_restore (cr);
    }
  paint_layers (self, cr, &(View){ .zoom = view->zoom, .visible = shown }, 1);
}

/* Adds the part of `area` that is in or near the view to the path, in widget pixels. */
static void
trace (cairo_t *cr, const View *view, const GdkRectangle *area, double grow)
{
  GdkRectangle shown;

  if (gdk_rectangle_intersect (area, &view->visible, &shown))
    cairo_rectangle (cr, round (view->x + shown.x * view->zoom) - grow,
                     round (view->y + shown.y * view->zoom) - grow,
                     round (shown.width * view->zoom) + 2 * grow,
                     round (shown.height * view->zoom) + 2 * grow);
}

static void
paint_backdrop (LsCanvas *self, cairo_t *cr, const View *view, const GdkRectangle *frame)
{
  cairo_save (cr);
  if (!self->tiled && self->guides != LS_GUIDES_SPRITE)
    {
      trace (cr, view, self->guides == LS_GUIDES_HUD ? &LS_CANVAS_HUD : frame, 0);
      cairo_clip (cr);
    }
  ls_paint_checkerboard (cr);
  cairo_restore (cr);
}

static void
set_guide_colour (cairo_t *cr, double alpha)
{
  cairo_set_source_rgba (cr, 0.21, 0.52, 0.89, alpha);
}

static void
paint_guides (LsCanvas *self, cairo_t *cr, const View *view)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self)),
         height = gtk_widget_get_height (GTK_WIDGET (self));
  double floor_y = CLAMP (round (view->y + self->floor_lift * view->zoom), -1, height);

  if (self->guides == LS_GUIDES_SPRITE)
    {
      set_guide_colour (cr, 0.12);
      cairo_rectangle (cr, 0, floor_y, width, height - floor_y);
      cairo_fill (cr);
      set_guide_colour (cr, 0.9);
      cairo_rectangle (cr, 0, floor_y, width, 1);
      cairo_fill (cr);
      set_guide_colour (cr, 0.6);
      cairo_rectangle (cr, CLAMP (view->x, -1, width), 0, 1, height);
      cairo_fill (cr);
    }
  else if (self->guides == LS_GUIDES_HUD)
    {
      set_guide_colour (cr, 0.9);
      trace (cr, view, &LS_CANVAS_HUD, 0.5);
      cairo_stroke (cr);
      set_guide_colour (cr, 0.3);
      trace (cr, view, &(GdkRectangle){ 0, 0, LS_CANVAS_HUD.width / 2, LS_CANVAS_HUD.height }, 0.5);
      cairo_stroke (cr);
    }
}

void
ls_canvas_draw (LsCanvas *self, cairo_t *cr)
{
  GdkRectangle frame = ls_canvas_get_frame (self);
  View view = { .zoom = self->zoom };

  ls_canvas_get_origin (self, &view.x, &view.y);
  view.visible =
      (GdkRectangle){ (int) floor (-view.x / view.zoom) - 2, (int) floor (-view.y / view.zoom) - 2,
                      (int) (gtk_widget_get_width (GTK_WIDGET (self)) / view.zoom) + 6,
                      (int) (gtk_widget_get_height (GTK_WIDGET (self)) / view.zoom) + 6 };
  cairo_set_line_width (cr, 1);
  paint_backdrop (self, cr, &view, &frame);

  cairo_save (cr);
  cairo_translate (cr, view.x, view.y);
  cairo_scale (cr, view.zoom, view.zoom);
  paint_content (self, cr, &view, &frame);
  cairo_restore (cr);

  paint_guides (self, cr, &view);
  cairo_translate (cr, view.x, view.y);
  cairo_scale (cr, view.zoom, view.zoom);
  cairo_set_line_width (cr, 1 / view.zoom);
  g_signal_emit_by_name (self, "draw-overlay", cr, view.zoom);
}
