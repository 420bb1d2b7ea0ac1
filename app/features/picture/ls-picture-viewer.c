#include "features/picture/ls-picture-viewer.h"

#include "index/ac-game-pictures.h"
#include "shell/ls-feature.h"
#include "shell/ls-offsets-bar.h"
#include "shell/ls-paint-bar.h"
#include "shell/ls-picture-edits.h"
#include "widgets/ls-pixel-note.h"
#include "widgets/ls-zoom-bar.h"

/* The other selected pictures show faintly behind the first, up to these limits. */
#define MAX_GHOSTS 15
#define MAX_GHOST_PIXELS (1 << 20)
#define GHOST_FADE 0.8

#define LS_TYPE_PICTURE_VIEWER (ls_picture_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsPictureViewer, ls_picture_viewer, LS, PICTURE_VIEWER, LsViewer)

typedef struct
{
  AcPicture *picture;
  AcId id;         /* 0 if its type holds no offsets */
  AcId painted_id; /* 0 if its type is only read */
  gboolean has_others;
  AcPictureUse use;
  const guint8 *palette; /* lent by the viewer's context; may be NULL */
  GArray *layers;        /* the picture itself is the last */
  GArray *group;         /* NULL for one picture */
} Content;

struct _LsPictureViewer
{
  LsViewer parent_instance;

  LsCanvas *canvas;
  LsZoomBar *zoom_bar;
  LsOffsetsBar *offsets_bar;
  GtkDropDown *backdrop; /* its items are in the order of AcPictureUse */
  GtkWidget *convert;
  GtkToggleButton *paint;
  LsPaintBar *paint_bar;

  Content *content;
  int moved_x;
  int moved_y;
  AcPictureUse chosen[AC_N_USES]; /* the backdrop for pictures of each use */
};

G_DEFINE_FINAL_TYPE (LsPictureViewer, ls_picture_viewer, LS_TYPE_VIEWER)

static void
free_content (gpointer data)
{
  Content *content = data;

  for (guint i = 0; i < content->layers->len; i++)
    cairo_surface_destroy (g_array_index (content->layers, LsLayer, i).surface);
  g_array_unref (content->layers);
  g_clear_pointer (&content->group, g_array_unref);
  ac_picture_unref (content->picture);
  g_free (content);
}

static int
claim (LsContext *context)
{
  if (context->entry != NULL)
    return context->selection->len == 1 && ac_type_is_picture (ls_context_get_type (context))
               ? LS_CLAIM_NORMAL
               : LS_CLAIM_NONE;
  return ls_context_sample_pictures (context) != AC_NONE ? LS_CLAIM_OFFER : LS_CLAIM_NONE;
}

static void
add_layer (Content *content, const AcPicture *picture, double fade)
{
  LsLayer layer = { ls_surface_new (picture),
                    -CLAMP (picture->offsets.left, G_MININT16, G_MAXINT16),
                    -CLAMP (picture->offsets.top, G_MININT16, G_MAXINT16), fade };

  g_array_append_val (content->layers, layer);
}

static gboolean
holds_offsets (LsContext *context, guint index)
{
  return ac_type_holds_offsets (ac_game_get_type (context->game, context->list, index)->mime);
}

static void
load_group (Content *content, LsContext *context, GArray *pictures)
{
  AcPictureContext source = ls_context_get_pictures (context);
  gsize pixels = 0;

  content->group = g_array_new (FALSE, FALSE, sizeof (AcId));
  for (guint i = 0; i < pictures->len; i++)
    {
      guint index = ac_selection_at (pictures, i);

      if (!holds_offsets (context, index))
        continue;
      g_array_append_val (content->group, context->list->entries[index]->id);
      if (i == 0 || i > MAX_GHOSTS || pixels > MAX_GHOST_PIXELS)
        continue;

      g_autoptr (AcPicture) ghost = ac_picture_load_lump (&source, context->list, index, NULL);

      if (ghost != NULL && (pixels += ac_picture_count (ghost)) <= MAX_GHOST_PIXELS)
        add_layer (content, ghost, GHOST_FADE);
    }
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) pictures = ls_context_select_pictures (context, cancellable, error);

  if (pictures == NULL)
    return NULL;

  AcPictureContext source = ls_context_get_pictures (context);
  guint index = ac_selection_at (pictures, 0);
  AcPicture *picture = ac_picture_load_lump (&source, context->list, index, error);

  if (picture == NULL)
    return NULL;

  Content *content = g_new0 (Content, 1);

  content->picture = picture;
  content->id = holds_offsets (context, index) ? context->list->entries[index]->id : 0;
  if (ac_type_is_editable_picture (ac_game_get_type (context->game, context->list, index)->mime))
    content->painted_id = context->list->entries[index]->id;
  content->has_others = pictures->len > 1;
  content->use = ac_game_guess_picture_use (context->game, context->list, index, picture->offsets);
  content->palette = ac_stack_get_palette (context->stack, NULL);
  content->layers = g_array_new (FALSE, FALSE, sizeof (LsLayer));
  if (pictures->len > 1 && content->id != 0)
    {
      load_group (content, context, pictures);
      content->use = content->use == AC_USE_HUD ? AC_USE_HUD : AC_USE_SPRITE;
    }
  add_layer (content, picture, 0);
  return content;
}

static gboolean
shows_guides (LsPictureViewer *self)
{
  AcPictureUse use = gtk_drop_down_get_selected (self->backdrop);

  return use == AC_USE_SPRITE || use == AC_USE_HUD;
}

/* Without guides there is nothing to be offset from, so the picture keeps still. */
static LsLayer
place_layer (LsPictureViewer *self, guint position)
{
  LsLayer layer = g_array_index (self->content->layers, LsLayer, position);
  gboolean guided = shows_guides (self);

  layer.x = guided ? layer.x + self->moved_x : 0;
  layer.y = guided ? layer.y + self->moved_y : 0;
  layer.draggable = guided && self->content->id != 0 && !gtk_toggle_button_get_active (self->paint);
  return layer;
}

static cairo_surface_t *
offer_for_painting (LsPictureViewer *self, const LsLayer *layer)
{
  const Content *content = self->content;
  LsPaintTarget target = {
    .id = content->painted_id,
    .picture = content->painted_id != 0 ? content->picture : NULL,
    .refusal = _ ("This kind of picture is only read: convert it to PNG first"),
    .x = layer->x,
    .y = layer->y,
    .tiled = gtk_drop_down_get_selected (self->backdrop) == AC_USE_SURFACE,
    .group_label = content->has_others ? _ ("All selected") : NULL,
  };

  return ls_paint_bar_set_target (self->paint_bar, &target);
}

static void
place_layers (LsPictureViewer *self)
{
  if (self->content == NULL)
    return;

  guint count = self->content->layers->len, n_placed = 0;
  LsLayer layers[MAX_GHOSTS + 1], top = place_layer (self, count - 1);
  cairo_surface_t *painted = offer_for_painting (self, &top);

  for (guint i = shows_guides (self) ? 0 : count - 1; i < count; i++)
    layers[n_placed++] = place_layer (self, i);
  if (painted != NULL)
    layers[n_placed - 1].surface = painted;
  ls_canvas_set_layers (self->canvas, layers, n_placed);
  ls_canvas_note_pixels (self->canvas, self->content->picture, top.x, top.y,
                         self->content->palette);
}

static void
apply_backdrop (LsPictureViewer *self)
{
  AcPictureUse use = gtk_drop_down_get_selected (self->backdrop);
  LsGuides guides = use == AC_USE_SPRITE ? LS_GUIDES_SPRITE
                    : use == AC_USE_HUD  ? LS_GUIDES_HUD
                                         : LS_GUIDES_NONE;

  ls_canvas_set_guides (
      self->canvas, guides,
      ls_context_get_pictures (ls_viewer_get_context (LS_VIEWER (self))).floor_lift);
  ls_canvas_set_tiled (self->canvas, use == AC_USE_SURFACE);
  place_layers (self);
}

static void
on_backdrop_changed (LsPictureViewer *self)
{
  if (self->content == NULL)
    return;
  self->chosen[self->content->use] = gtk_drop_down_get_selected (self->backdrop);
  apply_backdrop (self);
  ls_canvas_recentre (self->canvas, NULL);
}

static void
on_moved (LsPictureViewer *self, int dx, int dy)
{
  self->moved_x = dx;
  self->moved_y = dy;
  if (self->content == NULL)
    return;

  /* Typed offsets need something to be seen against. */
  if ((dx != 0 || dy != 0) && gtk_drop_down_get_selected (self->backdrop) == AC_USE_GRAPHIC)
    gtk_drop_down_set_selected (self->backdrop, AC_USE_SPRITE);
  place_layers (self);
}

static void
show_details (LsPictureViewer *self)
{
  const AcPicture *picture = self->content->picture;
  const char *colours = picture->indices == NULL  ? _ ("true colour")
                        : picture->n_colours == 0 ? _ ("no palette, shown in grey")
                                                  : _ ("paletted");
  guint count = self->content->group != NULL ? self->content->group->len : 1;
  g_autofree char *details =
      count > 1 ? g_strdup_printf (
          ngettext ("%u picture moves", "%u pictures move together", count), count)
                : g_strdup_printf ("%u×%u · %s", picture->width, picture->height, colours);

  ls_viewer_set_details (LS_VIEWER (self), details);
}

static void
ls_picture_viewer_show (LsViewer *viewer, LsContext *context, gpointer data, gboolean again)
{
  LsPictureViewer *self = LS_PICTURE_VIEWER (viewer);
  Content *content = data, *old = g_steal_pointer (&self->content);
  gboolean same_shape = again && old != NULL && old->picture->width == content->picture->width
                        && old->picture->height == content->picture->height;

  g_clear_pointer (&old, free_content);
  if (!again)
    gtk_drop_down_set_selected (self->backdrop, self->chosen[content->use]);
  ls_offsets_bar_set_group (self->offsets_bar, content->group, NULL);
  ls_offsets_bar_set_target (self->offsets_bar, ls_viewer_get_tab (viewer), content->id,
                             content->picture->offsets, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->offsets_bar), content->id != 0);
  gtk_widget_set_visible (self->convert, content->picture->indices == NULL);

  self->content = content;
  apply_backdrop (self);
  if (!again || !(same_shape || shows_guides (self)))
    ls_canvas_recentre (self->canvas, NULL);
  else
    ls_canvas_keep_in_view (self->canvas);
  show_details (self);
}

static void
ls_picture_viewer_clear (LsViewer *viewer)
{
  LsPictureViewer *self = LS_PICTURE_VIEWER (viewer);

  g_clear_pointer (&self->content, free_content);
  ls_paint_bar_set_target (self->paint_bar, NULL);
  ls_canvas_set_layers (self->canvas, NULL, 0);
  ls_canvas_note_pixels (self->canvas, NULL, 0, 0, NULL);
}

static gboolean
ls_picture_viewer_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (LS_PICTURE_VIEWER (widget)->canvas));
}

static void
ls_picture_viewer_activate (LsViewer *viewer)
{
  gtk_widget_grab_focus (GTK_WIDGET (viewer));
}

static void
ls_picture_viewer_constructed (GObject *object)
{
  LsPictureViewer *self = LS_PICTURE_VIEWER (object);

  G_OBJECT_CLASS (ls_picture_viewer_parent_class)->constructed (object);
  ls_paint_bar_attach (self->paint_bar, LS_VIEWER (self), self->canvas, self->paint);
}

static void
ls_picture_viewer_dispose (GObject *object)
{
  g_clear_pointer (&LS_PICTURE_VIEWER (object)->content, free_content);
  G_OBJECT_CLASS (ls_picture_viewer_parent_class)->dispose (object);
}

static void
ls_picture_viewer_class_init (LsPictureViewerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->constructed = ls_picture_viewer_constructed;
  G_OBJECT_CLASS (class)->dispose = ls_picture_viewer_dispose;
  LS_VIEWER_CLASS (class)->show = ls_picture_viewer_show;
  LS_VIEWER_CLASS (class)->clear = ls_picture_viewer_clear;
  LS_VIEWER_CLASS (class)->activate = ls_picture_viewer_activate;

  g_type_ensure (LS_TYPE_CANVAS);
  g_type_ensure (LS_TYPE_ZOOM_BAR);
  g_type_ensure (LS_TYPE_OFFSETS_BAR);
  g_type_ensure (LS_TYPE_PAINT_BAR);
  widget_class->grab_focus = ls_picture_viewer_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("picture/picture-viewer.ui"));
  ls_bind_children (widget_class, LsPictureViewer, canvas, zoom_bar, offsets_bar, backdrop, convert,
                    paint, paint_bar);
  ls_bind_callbacks (widget_class, on_backdrop_changed, on_moved, place_layers);
}

static void
ls_picture_viewer_init (LsPictureViewer *self)
{
  for (AcPictureUse use = 0; use < AC_N_USES; use++)
    self->chosen[use] = use;
  gtk_widget_init_template (GTK_WIDGET (self));
  ls_zoom_bar_set_canvas (self->zoom_bar, self->canvas);
  ls_offsets_bar_attach (self->offsets_bar, self->canvas);
  ls_viewer_add_lump_keys (self->canvas);
}

const LsViewerInfo ls_picture_viewer_info = {
  .id = "picture",
  .label = N_ ("Picture"),
  .get_type = ls_picture_viewer_get_type,
  .claim = claim,
  .load = load,
  .free_content = free_content,
  .reads_other_lumps = TRUE,
};
