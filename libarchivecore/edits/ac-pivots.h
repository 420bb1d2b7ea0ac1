/* The points that a sprite's frames turn about, which SPRTINFO sets. These block. */
#pragma once

#include "game/ac-sprite.h"
#include "media/picture/ac-offsets.h"

/* From the top left corner of the frame's picture, as it is stored. */
typedef struct
{
  int x;
  int y;
} AcPivot;

typedef struct
{
  char *sprite;
  char *skin;      /* NULL unless it is a skin's animation */
  gboolean is_set; /* otherwise each picture has ac_pivot_get_default() */
  AcPivot frames[AC_SHORT_FRAMES];
} AcPivots;

/* What the game has for a sprite of `list`, which is the top of `stack`. NULL if SPRTINFO cannot
 * give that sprite any. */
AcPivots *ac_pivots_read (const AcGame *game, AcStack *stack, AcList *list, const AcSprite *sprite);
AcPivots *ac_pivots_copy (const AcPivots *self);
void ac_pivots_free (AcPivots *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPivots, ac_pivots_free)

AcPivot ac_pivot_get_default (const AcPicture *picture);

/* Stores the pivot of `frame`, and changes nothing else in the text. If `list` says nothing of the
 * sprite yet, all `n_frames` are stored, since the game gives 0, 0 to those that are left out. */
AcList *ac_pivots_write (const AcPivots *self, guint frame, guint n_frames, AcList *list,
                         GError **error);
