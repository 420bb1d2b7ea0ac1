/* What the files that draw a map share. */
#pragma once

#include "media/map/ac-map-scene.h"

/* Words of 0xXXRRGGBB, row by row. */
typedef struct
{
  guint32 *pixels;
  int width;
  int height;
  double density;
} MapPixels;

typedef struct
{
  double x;
  double y;
} Point;

/* In points. */
static inline Point
map_project (const AcMapScene *scene, double x, double y)
{
  return (Point){ scene->width / 2.0 + (x - scene->x) * scene->zoom,
                  scene->height / 2.0 - (y - scene->y) * scene->zoom };
}

/* `under` with `amount` in 256 of `over`. */
static inline guint32
map_blend (guint32 under, guint32 over, guint amount)
{
  guint32 even = (under & 0xff00ff) * (256 - amount) + (over & 0xff00ff) * amount;
  guint32 green = (under & 0xff00) * (256 - amount) + (over & 0xff00) * amount;

  return (even >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Fills sectors with their flats, and tints those that are selected or have changed. */
void map_draw_floors (const MapPixels *target, const AcMapScene *scene, GCancellable *cancellable);
/* A smooth line. `from` and `to` are in points, and near the picture.
 */
void map_draw_line (const MapPixels *target, Point from, Point to, guint32 colour, double width,
                    double opacity);
/* The picture around that point, with each of its pixels `scale` points wide. */
void map_draw_sprite (const MapPixels *target, const AcMapTile *tile, Point middle, double scale);
