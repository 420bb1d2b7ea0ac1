#include "features/map/ls-map-canvas.h"
#include "widgets/ls-task.h"

#include <glib/gi18n.h>
#include <math.h>

#define ZOOM_STEP 1.4
#define PAN_STEP 60
#define PIXELS_PER_NOTCH 40
#define HOVER_RADIUS 10
/* The legend and the zoom buttons lie over the bottom edge. */
#define CONTROLS_HEIGHT 32

struct _LsMapCanvas
{
  GtkWidget parent_instance;

  AcMapScene scene; /* owns its shape */
  gboolean is_fitted;

  GdkTexture *texture;
  AcMapScene drawn;      /* what the texture shows, but for the shape */
  gboolean is_other_map; /* it is of the map before this one */
  GCancellable *drawing; /* set while a worker draws */
  gboolean is_stale;     /* the scene has changed since a worker last started */

  double pointer_x;
  double pointer_y;
  AcMapScene at_gesture_start;
};

G_DEFINE_FINAL_TYPE (LsMapCanvas, ls_map_canvas, GTK_TYPE_WIDGET)

static void start_drawing (LsMapCanvas *self);

static void
scene_free (gpointer data)
{
  AcMapScene *scene = data;

  ac_map_shape_unref (scene->shape);
  g_free (scene);
}

static void
draw_in_thread (GTask *task, gpointer source, gpointer scene, GCancellable *cancellable)
{
  GError *error = NULL;
  AcPicture *picture = ac_map_scene_render (scene, cancellable, &error);
  g_autoptr (GBytes) pixels = NULL;

  if (picture == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  pixels = g_bytes_new_with_free_func (picture->rgba, ac_picture_count (picture) * 4,
                                       (GDestroyNotify) ac_picture_unref, picture);
  g_task_return_pointer (task,
                         gdk_memory_texture_new ((int) picture->width, (int) picture->height,
                                                 GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, pixels,
                                                 (gsize) picture->width * 4),
                         g_object_unref);
}

static void
on_drawn (GObject *source, GAsyncResult *result, gpointer data)
{
  LsMapCanvas *self = LS_MAP_CANVAS (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = g_task_propagate_pointer (G_TASK (result), &error);

  g_clear_object (&self->drawing);
  if (texture != NULL)
    {
      g_set_object (&self->texture, texture);
      self->drawn = *(AcMapScene *) g_task_get_task_data (G_TASK (result));
      self->drawn.shape = NULL;
      self->is_other_map = FALSE;
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_signal_emit_by_name (self, "failed", error->message);
  start_drawing (self);
}

/* One worker at a time, left to finish: a drag then gets new pictures as fast as they can be made.
 */
static void
start_drawing (LsMapCanvas *self)
{
  g_autoptr (GTask) task = NULL;
  AcMapScene *scene;

  if (self->drawing != NULL || !self->is_stale || self->scene.shape == NULL
      || self->scene.width == 0 || self->scene.height == 0)
    return;

  self->is_stale = FALSE;
  self->drawing = g_cancellable_new ();
  scene = g_memdup2 (&self->scene, sizeof *scene);
  ac_map_shape_ref (scene->shape);
  task = ls_task_new (self, self->drawing, on_drawn, NULL);
  g_task_set_task_data (task, scene, scene_free);
  g_task_run_in_thread (task, draw_in_thread);
}

static void
fit_above_controls (AcMapScene *scene)
{
  guint kept_free = MIN (CONTROLS_HEIGHT, scene->height / 4);

  scene->height -= kept_free;
  ac_map_scene_fit (scene);
  scene->height += kept_free;
  scene->y -= kept_free / 2.0 / scene->zoom;
}

static void
refresh (LsMapCanvas *self)
{
  self->scene.dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  self->scene.density = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  if (self->is_fitted && self->scene.shape != NULL)
    fit_above_controls (&self->scene);
  self->is_stale = TRUE;
  start_drawing (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The middle stays on the map, so that it cannot be lost. */
static void
look_at (LsMapCanvas *self, double x, double y)
{
  const AcMapShape *shape = self->scene.shape;

  if (shape == NULL)
    return;
  self->is_fitted = FALSE;
  self->scene.x = CLAMP (x, shape->min.x, shape->max.x);
  self->scene.y = CLAMP (y, shape->min.y, shape->max.y);
  refresh (self);
}

static void
find_place (const AcMapScene *scene, double x, double y, double *map_x, double *map_y)
{
  *map_x = scene->x + (x - scene->width / 2.0) / scene->zoom;
  *map_y = scene->y - (y - scene->height / 2.0) / scene->zoom;
}

/* What lies under the point x, y stays there. */
static void
zoom_at (LsMapCanvas *self, double zoom, double x, double y)
{
  AcMapScene fitted = self->scene;
  double old_x, old_y, new_x, new_y;

  if (fitted.shape == NULL)
    return;
  ac_map_scene_fit (&fitted);
  find_place (&self->scene, x, y, &old_x, &old_y);
  self->scene.zoom = CLAMP (zoom, fitted.zoom / 2, AC_MAP_MAX_ZOOM);
  find_place (&self->scene, x, y, &new_x, &new_y);
  look_at (self, self->scene.x + old_x - new_x, self->scene.y + old_y - new_y);
}

void
ls_map_canvas_zoom (LsMapCanvas *self, double steps)
{
  zoom_at (self, self->scene.zoom * pow (ZOOM_STEP, steps), self->scene.width / 2.0,
           self->scene.height / 2.0);
}

void
ls_map_canvas_fit (LsMapCanvas *self)
{
  self->is_fitted = TRUE;
  refresh (self);
}

void
ls_map_canvas_set_shape (LsMapCanvas *self, AcMapShape *shape, gboolean keep_view)
{
  g_autoptr (AcMapShape) old = self->scene.shape;

  g_cancellable_cancel (self->drawing);
  self->scene.shape = shape != NULL ? ac_map_shape_ref (shape) : NULL;
  self->is_fitted |= !keep_view || old == NULL;
  self->is_other_map = !keep_view;
  if (shape == NULL)
    g_clear_object (&self->texture);
  refresh (self);
}

void
ls_map_canvas_show_things (LsMapCanvas *self, gboolean shown)
{
  self->scene.things = shown;
  refresh (self);
}

const AcMapScene *
ls_map_canvas_get_scene (LsMapCanvas *self)
{
  return &self->scene;
}

gboolean
ls_map_canvas_is_drawn (LsMapCanvas *self)
{
  return self->texture != NULL && self->drawing == NULL && !self->is_stale;
}

static void
on_motion (LsMapCanvas *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
}

static gboolean
on_scroll (LsMapCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double notches = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                       ? dy
                       : dy / PIXELS_PER_NOTCH;

  zoom_at (self, self->scene.zoom * pow (ZOOM_STEP, -notches), self->pointer_x, self->pointer_y);
  return GDK_EVENT_STOP;
}

static void
on_gesture_begin (LsMapCanvas *self)
{
  self->at_gesture_start = self->scene;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag (LsMapCanvas *self, double dx, double dy)
{
  look_at (self, self->at_gesture_start.x - dx / self->scene.zoom,
           self->at_gesture_start.y + dy / self->scene.zoom);
}

static void
on_pinch (LsMapCanvas *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    zoom_at (self, self->at_gesture_start.zoom * scale, x, y);
}

static gboolean
on_key (LsMapCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if (dx != 0 || dy != 0)
    look_at (self, self->scene.x + dx * PAN_STEP / self->scene.zoom,
             self->scene.y + dy * PAN_STEP / self->scene.zoom);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    ls_map_canvas_zoom (self, 1);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    ls_map_canvas_zoom (self, -1);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    ls_map_canvas_fit (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const AcMapScene *scene = &LS_MAP_CANVAS (widget)->scene;
  const AcMapThing *thing;
  g_autofree char *text = NULL;
  double map_x, map_y;

  if (from_keyboard || scene->shape == NULL || !scene->things)
    return FALSE;
  find_place (scene, x, y, &map_x, &map_y);
  thing = ac_map_shape_find_thing (scene->shape, map_x, map_y, HOVER_RADIUS / scene->zoom);
  if (thing == NULL)
    return FALSE;

  text = g_strdup_printf (_ ("Thing type %u at %g, %g, facing %d°"), thing->type, thing->at.x,
                          thing->at.y, thing->angle);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsMapCanvas *self = LS_MAP_CANVAS (widget);
  const AcMapScene *drawn = &self->drawn;
  /* The last map stays as it is for the moment that the next takes. */
  const AcMapScene *now = self->is_other_map ? drawn : &self->scene;
  guint32 rgb = ac_map_get_background (self->scene.dark);
  double scale = self->texture != NULL ? now->zoom / drawn->zoom : 1;
  double width = drawn->width * scale, height = drawn->height * scale;

  gtk_snapshot_append_color (
      snapshot,
      &(GdkRGBA){ (float) (rgb >> 16) / 255, (float) (rgb >> 8 & 255) / 255,
                  (float) (rgb & 255) / 255, 1 },
      &GRAPHENE_RECT_INIT (0, 0, (float) self->scene.width, (float) self->scene.height));
  if (self->texture == NULL)
    return;
  gtk_snapshot_append_texture (
      snapshot, self->texture,
      &GRAPHENE_RECT_INIT (
          (float) round ((now->width - width) / 2 + (drawn->x - now->x) * now->zoom),
          (float) round ((now->height - height) / 2 - (drawn->y - now->y) * now->zoom),
          (float) width, (float) height));
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LsMapCanvas *self = LS_MAP_CANVAS (widget);

  if (self->scene.width == (guint) width && self->scene.height == (guint) height)
    return;
  self->scene.width = width;
  self->scene.height = height;
  refresh (self);
}

static void
dispose (GObject *object)
{
  LsMapCanvas *self = LS_MAP_CANVAS (object);

  g_cancellable_cancel (self->drawing);
  g_clear_pointer (&self->scene.shape, ac_map_shape_unref);
  g_clear_object (&self->texture);
  G_OBJECT_CLASS (ls_map_canvas_parent_class)->dispose (object);
}

static void
ls_map_canvas_class_init (LsMapCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  widget_class->snapshot = snapshot;
  widget_class->size_allocate = size_allocate;
  widget_class->query_tooltip = query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("failed", LS_TYPE_MAP_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

static gpointer
add_controller (LsMapCanvas *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

static void
ls_map_canvas_init (LsMapCanvas *self)
{
  GtkGestureSingle *drag =
      add_controller (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_drag));
  GtkGesture *pinch =
      add_controller (self, gtk_gesture_zoom_new (), "scale-changed", G_CALLBACK (on_pinch));
  GtkEventController *motion =
      add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));

  self->scene = (AcMapScene){ .zoom = 1, .things = TRUE, .grid = TRUE };
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grab");

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_gesture_begin), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_gesture_begin), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                  "scroll", G_CALLBACK (on_scroll));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (refresh), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (refresh),
                           self, G_CONNECT_SWAPPED);
}
