#include "media/picture/ac-sheet-detect.h"

#include <glib/gi18n-lib.h>

/* A piece this many times smaller than another, and this near it, is part of it. */
#define SPECK_RATIO 12
#define SPECK_REACH 6

typedef struct
{
  int left, top, right, bottom; /* all inside the box */
} Box;

static Box
unite (Box a, Box b)
{
  return (Box){ MIN (a.left, b.left), MIN (a.top, b.top), MAX (a.right, b.right),
                MAX (a.bottom, b.bottom) };
}

/* Marks the island that holds `start` as seen, and gives its box. */
static Box
flood (const AcPicture *picture, guint8 *seen, guint start, GArray *pending)
{
  int width = (int) picture->width, height = (int) picture->height;
  Box box = { width, height, 0, 0 };

  seen[start] = TRUE;
  g_array_append_val (pending, start);
  while (pending->len > 0)
    {
      int from = (int) g_array_index (pending, guint, pending->len - 1);
      int x = from % width, y = from / width;

      g_array_set_size (pending, pending->len - 1);
      box = unite (box, (Box){ x, y, x, y });
      for (int row = MAX (y - 1, 0); row <= MIN (y + 1, height - 1); row++)
        for (int column = MAX (x - 1, 0); column <= MIN (x + 1, width - 1); column++)
          {
            guint at = row * width + column;

            if (!seen[at] && ac_picture_alpha_at (picture, at) != 0)
              {
                seen[at] = TRUE;
                g_array_append_val (pending, at);
              }
          }
    }
  return box;
}

static GArray *
find_islands (const AcPicture *picture, GError **error)
{
  g_autofree guint8 *seen = g_malloc0 (ac_picture_count (picture));
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Box));

  for (guint at = 0; at < ac_picture_count (picture); at++)
    {
      Box box;

      if (seen[at] || ac_picture_alpha_at (picture, at) == 0)
        continue;
      if (boxes->len == AC_SHEET_MAX_PIECES)
        {
          ac_fail (
              error, AC_ERROR_LIMIT,
              _ ("The sheet has more than %d separate pieces: give its background colour, or a grid"),
              AC_SHEET_MAX_PIECES);
          return NULL;
        }
      box = flood (picture, seen, at, pending);
      g_array_append_val (boxes, box);
    }
  return g_steal_pointer (&boxes);
}

/* The empty pixels between two boxes; negative if they overlap. */
static int
gap_between (const Box *a, const Box *b)
{
  return MAX (MAX (a->left - b->right, b->left - a->right),
              MAX (a->top - b->bottom, b->top - a->bottom))
         - 1;
}

static gint64
size_of (const Box *box)
{
  return (gint64) (box->right - box->left + 1) * (box->bottom - box->top + 1);
}

/* The nearest box that box `i` is part of, or AC_NONE. */
static guint
find_owner (GArray *boxes, guint i, int join)
{
  const Box *piece = &g_array_index (boxes, Box, i);
  guint owner = AC_NONE;
  int least = MAX (join, SPECK_REACH) + 1;

  for (guint j = 0; j < boxes->len; j++)
    {
      const Box *other = &g_array_index (boxes, Box, j);
      int gap = gap_between (piece, other);

      if (gap < least && j != i && (gap <= join || size_of (piece) * SPECK_RATIO < size_of (other)))
        {
          owner = j;
          least = gap;
        }
    }
  return owner;
}

static void
join_boxes (GArray *boxes, int join)
{
  guint before;

  do
    {
      before = boxes->len;
      for (guint i = boxes->len; i-- > 0;)
        {
          guint owner = find_owner (boxes, i, join);

          if (owner == AC_NONE)
            continue;
          g_array_index (boxes, Box, owner) =
              unite (g_array_index (boxes, Box, owner), g_array_index (boxes, Box, i));
          g_array_remove_index_fast (boxes, i);
        }
    }
  while (boxes->len < before);
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  return ((const Box *) a)->top - ((const Box *) b)->top;
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  return ((const Box *) a)->left - ((const Box *) b)->left;
}

/* A row is its topmost box and those that share at least half the height of one of the two. */
static void
sort_into_rows (GArray *boxes)
{
  g_array_sort (boxes, compare_tops);
  for (guint first = 0, end; first < boxes->len; first = end)
    {
      Box row = g_array_index (boxes, Box, first);

      for (end = first + 1; end < boxes->len; end++)
        {
          Box next = g_array_index (boxes, Box, end);
          int shared = MIN (row.bottom, next.bottom) - next.top;

          if (shared * 2 < MIN (row.bottom - row.top, next.bottom - next.top))
            break;
          row = unite (row, next);
        }
      qsort (&g_array_index (boxes, Box, first), end - first, sizeof (Box), compare_lefts);
    }
}

GArray *
ac_sheet_detect (const AcPicture *picture, guint join, GError **error)
{
  g_autoptr (GArray) boxes = find_islands (picture, error);
  GArray *areas;

  if (boxes == NULL)
    return NULL;
  join_boxes (boxes, (int) MIN (join, AC_PICTURE_MAX_SIDE));
  sort_into_rows (boxes);

  areas = g_array_new (FALSE, FALSE, sizeof (AcArea));
  for (guint i = 0; i < boxes->len; i++)
    {
      Box box = g_array_index (boxes, Box, i);
      AcArea area = { box.left, box.top, box.right - box.left + 1, box.bottom - box.top + 1 };

      g_array_append_val (areas, area);
    }
  return areas;
}
