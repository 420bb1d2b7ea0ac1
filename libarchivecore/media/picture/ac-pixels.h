/* A picture that is being changed pixel by pixel, and knows which parts of it have been. Positions
 * count from its top left corner, and may lie outside it. For one thread at a time. */
#pragma once

#include "media/picture/ac-picture.h"

/* A colour, and its index for the pictures that have that colour there. Alpha 0 is a hole. */
typedef struct
{
  guint8 rgba[4];
  guint8 index;
} AcInk;

AcInk ac_ink_from_palette (const guint8 *palette, guint8 index);
AcInk ac_picture_ink_at (const AcPicture *self, gsize at);
/* Two indices of one colour are different inks, since skin colours tell them apart. */
gboolean ac_ink_equal (AcInk a, AcInk b);

typedef struct
{
  int x;
  int y;
  int width;
  int height;
} AcRect;

typedef struct
{
  AcPicture *picture; /* changed in place, so never shared */
  AcPicture *kept;    /* as it was at the last ac_pixels_keep() */
  gboolean wraps;     /* what leaves by one edge comes back by the other, as in a texture */

  /* The rest are private. */
  gboolean has_own_palette; /* which gains the colours that it lacks, while there is room */
  gboolean knows_used;
  gboolean used[256];
  guint8 *tiles;
  guint tiles_across;
} AcPixels;

/* `palette` is the game's, or NULL. */
AcPixels *ac_pixels_new (AcPicture *picture, const guint8 *palette);
void ac_pixels_free (AcPixels *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPixels, ac_pixels_free)
/* Starts again from a picture of the same size and kind. Returns whether it looks any different. */
gboolean ac_pixels_reload (AcPixels *self, AcPicture *picture, const guint8 *palette);

/* The pixel's y * width + x; FALSE if there is none. */
gboolean ac_pixels_locate (const AcPixels *self, int x, int y, gsize *at);

void ac_pixels_fill_rect (AcPixels *self, AcRect rect, AcInk ink);
/* These two draw with a square pen, `size` pixels a side. */
void ac_pixels_draw_line (AcPixels *self, int x0, int y0, int x1, int y1, int size, AcInk ink);
void ac_pixels_draw_rect (AcPixels *self, AcRect rect, int size, AcInk ink);
/* The pixels that are like this one and joined to it side by side. */
void ac_pixels_flood (AcPixels *self, int x, int y, AcInk ink);
void ac_pixels_replace (AcPixels *self, AcInk old, AcInk ink);
/* The pixels of `piece` that show. */
void ac_pixels_stamp (AcPixels *self, const AcPicture *piece, int x, int y);
/* Takes that part from a picture of the same size and kind. */
void ac_pixels_restore (AcPixels *self, const AcPicture *from, AcRect rect);
/* Makes the changes that turned `before` into `after`. If this picture has been cropped or grown
 * since, the offsets say where they go. */
void ac_pixels_replay (AcPixels *self, const AcPicture *before, const AcPicture *after);

/* Back to `kept`. */
void ac_pixels_revert (AcPixels *self);
/* Makes a new `kept`, if any pixel differs from it, and returns whether one did. */
gboolean ac_pixels_keep (AcPixels *self);

/* Brings up to date what ac_picture_write_argb() would give: the parts that have changed since the
 * last call, or `all`. `palette`, if not NULL, stands in for the picture's. */
void ac_pixels_update_argb (AcPixels *self, guint32 *argb, const guint8 *palette, gboolean all);
