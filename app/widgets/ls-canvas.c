#include "widgets/ls-canvas-private.h"

#include "widgets/ls-template.h"

#include <adwaita.h>
#include <math.h>

#define FIT_MARGIN 16
#define MAX_FITTED_ZOOM 8
/* How far from the origin the view can go, which keeps positions well inside an int. */
#define REACH 100000.0

G_DEFINE_FINAL_TYPE (LsCanvas, ls_canvas, GTK_TYPE_WIDGET)

/* Whole numbers from 1 up, so that all pixels are drawn the same size. */
static const double zooms[] = { 1 / 32., 1 / 16., 1 / 8., 1 / 6., 1 / 4., 1 / 3., 1 / 2.,
                                2 / 3.,  1,       2,      3,      4,      5,      6,
                                8,       12,      16,     24,     32,     48,     64 };

static int
find_step (double zoom)
{
  int step = 0;

  while (step + 1 < (int) G_N_ELEMENTS (zooms) && zooms[step + 1] <= zoom)
    step++;
  return step;
}

GdkRectangle
ls_layer_get_bounds (const LsLayer *layer)
{
  return (GdkRectangle){ layer->x, layer->y, cairo_image_surface_get_width (layer->surface),
                         cairo_image_surface_get_height (layer->surface) };
}

GdkRectangle
ls_canvas_get_frame (LsCanvas *self)
{
  GdkRectangle frame = { 0 };

  if (self->has_frame)
    return self->frame;
  for (guint i = 0; i < self->layers->len; i++)
    {
      GdkRectangle bounds = ls_layer_get_bounds (&g_array_index (self->layers, LsLayer, i));

      gdk_rectangle_union (i > 0 ? &frame : &bounds, &bounds, &frame);
    }
  return frame;
}

void
ls_canvas_get_origin (LsCanvas *self, double *x, double *y)
{
  *x = round (gtk_widget_get_width (GTK_WIDGET (self)) / 2.0 - self->centre_x * self->zoom);
  *y = round (gtk_widget_get_height (GTK_WIDGET (self)) / 2.0 - self->centre_y * self->zoom);
}

static void
set_view (LsCanvas *self, double centre_x, double centre_y, double zoom)
{
  gboolean zoomed = zoom != self->zoom;

  self->centre_x = CLAMP (centre_x, -REACH, REACH);
  self->centre_y = CLAMP (centre_y, -REACH, REACH);
  self->zoom = zoom;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (zoomed)
    g_signal_emit_by_name (self, "zoom-changed");
}

void
ls_canvas_look_at (LsCanvas *self, double centre_x, double centre_y, double zoom)
{
  LsCanvas *both[] = { self, self->linked };

  for (guint i = 0; i < 2 && both[i] != NULL; i++)
    {
      both[i]->fitting = FALSE;
      both[i]->zoom_chosen |= zoom != both[i]->zoom;
      set_view (both[i], centre_x, centre_y, zoom);
    }
}

void
ls_canvas_zoom_at (LsCanvas *self, int steps, double x, double y)
{
  int step = find_step (self->zoom) + steps;
  double zoom = zooms[CLAMP (step, 0, (int) G_N_ELEMENTS (zooms) - 1)];
  double shift = 1 / self->zoom - 1 / zoom;

  ls_canvas_look_at (
      self, self->centre_x + (x - gtk_widget_get_width (GTK_WIDGET (self)) / 2.0) * shift,
      self->centre_y + (y - gtk_widget_get_height (GTK_WIDGET (self)) / 2.0) * shift, zoom);
}

void
ls_canvas_zoom_by (LsCanvas *self, int steps)
{
  ls_canvas_zoom_at (self, steps, gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                     gtk_widget_get_height (GTK_WIDGET (self)) / 2.0);
}

double
ls_canvas_get_zoom (LsCanvas *self)
{
  return self->zoom;
}

static void
apply_fit (LsCanvas *self)
{
  const GdkRectangle *area = &self->fitted;
  double across =
      (gtk_widget_get_width (GTK_WIDGET (self)) - 2.0 * FIT_MARGIN) / MAX (area->width, 1);
  double down =
      (gtk_widget_get_height (GTK_WIDGET (self)) - 2.0 * FIT_MARGIN) / MAX (area->height, 1);
  double most = MIN (across, down);

  /* A tile leaves room for its neighbours, though not at the price of its pixels. */
  if (self->tiled && most > 1)
    most = MAX (most / 2, 1);
  set_view (self, area->x + area->width / 2.0, area->y + area->height / 2.0,
            self->zoom_chosen ? self->zoom : zooms[find_step (MIN (most, MAX_FITTED_ZOOM))]);
}

static GdkRectangle
get_all (LsCanvas *self)
{
  GdkRectangle all = ls_canvas_get_frame (self);

  if (self->guides == LS_GUIDES_SPRITE)
    gdk_rectangle_union (&all, &(GdkRectangle){ -4, self->floor_lift - 4, 8, 8 }, &all);
  else if (self->guides == LS_GUIDES_HUD)
    gdk_rectangle_union (&all, &LS_CANVAS_HUD, &all);
  return all;
}

void
ls_canvas_recentre (LsCanvas *self, const GdkRectangle *area)
{
  self->fitted = area != NULL ? *area : get_all (self);
  self->fitting = TRUE;
  apply_fit (self);
}

void
ls_canvas_fit (LsCanvas *self, const GdkRectangle *area)
{
  self->zoom_chosen = FALSE;
  ls_canvas_recentre (self, area);
  if (self->linked != NULL)
    {
      self->linked->zoom_chosen = FALSE;
      ls_canvas_recentre (self->linked, &self->fitted);
    }
}

void
ls_canvas_keep_in_view (LsCanvas *self)
{
  GdkRectangle frame = ls_canvas_get_frame (self);
  double reach_x = (gtk_widget_get_width (GTK_WIDGET (self)) / self->zoom + frame.width) / 2;
  double reach_y = (gtk_widget_get_height (GTK_WIDGET (self)) / self->zoom + frame.height) / 2;

  if (!self->tiled
      && (fabs (frame.x + frame.width / 2.0 - self->centre_x) >= reach_x
          || fabs (frame.y + frame.height / 2.0 - self->centre_y) >= reach_y))
    ls_canvas_recentre (self, NULL);
}

void
ls_canvas_link (LsCanvas *self, LsCanvas *other)
{
  g_set_weak_pointer (&self->linked, other);
  g_set_weak_pointer (&other->linked, self);
}

static void
place_layer (LsLayer *layer, int x, int y)
{
  layer->x = CLAMP (x, -REACH, REACH);
  layer->y = CLAMP (y, -REACH, REACH);
}

void
ls_canvas_set_layers (LsCanvas *self, const LsLayer *layers, guint n_layers)
{
  for (guint i = 0; i < n_layers; i++)
    cairo_surface_reference (layers[i].surface);
  g_array_set_size (self->layers, 0);
  g_array_append_vals (self->layers, layers, n_layers);
  for (guint i = 0; i < n_layers; i++)
    place_layer (&g_array_index (self->layers, LsLayer, i), layers[i].x, layers[i].y);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_canvas_set_frame (LsCanvas *self, const GdkRectangle *frame)
{
  self->has_frame = frame != NULL;
  if (frame != NULL)
    self->frame = *frame;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_canvas_set_tiled (LsCanvas *self, gboolean tiled)
{
  self->tiled = tiled;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_canvas_set_guides (LsCanvas *self, LsGuides guides, int floor_lift)
{
  self->guides = guides;
  self->floor_lift = floor_lift;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A texture node would blur when scaled, and a cairo node larger than the view is slow, so the
 * canvas paints just the view and pans by itself. */
static void
ls_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget),
                                                                gtk_widget_get_height (widget)));

  ls_canvas_draw (LS_CANVAS (widget), cr);
  cairo_destroy (cr);
}

static void
ls_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  if (LS_CANVAS (widget)->fitting)
    apply_fit (LS_CANVAS (widget));
}

static void
ls_canvas_finalize (GObject *object)
{
  LsCanvas *self = LS_CANVAS (object);

  g_clear_weak_pointer (&self->linked);
  g_array_unref (self->layers);
  G_OBJECT_CLASS (ls_canvas_parent_class)->finalize (object);
}

static void
ls_canvas_class_init (LsCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  GType type = G_TYPE_FROM_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = ls_canvas_finalize;
  widget_class->snapshot = ls_canvas_snapshot;
  widget_class->size_allocate = ls_canvas_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_signal_new ("hovered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3, G_TYPE_INT,
                G_TYPE_INT, G_TYPE_BOOLEAN);
  g_signal_new ("pressed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT,
                G_TYPE_INT);
  g_signal_new ("dragged", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 4,
                G_TYPE_UINT, G_TYPE_INT, G_TYPE_INT, G_TYPE_BOOLEAN);
  g_signal_new ("nudged", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT,
                G_TYPE_INT);
  g_signal_new ("draw-overlay", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_DOUBLE);
  g_signal_new ("zoom-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
clear_layer (gpointer layer)
{
  cairo_surface_destroy (((LsLayer *) layer)->surface);
}

static void
ls_canvas_init (LsCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->layers = g_array_new (FALSE, FALSE, sizeof (LsLayer));
  g_array_set_clear_func (self->layers, clear_layer);
  self->zoom = 1;
  gtk_widget_set_hexpand (widget, TRUE);
  gtk_widget_set_vexpand (widget, TRUE);
  gtk_widget_set_size_request (widget, 64, 64);
  ls_canvas_add_controllers (self);
  ls_follow (adw_style_manager_get_default (), "notify::dark", gtk_widget_queue_draw, self);
}
