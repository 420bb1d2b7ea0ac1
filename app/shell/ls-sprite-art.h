/* A sprite with all of its pictures decoded: what the sprite view shows. */
#pragma once

#include "game/ac-sprite.h"
#include "index/ac-skin-colors.h"
#include "shell/ls-context.h"
#include "widgets/ls-canvas.h"

/* A sprite with more pixels than this in all is left to the picture viewer. */
#define LS_SPRITE_MAX_PIXELS (96 << 20)

typedef struct
{
  AcEntry *entry;
  const AcSpriteSource *inherited; /* NULL for a lump of this archive */
  AcPicture *picture; /* in the game's palette if that is known; NULL if it cannot be read */
  AcPicture *small;   /* the same with fewer pixels, for the grid */
  char *problem;
} LsSpriteLump;

typedef struct
{
  AcSprite *sprite;
  LsSpriteLump *lumps; /* one for each of sprite->lumps */
  gboolean on_screen;  /* placed on the screen by its offsets, as a weapon is */
  GdkRectangle bounds; /* around every frame, mirrored or not, and the floor that it stands on */
  int floor_lift;

  gboolean has_palette;
  guint8 palette[AC_PALETTE_SIZE];
  AcSkinPaint paint;
  GArray *colors; /* AcColorDef; NULL for a game without skin colours */

  guint refs;
} LsSpriteArt;

typedef struct
{
  const LsSpriteLump *lump; /* NULL if the cell is empty */
  gboolean mirrored;
} LsSpriteCell;

/* For the context's current lump. Blocks, but not for pictures that the art before it still has. */
LsSpriteArt *ls_sprite_art_load (LsContext *context, GCancellable *cancellable, GError **error);
/* For any sprite of the context's list, which it takes over. `before` may be NULL. */
LsSpriteArt *ls_sprite_art_load_sprite (LsContext *context, AcSprite *sprite,
                                        const LsSpriteArt *before, GCancellable *cancellable,
                                        GError **error);
LsSpriteArt *ls_sprite_art_ref (LsSpriteArt *self);
void ls_sprite_art_unref (LsSpriteArt *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSpriteArt, ls_sprite_art_unref)

LsSpriteCell ls_sprite_art_get_cell (const LsSpriteArt *self, guint frame, guint column);
/* "Frame B, rotation 8: WALKB2B8, mirrored". */
char *ls_sprite_art_describe_cell (const LsSpriteArt *self, guint frame, guint column);
/* Where the game draws a cell's picture, which it must have. */
GdkRectangle ls_sprite_cell_get_bounds (LsSpriteCell cell);
/* At most `side` pixels each way. It skips pixels, since averaging would lose the indices that skin
 * colours need. */
AcPicture *ls_picture_sample (AcPicture *picture, guint side);
/* A view of the picture, to be used at once, in other colours; NULL keeps its own. */
AcPicture ls_picture_in_palette (const AcPicture *picture, const guint8 *palette);
