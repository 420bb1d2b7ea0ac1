#include "widgets/ls-viewport.h"

#include <math.h>

/* GTK counts a touchpad's scrolling in pixels, and a wheel's in notches. */
#define PIXELS_PER_NOTCH 35
#define PINCH_PER_STEP 1.4

typedef struct
{
  const LsViewport *viewport;
  double pointer_x, pointer_y;
  /* How much of the gesture has been passed on. */
  double dx, dy, scale;
} Input;

static Input *
get_input (gpointer widget)
{
  return g_object_get_data (widget, "viewport");
}

static void
on_motion (GtkWidget *widget, double x, double y)
{
  get_input (widget)->pointer_x = x;
  get_input (widget)->pointer_y = y;
}

static gboolean
on_scroll (GtkWidget *widget, double dx, double dy, GtkEventControllerScroll *controller)
{
  Input *input = get_input (widget);

  if (gtk_event_controller_scroll_get_unit (controller) != GDK_SCROLL_UNIT_WHEEL)
    dy /= PIXELS_PER_NOTCH;
  input->viewport->zoom (widget, -dy, input->pointer_x, input->pointer_y);
  return GDK_EVENT_STOP;
}

static void
on_begin (GtkWidget *widget)
{
  Input *input = get_input (widget);

  input->dx = input->dy = 0;
  input->scale = 1;
  gtk_widget_grab_focus (widget);
}

static void
on_drag (GtkWidget *widget, double dx, double dy)
{
  Input *input = get_input (widget);

  if (input->dx == 0 && input->dy == 0 && hypot (dx, dy) < LS_DRAG_THRESHOLD)
    return;
  input->viewport->pan (widget, dx - input->dx, dy - input->dy);
  input->dx = dx;
  input->dy = dy;
}

static void
on_pinch (GtkWidget *widget, double scale, GtkGesture *gesture)
{
  Input *input = get_input (widget);
  double x, y;

  if (scale <= 0 || !gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    return;
  input->viewport->zoom (widget, log (scale / input->scale) / log (PINCH_PER_STEP), x, y);
  input->scale = scale;
}

gboolean
ls_key_get_direction (guint key, int *dx, int *dy)
{
  *dx = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right)
        - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  *dy =
      (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);
  return *dx != 0 || *dy != 0;
}

static gboolean
on_key (GtkWidget *widget, guint key, guint code, GdkModifierType modifiers)
{
  const LsViewport *viewport = get_input (widget)->viewport;
  int steps = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
              - (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  int dx, dy;

  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if (ls_key_get_direction (key, &dx, &dy))
    viewport->pan (widget, dx * viewport->key_step, dy * viewport->key_step);
  else if (steps != 0)
    viewport->zoom (widget, steps, gtk_widget_get_width (widget) / 2.0,
                    gtk_widget_get_height (widget) / 2.0);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    viewport->fit (widget);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

gpointer
ls_add_controller (gpointer widget, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, widget);
  gtk_widget_add_controller (widget, controller);
  return controller;
}

void
ls_viewport_attach (gpointer widget, const LsViewport *viewport)
{
  Input input = { viewport };
  gpointer drag =
      ls_add_controller (widget, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_drag));
  gpointer pinch =
      ls_add_controller (widget, gtk_gesture_zoom_new (), "scale-changed", G_CALLBACK (on_pinch));
  gpointer motion = ls_add_controller (widget, gtk_event_controller_motion_new (), "motion",
                                       G_CALLBACK (on_motion));

  g_object_set_data_full (widget, "viewport", g_memdup2 (&input, sizeof input), g_free);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_begin), widget);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_begin), widget);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), widget);
  ls_add_controller (widget, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                     "scroll", G_CALLBACK (on_scroll));
  ls_add_controller (widget, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
