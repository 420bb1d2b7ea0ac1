#include "features/character/ls-reel.h"

#include "media/picture/ac-palette.h"
#include "shell/ls-picture-edits.h"
#include "shell/ls-sprite-art.h"

#include <math.h>

typedef struct
{
  AcPicture *picture; /* may be NULL, or have fewer pixels than `bounds` */
  GdkRectangle bounds;
  gboolean mirrored;
} Frame;

struct LsReel
{
  GArray *frames;
  guint tics;
  GdkRectangle bounds;
  double zoom;
};

static void
clear_frame (gpointer frame)
{
  g_clear_pointer (&((Frame *) frame)->picture, ac_picture_unref);
}

LsReel *
ls_reel_new (guint tics)
{
  LsReel *self = g_atomic_rc_box_new0 (LsReel);

  self->frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  self->tics = MAX (tics, 1);
  g_array_set_clear_func (self->frames, clear_frame);
  return self;
}

void
ls_reel_add (LsReel *self, LsContext *context, AcSpriteSource source, gboolean mirrored)
{
  AcPictureContext pictures = ls_context_get_pictures (context);
  const guint8 *palette = ac_stack_get_palette (context->stack, NULL);
  g_autoptr (AcPicture) stored =
      source.list != NULL ? ac_picture_load_lump (&pictures, source.list, source.index, NULL)
                          : NULL;
  Frame frame = { .mirrored = mirrored };

  if (stored != NULL)
    {
      g_autoptr (AcPicture) small = ls_picture_sample (stored, 2 * LS_REEL_SIDE);

      frame.picture = palette != NULL ? ac_picture_match (small, palette) : ac_picture_ref (small);
      frame.bounds = ls_sprite_cell_get_bounds (
          (LsSpriteCell){ &(LsSpriteLump){ .picture = stored }, mirrored });
      gdk_rectangle_union (self->bounds.width > 0 ? &self->bounds : &frame.bounds, &frame.bounds,
                           &self->bounds);
    }
  g_array_append_val (self->frames, frame);
}

double
ls_reel_fit (LsReel *self, double most_zoom)
{
  double fit = (double) LS_REEL_SIDE / MAX (MAX (self->bounds.width, self->bounds.height), 1);

  self->zoom = MIN (fit >= 2 ? floor (fit) : fit, most_zoom);
  return self->zoom;
}

LsReel *
ls_reel_ref (LsReel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_reel (gpointer self)
{
  g_array_unref (((LsReel *) self)->frames);
}

void
ls_reel_unref (LsReel *self)
{
  g_atomic_rc_box_release_full (self, clear_reel);
}

struct _LsReelView
{
  GtkWidget parent_instance;

  LsReel *reel;
  guint8 *palette;
  guint tic;
};

G_DEFINE_FINAL_TYPE (LsReelView, ls_reel_view, GTK_TYPE_WIDGET)

static const Frame *
get_frame (LsReelView *self)
{
  const LsReel *reel = self->reel;

  return reel != NULL && reel->frames->len > 0
             ? &g_array_index (reel->frames, Frame, self->tic / reel->tics % reel->frames->len)
             : NULL;
}

static void
draw_frame (LsReelView *self, const Frame *frame, cairo_t *cr)
{
  const GdkRectangle *all = &self->reel->bounds;
  double zoom = self->reel->zoom;
  AcPicture view = ls_picture_in_palette (frame->picture, self->palette);
  g_autoptr (cairo_surface_t) surface = ls_surface_new (&view);

  cairo_translate (cr, floor ((gtk_widget_get_width (GTK_WIDGET (self)) - all->width * zoom) / 2),
                   floor (gtk_widget_get_height (GTK_WIDGET (self)) - all->height * zoom));
  cairo_scale (cr, zoom, zoom);
  cairo_translate (cr, frame->bounds.x - all->x + (frame->mirrored ? frame->bounds.width : 0),
                   frame->bounds.y - all->y);
  cairo_scale (cr, (frame->mirrored ? -1.0 : 1.0) * frame->bounds.width / view.width,
               (double) frame->bounds.height / view.height);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
}

static void
ls_reel_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const Frame *frame = get_frame (LS_REEL_VIEW (widget));
  cairo_t *cr;

  if (frame == NULL || frame->picture == NULL)
    return;
  cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget),
                                                                gtk_widget_get_height (widget)));
  draw_frame (LS_REEL_VIEW (widget), frame, cr);
  cairo_destroy (cr);
}

void
ls_reel_view_set_reel (LsReelView *self, LsReel *reel)
{
  g_clear_pointer (&self->reel, ls_reel_unref);
  self->reel = reel != NULL ? ls_reel_ref (reel) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_reel_view_set_palette (LsReelView *self, const guint8 *palette)
{
  g_free (self->palette);
  self->palette = g_memdup2 (palette, AC_PALETTE_SIZE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_reel_view_set_time (LsReelView *self, guint tic)
{
  const Frame *before = get_frame (self);

  self->tic = tic;
  if (get_frame (self) != before)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
ls_reel_view_finalize (GObject *object)
{
  g_clear_pointer (&LS_REEL_VIEW (object)->reel, ls_reel_unref);
  g_free (LS_REEL_VIEW (object)->palette);
  G_OBJECT_CLASS (ls_reel_view_parent_class)->finalize (object);
}

static void
ls_reel_view_class_init (LsReelViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ls_reel_view_finalize;
  GTK_WIDGET_CLASS (class)->snapshot = ls_reel_view_snapshot;
}

static void
ls_reel_view_init (LsReelView *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), LS_REEL_SIDE, LS_REEL_SIDE);
}
