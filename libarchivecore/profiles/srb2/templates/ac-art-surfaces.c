/* Walls, floors and the things that hang on walls. Those without holes tile. */
#include "profiles/srb2/templates/ac-art.h"

#include <math.h>

#define TILE 64

/* From 0 to 1, and the same on every run. */
static double
noise (int x, int y)
{
  guint64 hash =
      ((guint64) (x + 4096) * 73856093U ^ (guint64) (y + 4096) * 19349663U) & 0xffffffffU;

  hash = ((hash ^ hash >> 15) * 0x2c1b3c6dU) & 0xffffffffU;
  hash = ((hash ^ hash >> 12) * 0x297a2d39U) & 0xffffffffU;
  return (double) (hash >> 16) / 65536;
}

static double
wave (double pixels)
{
  return sin (pixels * 2 * G_PI / TILE);
}

static int
paint_bricks (int x, int y, gconstpointer data)
{
  int row = y / 16;
  int shifted = (x + row % 2 * 16) % TILE;
  int u = shifted % 32, v = y % 16;
  double shade = 5 + 2.6 * noise (shifted / 32, row) + 1.1 * noise (x / 2, y / 2);

  if (u == 31 || v == 15 || ((u == 0 || u == 30) && (v == 0 || v == 14)))
    return ac_art_shade (AC_RAMP_SLATE, 13);
  if (u == 0 || v == 0)
    shade -= 2.5;
  else if (u == 30 || v >= 13)
    shade += 2.5;
  return ac_art_shade (AC_RAMP_SLATE, shade);
}

static int
paint_window (int x, int y, gconstpointer data)
{
  double across = x - 23.5, up = MAX (23.5 - y, 0);
  double radius = hypot (across, up);

  if (y >= 66)
    return ac_art_shade (AC_RAMP_SAND, y == 66 ? 2 : y >= 70 ? 10 : 5);
  if (radius > 23)
    return AC_ART_HOLE;
  if (radius > 16)
    {
      double along = up > 0 ? atan2 (up, across) * 7 / G_PI : (y - 24) / 10.5;
      gboolean joint = along - floor (along) < 0.11 || radius > 22;

      return ac_art_shade (AC_RAMP_SAND, joint           ? 11
                                         : radius < 17.5 ? 8
                                                         : 3.5 + 2 * noise (x / 2, y / 2));
    }
  if (fabs (across) < 1 || y % 16 == 9 || radius > 15)
    return ac_art_shade (AC_RAMP_BROWN, 13);
  /* The glow of the forge behind the panes. */
  radius = hypot (across * 1.3, y - 62) / 6 + (x + y) % 2 * 0.5;
  return radius < 4 ? ac_art_shade (AC_RAMP_GOLD, radius + 1)
                    : ac_art_shade (AC_RAMP_ORANGE, radius - 1);
}

static int
paint_banner (int x, int y, gconstpointer data)
{
  static const char *const anvil[] = {
    "##############", " #############", "   ########## ", "     ######   ",
    "      ####    ", "      ####    ", "    ########  ", "   ########## ",
  };
  double across = fabs (x - 15.5);
  double inside = MIN (12.5 - across, (51 + across - y) * 0.7);
  double fold = 1.3 * sin (x * 0.7) * y / 60;

  if (y < 4)
    return ac_art_shade (across > 13 ? AC_RAMP_GOLD : AC_RAMP_BROWN, 3 + y * 2.5);
  if (inside < 0)
    return AC_ART_HOLE;
  if ((inside >= 2 && inside < 3)
      || (x >= 9 && x < 23 && y >= 21 && y < 29 && anvil[y - 21][x - 9] == '#'))
    return ac_art_shade (AC_RAMP_GOLD, 4 + fold);
  return ac_art_shade (AC_RAMP_RED, (y < 6 || inside < 1 ? 11 : 8) + fold);
}

static int
paint_ivy (int x, int y, gconstpointer data)
{
  for (int leaf = 0; leaf < 90; leaf++)
    {
      int strand = leaf % 6;
      double down = noise (leaf, 1) * (14 + 28 * noise (strand, 7));
      double dx = x - (5 + strand * 10.5 + 5 * noise (leaf, 2) - 2.5 + 1.5 * sin (down / 4));
      double dy = y - down;
      double distance = fabs (dx) + fabs (dy);

      if (distance < 3.6)
        return ac_art_shade (AC_RAMP_MOSS, 4 + 3 * noise (leaf, 3)
                                               + (dy > 0 && distance > 2.4 ? 5 : dx + dy > 0));
    }
  return AC_ART_HOLE;
}

static int
paint_iron (int x, int y, gconstpointer data)
{
  int u = x % 32, v = y % 32;
  int rivet_x = u % 22 - 4, rivet_y = v % 22 - 4;

  if (u == 31 || v == 31)
    return ac_art_shade (AC_RAMP_SLATE, 12);
  if (u == 0 || v == 0)
    return ac_art_shade (AC_RAMP_SLATE, 1);
  if (rivet_x * rivet_x + rivet_y * rivet_y <= 4)
    return ac_art_shade (AC_RAMP_GOLD, 6 + 1.6 * (rivet_x + rivet_y));
  return ac_art_shade (AC_RAMP_SLATE, 3 + (u + v) / 24.0 + noise (x / 12, y));
}

typedef struct
{
  double edge; /* how far it is to the next cell */
  double lean; /* negative towards the light */
  double tone;
} Cell;

/* The tile as irregular cells, `count` to a side. */
static Cell
find_cell (double x, double y, int count)
{
  double size = (double) TILE / count, nearest = TILE, second = TILE;
  Cell cell = { 0 };

  for (int i = 0; i < 9; i++)
    {
      int column = (int) floor (x / size) + i % 3 - 1, row = (int) floor (y / size) + i / 3 - 1;
      int seed = (column + 2 * count) % count + count * ((row + 2 * count) % count);
      double dx = x - (column + 0.15 + 0.7 * noise (seed, 11)) * size;
      double dy = y - (row + 0.15 + 0.7 * noise (seed, 12)) * size;
      double distance = sqrt (dx * dx + dy * dy);

      second = MIN (second, MAX (nearest, distance));
      if (distance < nearest)
        {
          nearest = distance;
          cell.lean = (dx + dy) / size;
          cell.tone = noise (seed, 13);
        }
    }
  cell.edge = second - nearest;
  return cell;
}

static int
paint_cobbles (int x, int y, gconstpointer data)
{
  Cell cell = find_cell (x, y, 4);

  if (cell.edge < 1.6)
    return ac_art_shade (wave (x) + wave (y + 20) > 0.5 ? AC_RAMP_MOSS : AC_RAMP_BROWN,
                         10 + 2 * noise (x, y));
  return ac_art_shade (AC_RAMP_SAND, 4 + 3 * cell.tone + cell.lean * (cell.edge < 4 ? 4.5 : 1.5)
                                         + noise (x, y) * 0.7);
}

static int
paint_lava (int x, int y, gconstpointer data)
{
  Cell cell = find_cell (x + 2.5 * wave (y * 2), y + 2.5 * wave (x * 2), 3);

  if (cell.edge < 2)
    return ac_art_shade (AC_RAMP_GOLD, 1 + cell.edge * 1.5);
  return cell.edge < 8 ? ac_art_shade (AC_RAMP_ORANGE, 3 + cell.edge * 0.7)
                       : ac_art_shade (AC_RAMP_RED, 5 + cell.edge / 4);
}

static int
paint_sky (int x, int y, gconstpointer data)
{
  double far = 150 + 14 * wave (x / 4.0) + 9 * wave (x * 0.75 + 9) + 3 * wave (x * 2);
  double near = 184 + 10 * wave (x / 2.0 + 30) + 4 * wave (x * 1.25);
  double height = y / 14.0 + (x + y) % 2 * 0.4;

  if (y > far)
    return ac_art_shade (AC_RAMP_VIOLET, y > near ? 13 : 10);
  if (y < 80 && noise (x, y) > 0.996)
    return AC_RAMP_WHITE;
  return height + 2.5 * noise (x, y) < 7.5 ? ac_art_shade (AC_RAMP_VIOLET, 13 - height)
                                           : ac_art_shade (AC_RAMP_PINK, 16 - height);
}

AcPicture *
ac_art_draw_surface (AcArtSurface surface)
{
  static const struct
  {
    guint width;
    guint height;
    AcArtPainter painter;
  } surfaces[] = {
    [AC_SURFACE_BRICKS] = { TILE, TILE, paint_bricks },
    [AC_SURFACE_WINDOW] = { 48, 72, paint_window },
    [AC_SURFACE_BANNER] = { 32, 64, paint_banner },
    [AC_SURFACE_IVY] = { TILE, 48, paint_ivy },
    [AC_SURFACE_IRON] = { TILE, TILE, paint_iron },
    [AC_SURFACE_COBBLES] = { TILE, TILE, paint_cobbles },
    [AC_SURFACE_LAVA] = { TILE, TILE, paint_lava },
    [AC_SURFACE_SKY] = { 256, 256, paint_sky },
  };

  return ac_art_paint (surfaces[surface].width, surfaces[surface].height, surfaces[surface].painter,
                       NULL);
}
