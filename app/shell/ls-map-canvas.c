#include "shell/ls-map-canvas.h"

#include "media/map/ac-map-places.h"
#include "shell/ls-latest-job.h"
#include "widgets/ls-template.h"
#include "widgets/ls-viewport.h"

#include <glib/gi18n.h>
#include <math.h>

#define ZOOM_STEP 1.4
#define PAN_STEP 60
#define HOVER_RADIUS 10
/* The legend and the zoom buttons lie over the bottom edge. */
#define CONTROLS_HEIGHT 32

struct _LsMapCanvas
{
  GtkWidget parent_instance;

  LsTab *tab;
  AcMapScene scene; /* holds its content */
  gboolean is_fitted;
  gboolean fits_part; /* the box below, and not the whole map */
  AcMapPoint min, max;
  double press_x, press_y;

  GdkTexture *texture;
  AcMapScene drawn;      /* what the texture shows, but for the content */
  gboolean is_other_map; /* it is of the map before this one */
};

G_DEFINE_FINAL_TYPE (LsMapCanvas, ls_map_canvas, GTK_TYPE_WIDGET)

typedef struct
{
  AcMapScene scene; /* holds its content */
  GdkTexture *texture;
  GError *error;
} Drawing;

static void
hold_content (const AcMapScene *scene)
{
  if (scene->shape != NULL)
    ac_map_shape_ref (scene->shape);
  if (scene->art != NULL)
    ac_map_art_ref (scene->art);
  if (scene->diff != NULL)
    ac_map_diff_ref (scene->diff);
}

static void
drop_content (AcMapScene *scene)
{
  g_clear_pointer (&scene->shape, ac_map_shape_unref);
  g_clear_pointer (&scene->art, ac_map_art_unref);
  g_clear_pointer (&scene->diff, ac_map_diff_unref);
}

static gpointer
prepare_drawing (gpointer owner)
{
  const AcMapScene *scene = &LS_MAP_CANVAS (owner)->scene;

  if (scene->shape == NULL || scene->width == 0 || scene->height == 0)
    return NULL;
  hold_content (scene);
  return g_memdup2 (&(Drawing){ *scene }, sizeof (Drawing));
}

static void
draw (LsContext *context, gpointer data, GCancellable *cancellable)
{
  Drawing *job = data;
  AcPicture *picture = ac_map_scene_render (&job->scene, cancellable, &job->error);
  g_autoptr (GBytes) pixels = NULL;

  if (picture == NULL)
    return;
  pixels = g_bytes_new_with_free_func (picture->rgba, ac_picture_count (picture) * 4,
                                       (GDestroyNotify) ac_picture_unref, picture);
  job->texture = gdk_memory_texture_new ((int) picture->width, (int) picture->height,
                                         GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, pixels,
                                         (gsize) picture->width * 4);
}

static void
show_drawing (gpointer owner, gpointer data)
{
  LsMapCanvas *self = owner;
  Drawing *job = data;

  if (job->texture == NULL)
    {
      g_signal_emit_by_name (self, "failed", job->error->message);
      return;
    }
  g_set_object (&self->texture, job->texture);
  self->drawn = job->scene;
  self->is_other_map = FALSE;
  gtk_widget_queue_draw (owner);
}

static void
free_drawing (gpointer data)
{
  Drawing *job = data;

  drop_content (&job->scene);
  g_clear_object (&job->texture);
  g_clear_error (&job->error);
  g_free (job);
}

static const LsLatestJob drawing = { prepare_drawing, draw, show_drawing, free_drawing };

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
  if (self->is_fitted && self->fits_part)
    ac_map_scene_show (&self->scene, self->min, self->max);
  else if (self->is_fitted && self->scene.shape != NULL)
    fit_above_controls (&self->scene);
  ls_latest_job_request (&drawing, self, self->tab);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The middle stays on the map, so that it cannot be lost. */
static void
pan (gpointer canvas, double dx, double dy)
{
  LsMapCanvas *self = canvas;
  AcMapScene *scene = &self->scene;

  if (scene->shape == NULL)
    return;
  self->is_fitted = FALSE;
  scene->x = CLAMP (scene->x - dx / scene->zoom, scene->shape->min.x, scene->shape->max.x);
  scene->y = CLAMP (scene->y + dy / scene->zoom, scene->shape->min.y, scene->shape->max.y);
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
zoom_at (gpointer canvas, double steps, double x, double y)
{
  LsMapCanvas *self = canvas;
  AcMapScene fitted = self->scene;
  double zoom = fitted.zoom * pow (ZOOM_STEP, steps);
  double old_x, old_y, new_x, new_y;

  if (fitted.shape == NULL)
    return;
  ac_map_scene_fit (&fitted);
  find_place (&self->scene, x, y, &old_x, &old_y);
  self->scene.zoom = CLAMP (zoom, fitted.zoom / 2, AC_MAP_MAX_ZOOM);
  find_place (&self->scene, x, y, &new_x, &new_y);
  pan (self, (new_x - old_x) * self->scene.zoom, (old_y - new_y) * self->scene.zoom);
}

void
ls_map_canvas_zoom (LsMapCanvas *self, double steps)
{
  zoom_at (self, steps, self->scene.width / 2.0, self->scene.height / 2.0);
}

void
ls_map_canvas_fit (LsMapCanvas *self)
{
  self->is_fitted = TRUE;
  self->fits_part = FALSE;
  refresh (self);
}

void
ls_map_canvas_set_tab (LsMapCanvas *self, LsTab *tab)
{
  g_set_weak_pointer (&self->tab, tab);
}

static void
set_content (LsMapCanvas *self, AcMapShape *shape, AcMapArt *art, AcMapDiff *diff,
             gboolean keep_view)
{
  AcMapScene old = self->scene;

  ls_latest_job_cancel (self);
  self->scene.shape = shape;
  self->scene.art = art;
  self->scene.diff = diff;
  hold_content (&self->scene);
  self->is_fitted |= !keep_view || old.shape == NULL;
  self->is_other_map = !keep_view;
  drop_content (&old);
  if (!keep_view)
    {
      self->scene.selected.kind = AC_ELEMENT_NONE;
      self->fits_part = diff != NULL && ac_map_diff_locate (diff, &self->min, &self->max);
    }
  if (shape == NULL)
    g_clear_object (&self->texture);
  refresh (self);
}

void
ls_map_canvas_set_shape (LsMapCanvas *self, AcMapShape *shape, AcMapArt *art, gboolean keep_view)
{
  set_content (self, shape, art, NULL, keep_view);
}

void
ls_map_canvas_set_diff (LsMapCanvas *self, AcMapDiff *diff)
{
  set_content (self, diff->new, NULL, diff, FALSE);
}

void
ls_map_canvas_select (LsMapCanvas *self, AcElement element, gboolean go_there)
{
  AcMapPoint min, max;

  if (self->scene.shape == NULL)
    return;
  self->scene.selected = element;
  if (go_there && ac_map_shape_locate (self->scene.shape, element, &min, &max))
    {
      self->is_fitted = self->fits_part = TRUE;
      self->min = min;
      self->max = max;
    }
  refresh (self);
  g_signal_emit_by_name (self, "selected");
}

static void
select_at (LsMapCanvas *self, double x, double y)
{
  const AcMapScene *scene = &self->scene;

  if (scene->shape == NULL || scene->diff != NULL)
    return;
  find_place (scene, x, y, &x, &y);
  ls_map_canvas_select (
      self,
      ac_map_shape_find_element (scene->shape, x, y, HOVER_RADIUS / scene->zoom, scene->things),
      FALSE);
}

static void
on_pressed (LsMapCanvas *self, int n_presses, double x, double y)
{
  self->press_x = x;
  self->press_y = y;
}

static void
on_released (LsMapCanvas *self, int n_presses, double x, double y)
{
  if (hypot (x - self->press_x, y - self->press_y) < LS_DRAG_THRESHOLD)
    select_at (self, x, y);
}

static gboolean
on_key (LsMapCanvas *self, guint key)
{
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    select_at (self, self->scene.width / 2.0, self->scene.height / 2.0);
  else if (key == GDK_KEY_Escape && self->scene.selected.kind != AC_ELEMENT_NONE)
    ls_map_canvas_select (self, (AcElement){ AC_ELEMENT_NONE }, FALSE);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void
ls_map_canvas_show_names (LsMapCanvas *self, gboolean shown)
{
  self->scene.names = shown;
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
  return self->texture != NULL && !ls_latest_job_is_behind (self);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const AcMapScene *scene = &LS_MAP_CANVAS (widget)->scene;
  const AcMapThing *thing;
  const AcThingLook *look;
  g_autofree char *text = NULL;
  double map_x, map_y;

  if (from_keyboard || scene->shape == NULL || !scene->things)
    return FALSE;
  find_place (scene, x, y, &map_x, &map_y);
  thing = ac_map_shape_find_thing (scene->shape, map_x, map_y, HOVER_RADIUS / scene->zoom);
  if (thing == NULL)
    return FALSE;

  look = ac_map_art_get_thing (scene->art, thing->type);
  text = g_strdup_printf (_ ("%s%sThing type %u at %g, %g, facing %d°"),
                          look != NULL && look->name != NULL ? look->name : "",
                          look != NULL && look->name != NULL ? "\n" : "", thing->type, thing->at.x,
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

  drop_content (&self->scene);
  g_clear_weak_pointer (&self->tab);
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
  g_signal_new ("selected", LS_TYPE_MAP_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ls_map_canvas_init (LsMapCanvas *self)
{
  static const LsViewport viewport = { pan, zoom_at, (void (*) (gpointer)) ls_map_canvas_fit,
                                       -PAN_STEP };
  gpointer click;

  self->scene = (AcMapScene){ .zoom = 1, .things = TRUE, .grid = TRUE };
  g_object_set (self, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grab");
  ls_viewport_attach (self, &viewport);
  ls_add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  click = ls_add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (refresh), NULL);
  ls_follow (adw_style_manager_get_default (), "notify::dark", refresh, self);
}
