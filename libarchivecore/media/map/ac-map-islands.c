#include "media/map/ac-map-islands.h"

/* Things are noted on a grid that covers a binary map's range, a bit for each cell. */
#define CELL 64
#define N_CELLS 1024

typedef struct
{
  guint parent; /* a sector of the same island; the root's is itself */
  guint16 low[2];
  guint16 high[2];
} Island;

static inline guint16
get_cell (float coordinate)
{
  return (guint16) CLAMP ((int) (coordinate / CELL + N_CELLS / 2.0f), 0, N_CELLS - 1);
}

static inline guint
find_root (Island *islands, guint sector)
{
  while (islands[sector].parent != sector)
    sector = islands[sector].parent = islands[islands[sector].parent].parent;
  return sector;
}

static inline void
widen (Island *self, const guint16 low[2], const guint16 high[2])
{
  for (guint axis = 0; axis < 2; axis++)
    {
      self->low[axis] = MIN (self->low[axis], low[axis]);
      self->high[axis] = MAX (self->high[axis], high[axis]);
    }
}

static inline guint
find_island (const AcMapData *data, Island *islands, guint side)
{
  guint sector =
      side < ac_map_count (data, SIDEDEF) ? ac_map_side_at (data, side)->sector : AC_NONE;

  return sector < ac_map_count (data, SECTOR) ? find_root (islands, sector) : AC_NONE;
}

static void
add_line (const AcMapData *data, Island *islands, const AcMapLinedef *line)
{
  guint front = find_island (data, islands, line->sides[0]);
  guint back = find_island (data, islands, line->sides[1]);

  if (front == AC_NONE || line->from >= ac_map_count (data, VERTEX))
    return;
  if (back != AC_NONE && back != front)
    {
      widen (&islands[MIN (front, back)], islands[MAX (front, back)].low,
             islands[MAX (front, back)].high);
      islands[MAX (front, back)].parent = MIN (front, back);
    }
  /* An island's outline is made of one-sided lines. */
  else if (back == AC_NONE)
    for (guint end = 0; end < 2; end++)
      {
        const AcMapPoint *at = ac_map_vertex_at (
            data, end == 1 && line->to < ac_map_count (data, VERTEX) ? line->to : line->from);
        guint16 cell[] = { get_cell (at->x), get_cell (at->y) };

        widen (&islands[front], cell, cell);
      }
}

static gboolean
holds_thing (const Island *self, const guint64 *grid)
{
  for (guint y = self->low[1]; y <= self->high[1]; y++)
    for (guint x = self->low[0]; x <= self->high[0]; x = (x | 63) + 1)
      {
        guint64 bits = grid[(y * N_CELLS + x) / 64] >> (x % 64);

        if ((self->high[0] - x < 63 ? bits << (63 - (self->high[0] - x)) : bits) != 0)
          return TRUE;
      }
  return FALSE;
}

guint8 *
ac_map_dup_inhabited (const AcMapData *data)
{
  guint n_sectors = ac_map_count (data, SECTOR);
  g_autofree Island *islands = g_new (Island, n_sectors + 1);
  g_autofree guint64 *grid = g_new0 (guint64, N_CELLS * N_CELLS / 64);
  guint8 *inhabited = g_malloc (n_sectors + 1);

  for (guint i = 0; i < n_sectors; i++)
    islands[i] = (Island){ i, { N_CELLS, N_CELLS } };
  for (guint i = 0; i < ac_map_count (data, LINEDEF); i++)
    add_line (data, islands, ac_map_line_at (data, i));
  for (guint i = 0; i < ac_map_count (data, THING); i++)
    {
      AcMapPoint at = ac_map_thing_at (data, i)->at;
      guint cell = get_cell (at.y) * N_CELLS + get_cell (at.x);

      grid[cell / 64] |= G_GUINT64_CONSTANT (1) << (cell % 64);
    }
  /* A root has the lowest number of its island. */
  for (guint i = 0; i < n_sectors; i++)
    inhabited[i] = islands[i].parent == i ? holds_thing (&islands[i], grid)
                                          : inhabited[find_root (islands, i)];
  return inhabited;
}
