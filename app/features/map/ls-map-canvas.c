#include "features/map/ls-map-canvas.h"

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

  AcMapScene scene; /* owns its shape */
  gboolean is_fitted;

  GdkTexture *texture;
  AcMapScene drawn;      /* what the texture shows, but for the shape */
  gboolean is_other_map; /* it is of the map before this one */
};

G_DEFINE_FINAL_TYPE (LsMapCanvas, ls_map_canvas, GTK_TYPE_WIDGET)

typedef struct
{
  AcMapScene scene; /* owns its shape */
  GdkTexture *texture;
  GError *error;
} Drawing;

static gpointer
prepare_drawing (gpointer owner)
{
  const AcMapScene *scene = &LS_MAP_CANVAS (owner)->scene;

  if (scene->shape == NULL || scene->width == 0 || scene->height == 0)
    return NULL;
  ac_map_shape_ref (scene->shape);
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
  self->drawn.shape = NULL;
  self->is_other_map = FALSE;
  gtk_widget_queue_draw (owner);
}

static void
free_drawing (gpointer data)
{
  Drawing *job = data;

  ac_map_shape_unref (job->scene.shape);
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
  if (self->is_fitted && self->scene.shape != NULL)
    fit_above_controls (&self->scene);
  ls_latest_job_request (&drawing, self, ls_tab_around (self));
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
  refresh (self);
}

void
ls_map_canvas_set_shape (LsMapCanvas *self, AcMapShape *shape, gboolean keep_view)
{
  g_autoptr (AcMapShape) old = self->scene.shape;

  ls_latest_job_cancel (self);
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
  return self->texture != NULL && !ls_latest_job_is_behind (self);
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

static void
ls_map_canvas_init (LsMapCanvas *self)
{
  static const LsViewport viewport = { pan, zoom_at, (void (*) (gpointer)) ls_map_canvas_fit,
                                       -PAN_STEP };

  self->scene = (AcMapScene){ .zoom = 1, .things = TRUE, .grid = TRUE };
  g_object_set (self, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grab");
  ls_viewport_attach (self, &viewport);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (refresh), NULL);
  ls_follow (adw_style_manager_get_default (), "notify::dark", refresh, self);
}
