#include "features/text/ls-film.h"

#include "game/ac-sprite.h"
#include "media/picture/ac-picture-lump.h"
#include "model/ac-name.h"
#include "shell/ls-picture-edits.h"
#include "shell/ls-sprite-art.h"

#include <glib/gi18n.h>

#define WIDTH 168
#define HEIGHT 128
#define MOST_ZOOM 4
#define MOST_PIXELS (16 << 20)
/* For a shot whose length is not known, and for the rest before a film starts again. */
#define PAUSE_TICS 12

typedef struct
{
  cairo_surface_t *surface; /* NULL shows nothing */
  GdkRectangle bounds;
  gboolean mirrored;
  gboolean upside_down;
  double fade;
  int tics;
  char *caption;
  guint64 serial; /* of its lump's blob */
} Slide;

struct LsFilm
{
  GArray *slides;
  guint loop;
  GdkRectangle bounds;

  /* While it plays. */
  GtkWidget *screen;
  GtkLabel *label;
  guint shown;
  guint timer;
};

#define slide_at(self, i) (&g_array_index ((self)->slides, Slide, (i)))

static void
slide_clear (gpointer data)
{
  Slide *slide = data;

  g_clear_pointer (&slide->surface, cairo_surface_destroy);
  g_free (slide->caption);
}

static LsFilm *
film_new (void)
{
  LsFilm *self = g_new0 (LsFilm, 1);

  self->slides = g_array_new (FALSE, FALSE, sizeof (Slide));
  g_array_set_clear_func (self->slides, slide_clear);
  return self;
}

static void
add_slide (LsFilm *self, Slide slide, const AcPicture *picture)
{
  if (picture != NULL)
    {
      slide.surface = ls_surface_new (picture);
      slide.bounds = ls_sprite_cell_get_bounds (
          (LsSpriteCell){ &(LsSpriteLump){ .picture = (AcPicture *) picture }, slide.mirrored });
      if (self->bounds.width == 0)
        self->bounds = slide.bounds;
      gdk_rectangle_union (&self->bounds, &slide.bounds, &self->bounds);
    }
  g_array_append_val (self->slides, slide);
}

static char *
describe (const AcShot *shot)
{
  g_autofree char *state = ac_name_to_display (shot->state->name);
  g_autofree char *lump =
      shot->lump.list != NULL
          ? ac_name_to_display (ac_name_base (shot->lump.list->entries[shot->lump.index]->name))
          : g_strdup (_ ("No picture"));

  if (shot->tics > 0)
    return g_strdup_printf (ngettext ("%s\n%s · %d tic", "%s\n%s · %d tics", shot->tics), state,
                            lump, shot->tics);
  return g_strdup_printf (shot->tics == AC_TICS_FOR_EVER ? _ ("%s\n%s · for ever") : "%s\n%s",
                          state, lump);
}

LsFilm *
ls_film_load (LsContext *context, const AcShots *shots, GCancellable *cancellable)
{
  AcPictureContext pictures = ls_context_get_pictures (context);
  LsFilm *self = shots != NULL ? film_new () : NULL;
  gsize pixels = 0;

  for (guint i = 0; self != NULL && i < shots->shots->len && pixels < MOST_PIXELS; i++)
    {
      const AcShot *shot = ac_shot_at (shots, i);
      AcLocation lump = shot->lump;
      g_autoptr (AcPicture) picture =
          lump.list != NULL && !g_cancellable_is_cancelled (cancellable)
              ? ac_picture_load_lump (&pictures, lump.list, lump.index, NULL)
              : NULL;

      add_slide (self,
                 (Slide){ .mirrored = shot->mirrored,
                          .upside_down = shot->state->upside_down,
                          .fade = shot->state->fade,
                          .tics = shot->tics > 0 ? shot->tics : PAUSE_TICS,
                          .caption = describe (shot),
                          .serial = picture != NULL
                                        ? ac_blob_get_serial (lump.list->entries[lump.index]->blob)
                                        : 0 },
                 picture);
      pixels += picture != NULL ? ac_picture_count (picture) : 0;
    }
  if (self != NULL && shots->loop < self->slides->len)
    self->loop = shots->loop;
  /* A single picture would only blink. */
  else if (self != NULL && self->slides->len > 1)
    add_slide (self, (Slide){ .tics = PAUSE_TICS, .caption = g_strdup (_ ("The end\n")) }, NULL);
  return self;
}

LsFilm *
ls_film_new_still (const AcPicture *picture)
{
  LsFilm *self = picture != NULL ? film_new () : NULL;

  if (self != NULL)
    add_slide (self, (Slide){ NULL }, picture);
  return self;
}

void
ls_film_free (LsFilm *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_array_unref (self->slides);
  g_free (self);
}

gboolean
ls_film_equal (const LsFilm *a, const LsFilm *b)
{
  gboolean is_same = a->slides->len == b->slides->len && a->loop == b->loop;

  for (guint i = 0; is_same && i < a->slides->len; i++)
    {
      const Slide *x = slide_at (a, i), *y = slide_at (b, i);

      is_same = x->serial == y->serial && x->mirrored == y->mirrored && x->fade == y->fade
                && x->upside_down == y->upside_down && g_strcmp0 (x->caption, y->caption) == 0;
    }
  return is_same;
}

static double
choose_zoom (const LsFilm *self)
{
  double fit = MIN ((double) WIDTH / MAX (self->bounds.width, 1),
                    (double) HEIGHT / MAX (self->bounds.height, 1));

  return fit < 1 ? fit : MIN ((int) fit, MOST_ZOOM);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LsFilm *self = data;
  const Slide *slide = slide_at (self, self->shown);
  double zoom = choose_zoom (self);

  ls_paint_checkerboard (cr);
  if (slide->surface == NULL)
    return;
  cairo_translate (cr, (int) ((width - self->bounds.width * zoom) / 2),
                   (int) ((height - self->bounds.height * zoom) / 2));
  cairo_scale (cr, zoom, zoom);
  cairo_translate (
      cr, slide->bounds.x - self->bounds.x + (slide->mirrored ? slide->bounds.width : 0),
      slide->bounds.y - self->bounds.y + (slide->upside_down ? slide->bounds.height : 0));
  cairo_scale (cr, slide->mirrored ? -1 : 1, slide->upside_down ? -1 : 1);
  cairo_set_source_surface (cr, slide->surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            zoom < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (cr, 1 - slide->fade);
}

static gboolean advance (gpointer data);

static void
show_slide (LsFilm *self, guint number)
{
  gint64 tics = slide_at (self, number)->tics;

  self->shown = number;
  gtk_label_set_text (self->label, slide_at (self, number)->caption ?: "");
  gtk_widget_queue_draw (self->screen);
  self->timer =
      number + 1 < self->slides->len || self->loop != number
          ? g_timeout_add (MIN (tics * 1000 / AC_TICS_PER_SECOND, G_MAXINT), advance, self)
          : 0;
}

static gboolean
advance (gpointer data)
{
  LsFilm *self = data;

  if (!gtk_widget_get_mapped (self->screen))
    return G_SOURCE_CONTINUE;
  show_slide (self, self->shown + 1 < self->slides->len ? self->shown + 1 : self->loop);
  return G_SOURCE_REMOVE;
}

GtkWidget *
ls_film_new_player (LsFilm *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                              "halign", GTK_ALIGN_START, "name", "film", NULL);
  gboolean is_still = slide_at (self, 0)->caption == NULL;
  double zoom = choose_zoom (self);

  self->screen = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width",
                               is_still ? MAX ((int) (self->bounds.width * zoom), 1) : WIDTH,
                               "content-height", MAX ((int) (self->bounds.height * zoom), 1), NULL);
  /* Its width must not follow its text. */
  self->label = g_object_new (GTK_TYPE_LABEL, "visible", !is_still, "max-width-chars", 1,
                              "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "justify", GTK_JUSTIFY_CENTER,
                              "css-classes", (const char *[]){ "caption", "numeric", NULL }, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->screen), draw, self,
                                  (GDestroyNotify) ls_film_free);
  gtk_box_append (box, self->screen);
  gtk_box_append (box, GTK_WIDGET (self->label));
  show_slide (self, 0);
  return GTK_WIDGET (box);
}
