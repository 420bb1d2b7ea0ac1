#include "features/mesh/ls-mesh-canvas.h"

#include "widgets/ls-canvas.h"

#include <math.h>

/* Pictures are drawn larger than they show, which smooths their edges, up to this many pixels. */
#define MOST_PIXELS 1500000.0
#define DEGREES_PER_PIXEL 0.5F
#define DEGREES_PER_KEY 15.0
#define ZOOM_STEP 1.2

struct _LsMeshCanvas
{
  GtkWidget parent_instance;

  AcMesh *mesh;
  GPtrArray *skins;
  AcMeshView view;
  AcMeshView drag_start;

  GdkTexture *texture;
  char *problem;         /* shown in place of the texture */
  GCancellable *drawing; /* set while a worker draws */
  gboolean is_stale;     /* something has changed since that began */
};

G_DEFINE_FINAL_TYPE (LsMeshCanvas, ls_mesh_canvas, GTK_TYPE_WIDGET)

typedef struct
{
  AcMesh *mesh;
  GPtrArray *skins;
  AcMeshView view;
  guint width;
  guint height;
} Drawing;

static void redraw (LsMeshCanvas *self);

static void
drawing_free (gpointer data)
{
  Drawing *drawing = data;

  ac_mesh_unref (drawing->mesh);
  g_clear_pointer (&drawing->skins, g_ptr_array_unref);
  g_free (drawing);
}

static void
draw_in_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Drawing *drawing = data;
  GError *error = NULL;
  g_autoptr (AcPicture) picture =
      ac_mesh_render (drawing->mesh, drawing->skins, &drawing->view, drawing->width,
                      drawing->height, cancellable, &error);

  if (picture != NULL)
    g_task_return_pointer (task, ls_texture_new (picture), g_object_unref);
  else
    g_task_return_error (task, error);
}

/* The task holds no reference to the canvas, which must not be finalized in a worker. A canvas
 * that goes away cancels it. */
static void
on_drawn (GObject *source, GAsyncResult *result, gpointer canvas)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = g_task_propagate_pointer (G_TASK (result), &error);
  LsMeshCanvas *self = canvas;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->drawing);
  g_set_object (&self->texture, texture);
  g_free (self->problem);
  self->problem = error != NULL ? g_strdup (error->message) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->is_stale)
    redraw (self);
}

/* One picture at a time, so that a drag never queues up work. */
static void
redraw (LsMeshCanvas *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self));
  double height = gtk_widget_get_height (GTK_WIDGET (self));
  g_autoptr (GTask) task = NULL;
  Drawing *drawing;
  double scale;

  self->is_stale = TRUE;
  if (self->drawing != NULL || self->mesh == NULL || width < 1 || height < 1)
    return;

  scale = MIN (2, sqrt (MOST_PIXELS / (width * height)));
  drawing = g_new (Drawing, 1);
  *drawing = (Drawing){ ac_mesh_ref (self->mesh),
                        self->skins != NULL ? g_ptr_array_ref (self->skins) : NULL, self->view,
                        (guint) ceil (width * scale), (guint) ceil (height * scale) };

  self->is_stale = FALSE;
  self->drawing = g_cancellable_new ();
  task = g_task_new (NULL, self->drawing, on_drawn, self);
  g_task_set_task_data (task, drawing, drawing_free);
  g_task_run_in_thread (task, draw_in_worker);
}

void
ls_mesh_canvas_set_mesh (LsMeshCanvas *self, AcMesh *mesh, GPtrArray *skins)
{
  g_cancellable_cancel (self->drawing);
  g_clear_object (&self->drawing);
  g_clear_pointer (&self->mesh, ac_mesh_unref);
  g_clear_pointer (&self->skins, g_ptr_array_unref);
  self->mesh = mesh != NULL ? ac_mesh_ref (mesh) : NULL;
  self->skins = skins != NULL ? g_ptr_array_ref (skins) : NULL;

  if (mesh == NULL)
    {
      g_clear_object (&self->texture);
      g_clear_pointer (&self->problem, g_free);
    }
  ls_mesh_canvas_set_frame (self, self->view.frame);
}

void
ls_mesh_canvas_set_frame (LsMeshCanvas *self, guint frame)
{
  self->view.frame = self->mesh != NULL && frame < self->mesh->frames->len ? frame : 0;
  redraw (self);
}

void
ls_mesh_canvas_reset_view (LsMeshCanvas *self)
{
  guint frame = self->view.frame;

  self->view = AC_MESH_VIEW_INIT;
  ls_mesh_canvas_set_frame (self, frame);
}

gboolean
ls_mesh_canvas_is_drawing (LsMeshCanvas *self)
{
  return self->mesh != NULL && (self->drawing != NULL || self->is_stale);
}

static void
turn (LsMeshCanvas *self, AcMeshView from, double right, double down)
{
  self->view.yaw = fmod (from.yaw - right, 360);
  self->view.pitch = CLAMP (from.pitch + down, -90, 90);
  redraw (self);
}

static void
zoom (LsMeshCanvas *self, double steps)
{
  double wanted = self->view.zoom * pow (ZOOM_STEP, steps);

  self->view.zoom = CLAMP (wanted, 0.1, 20);
  redraw (self);
}

static void
on_drag_begin (LsMeshCanvas *self, double x, double y)
{
  self->drag_start = self->view;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (LsMeshCanvas *self, double dx, double dy)
{
  turn (self, self->drag_start, dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
}

static void
on_released (LsMeshCanvas *self, int n_presses, double x, double y)
{
  if (n_presses == 2)
    ls_mesh_canvas_reset_view (self);
}

static gboolean
on_scroll (LsMeshCanvas *self, double dx, double dy)
{
  zoom (self, -CLAMP (dy, -1, 1));
  return TRUE;
}

static gboolean
on_turn_key (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  int right, down;

  g_variant_get (arguments, "(ii)", &right, &down);
  turn (LS_MESH_CANVAS (widget), LS_MESH_CANVAS (widget)->view, right * DEGREES_PER_KEY,
        down * DEGREES_PER_KEY);
  return TRUE;
}

static gboolean
on_zoom_key (GtkWidget *widget, GVariant *steps, gpointer unused)
{
  zoom (LS_MESH_CANVAS (widget), g_variant_get_int32 (steps));
  return TRUE;
}

static void
snapshot_problem (LsMeshCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, self->problem);

  pango_layout_set_width (layout, gtk_widget_get_width (widget) * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  gtk_snapshot_render_layout (snapshot, gtk_widget_get_style_context (widget), 0,
                              gtk_widget_get_height (widget) / 2.0, layout);
}

static void
ls_mesh_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsMeshCanvas *self = LS_MESH_CANVAS (widget);

  if (self->texture != NULL)
    gtk_snapshot_append_texture (
        snapshot, self->texture,
        &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
  else if (self->problem != NULL)
    snapshot_problem (self, snapshot);
}

static void
ls_mesh_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  redraw (LS_MESH_CANVAS (widget));
}

static void
ls_mesh_canvas_dispose (GObject *object)
{
  ls_mesh_canvas_set_mesh (LS_MESH_CANVAS (object), NULL, NULL);
  G_OBJECT_CLASS (ls_mesh_canvas_parent_class)->dispose (object);
}

static void
ls_mesh_canvas_class_init (LsMeshCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_mesh_canvas_dispose;
  widget_class->snapshot = ls_mesh_canvas_snapshot;
  widget_class->size_allocate = ls_mesh_canvas_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "meshcanvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, on_turn_key, "(ii)", -1, 0);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, on_turn_key, "(ii)", 1, 0);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, on_turn_key, "(ii)", 0, -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, on_turn_key, "(ii)", 0, 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_plus, 0, on_zoom_key, "i", 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_equal, 0, on_zoom_key, "i", 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Add, 0, on_zoom_key, "i", 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_minus, 0, on_zoom_key, "i", -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Subtract, 0, on_zoom_key, "i", -1);
}

static void
ls_mesh_canvas_init (LsMeshCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  self->view = AC_MESH_VIEW_INIT;
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_cursor_from_name (widget, "grab");

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, scroll);
}
