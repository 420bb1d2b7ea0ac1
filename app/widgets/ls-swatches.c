#include "widgets/ls-swatches.h"

#include "media/picture/ac-picture.h"
#include "widgets/ls-viewport.h"

#include <math.h>

#define SIDE 16
#define LEAST_CELL 10
#define USUAL_CELL 14
#define STRIP_COLUMNS 64
#define STRIP_LEAST_WIDTH 5
#define STRIP_HEIGHT 16

struct _LsSwatches
{
  GtkWidget parent_instance;

  guint8 palette[AC_PALETTE_SIZE];
  guint8 first;
  guint8 last;
  int columns;
  gboolean shows_range;
};

G_DEFINE_FINAL_TYPE (LsSwatches, ls_swatches, GTK_TYPE_WIDGET)

/* The first cell. The grid is centred. */
static GdkRectangle
get_cell (LsSwatches *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self)),
      height = gtk_widget_get_height (GTK_WIDGET (self));
  int rows = 256 / self->columns;
  int across = MAX (width / self->columns, 1), down = MAX (height / rows, 1);

  if (self->columns == SIDE)
    across = down = MIN (across, down);
  return (GdkRectangle){ (width - across * self->columns) / 2, (height - down * rows) / 2, across,
                         down };
}

/* Outside the grid: the nearest square if `clamp` is set, else -1. */
static int
find_index (LsSwatches *self, double x, double y, gboolean clamp)
{
  GdkRectangle cell = get_cell (self);
  int column = (int) floor ((x - cell.x) / cell.width),
      row = (int) floor ((y - cell.y) / cell.height);

  if (!clamp && (MIN (column, row) < 0 || column >= self->columns || row >= 256 / self->columns))
    return -1;
  return CLAMP (row, 0, 256 / self->columns - 1) * self->columns
         + CLAMP (column, 0, self->columns - 1);
}

void
ls_swatches_set_palette (LsSwatches *self, const guint8 *palette)
{
  for (guint i = 0; i < AC_PALETTE_SIZE; i++)
    self->palette[i] = palette != NULL ? palette[i] : i / 3;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_swatches_set_range (LsSwatches *self, guint8 first, guint8 last)
{
  g_autofree char *text =
      first == last ? g_strdup_printf ("%u", first) : g_strdup_printf ("%u–%u", first, last);

  self->shows_range = TRUE;
  self->first = first;
  self->last = last;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_swatches_hide_range (LsSwatches *self)
{
  self->shows_range = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_swatches_make_strip (LsSwatches *self)
{
  self->columns = STRIP_COLUMNS;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
ls_swatches_get_range (LsSwatches *self, guint8 *first, guint8 *last)
{
  *first = self->first;
  *last = self->last;
}

static void
pick (LsSwatches *self, int index, gboolean extend)
{
  ls_swatches_set_range (self, extend && self->columns == SIDE ? self->first : index, index);
  g_signal_emit_by_name (self, "changed");
}

static void
on_drag_begin (LsSwatches *self, double x, double y, GtkEventController *gesture)
{
  int index = find_index (self, x, y, FALSE);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (index >= 0)
    pick (self, index,
          (gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK) != 0);
  else
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_DENIED);
}

static void
on_drag_update (LsSwatches *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (gtk_gesture_drag_get_start_point (gesture, &x, &y)
      && find_index (self, x + dx, y + dy, TRUE) != self->last)
    pick (self, find_index (self, x + dx, y + dy, TRUE), TRUE);
}

static gboolean
on_key (LsSwatches *self, guint key, guint code, GdkModifierType state)
{
  int step = (key == GDK_KEY_Right) - (key == GDK_KEY_Left)
             + self->columns * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));

  if (step != 0 && self->last + step >= 0 && self->last + step < 256)
    pick (self, self->last + step, (state & GDK_SHIFT_MASK) != 0);
  return step != 0;
}

static void
on_motion (LsSwatches *self, double x, double y)
{
  g_signal_emit_by_name (self, "hovered", find_index (self, x, y, FALSE));
}

static void
on_leave (LsSwatches *self)
{
  g_signal_emit_by_name (self, "hovered", -1);
}

/* White inside black shows on any colour. */
static void
outline (GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  for (int white = 0; white < 2; white++)
    {
      GdkRGBA colour = { white, white, white, 1 };
      GskRoundedRect box;

      gsk_rounded_rect_init_from_rect (&box, area, 0);
      gsk_rounded_rect_shrink (&box, white - 1, white - 1, white - 1, white - 1);
      gtk_snapshot_append_border (
          snapshot, &box, (float[]){ 3 - 2 * white, 3 - 2 * white, 3 - 2 * white, 3 - 2 * white },
          (GdkRGBA[]){ colour, colour, colour, colour });
    }
}

static void
ls_swatches_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsSwatches *self = LS_SWATCHES (widget);
  GdkRectangle cell = get_cell (self);
  int columns = self->columns, gap = cell.width >= 16;
  int low = MIN (self->first, self->last), high = MAX (self->first, self->last);

  for (int i = 0; i < 256; i++)
    {
      const guint8 *colour = self->palette + i * 3;
      int x = cell.x + i % columns * cell.width, y = cell.y + i / columns * cell.height;

      gtk_snapshot_append_color (
          snapshot, &(GdkRGBA){ colour[0] / 255.0F, colour[1] / 255.0F, colour[2] / 255.0F, 1 },
          &GRAPHENE_RECT_INIT (x, y, cell.width - gap, cell.height - gap));
    }

  for (int row = low / columns; self->shows_range && row <= high / columns; row++)
    {
      int from = MAX (low - row * columns, 0), to = MIN (high - row * columns, columns - 1);

      outline (snapshot,
               &GRAPHENE_RECT_INIT (cell.x + from * cell.width, cell.y + row * cell.height,
                                    (to - from + 1) * cell.width - gap, cell.height - gap));
    }
}

static void
ls_swatches_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = SIDE * LEAST_CELL;
  *natural = SIDE * USUAL_CELL;
  if (LS_SWATCHES (widget)->columns == STRIP_COLUMNS)
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                              ? STRIP_COLUMNS * STRIP_LEAST_WIDTH
                              : 256 / STRIP_COLUMNS * STRIP_HEIGHT;
}

static void
ls_swatches_class_init (LsSwatchesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->snapshot = ls_swatches_snapshot;
  widget_class->measure = ls_swatches_measure;
  gtk_widget_class_set_css_name (widget_class, "swatches");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("hovered", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_INT);
}

static void
ls_swatches_init (LsSwatches *self)
{
  gpointer motion = ls_add_controller (self, gtk_event_controller_motion_new (), "motion",
                                       G_CALLBACK (on_motion));
  gpointer drag =
      ls_add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  ls_add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  self->columns = SIDE;
  self->shows_range = TRUE;
  ls_swatches_set_palette (self, NULL);
}

static void
draw_ramp (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const guint8 *colour = data;

  for (int i = 0; i < SIDE; i++, colour += 3)
    {
      cairo_set_source_rgb (cr, colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0);
      cairo_rectangle (cr, (double) i * width / SIDE, 0, (double) width / SIDE, height);
      cairo_fill (cr);
    }
}

GtkWidget *
ls_ramp_new (const guint8 *palette, const guint8 *ramp, int width, int height)
{
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "name", "ramp", "content-width", width, "content-height",
                    height, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
  guint8 *colours = g_malloc_n (SIDE, 3);

  for (gsize i = 0; i < SIDE; i++)
    memcpy (colours + 3 * i, palette + (gsize) 3 * ramp[i], 3);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_ramp, colours, g_free);
  return area;
}
