#include "features/mesh/ls-mesh-viewer.h"

#include "features/mesh/ls-mesh-canvas.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

/* Quake's rate. The files do not state one. */
#define FRAME_MS 100

typedef struct
{
  AcMesh *mesh;
  GPtrArray *skins; /* NULL if none was found */
} Model;

struct _LsMeshViewer
{
  LsViewer parent_instance;

  LsMeshCanvas *canvas;
  GtkWidget *frame_bar;
  GtkAdjustment *frames;
  GtkLabel *frame_label;
  GtkToggleButton *play_button;
  GtkToggleButton *skin_button;

  Model *model;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LsMeshViewer, ls_mesh_viewer, LS_TYPE_VIEWER)

static void
model_free (gpointer data)
{
  Model *model = data;

  ac_mesh_unref (model->mesh);
  g_clear_pointer (&model->skins, g_ptr_array_unref);
  g_free (model);
}

static int
claim (LsContext *context)
{
  const AcType *type = ls_context_get_type (context);

  return type != NULL && ac_can_convert (type->mime, AC_TYPE_MESH) ? LS_CLAIM_BEST : LS_CLAIM_NONE;
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  AcConvertOptions options = { .name = context->entry->name,
                               .stack = context->stack,
                               .cancellable = cancellable };
  AcMesh *mesh = ac_decode_blob (context->entry->blob, NULL, AC_TYPE_MESH, &options, error);
  g_autoptr (GPtrArray) skins = NULL;
  Model *model;

  if (mesh == NULL)
    return NULL;

  model = g_new0 (Model, 1);
  model->mesh = mesh;
  skins = ac_mesh_find_skins (mesh, context->stack, context->entry->name, cancellable);
  for (guint i = 0; model->skins == NULL && i < skins->len; i++)
    if (skins->pdata[i] != NULL)
      model->skins = g_ptr_array_ref (skins);
  return model;
}

guint
ls_mesh_viewer_get_frame (LsMeshViewer *self)
{
  return (guint) (gtk_adjustment_get_value (self->frames) + 0.5);
}

static void
show_frame (LsMeshViewer *self)
{
  guint frame = ls_mesh_viewer_get_frame (self);
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (self->model == NULL || frame - 1 >= self->model->mesh->frames->len)
    return;

  name = ac_name_to_display (self->model->mesh->frames->pdata[frame - 1]);
  text = g_strdup_printf (_ ("%u of %u"), frame, self->model->mesh->frames->len);
  if (*name != '\0')
    {
      g_autofree char *count = text;

      text = g_strconcat (count, " · ", name, NULL);
    }
  gtk_label_set_text (self->frame_label, text);
  ls_mesh_canvas_set_frame (self->canvas, frame - 1);
}

static void
show_mesh (LsMeshViewer *self)
{
  if (self->model != NULL)
    ls_mesh_canvas_set_mesh (self->canvas, self->model->mesh,
                             gtk_toggle_button_get_active (self->skin_button) ? self->model->skins
                                                                              : NULL);
}

static void
step (LsMeshViewer *self, int direction)
{
  guint count = (guint) gtk_adjustment_get_upper (self->frames);

  gtk_adjustment_set_value (self->frames,
                            (ls_mesh_viewer_get_frame (self) - 1 + count + direction) % count + 1);
}

static gboolean
on_tick (gpointer self)
{
  if (gtk_widget_get_mapped (self))
    step (self, 1);
  return G_SOURCE_CONTINUE;
}

static void
on_play_toggled (LsMeshViewer *self)
{
  gboolean playing = gtk_toggle_button_get_active (self->play_button);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (playing)
    self->timer = g_timeout_add (FRAME_MS, on_tick, self);
  gtk_button_set_icon_name (GTK_BUTTON (self->play_button), playing
                                                                ? "media-playback-pause-symbolic"
                                                                : "media-playback-start-symbolic");
}

static void
activate_step (GtkWidget *widget, const char *name, GVariant *direction)
{
  gtk_toggle_button_set_active (LS_MESH_VIEWER (widget)->play_button, FALSE);
  step (LS_MESH_VIEWER (widget), g_variant_get_int32 (direction));
}

static void
activate_play (GtkWidget *widget, const char *name, GVariant *unused)
{
  LsMeshViewer *self = LS_MESH_VIEWER (widget);

  gtk_toggle_button_set_active (self->play_button,
                                self->timer == 0 && gtk_widget_get_visible (self->frame_bar));
}

static void
activate_reset (GtkWidget *widget, const char *name, GVariant *unused)
{
  ls_mesh_canvas_reset_view (LS_MESH_VIEWER (widget)->canvas);
}

static void
ls_mesh_viewer_clear (LsViewer *viewer)
{
  LsMeshViewer *self = LS_MESH_VIEWER (viewer);

  gtk_toggle_button_set_active (self->play_button, FALSE);
  ls_mesh_canvas_set_mesh (self->canvas, NULL, NULL);
  g_clear_pointer (&self->model, model_free);
}

static void
ls_mesh_viewer_show (LsViewer *viewer, LsContext *context, gpointer content, gboolean again)
{
  LsMeshViewer *self = LS_MESH_VIEWER (viewer);
  const AcMesh *mesh = ((Model *) content)->mesh;
  g_autofree char *details = g_strdup_printf (
      ngettext ("%u triangle", "%u triangles", mesh->n_triangles), mesh->n_triangles);

  g_clear_pointer (&self->model, model_free);
  self->model = content;
  if (!again)
    {
      gtk_toggle_button_set_active (self->play_button, FALSE);
      ls_mesh_canvas_reset_view (self->canvas);
    }

  gtk_adjustment_configure (self->frames, again ? ls_mesh_viewer_get_frame (self) : 1, 1,
                            mesh->frames->len, 1, 10, 0);
  gtk_widget_set_visible (self->frame_bar, mesh->frames->len > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->skin_button), self->model->skins != NULL);
  ls_viewer_set_details (viewer, details);
  show_mesh (self);
  show_frame (self);

  if (mesh->n_triangles == 0)
    ls_viewer_show_message (viewer, "ls-model-symbolic", _ ("Nothing to Draw"),
                            _ ("This model has no triangles."));
}

static void
ls_mesh_viewer_activate (LsViewer *viewer)
{
  gtk_widget_grab_focus (GTK_WIDGET (LS_MESH_VIEWER (viewer)->canvas));
}

static void
ls_mesh_viewer_dispose (GObject *object)
{
  LsMeshViewer *self = LS_MESH_VIEWER (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->model, model_free);
  G_OBJECT_CLASS (ls_mesh_viewer_parent_class)->dispose (object);
}

static void
ls_mesh_viewer_class_init (LsMeshViewerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_mesh_viewer_dispose;
  LS_VIEWER_CLASS (klass)->show = ls_mesh_viewer_show;
  LS_VIEWER_CLASS (klass)->clear = ls_mesh_viewer_clear;
  LS_VIEWER_CLASS (klass)->activate = ls_mesh_viewer_activate;

  g_type_ensure (LS_TYPE_MESH_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("mesh/mesh-viewer.ui"));
  ls_bind_children (widget_class, LsMeshViewer, canvas, frame_bar, frames, frame_label, play_button,
                    skin_button);
  ls_bind_callbacks (widget_class, show_frame, show_mesh, on_play_toggled);

  gtk_widget_class_install_action (widget_class, "mesh.step", "i", activate_step);
  gtk_widget_class_install_action (widget_class, "mesh.play", NULL, activate_play);
  gtk_widget_class_install_action (widget_class, "mesh.reset", NULL, activate_reset);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_comma, 0, "mesh.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_period, 0, "mesh.step", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_space, 0, "mesh.play", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_0, 0, "mesh.reset", NULL);
}

static void
ls_mesh_viewer_init (LsMeshViewer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const LsViewerInfo ls_mesh_viewer_info = {
  .id = "mesh",
  .label = N_ ("Model"),
  .get_type = ls_mesh_viewer_get_type,
  .claim = claim,
  .load = load,
  .free_content = model_free,
  .reads_other_lumps = TRUE,
};
