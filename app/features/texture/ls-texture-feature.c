/* The textures that a TEXTURES, TEXTURE1 or TEXTURE2 lump defines: a list beside an editor. */
#include "features/texture/ls-texture-editor.h"
#include "index/ac-game-pictures.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

#define LS_TYPE_TEXTURE_VIEWER (ls_texture_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsTextureViewer, ls_texture_viewer, LS, TEXTURE_VIEWER, LsViewer)

struct _LsTextureViewer
{
  LsViewer parent_instance;

  GtkEditable *search;
  GtkWidget *list;
  GtkSingleSelection *selection;
  GtkStringList *names;
  GtkLabel *mistake;
  LsTextureEditor *editor;

  AcTextureDefs *defs;
  GArray *listed; /* the texture that each row stands for */
  guint current;
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (LsTextureViewer, ls_texture_viewer, LS_TYPE_VIEWER)

static void
show_current (LsTextureViewer *self)
{
  LsViewer *viewer = LS_VIEWER (self);

  ls_texture_editor_set_texture (
      self->editor, ls_viewer_get_tab (viewer), ls_viewer_get_context (viewer)->entry->id,
      self->current, &g_array_index (self->defs->textures, AcTextureDef, self->current));
}

/* Leaves the rows alone if they are the same, so that an edit keeps scrolling and focus. */
static void
set_names (LsTextureViewer *self, GPtrArray *names)
{
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->names));
  gboolean same = n_rows == names->len;

  for (guint row = 0; same && row < n_rows; row++)
    same = g_str_equal (names->pdata[row], gtk_string_list_get_string (self->names, row));
  g_ptr_array_add (names, NULL);
  if (!same)
    gtk_string_list_splice (self->names, 0, n_rows, (const char *const *) names->pdata);
}

static void
fill (LsTextureViewer *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *wanted = g_ascii_strup (gtk_editable_get_text (self->search), -1);
  guint row = 0;

  if (self->defs == NULL)
    return;

  g_array_set_size (self->listed, 0);
  for (guint i = 0; i < self->defs->textures->len; i++)
    {
      const char *name = g_array_index (self->defs->textures, AcTextureDef, i).name;

      if (strstr (name, wanted) == NULL)
        continue;
      row = i == self->current ? self->listed->len : row;
      g_array_append_val (self->listed, i);
      g_ptr_array_add (names, ac_name_to_display (name));
    }

  self->filling = TRUE;
  set_names (self, names);
  gtk_single_selection_set_selected (self->selection, row);
  self->filling = FALSE;
  if (self->listed->len > 0)
    self->current = g_array_index (self->listed, guint, row);
  show_current (self);
}

static void
on_selected (LsTextureViewer *self)
{
  guint row = gtk_single_selection_get_selected (self->selection);

  if (self->filling || self->defs == NULL || row >= self->listed->len)
    return;
  self->current = g_array_index (self->listed, guint, row);
  show_current (self);
}

static void
ls_texture_viewer_clear (LsViewer *viewer)
{
  LsTextureViewer *self = LS_TEXTURE_VIEWER (viewer);

  ls_texture_editor_set_texture (self->editor, ls_viewer_get_tab (viewer), 0, 0, NULL);
  g_clear_pointer (&self->defs, ac_texture_defs_free);
}

static void
ls_texture_viewer_show (LsViewer *viewer, LsContext *context, gpointer content, gboolean again)
{
  LsTextureViewer *self = LS_TEXTURE_VIEWER (viewer);
  AcTextureDefs *defs = content;
  guint count = defs->textures->len;
  g_autofree char *details = g_strdup_printf (ngettext ("%u texture", "%u textures", count), count);
  g_autoptr (GError) mistake = NULL;

  ac_textures_check (defs, &mistake);
  g_clear_pointer (&self->defs, ac_texture_defs_free);
  if (count == 0)
    {
      ls_viewer_show_message (viewer, "ls-picture-symbolic", _ ("No Textures"),
                              mistake != NULL ? mistake->message
                                              : _ ("This lump defines none yet."));
      ac_texture_defs_free (defs);
      ls_texture_viewer_clear (viewer);
      return;
    }

  if (!again)
    gtk_editable_set_text (self->search, "");
  self->defs = defs;
  self->current = again ? MIN (self->current, count - 1) : 0;
  ls_viewer_set_details (viewer, details);
  gtk_label_set_text (self->mistake, mistake != NULL ? mistake->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->mistake), mistake != NULL);
  fill (self);
}

static void
ls_texture_viewer_activate (LsViewer *viewer)
{
  gtk_widget_child_focus (LS_TEXTURE_VIEWER (viewer)->list, GTK_DIR_TAB_FORWARD);
}

static void
ls_texture_viewer_finalize (GObject *object)
{
  LsTextureViewer *self = LS_TEXTURE_VIEWER (object);

  g_clear_pointer (&self->defs, ac_texture_defs_free);
  g_array_unref (self->listed);
  G_OBJECT_CLASS (ls_texture_viewer_parent_class)->finalize (object);
}

static void
ls_texture_viewer_class_init (LsTextureViewerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = ls_texture_viewer_finalize;
  LS_VIEWER_CLASS (class)->show = ls_texture_viewer_show;
  LS_VIEWER_CLASS (class)->clear = ls_texture_viewer_clear;
  LS_VIEWER_CLASS (class)->activate = ls_texture_viewer_activate;

  g_type_ensure (LS_TYPE_TEXTURE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("texture/texture-viewer.ui"));
  ls_bind_children (widget_class, LsTextureViewer, search, list, selection, names, mistake, editor);
  ls_bind_callbacks (widget_class, fill, on_selected);
}

static void
ls_texture_viewer_init (LsTextureViewer *self)
{
  self->listed = g_array_new (FALSE, FALSE, sizeof (guint));
  gtk_widget_init_template (GTK_WIDGET (self));
}

static int
claim (LsContext *context)
{
  AcTexturesKind kind = context->entry != NULL
                            ? ac_textures_get_kind (context->list, context->index)
                            : AC_TEXTURES_NONE;
  AcPictureContext pictures = ac_game_get_picture_context (context->game, context->stack);
  g_autoptr (AcTextureDefs) defs = NULL;

  if (kind != AC_TEXTURES_TEXT)
    return kind == AC_TEXTURES_BINARY && ls_context_get_type (context)->kind == AC_KIND_DATA
               ? LS_CLAIM_BEST
               : LS_CLAIM_NONE;
  if (!ac_textures_is_in_use (&pictures, context->list, context->index))
    return LS_CLAIM_NONE;

  /* A lump with a mistake is best seen as text. */
  defs = ac_textures_read (&pictures, context->list, context->index, NULL);
  return defs != NULL && defs->textures->len > 0 && ac_textures_check (defs, NULL) ? LS_CLAIM_BEST
                                                                                   : LS_CLAIM_OFFER;
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  AcPictureContext pictures = ac_game_get_picture_context (context->game, context->stack);

  return ac_textures_read (&pictures, context->list, context->index, error);
}

static const LsViewerInfo info = {
  .id = "textures",
  .label = N_ ("Textures"),
  .get_type = ls_texture_viewer_get_type,
  .claim = claim,
  .load = load,
  .free_content = (GDestroyNotify) ac_texture_defs_free,
  .reads_other_lumps = TRUE,
};

const LsFeature ls_texture_feature = { .viewers = (const LsViewerInfo *const[]){ &info, NULL } };
