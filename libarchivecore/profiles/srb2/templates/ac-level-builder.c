#include "profiles/srb2/templates/ac-level-builder.h"

#include "formats/ac-formats.h"
#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#include <math.h>

enum
{
  THINGS,
  LINEDEFS,
  SIDEDEFS,
  VERTEXES,
  SEGS,
  SSECTORS,
  NODES,
  SECTORS,
  REJECT,
  BLOCKMAP,
  N_LUMPS
};

static const struct
{
  const char *name;
  guint record_size;
} lump_kinds[N_LUMPS] = {
  { "THINGS", 10 },  { "LINEDEFS", 14 }, { "SIDEDEFS", 30 }, { "VERTEXES", 4 }, { "SEGS", 12 },
  { "SSECTORS", 4 }, { "NODES", 28 },    { "SECTORS", 26 },  { "REJECT", 1 },   { "BLOCKMAP", 1 },
};

#define LINE_BLOCKS 1
#define LINE_TWO_SIDED 4
#define NO_SIDE 0xffff
#define CHILD_IS_SUBSECTOR 0x8000

/* One side of a line, or a piece of one. Its sector is on its right. */
typedef struct
{
  AcLevelPoint from;
  AcLevelPoint to;
  guint line;
  guint side;
  double offset;
} Seg;

struct AcLevelBuilder
{
  GByteArray *lumps[N_LUMPS];
  GArray *segs;
};

AcLevelBuilder *
ac_level_builder_new (void)
{
  AcLevelBuilder *self = g_new0 (AcLevelBuilder, 1);

  for (guint i = 0; i < N_LUMPS; i++)
    self->lumps[i] = g_byte_array_new ();
  self->segs = g_array_new (FALSE, FALSE, sizeof (Seg));
  return self;
}

void
ac_level_builder_free (AcLevelBuilder *self)
{
  for (guint i = 0; i < N_LUMPS; i++)
    g_byte_array_unref (self->lumps[i]);
  g_array_unref (self->segs);
  g_free (self);
}

static guint
count (AcLevelBuilder *self, guint lump)
{
  return self->lumps[lump]->len / lump_kinds[lump].record_size;
}

static void
put_numbers (AcLevelBuilder *self, guint lump, const gint64 *numbers, guint n_numbers)
{
  for (guint i = 0; i < n_numbers; i++)
    ac_append_le (self->lumps[lump], (guint16) numbers[i], 2);
}

#define PUT(self, lump, ...)                                \
  put_numbers (self, lump, (const gint64[]){ __VA_ARGS__ }, \
               G_N_ELEMENTS (((const gint64[]){ __VA_ARGS__ })))

static void
put_name (AcLevelBuilder *self, guint lump, const char *name)
{
  char padded[9] = { 0 };

  g_strlcpy (padded, name, sizeof padded);
  g_byte_array_append (self->lumps[lump], (const guint8 *) padded, 8);
}

static guint
find_vertex (AcLevelBuilder *self, AcLevelPoint point)
{
  guint n_vertexes = count (self, VERTEXES);
  AcCursor cursor = ac_cursor (self->lumps[VERTEXES]->data, self->lumps[VERTEXES]->len);

  for (guint i = 0; i < n_vertexes; i++)
    {
      int x = ac_cursor_i16 (&cursor);
      int y = ac_cursor_i16 (&cursor);

      if (x == point.x && y == point.y)
        return i;
    }
  PUT (self, VERTEXES, point.x, point.y);
  return n_vertexes;
}

static guint
add_side (AcLevelBuilder *self, guint sector, const char *wall, gboolean solid)
{
  PUT (self, SIDEDEFS, 0, 0);
  put_name (self, SIDEDEFS, "-");
  put_name (self, SIDEDEFS, solid ? "-" : wall);
  put_name (self, SIDEDEFS, solid ? wall : "-");
  PUT (self, SIDEDEFS, sector);
  return count (self, SIDEDEFS) - 1;
}

static void
add_line (AcLevelBuilder *self, AcLevelPoint from, AcLevelPoint to, guint inside, guint outside,
          const char *wall)
{
  gboolean solid = outside == AC_NONE;
  guint line = count (self, LINEDEFS);
  guint first = find_vertex (self, from);
  guint second = find_vertex (self, to);
  guint front = add_side (self, inside, wall, solid);
  guint back = solid ? NO_SIDE : add_side (self, outside, wall, solid);
  Seg segs[] = { { from, to, line, 0, 0 }, { to, from, line, 1, 0 } };

  PUT (self, LINEDEFS, first, second, solid ? LINE_BLOCKS : LINE_TWO_SIDED, 0, 0, front, back);
  g_array_append_vals (self->segs, segs, solid ? 1 : 2);
}

guint
ac_level_builder_add_sector (AcLevelBuilder *self, const AcLevelSector *sector, guint around,
                             const char *wall, const AcLevelPoint *points, guint n_points)
{
  guint number = count (self, SECTORS);

  PUT (self, SECTORS, sector->floor, sector->ceiling);
  put_name (self, SECTORS, sector->floor_flat);
  put_name (self, SECTORS, sector->ceiling_flat);
  PUT (self, SECTORS, sector->light, sector->special, 0);
  for (guint i = 0; i < n_points; i++)
    add_line (self, points[i], points[(i + 1) % n_points], number, around, wall);
  return number;
}

void
ac_level_builder_add_thing (AcLevelBuilder *self, guint type, AcLevelPoint at, guint angle)
{
  PUT (self, THINGS, at.x, at.y, angle, type, 0);
}

/* Positive on the right of the seg, negative on its left. */
static gint64
side_of (const Seg *seg, AcLevelPoint point)
{
  return (gint64) (point.x - seg->from.x) * (seg->to.y - seg->from.y)
         - (gint64) (point.y - seg->from.y) * (seg->to.x - seg->from.x);
}

typedef enum
{
  RIGHT,
  LEFT,
  ACROSS
} Side;

static Side
classify (const Seg *divider, const Seg *seg)
{
  gint64 from = side_of (divider, seg->from);
  gint64 to = side_of (divider, seg->to);

  if (from == 0 && to == 0)
    {
      int along = (seg->to.x - seg->from.x) * (divider->to.x - divider->from.x)
                  + (seg->to.y - seg->from.y) * (divider->to.y - divider->from.y);

      return along > 0 ? RIGHT : LEFT;
    }
  if (from >= 0 && to >= 0)
    return RIGHT;
  return from <= 0 && to <= 0 ? LEFT : ACROSS;
}

/* The seg that halves the others best and cuts fewest; NULL if they bound a convex space. */
static const Seg *
choose_divider (GArray *segs)
{
  const Seg *best = NULL;
  int best_cost = G_MAXINT;

  for (guint i = 0; i < segs->len; i++)
    {
      const Seg *divider = &g_array_index (segs, Seg, i);
      int tally[3] = { 0 };
      int cost;

      for (guint j = 0; j < segs->len; j++)
        tally[classify (divider, &g_array_index (segs, Seg, j))]++;
      cost = ABS (tally[RIGHT] - tally[LEFT]) + 8 * tally[ACROSS];
      if (tally[LEFT] + tally[ACROSS] > 0 && cost < best_cost)
        {
          best = divider;
          best_cost = cost;
        }
    }
  return best;
}

static void
share_out (const Seg *divider, Seg seg, GArray *halves[2])
{
  Side side = classify (divider, &seg);

  if (side == ACROSS)
    {
      gint64 from = side_of (divider, seg.from);
      gint64 span = from - side_of (divider, seg.to);
      Seg head = seg;

      head.to.x = seg.from.x + (int) ((seg.to.x - seg.from.x) * from / span);
      head.to.y = seg.from.y + (int) ((seg.to.y - seg.from.y) * from / span);
      g_array_append_val (halves[from > 0 ? RIGHT : LEFT], head);
      seg.offset += hypot (head.to.x - seg.from.x, head.to.y - seg.from.y);
      seg.from = head.to;
      side = from > 0 ? LEFT : RIGHT;
    }
  g_array_append_val (halves[side], seg);
}

static guint
put_subsector (AcLevelBuilder *self, GArray *segs)
{
  guint first = count (self, SEGS);

  PUT (self, SSECTORS, segs->len, first);
  for (guint i = 0; i < segs->len; i++)
    {
      const Seg *seg = &g_array_index (segs, Seg, i);
      double turns = atan2 (seg->to.y - seg->from.y, seg->to.x - seg->from.x) / (2 * G_PI);
      guint from = find_vertex (self, seg->from);
      guint to = find_vertex (self, seg->to);

      PUT (self, SEGS, from, to, lround (turns * 65536), seg->line, seg->side,
           lround (seg->offset));
    }
  return (count (self, SSECTORS) - 1) | CHILD_IS_SUBSECTOR;
}

static void
put_bounds (AcLevelBuilder *self, GArray *segs)
{
  int top = G_MININT16, bottom = G_MAXINT16, left = G_MAXINT16, right = G_MININT16;

  for (guint i = 0; i < segs->len * 2; i++)
    {
      const Seg *seg = &g_array_index (segs, Seg, i / 2);
      AcLevelPoint point = i % 2 ? seg->to : seg->from;

      top = MAX (top, point.y);
      bottom = MIN (bottom, point.y);
      left = MIN (left, point.x);
      right = MAX (right, point.x);
    }
  PUT (self, NODES, top, bottom, left, right);
}

/* Children are written before their parent, since the game takes the last node for the root. */
static guint
put_tree (AcLevelBuilder *self, GArray *segs)
{
  const Seg *divider = choose_divider (segs);
  g_autoptr (GArray) right = g_array_new (FALSE, FALSE, sizeof (Seg));
  g_autoptr (GArray) left = g_array_new (FALSE, FALSE, sizeof (Seg));
  guint right_child, left_child;

  if (divider == NULL)
    return put_subsector (self, segs);

  for (guint i = 0; i < segs->len; i++)
    share_out (divider, g_array_index (segs, Seg, i), (GArray *[]){ right, left });
  right_child = put_tree (self, right);
  left_child = put_tree (self, left);

  PUT (self, NODES, divider->from.x, divider->from.y, divider->to.x - divider->from.x,
       divider->to.y - divider->from.y);
  put_bounds (self, right);
  put_bounds (self, left);
  PUT (self, NODES, right_child, left_child);
  return count (self, NODES) - 1;
}

AcList *
ac_level_builder_finish (AcLevelBuilder *self, const char *marker)
{
  GPtrArray *entries = ac_entries_new ();

  put_tree (self, self->segs);
  g_ptr_array_add (entries, ac_entry_new (marker, NULL));
  /* REJECT and BLOCKMAP stay empty: the game does without one and builds the other. */
  for (guint i = 0; i < N_LUMPS; i++)
    {
      g_autoptr (AcBlob) blob = ac_blob_new_copy (self->lumps[i]->data, self->lumps[i]->len);

      g_ptr_array_add (entries, ac_entry_new (lump_kinds[i].name, blob));
    }
  return ac_list_new (&ac_format_wad, entries);
}
