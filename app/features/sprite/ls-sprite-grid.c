#include "features/sprite/ls-sprite-grid.h"

#include "widgets/ls-template.h"
#include "widgets/ls-viewport.h"

#include <math.h>

#define HEADING 24
#define PADDING 6
#define LEAST_CELL 20
#define MAX_TEXTURES 1024

struct _LsSpriteGrid
{
  GtkWidget parent_instance;

  LsSpriteArt *art;
  GBytes *palette;
  GHashTable *textures; /* LsSpriteLump to GdkTexture, for those that have been in view */
  guint frame;
  guint column;
  gboolean must_scroll;
};

G_DEFINE_FINAL_TYPE (LsSpriteGrid, ls_sprite_grid, GTK_TYPE_WIDGET)

static int
count_columns (LsSpriteGrid *self)
{
  return self->art != NULL ? (int) self->art->sprite->n_rotations : 1;
}

static int
best_cell_width (LsSpriteGrid *self)
{
  return count_columns (self) == 1 ? 64 : count_columns (self) == 8 ? 50 : 30;
}

/* Cells are taller than wide for a sprite that is. */
static graphene_size_t
size_cells (LsSpriteGrid *self, int width)
{
  int cell = CLAMP ((width - HEADING - PADDING) / count_columns (self), LEAST_CELL,
                    best_cell_width (self));
  double shape =
      self->art != NULL ? (double) self->art->bounds.height / self->art->bounds.width : 1;
  int height = (int) (cell * CLAMP (shape, 1, 1.4));

  return GRAPHENE_SIZE_INIT (cell, height);
}

static graphene_rect_t
place_cell (LsSpriteGrid *self, guint frame, guint column)
{
  graphene_size_t cell = size_cells (self, gtk_widget_get_width (GTK_WIDGET (self)));

  return GRAPHENE_RECT_INIT (HEADING + column * cell.width + 1, HEADING + frame * cell.height + 1,
                             cell.width - 2, cell.height - 2);
}

static GtkAdjustment *
get_scrolling (LsSpriteGrid *self)
{
  return gtk_scrollable_get_vadjustment (
      GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (self))));
}

static void
ls_sprite_grid_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  LsSpriteGrid *self = LS_SPRITE_GRID (widget);
  int rows = self->art != NULL ? (int) self->art->sprite->frames->len : 0;

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = HEADING + PADDING + count_columns (self) * LEAST_CELL;
      *natural = HEADING + PADDING + count_columns (self) * best_cell_width (self);
    }
  else
    *minimum = *natural = HEADING + PADDING + rows * (int) size_cells (self, for_size).height;
}

static GtkSizeRequestMode
ls_sprite_grid_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static GdkRGBA
get_colour (LsSpriteGrid *self, const char *name, float alpha)
{
  GdkRGBA colour = { 0 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &colour);
  colour.alpha *= alpha;
  return colour;
}

static void
draw_text (LsSpriteGrid *self, GtkSnapshot *snapshot, const char *text, graphene_rect_t area,
           GdkRGBA colour)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (roundf (area.origin.x + (area.size.width - width) / 2),
                                      roundf (area.origin.y + (area.size.height - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static GdkTexture *
get_texture (LsSpriteGrid *self, const LsSpriteLump *lump)
{
  GdkTexture *texture = g_hash_table_lookup (self->textures, lump);

  if (texture == NULL)
    {
      AcPicture view = ls_picture_in_palette (
          lump->small, self->palette != NULL ? g_bytes_get_data (self->palette, NULL) : NULL);

      if (g_hash_table_size (self->textures) == MAX_TEXTURES)
        g_hash_table_remove_all (self->textures);
      texture = ls_texture_new (&view);
      g_hash_table_insert (self->textures, (gpointer) lump, texture);
    }
  return texture;
}

/* Every cell shows the same area about the origin, so a frame that is out of line stands out. */
static void
draw_picture (LsSpriteGrid *self, GtkSnapshot *snapshot, LsSpriteCell cell, graphene_rect_t area)
{
  GdkRectangle all = self->art->bounds, own = ls_sprite_cell_get_bounds (cell);
  float scale =
      MIN (1, MIN ((area.size.width - 2) / all.width, (area.size.height - 4) / all.height));
  float x = area.origin.x + (area.size.width - all.width * scale) / 2 + (own.x - all.x) * scale;
  float y = area.origin.y + (area.size.height - all.height * scale) / 2 + (own.y - all.y) * scale;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (roundf (cell.mirrored ? x + own.width * scale : x), roundf (y)));
  gtk_snapshot_scale (snapshot, cell.mirrored ? -1 : 1, 1);
  gtk_snapshot_append_texture (snapshot, get_texture (self, cell.lump),
                               &GRAPHENE_RECT_INIT (0, 0, own.width * scale, own.height * scale));
  gtk_snapshot_restore (snapshot);
}

static void
draw_cell (LsSpriteGrid *self, GtkSnapshot *snapshot, guint frame, guint column)
{
  LsSpriteCell cell = ls_sprite_art_get_cell (self->art, frame, column);
  graphene_rect_t area = place_cell (self, frame, column);
  gboolean broken = cell.lump == NULL || cell.lump->picture == NULL;
  gboolean inherited = cell.lump != NULL && cell.lump->inherited != NULL;
  gboolean current = frame == self->frame && column == self->column;
  GdkRGBA accent = get_colour (self, "accent_color", 1);
  /* Dark and pale sprites both show against it, in either style. */
  GdkRGBA grey = { 0.6F, 0.6F, 0.6F, inherited ? 0 : cell.mirrored ? 0.12F : 0.3F };
  GdkRGBA fill = broken    ? get_colour (self, "error_color", 0.16F)
                 : current ? get_colour (self, "accent_bg_color", 0.25F)
                           : grey;
  float line = gtk_widget_has_visible_focus (GTK_WIDGET (self)) ? 3 : 2;
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, &area, 5);
  gtk_snapshot_push_rounded_clip (snapshot, &shape);
  gtk_snapshot_append_color (snapshot, &fill, &area);
  gtk_snapshot_pop (snapshot);

  if (broken)
    draw_text (self, snapshot, cell.lump == NULL ? "?" : "!", area,
               get_colour (self, "error_color", 1));
  else if (inherited)
    {
      gtk_snapshot_push_opacity (snapshot, 0.3);
      draw_picture (self, snapshot, cell, area);
      gtk_snapshot_pop (snapshot);
    }
  else if (cell.mirrored)
    {
      gtk_snapshot_push_opacity (snapshot, 0.55);
      draw_picture (self, snapshot, cell, area);
      gtk_snapshot_pop (snapshot);
      draw_text (self, snapshot, "↔",
                 GRAPHENE_RECT_INIT (area.origin.x + area.size.width - 14,
                                     area.origin.y + area.size.height - 14, 12, 12),
                 get_colour (self, "view_fg_color", 0.7F));
    }
  else
    draw_picture (self, snapshot, cell, area);

  if (current)
    gtk_snapshot_append_border (snapshot, &shape, (float[]){ line, line, line, line },
                                (GdkRGBA[]){ accent, accent, accent, accent });
}

static void
draw_heading (LsSpriteGrid *self, GtkSnapshot *snapshot, const char *text, graphene_rect_t area,
              gboolean current)
{
  draw_text (self, snapshot, text, area,
             current ? get_colour (self, "accent_color", 1)
                     : get_colour (self, "view_fg_color", 0.65F));
}

static void
ls_sprite_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsSpriteGrid *self = LS_SPRITE_GRID (widget);
  float top = (float) gtk_adjustment_get_value (get_scrolling (self));
  double bottom = top + gtk_adjustment_get_page_size (get_scrolling (self));
  GdkRGBA background = get_colour (self, "view_bg_color", 1);

  if (self->art == NULL)
    return;

  for (guint frame = 0; frame < self->art->sprite->frames->len; frame++)
    {
      graphene_rect_t row = place_cell (self, frame, 0);
      g_autofree char *label = NULL;

      if (row.origin.y + row.size.height < top || row.origin.y > bottom)
        continue;
      label = ac_sprite_dup_frame_label (self->art->sprite, frame);
      draw_heading (self, snapshot, label,
                    GRAPHENE_RECT_INIT (0, row.origin.y, HEADING, row.size.height),
                    frame == self->frame);
      for (guint column = 0; column < self->art->sprite->n_rotations; column++)
        draw_cell (self, snapshot, frame, column);
    }

  /* The rotations stay in view as the frames scroll. */
  gtk_snapshot_append_color (snapshot, &background,
                             &GRAPHENE_RECT_INIT (0, top, gtk_widget_get_width (widget), HEADING));
  for (guint column = 0; column < self->art->sprite->n_rotations; column++)
    {
      graphene_rect_t cell = place_cell (self, 0, column);
      char label[2] = { ac_rotation_char (
          count_columns (self) == 1 ? 0 : ac_sprite_get_rotation (self->art->sprite, column)) };

      draw_heading (self, snapshot, label,
                    GRAPHENE_RECT_INIT (cell.origin.x, top, cell.size.width, HEADING),
                    column == self->column);
    }
}

static gboolean
scroll_to_current (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LsSpriteGrid *self = LS_SPRITE_GRID (widget);
  graphene_rect_t cell = place_cell (self, self->frame, 0);

  /* A sprite that has just been set has no size until the next layout. */
  if (self->art != NULL
      && gtk_adjustment_get_upper (get_scrolling (self)) < cell.origin.y + cell.size.height)
    return G_SOURCE_CONTINUE;
  gtk_adjustment_clamp_page (get_scrolling (self), cell.origin.y - HEADING - 1,
                             cell.origin.y + cell.size.height + PADDING);
  self->must_scroll = FALSE;
  return G_SOURCE_REMOVE;
}

void
ls_sprite_grid_set_current (LsSpriteGrid *self, guint frame, guint column, gboolean scroll)
{
  self->frame = frame;
  self->column = column;
  if (scroll && !self->must_scroll)
    {
      self->must_scroll = TRUE;
      gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_current, NULL, NULL);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_sprite_grid_set_art (LsSpriteGrid *self, LsSpriteArt *art, const guint8 *palette)
{
  g_hash_table_remove_all (self->textures);
  g_clear_pointer (&self->art, ls_sprite_art_unref);
  g_clear_pointer (&self->palette, g_bytes_unref);
  self->art = art != NULL ? ls_sprite_art_ref (art) : NULL;
  self->palette = palette != NULL ? g_bytes_new (palette, AC_PALETTE_SIZE) : NULL;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static gboolean
find_cell (LsSpriteGrid *self, double x, double y, guint *frame, guint *column)
{
  graphene_size_t cell = size_cells (self, gtk_widget_get_width (GTK_WIDGET (self)));

  if (self->art == NULL || x < HEADING
      || y < gtk_adjustment_get_value (get_scrolling (self)) + HEADING)
    return FALSE;
  *column = (guint) ((x - HEADING) / cell.width);
  *frame = (guint) ((y - HEADING) / cell.height);
  return *frame < self->art->sprite->frames->len && *column < self->art->sprite->n_rotations;
}

static void
on_pressed (LsSpriteGrid *self, int n_presses, double x, double y)
{
  guint frame, column;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!find_cell (self, x, y, &frame, &column))
    return;
  g_signal_emit_by_name (self, "picked", frame, column);
  if (n_presses == 2)
    g_signal_emit_by_name (self, "opened");
}

static gboolean
ls_sprite_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip)
{
  g_autofree char *text = NULL;
  guint frame, column;

  if (keyboard || !find_cell (LS_SPRITE_GRID (widget), x, y, &frame, &column))
    return FALSE;
  text = ls_sprite_art_describe_cell (LS_SPRITE_GRID (widget)->art, frame, column);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static gboolean
move (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  LsSpriteGrid *self = LS_SPRITE_GRID (widget);
  int rows, columns;

  g_variant_get (arguments, "(ii)", &rows, &columns);
  if (self->art != NULL)
    g_signal_emit_by_name (
        self, "picked",
        CLAMP ((int) self->frame + rows, 0, (int) self->art->sprite->frames->len - 1),
        CLAMP ((int) self->column + columns, 0, count_columns (self) - 1));
  return TRUE;
}

static void
ls_sprite_grid_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ls_sprite_grid_parent_class)->realize (widget);
  ls_follow (get_scrolling (LS_SPRITE_GRID (widget)), "value-changed", gtk_widget_queue_draw,
             widget);
  ls_follow (get_scrolling (LS_SPRITE_GRID (widget)), "changed", gtk_widget_queue_draw, widget);
}

static void
ls_sprite_grid_finalize (GObject *object)
{
  LsSpriteGrid *self = LS_SPRITE_GRID (object);

  g_hash_table_unref (self->textures);
  g_clear_pointer (&self->art, ls_sprite_art_unref);
  g_clear_pointer (&self->palette, g_bytes_unref);
  G_OBJECT_CLASS (ls_sprite_grid_parent_class)->finalize (object);
}

static void
ls_sprite_grid_class_init (LsSpriteGridClass *class)
{
  static const struct
  {
    guint key;
    int rows;
    int columns;
  } keys[] = {
    { GDK_KEY_Up, -1, 0 },
    { GDK_KEY_Down, 1, 0 },
    { GDK_KEY_Left, 0, -1 },
    { GDK_KEY_Right, 0, 1 },
    { GDK_KEY_Page_Up, -8, 0 },
    { GDK_KEY_Page_Down, 8, 0 },
    { GDK_KEY_Home, -AC_LONG_FRAMES, 0 },
    { GDK_KEY_End, AC_LONG_FRAMES, 0 },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = ls_sprite_grid_finalize;
  widget_class->measure = ls_sprite_grid_measure;
  widget_class->get_request_mode = ls_sprite_grid_get_request_mode;
  widget_class->snapshot = ls_sprite_grid_snapshot;
  widget_class->realize = ls_sprite_grid_realize;
  widget_class->query_tooltip = ls_sprite_grid_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  g_signal_new ("picked", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  g_signal_new ("opened", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Return, 0, "opened", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding (widget_class, keys[i].key, 0, move, "(ii)", keys[i].rows,
                                  keys[i].columns);
}

static void
ls_sprite_grid_init (LsSpriteGrid *self)
{
  self->textures = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  ls_add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
