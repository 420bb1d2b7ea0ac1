#include "features/mesh/ls-mesh-canvas.h"

#include "shell/ls-latest-job.h"
#include "widgets/ls-canvas.h"
#include "widgets/ls-viewport.h"

#include <math.h>

/* Pictures are drawn larger than they show, which smooths their edges, up to this many pixels. */
#define MOST_PIXELS 1500000.0
#define DEGREES_PER_PIXEL 0.5F
#define PIXELS_PER_KEY 30
#define ZOOM_STEP 1.2

struct _LsMeshCanvas
{
  GtkWidget parent_instance;

  AcMesh *mesh;
  GPtrArray *skins;
  AcMeshView view;

  GdkTexture *texture;
  GError *error; /* shown in place of the texture */
};

G_DEFINE_FINAL_TYPE (LsMeshCanvas, ls_mesh_canvas, GTK_TYPE_WIDGET)

typedef struct
{
  AcMesh *mesh;
  GPtrArray *skins;
  AcMeshView view;
  guint width;
  guint height;
  GdkTexture *texture;
  GError *error;
} Drawing;

static gpointer
prepare_drawing (gpointer owner)
{
  LsMeshCanvas *self = owner;
  double width = gtk_widget_get_width (owner), height = gtk_widget_get_height (owner), scale;
  Drawing job;

  if (self->mesh == NULL || width < 1 || height < 1)
    return NULL;
  scale = MIN (2, sqrt (MOST_PIXELS / (width * height)));
  job = (Drawing){ ac_mesh_ref (self->mesh),
                   self->skins != NULL ? g_ptr_array_ref (self->skins) : NULL, self->view,
                   (guint) ceil (width * scale), (guint) ceil (height * scale) };
  return g_memdup2 (&job, sizeof job);
}

static void
draw (LsContext *context, gpointer data, GCancellable *cancellable)
{
  Drawing *job = data;
  g_autoptr (AcPicture) picture = ac_mesh_render (job->mesh, job->skins, &job->view, job->width,
                                                  job->height, cancellable, &job->error);

  job->texture = picture != NULL ? ls_texture_new (picture) : NULL;
}

static void
show_drawing (gpointer owner, gpointer data)
{
  LsMeshCanvas *self = owner;
  Drawing *job = data;

  g_set_object (&self->texture, job->texture);
  g_clear_error (&self->error);
  self->error = g_steal_pointer (&job->error);
  gtk_widget_queue_draw (owner);
}

static void
free_drawing (gpointer data)
{
  Drawing *job = data;

  ac_mesh_unref (job->mesh);
  g_clear_pointer (&job->skins, g_ptr_array_unref);
  g_clear_object (&job->texture);
  g_clear_error (&job->error);
  g_free (job);
}

static void
redraw (LsMeshCanvas *self)
{
  static const LsLatestJob drawing = { prepare_drawing, draw, show_drawing, free_drawing };

  ls_latest_job_request (&drawing, self, ls_tab_around (self));
}

void
ls_mesh_canvas_set_mesh (LsMeshCanvas *self, AcMesh *mesh, GPtrArray *skins)
{
  ls_latest_job_cancel (self);
  g_clear_pointer (&self->mesh, ac_mesh_unref);
  g_clear_pointer (&self->skins, g_ptr_array_unref);
  self->mesh = mesh != NULL ? ac_mesh_ref (mesh) : NULL;
  self->skins = skins != NULL ? g_ptr_array_ref (skins) : NULL;

  if (mesh == NULL)
    {
      g_clear_object (&self->texture);
      g_clear_error (&self->error);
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
  return self->mesh != NULL
         && (ls_latest_job_is_behind (self) || (self->texture == NULL && self->error == NULL));
}

static void
turn (gpointer canvas, double right, double down)
{
  AcMeshView *view = &LS_MESH_CANVAS (canvas)->view;

  view->yaw = fmod (view->yaw - right * DEGREES_PER_PIXEL, 360);
  view->pitch = CLAMP (view->pitch + down * DEGREES_PER_PIXEL, -90, 90);
  redraw (canvas);
}

static void
zoom (gpointer canvas, double steps, double x, double y)
{
  AcMeshView *view = &LS_MESH_CANVAS (canvas)->view;
  double wanted = view->zoom * pow (ZOOM_STEP, steps);

  view->zoom = CLAMP (wanted, 0.1, 20);
  redraw (canvas);
}

static void
on_released (LsMeshCanvas *self, int n_presses)
{
  if (n_presses == 2)
    ls_mesh_canvas_reset_view (self);
}

static void
snapshot_problem (LsMeshCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, self->error->message);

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
  else if (self->error != NULL)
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
}

static void
ls_mesh_canvas_init (LsMeshCanvas *self)
{
  static const LsViewport viewport = { turn, zoom, (void (*) (gpointer)) ls_mesh_canvas_reset_view,
                                       PIXELS_PER_KEY };

  self->view = AC_MESH_VIEW_INIT;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grab");
  ls_viewport_attach (self, &viewport);
  ls_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
}
