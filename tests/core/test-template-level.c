#include "ac-test.h"
#include "model/ac-cursor.h"
#include "profiles/srb2/templates/ac-template-level.h"

typedef struct
{
  GBytes *lumps[8];
} Level;

enum
{
  THINGS,
  LINEDEFS,
  SIDEDEFS,
  VERTEXES,
  SEGS,
  SSECTORS,
  NODES,
  SECTORS
};

static int
field (const Level *level, guint lump, gsize record, gsize offset)
{
  static const gsize sizes[] = { 10, 14, 30, 4, 12, 4, 28, 26 };
  AcCursor cursor = ac_cursor_for_bytes (level->lumps[lump]);

  g_assert_true (ac_cursor_seek (&cursor, record * sizes[lump] + offset));
  return ac_cursor_i16 (&cursor);
}

static int
sector_of_side (const Level *level, int line, int side)
{
  int sidedef = field (level, LINEDEFS, line, 10 + 2 * side);

  return sidedef < 0 ? -1 : field (level, SIDEDEFS, sidedef, 28);
}

/* As the game finds it. */
static int
sector_by_nodes (const Level *level, double x, double y)
{
  int node = (int) g_bytes_get_size (level->lumps[NODES]) / 28 - 1;
  int seg;

  while (node >= 0)
    {
      double side = (x - field (level, NODES, node, 0)) * field (level, NODES, node, 6)
                    - (y - field (level, NODES, node, 2)) * field (level, NODES, node, 4);

      node = field (level, NODES, node, side > 0 ? 24 : 26);
    }
  seg = field (level, SSECTORS, node & 0x7fff, 2);
  return sector_of_side (level, field (level, SEGS, seg, 6), field (level, SEGS, seg, 8));
}

/* By the nearest line to the east; -1 outside the map. */
static int
sector_by_lines (const Level *level, double x, double y)
{
  double nearest = G_MAXINT;
  int sector = -1;

  for (int line = 0; line < (int) g_bytes_get_size (level->lumps[LINEDEFS]) / 14; line++)
    {
      int from = field (level, LINEDEFS, line, 0), to = field (level, LINEDEFS, line, 2);
      double y1 = field (level, VERTEXES, from, 2), y2 = field (level, VERTEXES, to, 2);
      double x1 = field (level, VERTEXES, from, 0), x2 = field (level, VERTEXES, to, 0);
      double crossing = (y1 < y) != (y2 < y) ? x1 + (x2 - x1) * (y - y1) / (y2 - y1) : x;

      if (crossing > x && crossing < nearest)
        {
          nearest = crossing;
          sector = sector_of_side (level, line, y2 > y1);
        }
    }
  return sector;
}

static void
test_template_nodes (void)
{
  g_autoptr (AcList) wad = ac_template_build_level (TRUE);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint inside = 0;
  Level level;

  for (guint i = 0; i < G_N_ELEMENTS (level.lumps); i++)
    level.lumps[i] = ac_blob_read (wad->entries[i + 1]->blob, NULL);

  for (guint i = 0; i < 5000; i++)
    {
      double x = g_rand_double_range (rand, -1800, 1800),
             y = g_rand_double_range (rand, -1600, 1300);
      int sector = sector_by_lines (&level, x, y);

      inside += sector >= 0;
      if (sector >= 0)
        g_assert_cmpint (sector_by_nodes (&level, x, y), ==, sector);
    }
  g_assert_cmpuint (inside, >, 2500);

  /* Nothing stands in the lava. */
  for (gsize i = 0; i < g_bytes_get_size (level.lumps[THINGS]) / 10; i++)
    {
      int sector = sector_by_lines (&level, field (&level, THINGS, i, 0),
                                    field (&level, THINGS, i, 2) + 0.5);

      g_assert_cmpint (field (&level, SECTORS, sector, 0), >=, 0);
    }
  for (guint i = 0; i < G_N_ELEMENTS (level.lumps); i++)
    g_bytes_unref (level.lumps[i]);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/template/nodes", test_template_nodes);
  return g_test_run ();
}
