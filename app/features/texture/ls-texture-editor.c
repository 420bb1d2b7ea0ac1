#include "features/texture/ls-texture-editor.h"
#include "index/ac-game-pictures.h"

#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"
#include "shell/ls-pending-edit.h"
#include "shell/ls-picture-edits.h"
#include "widgets/ls-pixel-note.h"
#include "widgets/ls-zoom-bar.h"

#define PAUSE_MS 500

/* A texture's definition that owns its patches. */
typedef struct
{
  AcId lump;
  guint number;
  AcTextureDef def;
  AcPatchDef *patches;
} Texture;

struct _LsTextureEditor
{
  GtkBox parent_instance;

  LsCanvas *canvas;
  LsZoomBar *zoom_bar;
  GtkLabel *caption;
  GtkLabel *problem;
  GtkToggleButton *tile;
  GtkDropDown *patch_list;
  GtkStringList *patch_names;
  GtkSpinButton *x;
  GtkSpinButton *y;

  LsTab *tab;
  Texture texture; /* with the moves that are not stored yet */
  AcTexturePatches *pictures;
  gboolean pictures_are_stale;
  gboolean must_fit;

  guint patch;
  gboolean updating;
  gboolean moved; /* since the last commit */
  gboolean dragging;
  AcPatchDef drag_start;
  guint n_under_way;
  LsPendingEdit pending;
};

G_DEFINE_FINAL_TYPE (LsTextureEditor, ls_texture_editor, GTK_TYPE_BOX)

static Texture
copy_texture (AcId lump, guint number, const AcTextureDef *def)
{
  Texture copy = { lump, number, *def,
                   g_memdup2 (def->patches, def->n_patches * sizeof (AcPatchDef)) };

  copy.def.patches = copy.patches;
  return copy;
}

static AcPatchDef *
get_patch (LsTextureEditor *self)
{
  return self->patch < self->texture.def.n_patches ? &self->texture.patches[self->patch] : NULL;
}

/* FALSE until the patch's picture is known. */
static gboolean
get_bounds (LsTextureEditor *self, guint patch, GdkRectangle *bounds)
{
  const AcPicture *picture =
      self->pictures != NULL && patch < MIN (self->pictures->count, self->texture.def.n_patches)
          ? self->pictures->pictures[patch]
          : NULL;

  if (picture != NULL)
    *bounds = (GdkRectangle){ (gint16) self->texture.patches[patch].x,
                              (gint16) self->texture.patches[patch].y, (int) picture->width,
                              (int) picture->height };
  return picture != NULL;
}

/* Composing */

typedef struct
{
  Texture texture;
  AcTexturePatches *pictures;
  AcPicture *composed;
  guint8 *palette;
  cairo_surface_t *surface;
  GError *error;
} Rendering;

static gpointer
prepare_rendering (gpointer owner)
{
  LsTextureEditor *self = owner;
  Rendering *job;

  if (self->texture.lump == 0)
    return NULL;
  job = g_new0 (Rendering, 1);
  job->texture = copy_texture (self->texture.lump, self->texture.number, &self->texture.def);
  if (self->pictures != NULL && !self->pictures_are_stale)
    job->pictures = ac_texture_patches_ref (self->pictures);
  return job;
}

static void
render (LsContext *context, gpointer data, GCancellable *cancellable)
{
  Rendering *job = data;
  AcPictureContext pictures = ls_context_get_pictures (context);

  job->palette = g_memdup2 (ac_stack_get_palette (context->stack, NULL), AC_PALETTE_SIZE);
  if (job->pictures == NULL)
    job->pictures =
        ac_texture_patches_load (&pictures, &job->texture.def, cancellable, &job->error);
  if (job->pictures != NULL)
    job->composed = ac_texture_compose (&job->texture.def, job->pictures, cancellable, &job->error);
  if (job->composed != NULL)
    job->surface = ls_surface_new (job->composed);
}

static void
show_problem (LsTextureEditor *self, const Rendering *job)
{
  const char *problem = job->error != NULL ? job->error->message : NULL;

  for (guint i = 0; job->pictures != NULL && i < job->pictures->count && problem == NULL; i++)
    problem = job->pictures->problems[i];
  gtk_label_set_text (self->problem, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
}

static void
show_rendering (gpointer owner, gpointer data)
{
  LsTextureEditor *self = owner;
  Rendering *job = data;
  GdkRectangle frame = { 0, 0, job->texture.def.width, job->texture.def.height };

  if (job->texture.lump != self->texture.lump || job->texture.number != self->texture.number)
    return;

  show_problem (self, job);
  g_clear_pointer (&self->pictures, ac_texture_patches_unref);
  self->pictures = g_steal_pointer (&job->pictures);
  ls_canvas_note_pixels (self->canvas, job->composed, 0, 0, job->palette);
  self->pictures_are_stale &= ls_latest_job_is_behind (self);
  ls_canvas_set_layers (self->canvas, &(LsLayer){ job->surface, .draggable = TRUE },
                        job->surface != NULL);
  ls_canvas_set_frame (self->canvas, job->surface != NULL ? &frame : NULL);
  if (self->must_fit)
    ls_canvas_recentre (self->canvas, NULL);
  self->must_fit = FALSE;
}

static void
free_rendering (gpointer data)
{
  Rendering *job = data;

  g_free (job->texture.patches);
  g_clear_pointer (&job->pictures, ac_texture_patches_unref);
  g_clear_pointer (&job->composed, ac_picture_unref);
  g_free (job->palette);
  g_clear_pointer (&job->surface, cairo_surface_destroy);
  g_clear_error (&job->error);
  g_free (job);
}

static const LsLatestJob composing = { prepare_rendering, render, show_rendering, free_rendering };

/* Storing a move */

typedef struct
{
  LsTextureEditor *editor;
  AcId lump;
  guint number;
  guint patch;
  AcPatchDef moved;
} Move;

static AcList *
store_move (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Move *move = data;
  AcPictureContext pictures = ac_game_get_picture_context (context->game, context->stack);
  guint index = ac_list_find_id (context->list, move->lump);
  g_autoptr (AcTextureDefs) defs =
      index != AC_NONE ? ac_textures_read (&pictures, context->list, index, NULL) : NULL;
  const AcTextureDef *texture = defs != NULL && move->number < defs->textures->len
                                    ? &g_array_index (defs->textures, AcTextureDef, move->number)
                                    : NULL;
  const AcPatchDef *patch =
      texture != NULL && move->patch < texture->n_patches ? &texture->patches[move->patch] : NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (patch == NULL || !g_str_equal (patch->name, move->moved.name))
    {
      ac_fail (error, AC_ERROR_CHANGED,
               _ ("The definition changed while the patch was being moved"));
      return NULL;
    }
  if (patch->x == move->moved.x && patch->y == move->moved.y)
    return ac_list_ref (context->list);
  blob = ac_textures_move_patch (context->list, &index, patch, move->moved.x, move->moved.y, error);
  return blob != NULL ? ac_list_with_blob (context->list, index, blob) : NULL;
}

static void
free_move (gpointer data)
{
  Move *move = data;

  move->editor->n_under_way--;
  g_object_unref (move->editor);
  g_free (move);
}

static void
commit (gpointer owner)
{
  LsTextureEditor *self = owner;
  Move *move;

  ls_pending_edit_stop (&self->pending);
  if (!self->moved || self->tab == NULL)
    return;

  self->moved = FALSE;
  self->n_under_way++;
  move = g_new (Move, 1);
  *move = (Move){ g_object_ref (self), self->texture.lump, self->texture.number, self->patch,
                  *get_patch (self) };
  ls_tab_edit (self->tab, _ ("Move patch"), LS_EDIT_QUIET, store_move, NULL, move, free_move);
}

/* The controls */

static void
show_patch (LsTextureEditor *self)
{
  const AcPatchDef *patch = get_patch (self);

  self->updating = TRUE;
  gtk_drop_down_set_selected (self->patch_list, self->patch);
  gtk_spin_button_set_value (self->x, patch != NULL ? patch->x : 0);
  gtk_spin_button_set_value (self->y, patch != NULL ? patch->y : 0);
  self->updating = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static void
move_to (LsTextureEditor *self, gint64 x, gint64 y)
{
  AcPatchDef *patch = get_patch (self);

  if (patch == NULL || (patch->x == x && patch->y == y))
    return;
  patch->x = (gint32) CLAMP (x, G_MININT16, G_MAXINT16);
  patch->y = (gint32) CLAMP (y, G_MININT16, G_MAXINT16);
  self->moved = TRUE;
  show_patch (self);
  ls_latest_job_request (&composing, self, self->tab);

  if (self->dragging)
    ls_pending_edit_stop (&self->pending);
  else
    ls_pending_edit_wait (&self->pending, PAUSE_MS, G_MAXUINT);
}

static void
select_patch (LsTextureEditor *self, guint patch)
{
  commit (self);
  self->patch = patch;
  show_patch (self);
}

static void
on_patch_chosen (LsTextureEditor *self)
{
  if (!self->updating)
    select_patch (self, gtk_drop_down_get_selected (self->patch_list));
}

static void
on_typed (LsTextureEditor *self)
{
  if (!self->updating)
    move_to (self, gtk_spin_button_get_value_as_int (self->x),
             gtk_spin_button_get_value_as_int (self->y));
}

static void
on_nudged (LsTextureEditor *self, int dx, int dy)
{
  if (get_patch (self) != NULL)
    move_to (self, (gint64) get_patch (self)->x + dx, (gint64) get_patch (self)->y + dy);
}

static void
on_pressed (LsTextureEditor *self, int x, int y)
{
  guint patch = self->pictures != NULL
                    ? ac_texture_find_patch_at (&self->texture.def, self->pictures, x, y)
                    : AC_NONE;

  if (patch != AC_NONE)
    select_patch (self, patch);
}

static void
on_dragged (LsTextureEditor *self, guint layer, int dx, int dy, gboolean finished)
{
  if (get_patch (self) == NULL)
    return;
  if (!self->dragging)
    self->drag_start = *get_patch (self);
  self->dragging = !finished;
  move_to (self, (gint64) self->drag_start.x + dx, (gint64) self->drag_start.y + dy);
  if (finished)
    commit (self);
}

static void
on_draw_overlay (LsTextureEditor *self, cairo_t *cr, double zoom)
{
  GdkRectangle bounds;

  if (gtk_toggle_button_get_active (self->tile) || !get_bounds (self, self->patch, &bounds))
    return;
  gdk_cairo_rectangle (cr, &bounds);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 4 / zoom);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 0.47, 0.75, 1);
  cairo_set_line_width (cr, 2 / zoom);
  cairo_stroke (cr);
}

static void
on_tile_toggled (LsTextureEditor *self)
{
  ls_canvas_set_tiled (self->canvas, gtk_toggle_button_get_active (self->tile));
  ls_canvas_fit (self->canvas, NULL);
}

static void
describe (LsTextureEditor *self)
{
  const AcTextureDef *def = &self->texture.def;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = ac_name_to_display (def->name);
  g_autofree char *caption = g_strdup_printf (
      ngettext ("%s · %d×%d · %u patch", "%s · %d×%d · %u patches", def->n_patches), name,
      def->width, def->height, def->n_patches);

  for (guint i = 0; i < def->n_patches; i++)
    {
      g_autofree char *patch = ac_name_to_display (def->patches[i].name);

      g_ptr_array_add (names, g_strdup_printf ("%u. %s", i + 1, patch));
    }
  g_ptr_array_add (names, NULL);

  self->updating = TRUE;
  gtk_string_list_splice (self->patch_names, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->patch_names)),
                          (const char *const *) names->pdata);
  self->updating = FALSE;
  gtk_label_set_text (self->caption, caption);
}

void
ls_texture_editor_set_texture (LsTextureEditor *self, LsTab *tab, AcId lump, guint number,
                               const AcTextureDef *texture)
{
  gboolean same = texture != NULL && lump == self->texture.lump && number == self->texture.number;

  if (self->tab == NULL && g_set_weak_pointer (&self->tab, tab))
    ls_pending_edit_watch (&self->pending, tab);
  /* While the user is ahead of the archive, what was loaded is already out of date. */
  if (same && (self->moved || self->dragging || self->n_under_way > 0))
    return;

  commit (self);
  g_free (self->texture.patches);
  self->texture = texture != NULL ? copy_texture (lump, number, texture) : (Texture){ 0 };
  self->pictures_are_stale = TRUE;
  self->dragging = FALSE;
  self->must_fit |= !same;
  if (!same)
    {
      g_clear_pointer (&self->pictures, ac_texture_patches_unref);
      ls_canvas_note_pixels (self->canvas, NULL, 0, 0, NULL);
    }
  if (!same || get_patch (self) == NULL)
    self->patch = MAX (self->texture.def.n_patches, 1) - 1;
  if (texture == NULL)
    ls_canvas_set_layers (self->canvas, NULL, 0);

  describe (self);
  show_patch (self);
  ls_latest_job_request (&composing, self, tab);
}

static void
ls_texture_editor_dispose (GObject *object)
{
  LsTextureEditor *self = LS_TEXTURE_EDITOR (object);

  ls_pending_edit_stop (&self->pending);
  g_clear_weak_pointer (&self->tab);
  g_clear_pointer (&self->pictures, ac_texture_patches_unref);
  g_free (self->texture.patches);
  self->texture = (Texture){ 0 };
  self->moved = FALSE;
  self->updating = TRUE;
  G_OBJECT_CLASS (ls_texture_editor_parent_class)->dispose (object);
}

static void
ls_texture_editor_class_init (LsTextureEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = ls_texture_editor_dispose;
  g_type_ensure (LS_TYPE_CANVAS);
  g_type_ensure (LS_TYPE_ZOOM_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("texture/texture-editor.ui"));
  ls_bind_children (widget_class, LsTextureEditor, canvas, zoom_bar, caption, problem, tile,
                    patch_list, patch_names, x, y);
  ls_bind_callbacks (widget_class, on_patch_chosen, on_typed, on_nudged, on_pressed, on_dragged,
                     on_draw_overlay, on_tile_toggled);
}

static void
ls_texture_editor_init (LsTextureEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->pending = (LsPendingEdit){ self, commit, { self->x, self->y } };
  ls_zoom_bar_set_canvas (self->zoom_bar, self->canvas);
}
