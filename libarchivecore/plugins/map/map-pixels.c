/* What a map has tens of thousands of is drawn here, pixel by pixel: cairo takes several frames
 * over it. */
#include "map-private.h"

#include <math.h>

#define TINT 80
#define SELECTED_TINT 56

/* A line that crosses the middles of some rows. */
typedef struct
{
  double x; /* in the row that is next */
  double step;
  int end;
  guint east;
  guint next; /* that starts in the same row, + 1 */
} Edge;

/* Of the edges between the middles of two pixels, the last one. */
typedef struct
{
  double x;
  guint east;
  int row; /* + 1; stale if it is another */
} Crossing;

typedef struct
{
  const MapPixels *target;
  const AcMapScene *scene;
  double scale; /* pixels for each unit */
} Floors;

static double
wrap (double value, double size)
{
  return value - floor (value / size) * size;
}

static void
fill_flat (const Floors *self, const AcMapTile *tile, int row, int from, int to)
{
  const MapPixels *target = self->target;
  const AcMapTileLevel *whole = tile->levels, *level = ac_map_tile_pick (tile, self->scale);
  double x = self->scene->x + (from + 0.5 - target->width / 2.0) / self->scale;
  double y = (row + 0.5 - target->height / 2.0) / self->scale - self->scene->y;
  double across = (double) level->width / whole->width;
  guint v = (guint) (wrap (y, whole->height) * level->height / whole->height);
  const guint32 *texels = level->pixels + (gsize) MIN (v, level->height - 1) * level->width;
  guint32 *pixels = target->pixels + (gsize) row * target->width;
  /* In 65536ths of a pixel of the flat. */
  guint32 end = level->width << 16;
  guint32 u = (guint32) (wrap (x, whole->width) * across * 65536) % end;
  guint32 step = (guint32) (wrap (across / self->scale, level->width) * 65536) % end;

  for (int column = from; column < to; column++)
    {
      pixels[column] = texels[u >> 16];
      u += step;
      u -= u >= end ? end : 0;
    }
}

static void
tint (const Floors *self, guint32 colour, guint amount, int row, int from, int to)
{
  guint32 *pixels = self->target->pixels + (gsize) row * self->target->width;

  for (int column = from; column < to; column++)
    pixels[column] = map_blend (pixels[column], colour, amount);
}

static void
fill (const Floors *self, guint sector, int row, int from, int to)
{
  const AcMapScene *scene = self->scene;
  GPtrArray *floors = scene->art != NULL ? scene->art->floors : NULL;

  if (sector == AC_NONE || from == to)
    return;
  if (floors != NULL && sector < floors->len && floors->pdata[sector] != NULL)
    fill_flat (self, floors->pdata[sector], row, from, to);
  else if (floors != NULL && sector < floors->len)
    tint (self, ac_map_get_colour (AC_MAP_TWO_SIDED, scene->dark), TINT, row, from, to);
  if (scene->diff != NULL && scene->diff->sectors[sector] != AC_MAP_SAME)
    tint (self, ac_map_fate_get_colour (scene->diff->sectors[sector], scene->dark), TINT, row, from,
          to);
  if (scene->selected.kind == AC_ELEMENT_SECTOR && scene->selected.number == sector)
    tint (self, AC_MAP_SELECTED_COLOUR, SELECTED_TINT, row, from, to);
}

/* `starts` gets, for each row, the last edge that starts in it + 1. */
static GArray *
list_edges (const Floors *self, guint *starts)
{
  const AcMapScene *scene = self->scene;
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  double density = self->target->density;

  for (guint i = 0; i < scene->shape->lines->len; i++)
    {
      const AcMapLine *line = ac_map_shape_line_at (scene->shape, i);
      /* A line's front is on its right, which is the east if it runs north. */
      gboolean runs_north = line->to.y > line->from.y;
      AcMapPoint north = runs_north ? line->to : line->from,
                 south = runs_north ? line->from : line->to;
      Point top = map_project (scene, north.x, north.y),
            bottom = map_project (scene, south.x, south.y);
      double first = MAX (ceil (top.y * density - 0.5), 0);
      double end = MIN (ceil (bottom.y * density - 0.5), self->target->height);
      Edge edge = { .east = line->sectors[!runs_north] };

      if (first >= end)
        continue;
      edge.step = (bottom.x - top.x) / (bottom.y - top.y);
      edge.x = top.x * density + (first + 0.5 - top.y * density) * edge.step;
      edge.end = (int) end;
      edge.next = starts[(int) first];
      starts[(int) first] = g_array_append_val (edges, edge)->len;
    }
  return edges;
}

/* Notes where the edges cross the row, and drops those that end with it. */
static void
cross_row (const Floors *self, GArray *active, int row, Crossing *crossings)
{
  guint n_kept = 0;

  for (guint i = 0; i < active->len; i++)
    {
      Edge edge = g_array_index (active, Edge, i);
      Crossing *crossing = &crossings[(int) CLAMP (edge.x + 0.5, 0, self->target->width)];

      /* Two walls may lie back to back. */
      if (crossing->row != row + 1 || edge.x > crossing->x + 1e-6
          || (edge.x > crossing->x - 1e-6 && crossing->east == AC_NONE))
        *crossing = (Crossing){ edge.x, edge.east, row + 1 };
      edge.x += edge.step;
      if (row + 1 < edge.end)
        g_array_index (active, Edge, n_kept++) = edge;
    }
  g_array_set_size (active, n_kept);
}

/* Each pixel has the sector on the near side of the first line to its west. That needs no closed
 * outlines, which real maps often lack. */
void
map_draw_floors (const MapPixels *target, const AcMapScene *scene, GCancellable *cancellable)
{
  Floors self = { target, scene, scene->zoom * target->density };
  g_autofree guint *starts = g_new0 (guint, target->height);
  g_autofree Crossing *crossings = g_new0 (Crossing, target->width + 1);
  g_autoptr (GArray) edges = list_edges (&self, starts);
  g_autoptr (GArray) active = g_array_new (FALSE, FALSE, sizeof (Edge));

  for (int row = 0; row < target->height && !g_cancellable_is_cancelled (cancellable); row++)
    {
      guint sector = AC_NONE;
      int from = 0;

      for (guint e = starts[row]; e != 0; e = g_array_index (edges, Edge, e - 1).next)
        g_array_append_val (active, g_array_index (edges, Edge, e - 1));
      cross_row (&self, active, row, crossings);
      for (int column = 0; column <= target->width; column++)
        if (crossings[column].row == row + 1)
          {
            fill (&self, sector, row, from, column);
            sector = crossings[column].east;
            from = column;
          }
    }
}

void
map_draw_line (const MapPixels *target, Point from, Point to, guint32 colour, double width,
               double opacity)
{
  /* It is walked along its longer axis, here called x. */
  gboolean is_steep = fabs (to.y - from.y) > fabs (to.x - from.x);
  double density = target->density;
  Point a = is_steep ? (Point){ from.y, from.x } : from, b = is_steep ? (Point){ to.y, to.x } : to;
  Point start = a.x <= b.x ? a : b, end = a.x <= b.x ? b : a;
  double slope = end.x > start.x ? (end.y - start.y) / (end.x - start.x) : 0;
  double half = width * density * sqrt (1 + slope * slope) / 2;
  double first = start.x * density, last = end.x * density;
  int length = is_steep ? target->height : target->width;
  int breadth = is_steep ? target->width : target->height;
  gsize along = is_steep ? target->width : 1, across = is_steep ? 1 : target->width;

  for (int x = (int) MAX (first, 0); x < length && x < last; x++)
    {
      double middle = start.y * density + (x + 0.5 - first) * slope;
      double top = middle - half, bottom = middle + half;
      double amount = 256 * opacity * (MIN (x + 1, last) - MAX (x, first));

      for (int y = (int) MAX (top, 0); y < breadth && y < bottom; y++)
        {
          guint32 *pixel = target->pixels + x * along + y * across;

          *pixel =
              map_blend (*pixel, colour, (guint) (amount * (MIN (y + 1, bottom) - MAX (y, top))));
        }
    }
}

void
map_draw_sprite (const MapPixels *target, const AcMapTile *tile, Point middle, double scale)
{
  const AcMapTileLevel *level = ac_map_tile_pick (tile, scale * target->density);
  double width = tile->levels->width * scale * target->density;
  double height = tile->levels->height * scale * target->density;
  double left = round (middle.x * target->density - width / 2);
  double top = round (middle.y * target->density - height / 2);
  double across = level->width / width;

  if (left >= target->width || top >= target->height)
    return;
  for (int y = (int) MAX (top, 0); y < target->height && y + 0.5 < top + height; y++)
    {
      const guint32 *texels =
          level->pixels
          + (gsize) MIN ((y + 0.5 - top) * level->height / height, level->height - 1)
                * level->width;
      guint32 *pixels = target->pixels + (gsize) y * target->width;

      for (int x = (int) MAX (left, 0); x < target->width && x + 0.5 < left + width; x++)
        {
          guint32 texel = texels[MIN ((guint) ((x + 0.5 - left) * across), level->width - 1)];

          pixels[x] = map_blend (pixels[x], 0, (texel >> 24) + (texel >> 31)) + (texel & 0xffffff);
        }
    }
}
