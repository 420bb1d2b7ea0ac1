/* The tools of a paint program, and its selection. Positions are as in ac-pixels.h. */
#pragma once

#include "media/picture/ac-picture-lump.h"
#include "media/picture/ac-pixels.h"

typedef enum
{
  AC_TOOL_PENCIL,
  AC_TOOL_ERASER,
  AC_TOOL_LINE,
  AC_TOOL_RECTANGLE,
  AC_TOOL_BOX, /* a filled rectangle */
  AC_TOOL_FILL,
  AC_TOOL_REPLACE, /* every pixel of the colour that is pressed */
  AC_TOOL_SELECT,  /* a drag that starts in the selection moves its pixels */
  AC_TOOL_PICKER,  /* changes nothing */
  AC_N_TOOLS
} AcTool;

typedef struct
{
  AcTool tool;
  AcInk ink;
  int size;
} AcBrush;

typedef struct
{
  int x;
  int y;
} AcPoint;

typedef struct
{
  AcPixels *pixels;
  AcRect selection; /* 0 wide if there is none */

  /* The rest are private. */
  AcBrush brush;
  AcPoint start;
  AcPoint last;
  gboolean moves;
  /* Pixels that were moved or pasted, and the picture without them. */
  AcPicture *floating;
  AcPicture *under;
} AcPainting;

/* `palette` is the game's, or NULL. */
AcPainting *ac_painting_new (AcPicture *picture, const guint8 *palette);
void ac_painting_free (AcPainting *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPainting, ac_painting_free)
/* Goes on with the picture as it is stored now, which may be any other. The selection stays only if
 * it looks the same. */
void ac_painting_reload (AcPainting *self, AcPicture *picture, const guint8 *palette);

void ac_painting_press (AcPainting *self, AcBrush brush, AcPoint point);
/* `even` keeps a line or a move to the eight directions, and makes a rectangle a square. */
void ac_painting_drag (AcPainting *self, AcPoint point, gboolean even);
/* Takes back all since the last ac_painting_finish(). */
void ac_painting_cancel (AcPainting *self);

void ac_painting_select_all (AcPainting *self);
void ac_painting_deselect (AcPainting *self);
void ac_painting_move (AcPainting *self, int dx, int dy);
/* Makes holes of the selection; what floats there is taken away. */
void ac_painting_erase (AcPainting *self);
/* The selection, or else the whole picture, with offsets that keep it where it is. */
AcPicture *ac_painting_copy (const AcPainting *self);
/* Selects it, to be moved. It goes where its offsets say if that is within the picture, and else
 * around `near`. */
void ac_painting_paste (AcPainting *self, AcPicture *piece, AcPoint near);

/* A change to a picture. It can go to any thread. */
typedef struct
{
  AcPicture *before;
  AcPicture *after;
} AcStroke;

/* All that has changed since the last call; NULL if nothing has. */
AcStroke *ac_painting_finish (AcPainting *self);
void ac_stroke_free (AcStroke *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcStroke, ac_stroke_free)
/* `list` with the stroke on that lump. Only the pixels that it changed are written, so the lump
 * keeps its format, its offsets, and any edit made to it since the stroke began. Blocks. */
AcList *ac_stroke_apply (const AcStroke *self, const AcPictureContext *context, AcList *list,
                         guint index, GError **error);
