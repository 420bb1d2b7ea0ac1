/* Draws a map from above. */
#include "hooks/ac-convert.h"
#include "hooks/ac-plugin.h"
#include "map-private.h"
#include "media/map/ac-map-places.h"

#include <cairo.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define MIN_GRID_STEP 24.0
#define THING_RADIUS 16.0
#define MIN_NAMES_ZOOM 0.2
#define NAME_SIZE 10.0
/* Names keep out of one another's cells, and away from the same name. */
#define CELL 12
#define SAME_NAME_GAP 8
/* How far outside the picture something may lie and still reach into it. */
#define BLEED 48.0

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
  Point origin = map_project (scene, 0, 0);

  set_colour (cr, ac_map_get_colour (AC_MAP_WALL, scene->dark), 0.05);
  for (int i = -1; i * step < scene->width + step; i++)
    cairo_rectangle (cr, floor (fmod (origin.x, step) + i * step), 0, 1, scene->height);
  for (int i = -1; i * step < scene->height + step; i++)
    cairo_rectangle (cr, 0, floor (fmod (origin.y, step) + i * step), scene->width, 1);
  cairo_fill (cr);
}

static void
draw_line (const MapPixels *target, const AcMapScene *scene, const AcMapLine *line, guint32 colour,
           double width, double opacity)
{
  Point from = map_project (scene, line->from.x, line->from.y);
  Point to = map_project (scene, line->to.x, line->to.y);

  if (clip_line (scene, &from, &to))
    map_draw_line (target, from, to, colour, width, opacity);
}

static void
draw_lines (const MapPixels *target, const AcMapScene *scene, AcMapKind kind,
            GCancellable *cancellable)
{
  gboolean has_floors = scene->art != NULL && scene->art->floors->len > 0;
  gboolean is_faint = kind == AC_MAP_TWO_SIDED;
  double width = CLAMP (0.7 + scene->zoom * 2, 0.8, 1.5) * (is_faint ? 0.8 : 1);
  guint32 colour = scene->diff != NULL      ? ac_map_fate_get_colour (AC_MAP_SAME, scene->dark)
                   : has_floors && is_faint ? 0
                                            : ac_map_get_colour (kind, scene->dark);

  for (guint i = 0; i < scene->shape->lines->len; i++)
    {
      if (i % 1024 == 0 && g_cancellable_is_cancelled (cancellable))
        return;
      if (ac_map_shape_line_at (scene->shape, i)->kind == kind)
        draw_line (target, scene, ac_map_shape_line_at (scene->shape, i), colour, width,
                   has_floors && is_faint ? 0.45 : 1);
    }
}

static gboolean
is_in_view (const AcMapScene *scene, Point at)
{
  return at.x > -BLEED && at.x < scene->width + BLEED && at.y > -BLEED
         && at.y < scene->height + BLEED;
}

static const AcMapTile *
get_sprite (const AcMapScene *scene, const AcMapThing *thing)
{
  const AcThingLook *look = ac_map_art_get_thing (scene->art, thing->type);

  return look != NULL ? look->tile : NULL;
}

static double
get_sprite_scale (const AcMapScene *scene, const AcMapTile *tile)
{
  /* From afar, sprites are larger than life. */
  double least_side = CLAMP (scene->zoom * 160, 4, 10);

  return MAX (scene->zoom, MIN (least_side / MAX (tile->levels->width, tile->levels->height), 1));
}

static void
draw_sprites (const MapPixels *target, const AcMapScene *scene, GCancellable *cancellable)
{
  for (guint i = 0; i < scene->shape->things->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const AcMapThing *thing = ac_map_shape_thing_at (scene->shape, i);
      const AcMapTile *tile = get_sprite (scene, thing);

      if (tile != NULL)
        map_draw_sprite (target, tile, map_project (scene, thing->at.x, thing->at.y),
                         get_sprite_scale (scene, tile));
    }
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
      Point at = map_project (scene, thing->at.x, thing->at.y);

      if (thing->kind != kind || !is_in_view (scene, at) || get_sprite (scene, thing) != NULL)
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

/* Gives `name` the cells of one row under it, if they are free and it is not near already. */
static gboolean
take_cells (const char **cells, int n_columns, int n_rows, int row, int first, int last,
            const char *name)
{
  if (row < 0 || row >= n_rows || first < 0 || last >= n_columns)
    return FALSE;
  for (int r = MAX (row - SAME_NAME_GAP, 0); r <= MIN (row + SAME_NAME_GAP, n_rows - 1); r++)
    for (int c = MAX (first - SAME_NAME_GAP, 0); c <= MIN (last + SAME_NAME_GAP, n_columns - 1);
         c++)
      {
        const char *there = cells[r * n_columns + c];

        if (there == name || (there != NULL && ABS (r - row) <= 1 && c >= first && c <= last))
          return FALSE;
      }
  for (int c = first; c <= last; c++)
    cells[row * n_columns + c] = name;
  return TRUE;
}

static void
draw_names (cairo_t *cr, const AcMapScene *scene, GCancellable *cancellable)
{
  int n_columns = (int) scene->width / CELL + 1, n_rows = (int) scene->height / CELL + 1;
  g_autofree const char **cells = g_new0 (const char *, (gsize) n_columns *n_rows);

  cairo_set_font_size (cr, NAME_SIZE);
  for (guint i = 0; i < scene->shape->things->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const AcMapThing *thing = ac_map_shape_thing_at (scene->shape, i);
      const AcThingLook *look = ac_map_art_get_thing (scene->art, thing->type);
      Point at = map_project (scene, thing->at.x, thing->at.y);
      cairo_text_extents_t size;

      if (look == NULL || look->name == NULL || !is_in_view (scene, at))
        continue;
      cairo_text_extents (cr, look->name, &size);
      at.x = round (at.x - size.x_advance / 2);
      at.y = round (at.y + 3
                    + (look->tile != NULL
                           ? look->tile->levels->height * get_sprite_scale (scene, look->tile) / 2
                           : MIN (THING_RADIUS * scene->zoom, 14)));
      if (!take_cells (cells, n_columns, n_rows, (int) floor (at.y / CELL),
                       (int) floor (at.x / CELL), (int) ((at.x + size.x_advance) / CELL),
                       look->name))
        continue;
      set_colour (cr, ac_map_get_background (scene->dark), 0.75);
      cairo_rectangle (cr, at.x - 2, at.y - 1, ceil (size.x_advance) + 4, NAME_SIZE + 3);
      cairo_fill (cr);
      set_colour (cr, ac_map_get_colour (AC_MAP_WALL, scene->dark), 1);
      cairo_move_to (cr, at.x, at.y + NAME_SIZE - 1);
      cairo_show_text (cr, look->name);
    }
}

static void
draw_ring (cairo_t *cr, const AcMapScene *scene, AcMapPoint middle, double radius, guint32 colour)
{
  Point at = map_project (scene, middle.x, middle.y);

  if (!is_in_view (scene, at))
    return;
  set_colour (cr, colour, 1);
  cairo_new_sub_path (cr);
  cairo_arc (cr, at.x, at.y, radius, 0, 2 * G_PI);
  cairo_stroke (cr);
}

/* What is gone lies under what has come. */
static void
draw_changes (cairo_t *cr, const MapPixels *target, const AcMapScene *scene)
{
  const AcMapDiff *diff = scene->diff;

  for (guint side = 0; side < 2; side++)
    {
      const AcMapShape *shape = side == 0 ? diff->old : diff->new;

      for (guint i = 0; i < shape->lines->len; i++)
        if (diff->lines[side][i] != AC_MAP_SAME)
          draw_line (target, scene, ac_map_shape_line_at (shape, i),
                     ac_map_fate_get_colour (diff->lines[side][i], scene->dark), 2, 1);
      for (guint i = 0; i < shape->things->len; i++)
        if (diff->things[side][i] != AC_MAP_SAME)
          draw_ring (cr, scene, ac_map_shape_thing_at (shape, i)->at,
                     CLAMP (THING_RADIUS * scene->zoom, 3, 14),
                     ac_map_fate_get_colour (diff->things[side][i], scene->dark));
    }
}

/* A ring shows what is too small to see. */
static void
draw_selected (cairo_t *cr, const MapPixels *target, const AcMapScene *scene)
{
  AcMapPoint min, max;

  if (!ac_map_shape_locate (scene->shape, scene->selected, &min, &max))
    return;
  /* A rim sets it off from a floor of its own colour. */
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < scene->shape->lines->len; i++)
      if (ac_map_line_belongs_to (scene->shape, ac_map_shape_line_at (scene->shape, i),
                                  scene->selected))
        draw_line (target, scene, ac_map_shape_line_at (scene->shape, i),
                   pass == 0 ? ac_map_get_background (scene->dark) : AC_MAP_SELECTED_COLOUR,
                   pass == 0 ? 6 : 3, 1);
  if (hypotf (max.x - min.x, max.y - min.y) * scene->zoom < 12)
    draw_ring (cr, scene, (AcMapPoint){ (min.x + max.x) / 2, (min.y + max.y) / 2 },
               CLAMP (2 * THING_RADIUS * scene->zoom, 12, 40), AC_MAP_SELECTED_COLOUR);
}

/* An image surface draws at once, so cairo and the direct writes to `target` can take turns. */
static void
draw (cairo_t *cr, const MapPixels *target, const AcMapScene *scene, GCancellable *cancellable)
{
  gboolean has_things = scene->things && scene->diff == NULL;

  set_colour (cr, ac_map_get_background (scene->dark), 1);
  cairo_paint (cr);
  if (scene->grid)
    draw_grid (cr, scene);
  if ((scene->art != NULL && scene->art->floors->len > 0) || scene->diff != NULL
      || scene->selected.kind == AC_ELEMENT_SECTOR)
    map_draw_floors (target, scene, cancellable);
  for (AcMapKind kind = 0; kind < AC_MAP_OTHER_THING; kind++)
    draw_lines (target, scene, kind, cancellable);

  cairo_set_antialias (cr, CAIRO_ANTIALIAS_GOOD);
  if (has_things)
    draw_sprites (target, scene, cancellable);
  for (AcMapKind kind = AC_MAP_OTHER_THING; has_things && kind < AC_MAP_N_KINDS; kind++)
    {
      set_colour (cr, ac_map_get_colour (kind, scene->dark), 1);
      draw_things (cr, scene, kind, cancellable);
    }
  if (scene->diff != NULL)
    draw_changes (cr, target, scene);
  if (scene->selected.kind != AC_ELEMENT_NONE)
    draw_selected (cr, target, scene);
  if (has_things && scene->names && scene->zoom >= MIN_NAMES_ZOOM)
    draw_names (cr, scene, cancellable);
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
  draw (cr,
        &(MapPixels){ (gpointer) picture->rgba, (int) picture->width, (int) picture->height,
                      density },
        scene, cancellable);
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
