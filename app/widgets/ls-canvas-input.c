#include "widgets/ls-canvas-private.h"

#include <math.h>

#define LARGE_NUDGE 8
#define PAN_STEP 48
/* A click that slips by less than this moves nothing. */
#define DRAG_THRESHOLD 4
/* GTK counts a touchpad's scrolling in pixels, and a wheel's in notches. */
#define PIXELS_PER_NOTCH 30

static void
find_pixel (LsCanvas *self, double x, double y, int *pixel_x, int *pixel_y)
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
  find_pixel (self, x, y, &pixel_x, &pixel_y);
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

static gboolean
on_scroll (LsCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  self->scrolled -= gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                        ? dy
                        : dy / PIXELS_PER_NOTCH;

  int steps = (int) self->scrolled;

  self->scrolled -= steps;
  if (steps != 0)
    ls_canvas_zoom_at (self, steps, self->pointer_x, self->pointer_y);
  return TRUE;
}

static void
on_drag_begin (LsCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  int pixel_x, pixel_y;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  find_pixel (self, x, y, &pixel_x, &pixel_y);
  self->dragged_layer = AC_NONE;
  self->drag_moved = FALSE;
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY)
    {
      g_signal_emit_by_name (self, "pressed", pixel_x, pixel_y);
      self->dragged_layer = find_draggable (self, pixel_x, pixel_y);
    }
  self->drag_centre_x = self->centre_x;
  self->drag_centre_y = self->centre_y;
}

static void
follow_drag (LsCanvas *self, double dx, double dy, gboolean finished)
{
  self->drag_moved |= hypot (dx, dy) >= DRAG_THRESHOLD;
  if (!self->drag_moved)
    return;
  if (self->dragged_layer == AC_NONE)
    ls_canvas_look_at (self, self->drag_centre_x - dx / self->zoom,
                       self->drag_centre_y - dy / self->zoom, self->zoom);
  else if (self->dragged_layer < self->layers->len)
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
}

static gboolean
has_draggable (LsCanvas *self)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (g_array_index (self->layers, LsLayer, i).draggable)
      return TRUE;
  return FALSE;
}

static void
press_arrow (LsCanvas *self, int dx, int dy, GdkModifierType state)
{
  int step = state & GDK_SHIFT_MASK ? LARGE_NUDGE : 1;

  if (has_draggable (self) && !(state & GDK_CONTROL_MASK))
    g_signal_emit_by_name (self, "nudged", dx * step, dy * step);
  else
    ls_canvas_look_at (self, self->centre_x + dx * PAN_STEP / self->zoom,
                       self->centre_y + dy * PAN_STEP / self->zoom, self->zoom);
}

static gboolean
on_key (LsCanvas *self, guint key, guint code, GdkModifierType state)
{
  int dx = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right)
           - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  int dy =
      (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);

  if (state & GDK_ALT_MASK)
    return FALSE;

  if (dx != 0 || dy != 0)
    press_arrow (self, dx, dy, state);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    ls_canvas_zoom_by (self, 1);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    ls_canvas_zoom_by (self, -1);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    ls_canvas_fit (self, NULL);
  else
    return FALSE;
  return TRUE;
}

void
ls_canvas_add_controllers (LsCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
