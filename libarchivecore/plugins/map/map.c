/* Draws a map from above. */
#include "hooks/ac-convert.h"
#include "hooks/ac-plugin.h"
#include "media/map/ac-map-scene.h"

#include <cairo.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* The cost of a path grows faster than its length, so long ones are drawn in pieces. */
#define BATCH 32
#define MIN_GRID_STEP 24.0
#define THING_RADIUS 16.0
/* How far outside the picture something may lie and still reach into it. */
#define BLEED 48.0

typedef struct
{
  double x;
  double y;
} Point;

static Point
project (const AcMapScene *scene, double x, double y)
{
  return (Point){ scene->width / 2.0 + (x - scene->x) * scene->zoom,
                  scene->height / 2.0 - (y - scene->y) * scene->zoom };
}

static void
set_colour (cairo_t *cr, guint32 rgb, double alpha)
{
  cairo_set_source_rgba (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0,
                         alpha);
}

/* Cuts the line to the picture, since cairo's coordinates overflow far outside it. FALSE if
 * nothing is left. */
static gboolean
clip_line (const AcMapScene *scene, Point *from, Point *to)
{
  Point start = *from, step = { to->x - from->x, to->y - from->y };
  const double toward[] = { -step.x, step.x, -step.y, step.y };
  const double room[] = { start.x + BLEED, scene->width + BLEED - start.x, start.y + BLEED,
                          scene->height + BLEED - start.y };
  double first = 0, last = 1;

  for (guint edge = 0; edge < G_N_ELEMENTS (room); edge++)
    if (toward[edge] < 0)
      first = MAX (first, room[edge] / toward[edge]);
    else if (toward[edge] > 0)
      last = MIN (last, room[edge] / toward[edge]);
    else if (room[edge] < 0)
      return FALSE;

  *from = (Point){ start.x + first * step.x, start.y + first * step.y };
  *to = (Point){ start.x + last * step.x, start.y + last * step.y };
  return first <= last;
}

static void
draw_grid (cairo_t *cr, const AcMapScene *scene)
{
  double step = exp2 (ceil (log2 (MAX (MIN_GRID_STEP / scene->zoom, 8)))) * scene->zoom;
  Point origin = project (scene, 0, 0);

  set_colour (cr, ac_map_get_colour (AC_MAP_WALL, scene->dark), 0.05);
  for (int i = -1; i * step < scene->width + step; i++)
    cairo_rectangle (cr, floor (fmod (origin.x, step) + i * step), 0, 1, scene->height);
  for (int i = -1; i * step < scene->height + step; i++)
    cairo_rectangle (cr, 0, floor (fmod (origin.y, step) + i * step), scene->width, 1);
  cairo_fill (cr);
}

static void
draw_lines (cairo_t *cr, const AcMapScene *scene, AcMapKind kind, GCancellable *cancellable)
{
  GArray *lines = scene->shape->lines;
  double weight = CLAMP (0.7 + scene->zoom * 2, 0.8, 1.5);
  guint pending = 0;

  cairo_set_line_width (cr, kind == AC_MAP_TWO_SIDED ? weight * 0.8 : weight);
  for (guint i = 0; i < lines->len; i++)
    {
      const AcMapLine *line = &g_array_index (lines, AcMapLine, i);
      Point from = project (scene, line->from.x, line->from.y);
      Point to = project (scene, line->to.x, line->to.y);

      if (line->kind != kind || !clip_line (scene, &from, &to))
        continue;
      cairo_move_to (cr, from.x, from.y);
      cairo_line_to (cr, to.x, to.y);
      if (++pending % BATCH != 0)
        continue;
      cairo_stroke (cr);
      if (g_cancellable_is_cancelled (cancellable))
        return;
    }
  cairo_stroke (cr);
}

static void
draw_facing (cairo_t *cr, const AcMapScene *scene, Point at, double radius, int angle)
{
  cairo_save (cr);
  cairo_translate (cr, at.x, at.y);
  cairo_rotate (cr, -(angle % 360) * G_PI / 180);
  cairo_move_to (cr, radius * 0.8, 0);
  cairo_line_to (cr, -radius * 0.45, radius * 0.5);
  cairo_line_to (cr, -radius * 0.2, 0);
  cairo_line_to (cr, -radius * 0.45, -radius * 0.5);
  set_colour (cr, ac_map_get_background (scene->dark), 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
draw_things (cairo_t *cr, const AcMapScene *scene, AcMapKind kind, GCancellable *cancellable)
{
  static const double least[AC_MAP_N_KINDS] = {
    [AC_MAP_OTHER_THING] = 0.8, [AC_MAP_ITEM] = 1.1, [AC_MAP_ENEMY] = 2, [AC_MAP_PLAYER_START] = 4.5
  };
  GArray *things = scene->shape->things;
  double radius =
      CLAMP (THING_RADIUS * scene->zoom * (kind < AC_MAP_ENEMY ? 0.6 : 1), least[kind], 14);

  for (guint i = 0; i < things->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const AcMapThing *thing = &g_array_index (things, AcMapThing, i);
      Point at = project (scene, thing->at.x, thing->at.y);

      if (thing->kind != kind || !clip_line (scene, &at, &(Point){ at.x, at.y }))
        continue;
      if (radius < 1.5)
        cairo_rectangle (cr, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
      else
        cairo_arc (cr, at.x, at.y, radius, 0, 2 * G_PI);
      cairo_fill (cr);
      if (radius >= 4.5 && kind != AC_MAP_ITEM)
        draw_facing (cr, scene, at, radius, thing->angle);
    }
}

static void
draw (cairo_t *cr, const AcMapScene *scene, GCancellable *cancellable)
{
  set_colour (cr, ac_map_get_background (scene->dark), 1);
  cairo_paint (cr);
  if (scene->grid)
    draw_grid (cr, scene);

  cairo_set_antialias (cr, CAIRO_ANTIALIAS_GOOD);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_SQUARE);
  for (AcMapKind kind = 0; kind < (scene->things ? AC_MAP_N_KINDS : AC_MAP_OTHER_THING); kind++)
    {
      set_colour (cr, ac_map_get_colour (kind, scene->dark), 1);
      if (kind < AC_MAP_OTHER_THING)
        draw_lines (cr, scene, kind, cancellable);
      else
        draw_things (cr, scene, kind, cancellable);
    }
}

/* cairo has drawn native words of 0xXXRRGGBB into the picture's own memory. */
static void
words_to_rgba (AcPicture *picture)
{
  for (guint8 *pixel = picture->rgba; pixel < picture->rgba + ac_picture_count (picture) * 4;
       pixel += 4)
    {
      guint32 word;

      memcpy (&word, pixel, sizeof word);
      word = GUINT32_TO_BE (word << 8 | 0xff);
      memcpy (pixel, &word, sizeof word);
    }
}

static AcResource *
render (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  const AcMapScene *scene = input->object;
  guint density = MAX (scene->density, 1);
  GCancellable *cancellable = options != NULL ? options->cancellable : NULL;
  g_autoptr (AcPicture) picture =
      ac_picture_new_rgba (scene->width * density, scene->height * density, error);
  cairo_surface_t *surface;
  cairo_status_t status;
  cairo_t *cr;

  if (picture == NULL)
    return NULL;

  surface =
      cairo_image_surface_create_for_data (picture->rgba, CAIRO_FORMAT_RGB24, (int) picture->width,
                                           (int) picture->height, (int) picture->width * 4);
  cr = cairo_create (surface);
  cairo_scale (cr, density, density);
  draw (cr, scene, cancellable);
  status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (status != CAIRO_STATUS_SUCCESS)
    {
      ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("The map could not be drawn: %s"),
               cairo_status_to_string (status));
      return NULL;
    }
  words_to_rgba (picture);
  return ac_picture_to_resource (g_steal_pointer (&picture));
}

static const AcConverter converters[] = { { .id = "map-picture", .convert = render }, { NULL } };

AC_PLUGIN (.converters = converters);
