/* Changes are noted by tile, so that a stroke costs what it touches and not the whole picture. */
#include "media/picture/ac-pixels.h"

#include "media/picture/ac-palette.h"

#include <stdlib.h>

#define TILE 32

enum
{
  UNKEPT = 1 << 0,
  UNSHOWN = 1 << 1,
};

AcInk
ac_ink_from_palette (const guint8 *palette, guint8 index)
{
  const guint8 *colour = palette + index * 3;

  return (AcInk){ { colour[0], colour[1], colour[2], 255 }, index };
}

AcInk
ac_picture_ink_at (const AcPicture *self, gsize at)
{
  const guint8 *colour = ac_picture_colour_at (self, at);
  guint8 alpha = ac_picture_alpha_at (self, at);

  if (alpha == 0)
    return (AcInk){ { 0 } };
  return (AcInk){ { colour[0], colour[1], colour[2], alpha },
                  self->indices != NULL ? self->indices[at] : 0 };
}

gboolean
ac_ink_equal (AcInk a, AcInk b)
{
  return (a.rgba[3] == 0 && b.rgba[3] == 0)
         || (a.index == b.index && memcmp (a.rgba, b.rgba, sizeof a.rgba) == 0);
}

static inline gboolean
holds (const AcPicture *picture, gsize at, const AcInk *ink)
{
  if (ac_picture_alpha_at (picture, at) != ink->rgba[3])
    return FALSE;
  return ink->rgba[3] == 0
         || (picture->indices != NULL ? picture->indices[at] == ink->index
                                      : memcmp (picture->rgba + at * 4, ink->rgba, 3) == 0);
}

/* Runs of pixels in a row */

static void
copy_run (AcPicture *to, const AcPicture *from, gsize at, gsize length)
{
  if (from->indices == NULL)
    memcpy (to->rgba + at * 4, from->rgba + at * 4, length * 4);
  else
    {
      memcpy (to->indices + at, from->indices + at, length);
      memcpy (to->alpha + at, from->alpha + at, length);
    }
}

/* `same_palette` allows a shortcut. */
static gboolean
run_differs (const AcPicture *a, const AcPicture *b, gsize at, gsize length, gboolean same_palette)
{
  if (a->indices == NULL ? memcmp (a->rgba + at * 4, b->rgba + at * 4, length * 4) == 0
                         : same_palette && memcmp (a->indices + at, b->indices + at, length) == 0
                               && memcmp (a->alpha + at, b->alpha + at, length) == 0)
    return FALSE;
  for (gsize i = at; i < at + length; i++)
    if (!ac_ink_equal (ac_picture_ink_at (a, i), ac_picture_ink_at (b, i)))
      return TRUE;
  return FALSE;
}

static void
mark_run (AcPixels *self, gsize x, gsize y, gsize length)
{
  memset (self->tiles + y / TILE * self->tiles_across + x / TILE, UNKEPT | UNSHOWN,
          (x + length - 1) / TILE - x / TILE + 1);
}

static void
paint_run (AcPixels *self, gsize x, gsize y, gsize length, const AcInk *ink)
{
  AcPicture *picture = self->picture;
  gsize at = y * picture->width + x;

  if (picture->indices != NULL)
    {
      memset (picture->indices + at, ink->index, length);
      memset (picture->alpha + at, ink->rgba[3], length);
    }
  else
    for (gsize i = at; i < at + length; i++)
      memcpy (picture->rgba + i * 4, ink->rgba, 4);
  mark_run (self, x, y, length);
}

/* Tiles */

static gsize
count_tiles (const AcPixels *self)
{
  return (gsize) self->tiles_across * ((self->picture->height + TILE - 1) / TILE);
}

static AcRect
get_tile (const AcPixels *self, gsize tile)
{
  int x = (int) (tile % self->tiles_across) * TILE, y = (int) (tile / self->tiles_across) * TILE;

  return (AcRect){ x, y, MIN (TILE, (int) self->picture->width - x),
                   MIN (TILE, (int) self->picture->height - y) };
}

static gsize
row_start (const AcPixels *self, AcRect rect, int row)
{
  return (gsize) (rect.y + row) * self->picture->width + rect.x;
}

static gboolean
tile_differs (const AcPixels *self, gsize tile, const AcPicture *other)
{
  gboolean same_palette = memcmp (self->picture->palette, other->palette, AC_PALETTE_SIZE) == 0;
  AcRect rect = get_tile (self, tile);

  for (int row = 0; row < rect.height; row++)
    if (run_differs (self->picture, other, row_start (self, rect, row), rect.width, same_palette))
      return TRUE;
  return FALSE;
}

/* Colours */

static void
choose_palette (AcPixels *self, const guint8 *palette)
{
  AcPicture *picture = self->picture;

  self->knows_used = self->has_own_palette = FALSE;
  if (picture->indices == NULL || picture->n_colours == 0)
    return;
  self->has_own_palette = palette == NULL || !ac_picture_uses_palette (picture, palette);
  if (self->has_own_palette)
    return;
  memcpy (picture->palette, palette, AC_PALETTE_SIZE);
  picture->n_colours = 256;
}

static guint8
add_colour (AcPixels *self, const guint8 *colour)
{
  AcPicture *picture = self->picture;

  for (gsize at = 0; !self->knows_used && at < ac_picture_count (picture); at++)
    if (self->kept->alpha[at] != 0)
      self->used[self->kept->indices[at]] = TRUE;
  self->knows_used = TRUE;

  /* A new place at the end comes before an old one that no pixel uses. */
  for (gsize i = 0; i < 256; i++)
    {
      gsize index = (picture->n_colours + i) % 256;

      if (self->used[index])
        continue;
      memcpy (picture->palette + index * 3, colour, 3);
      picture->n_colours = MAX (picture->n_colours, index + 1);
      return index;
    }
  return ac_palette_find_nearest (picture->palette, colour);
}

/* The ink with its index in this picture. */
static AcInk
adapt (AcPixels *self, AcInk ink)
{
  const AcPicture *picture = self->picture;

  if (ink.rgba[3] == 0 || picture->indices == NULL)
    return ink.rgba[3] == 0 ? (AcInk){ { 0 } } : ink;
  if (ac_rgb (picture->palette + ink.index * 3) != ac_rgb (ink.rgba))
    ink.index = ac_palette_find_nearest (picture->palette, ink.rgba);
  if (!self->has_own_palette)
    return ink;
  if (ink.index >= picture->n_colours
      || ac_rgb (picture->palette + ink.index * 3) != ac_rgb (ink.rgba))
    ink.index = add_colour (self, ink.rgba);
  self->used[ink.index] = TRUE;
  return ink;
}

AcPixels *
ac_pixels_new (AcPicture *picture, const guint8 *palette)
{
  AcPixels *self = g_new0 (AcPixels, 1);

  self->picture = ac_picture_copy (picture);
  self->kept = ac_picture_ref (picture);
  self->tiles_across = (picture->width + TILE - 1) / TILE;
  self->tiles = g_malloc (count_tiles (self));
  memset (self->tiles, UNSHOWN, count_tiles (self));
  choose_palette (self, palette);
  return self;
}

void
ac_pixels_free (AcPixels *self)
{
  ac_picture_unref (self->picture);
  ac_picture_unref (self->kept);
  g_free (self->tiles);
  g_free (self);
}

gboolean
ac_pixels_reload (AcPixels *self, AcPicture *picture, const guint8 *palette)
{
  g_autoptr (AcPicture) old = self->kept;
  gboolean differs = FALSE;

  for (gsize tile = 0; tile < count_tiles (self); tile++)
    {
      gboolean tile_changes = tile_differs (self, tile, picture);

      self->tiles[tile] = tile_changes ? UNSHOWN : self->tiles[tile] & UNSHOWN;
      differs |= tile_changes;
    }
  self->kept = ac_picture_ref (picture);
  self->picture->offsets = picture->offsets;
  self->picture->has_offsets = picture->has_offsets;
  if (!differs && !self->has_own_palette)
    return FALSE;

  copy_run (self->picture, picture, 0, ac_picture_count (picture));
  memcpy (self->picture->palette, picture->palette, AC_PALETTE_SIZE);
  self->picture->n_colours = picture->n_colours;
  if (differs)
    memset (self->used, 0, sizeof self->used);
  choose_palette (self, palette);
  return differs;
}

/* Drawing */

static int
wrap (int position, guint size)
{
  return (position % (int) size + (int) size) % (int) size;
}

gboolean
ac_pixels_locate (const AcPixels *self, int x, int y, gsize *at)
{
  int column = wrap (x, self->picture->width), row = wrap (y, self->picture->height);

  *at = (gsize) row * self->picture->width + column;
  return self->wraps || (column == x && row == y);
}

/* Where a stretch of one axis lies in the picture: in up to two parts, as a start and a length. */
static void
split (const AcPixels *self, int start, int length, guint size, int parts[2][2])
{
  int first = self->wraps ? wrap (start, size) : CLAMP (start, 0, (int) size);
  int end = self->wraps ? first + MIN (length, (int) size) : CLAMP (start + length, 0, (int) size);

  parts[0][0] = first;
  parts[0][1] = MIN (end, (int) size) - first;
  parts[1][0] = 0;
  parts[1][1] = end - (int) size;
}

/* With `ink`, or else from `source`. */
static void
cover (AcPixels *self, AcRect rect, const AcInk *ink, const AcPicture *source)
{
  int across[2][2], down[2][2];

  split (self, rect.x, rect.width, self->picture->width, across);
  split (self, rect.y, rect.height, self->picture->height, down);
  for (int i = 0; i < 4; i++)
    {
      AcRect part = { across[i % 2][0], down[i / 2][0], across[i % 2][1], down[i / 2][1] };

      for (int row = 0; row < part.height && part.width > 0; row++)
        if (ink != NULL)
          paint_run (self, part.x, part.y + row, part.width, ink);
        else
          {
            copy_run (self->picture, source, row_start (self, part, row), part.width);
            mark_run (self, part.x, part.y + row, part.width);
          }
    }
}

void
ac_pixels_fill_rect (AcPixels *self, AcRect rect, AcInk ink)
{
  ink = adapt (self, ink);
  cover (self, rect, &ink, NULL);
}

void
ac_pixels_restore (AcPixels *self, const AcPicture *from, AcRect rect)
{
  cover (self, rect, NULL, from);
}

/* How far `step` of `n_steps` has come along `distance`, to the nearest pixel. */
static int
advance (int distance, int step, int n_steps)
{
  int gone = (int) ((2 * (gint64) abs (distance) * step + n_steps) / (2 * (gint64) n_steps));

  return distance < 0 ? -gone : gone;
}

void
ac_pixels_draw_line (AcPixels *self, int x0, int y0, int x1, int y1, int size, AcInk ink)
{
  int n_steps = MAX (MAX (abs (x1 - x0), abs (y1 - y0)), 1);

  ink = adapt (self, ink);
  for (int step = 0; step <= n_steps; step++)
    cover (self,
           (AcRect){ x0 + advance (x1 - x0, step, n_steps) - (size - 1) / 2,
                     y0 + advance (y1 - y0, step, n_steps) - (size - 1) / 2, size, size },
           &ink, NULL);
}

void
ac_pixels_draw_rect (AcPixels *self, AcRect rect, int size, AcInk ink)
{
  int across = MIN (size, rect.width), down = MIN (size, rect.height);

  ink = adapt (self, ink);
  cover (self, (AcRect){ rect.x, rect.y, rect.width, down }, &ink, NULL);
  cover (self, (AcRect){ rect.x, rect.y + rect.height - down, rect.width, down }, &ink, NULL);
  cover (self, (AcRect){ rect.x, rect.y, across, rect.height }, &ink, NULL);
  cover (self, (AcRect){ rect.x + rect.width - across, rect.y, across, rect.height }, &ink, NULL);
}

/* Adds the start of each run of `old` among those pixels of a row. */
static void
add_seeds (const AcPixels *self, GArray *seeds, const AcInk *old, int x, int y, gsize length)
{
  gboolean was_like = FALSE;
  gsize start;

  if (!ac_pixels_locate (self, x, y, &start))
    return;
  for (guint at = start; at < start + length; at++)
    {
      gboolean is_like = holds (self->picture, at, old);

      if (is_like && !was_like)
        g_array_append_val (seeds, at);
      was_like = is_like;
    }
}

void
ac_pixels_flood (AcPixels *self, int x, int y, AcInk ink)
{
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (guint));
  const AcPicture *picture = self->picture;
  AcInk old;
  gsize at;

  ink = adapt (self, ink);
  if (!ac_pixels_locate (self, x, y, &at) || holds (picture, at, &ink))
    return;

  old = ac_picture_ink_at (picture, at);
  add_seeds (self, seeds, &old, x, y, 1);
  while (seeds->len > 0)
    {
      gsize seed = g_array_index (seeds, guint, seeds->len - 1);
      gsize row = seed - seed % picture->width, start = seed, end = seed + 1;

      g_array_set_size (seeds, seeds->len - 1);
      if (!holds (picture, seed, &old))
        continue;
      while (start > row && holds (picture, start - 1, &old))
        start--;
      while (end < row + picture->width && holds (picture, end, &old))
        end++;

      x = (int) (start - row);
      y = (int) (row / picture->width);
      paint_run (self, x, y, end - start, &ink);
      add_seeds (self, seeds, &old, x, y - 1, end - start);
      add_seeds (self, seeds, &old, x, y + 1, end - start);
      add_seeds (self, seeds, &old, x - 1, y, 1);
      add_seeds (self, seeds, &old, (int) (end - row), y, 1);
    }
}

void
ac_pixels_replace (AcPixels *self, AcInk old, AcInk ink)
{
  const AcPicture *picture = self->picture;
  gboolean by_index = picture->indices != NULL && !self->has_own_palette
                      && ac_rgb (picture->palette + old.index * 3) == ac_rgb (old.rgba);
  gboolean is_adapted = FALSE;

  for (gsize y = 0, at = 0; y < picture->height; y++)
    for (gsize x = 0; x < picture->width; x++, at++)
      {
        guint8 alpha = ac_picture_alpha_at (picture, at);
        AcInk new;

        if ((alpha == 0) != (old.rgba[3] == 0)
            || (alpha != 0
                && (by_index ? picture->indices[at] != old.index
                             : ac_rgb (ac_picture_colour_at (picture, at)) != ac_rgb (old.rgba))))
          continue;
        if (!is_adapted)
          ink = adapt (self, ink);
        is_adapted = TRUE;

        /* A soft edge stays soft. */
        new = ink;
        if (alpha != 0 && ink.rgba[3] != 0)
          new.rgba[3] = alpha;
        paint_run (self, x, y, 1, &new);
      }
}

/* Remembers the last colour, which the next pixel mostly has too. */
typedef struct
{
  AcInk given;
  AcInk adapted;
} Pen;

static void
put (AcPixels *self, Pen *pen, int x, int y, AcInk ink)
{
  if (memcmp (&ink, &pen->given, sizeof ink) != 0)
    *pen = (Pen){ ink, adapt (self, ink) };
  if (self->wraps)
    {
      x = wrap (x, self->picture->width);
      y = wrap (y, self->picture->height);
    }
  if ((guint) x < self->picture->width && (guint) y < self->picture->height)
    paint_run (self, x, y, 1, &pen->adapted);
}

/* Whether a piece's bytes can go in as they are. */
static gboolean
is_alike (const AcPixels *self, const AcPicture *piece)
{
  if (piece->indices == NULL || self->picture->indices == NULL)
    return piece->indices == self->picture->indices;
  return !self->has_own_palette
         && memcmp (piece->palette, self->picture->palette, AC_PALETTE_SIZE) == 0;
}

void
ac_pixels_stamp (AcPixels *self, const AcPicture *piece, int x, int y)
{
  gboolean alike = is_alike (self, piece);
  Pen pen = { 0 };

  for (int row = 0; row < (int) piece->height; row++)
    for (int column = 0, length; column < (int) piece->width; column += MAX (length, 1))
      {
        gsize from = (gsize) row * piece->width + column, to;
        int left = wrap (x + column, self->picture->width);
        int room = MIN ((int) piece->width - column, (int) self->picture->width - left);

        length = 0;
        if (ac_picture_alpha_at (piece, from) == 0
            || !ac_pixels_locate (self, x + column, y + row, &to))
          continue;
        if (!alike)
          put (self, &pen, x + column, y + row, ac_picture_ink_at (piece, from));
        for (; alike && length < room && ac_picture_alpha_at (piece, from + length) != 0; length++)
          ac_picture_copy_pixel (self->picture, to + length, piece, from + length);
        if (length > 0)
          mark_run (self, left, to / self->picture->width, length);
      }
}

void
ac_pixels_replay (AcPixels *self, const AcPicture *before, const AcPicture *after)
{
  const AcPicture *now = self->picture;
  gboolean resized = now->width != after->width || now->height != after->height;
  gboolean same_palette = memcmp (before->palette, after->palette, AC_PALETTE_SIZE) == 0;
  int dx = resized ? (gint16) now->offsets.left - (gint16) after->offsets.left : 0;
  int dy = resized ? (gint16) now->offsets.top - (gint16) after->offsets.top : 0;
  Pen pen = { 0 };

  for (int y = 0; y < (int) after->height; y++)
    {
      gsize row = (gsize) y * after->width;

      if (!run_differs (before, after, row, after->width, same_palette))
        continue;
      for (int x = 0; x < (int) after->width; x++)
        if (!ac_ink_equal (ac_picture_ink_at (before, row + x), ac_picture_ink_at (after, row + x)))
          put (self, &pen, x + dx, y + dy, ac_picture_ink_at (after, row + x));
    }
}

void
ac_pixels_revert (AcPixels *self)
{
  for (gsize tile = 0; tile < count_tiles (self); tile++)
    if (self->tiles[tile] & UNKEPT)
      {
        cover (self, get_tile (self, tile), NULL, self->kept);
        self->tiles[tile] = UNSHOWN;
      }
}

gboolean
ac_pixels_keep (AcPixels *self)
{
  gboolean differs = FALSE;

  for (gsize tile = 0; tile < count_tiles (self); tile++)
    {
      differs = differs || (self->tiles[tile] & UNKEPT && tile_differs (self, tile, self->kept));
      self->tiles[tile] &= ~UNKEPT;
    }
  if (!differs)
    return FALSE;
  ac_picture_unref (self->kept);
  self->kept = ac_picture_copy (self->picture);
  return TRUE;
}

void
ac_pixels_update_argb (AcPixels *self, guint32 *argb, const guint8 *palette, gboolean all)
{
  const AcPicture *picture = self->picture;
  AcPicture run = { .height = 1 };

  memcpy (run.palette, palette != NULL ? palette : picture->palette, AC_PALETTE_SIZE);
  for (gsize tile = 0; tile < count_tiles (self); tile++)
    {
      AcRect rect = get_tile (self, tile);

      for (int row = 0; row < rect.height && (all || self->tiles[tile] & UNSHOWN); row++)
        {
          gsize at = row_start (self, rect, row);

          run.width = rect.width;
          if (picture->indices != NULL)
            {
              run.indices = picture->indices + at;
              run.alpha = picture->alpha + at;
            }
          else
            run.rgba = picture->rgba + at * 4;
          ac_picture_write_argb (&run, argb + at);
        }
      self->tiles[tile] &= ~UNSHOWN;
    }
}
