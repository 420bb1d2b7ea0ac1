#include "widgets/ls-canvas-private.h"
#include "widgets/ls-viewport.h"

#include <math.h>

#define LARGE_NUDGE 8
#define PAN_STEP 48

void
ls_canvas_find_pixel (LsCanvas *self, double x, double y, int *pixel_x, int *pixel_y)
{
  double origin_x, origin_y;

  ls_canvas_get_origin (self, &origin_x, &origin_y);
  *pixel_x = (int) floor ((x - origin_x) / self->zoom);
  *pixel_y = (int) floor ((y - origin_y) / self->zoom);
}

static gboolean
is_solid_at (const LsLayer *layer, int x, int y)
{
  int width = cairo_image_surface_get_width (layer->surface), column = x - layer->x;
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (layer->surface);

  return pixels[(gsize) (y - layer->y) * width + (layer->mirrored ? width - 1 - column : column)]
         != 0;
}

/* The top draggable layer that shows at the pixel; else the top one whose rectangle holds it. */
static guint
find_draggable (LsCanvas *self, int x, int y)
{
  guint found = AC_NONE;

  for (guint i = self->layers->len; i-- > 0;)
    {
      const LsLayer *layer = &g_array_index (self->layers, LsLayer, i);
      GdkRectangle bounds = ls_layer_get_bounds (layer);

      if (!layer->draggable || !gdk_rectangle_contains_point (&bounds, x, y))
        continue;
      if (is_solid_at (layer, x, y))
        return i;
      if (found == AC_NONE)
        found = i;
    }
  return found;
}

static void
on_motion (LsCanvas *self, double x, double y)
{
  int pixel_x, pixel_y;

  self->has_pointer = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  ls_canvas_find_pixel (self, x, y, &pixel_x, &pixel_y);
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self), find_draggable (self, pixel_x, pixel_y) != AC_NONE ? "move" : NULL);
  g_signal_emit_by_name (self, "hovered", pixel_x, pixel_y, TRUE);
}

static void
on_leave (LsCanvas *self)
{
  self->has_pointer = FALSE;
  g_signal_emit_by_name (self, "hovered", 0, 0, FALSE);
}

static gboolean
hover_again (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LsCanvas *self = LS_CANVAS (widget);

  if (self->has_pointer)
    on_motion (self, self->pointer_x, self->pointer_y);
  return G_SOURCE_REMOVE;
}

void
ls_canvas_repeat_hover (LsCanvas *self)
{
  if (self->has_pointer)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), hover_again, NULL, NULL);
}

static void
zoom (gpointer canvas, double steps, double x, double y)
{
  LsCanvas *self = canvas;

  self->scrolled = steps == trunc (steps) ? steps : self->scrolled + steps;
  self->scrolled = modf (self->scrolled, &steps);
  if (steps != 0)
    ls_canvas_zoom_at (self, (int) steps, x, y);
}

static void
pan (gpointer canvas, double dx, double dy)
{
  LsCanvas *self = canvas;

  if (self->dragged_layer == AC_NONE)
    ls_canvas_look_at (self, self->centre_x - dx / self->zoom, self->centre_y - dy / self->zoom,
                       self->zoom);
}

static void
fit (gpointer canvas)
{
  ls_canvas_fit (canvas, NULL);
}

static void
on_drag_begin (LsCanvas *self, double x, double y)
{
  int pixel_x, pixel_y;

  ls_canvas_find_pixel (self, x, y, &pixel_x, &pixel_y);
  g_signal_emit_by_name (self, "pressed", pixel_x, pixel_y);
  self->dragged_layer = find_draggable (self, pixel_x, pixel_y);
  self->drag_moved = FALSE;
}

static void
follow_drag (LsCanvas *self, double dx, double dy, gboolean finished)
{
  self->drag_moved |= hypot (dx, dy) >= LS_DRAG_THRESHOLD;
  if (self->drag_moved && self->dragged_layer < self->layers->len)
    g_signal_emit_by_name (self, "dragged", self->dragged_layer, (int) lround (dx / self->zoom),
                           (int) lround (dy / self->zoom), finished);
}

static void
on_drag_update (LsCanvas *self, double dx, double dy)
{
  follow_drag (self, dx, dy, FALSE);
}

static void
on_drag_end (LsCanvas *self, double dx, double dy)
{
  follow_drag (self, dx, dy, TRUE);
  self->dragged_layer = AC_NONE;
}

static gboolean
has_draggable (LsCanvas *self)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (g_array_index (self->layers, LsLayer, i).draggable)
      return TRUE;
  return FALSE;
}

static gboolean
on_key (LsCanvas *self, guint key, guint code, GdkModifierType state)
{
  int step = state & GDK_SHIFT_MASK ? LARGE_NUDGE : 1;
  int dx, dy;

  if (!ls_key_get_direction (key, &dx, &dy) || state & (GDK_CONTROL_MASK | GDK_ALT_MASK)
      || !has_draggable (self))
    return GDK_EVENT_PROPAGATE;
  g_signal_emit_by_name (self, "nudged", dx * step, dy * step);
  return GDK_EVENT_STOP;
}

void
ls_canvas_add_controllers (LsCanvas *self)
{
  static const LsViewport viewport = { pan, zoom, fit, -PAN_STEP };
  gpointer motion, drag;

  self->dragged_layer = AC_NONE;
  ls_viewport_attach (self, &viewport);
  ls_add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  motion = ls_add_controller (self, gtk_event_controller_motion_new (), "motion",
                              G_CALLBACK (on_motion));
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  drag =
      ls_add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
}
