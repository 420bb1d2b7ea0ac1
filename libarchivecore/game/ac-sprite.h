/* A whole sprite, character animation or long sprite, found from any one of its lumps. */
#pragma once

#include "game/ac-game.h"
#include "game/ac-layout.h"

#define AC_TICS_PER_SECOND 35

typedef struct
{
  AcList *list;
  guint index;
} AcSpriteSource;

typedef struct
{
  char *name;
  AcSetKind kind;
  guint marker; /* its skin's S_SKIN or P_SKIN lump, or AC_NONE */
  gboolean is_super;
  gboolean counts_from_a; /* frames after Z are [, \ and ], as in Doom */
  GArray *lumps;          /* a selection */
  GArray *frames;         /* AcFrame, at least one unless the skin lacks it */
  guint n_rotations;      /* the columns that show all frames: 1, 8 or 16 */
  GArray *inherited;      /* AcSpriteSource, for the last of `lumps`; or NULL */
} AcSprite;

#define ac_sprite_frame_at(self, i) (&g_array_index ((self)->frames, AcFrame, (i)))

/* NULL unless the game takes the lump for part of a sprite. Goes by names alone. */
AcSprite *ac_sprite_find (const AcGame *game, AcList *list, guint index);
/* Where a skin is one sprite, that sprite; else, or if it has none, NULL. */
AcSprite *ac_sprite_find_of_skin (const AcGame *game, AcList *list, guint skin);
/* The sprite of that name, or NULL. `skin`, an index into the layout's skins, and `is_super` count
 * only for AC_SET_SKIN. */
AcSprite *ac_sprite_find_named (const AcGame *game, AcList *list, AcSetKind kind, const char *name,
                                guint skin, gboolean is_super);
/* The same as the game has it once `list` is loaded over `base`, whose lumps fill the cells that
 * `list` leaves empty. They are numbered on from the end of `list`. Blocks. */
AcSprite *ac_sprite_find_over (const AcGame *game, AcStack *base, AcList *list, guint index);
/* A skin's animation, which has no frames if the skin lacks it. Where a skin is one sprite,
 * `name` may spell the letters of some frames. */
AcSprite *ac_sprite_new_in_skin (const AcGame *game, AcList *list, guint skin, const char *name,
                                 gboolean is_super);
/* Fills the empty cells of such a sprite of `list` from a skin that the game has loaded before. */
void ac_sprite_inherit_from_skin (AcSprite *self, const AcGame *game, AcList *list, AcList *layer,
                                  guint skin);
/* Where the lump at this position of `lumps` lies, if it is one of those; else NULL. */
const AcSpriteSource *ac_sprite_get_inherited (const AcSprite *self, guint position);
void ac_sprite_free (AcSprite *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSprite, ac_sprite_free)

/* The slot of a frame, from 0, that a column shows. Columns go round the sprite in order. */
guint ac_sprite_get_slot (const AcSprite *self, guint frame, guint column);
/* The rotation, from 1, that heads a column. */
guint ac_sprite_get_rotation (const AcSprite *self, guint column);
/* The frame as its lumps name it: "A", or "12" in a long sprite. */
char *ac_sprite_dup_frame_label (const AcSprite *self, guint frame);
/* The first cell that shows the lump as it is stored, else mirrored. FALSE if none does. */
gboolean ac_sprite_locate (const AcSprite *self, guint index, guint *frame, guint *column);

/* Reads what follows the sprite's own name in a lump's, such as "A2A8", by the game's grammar. */
gboolean ac_sprite_parse_poses (const AcGame *game, gboolean is_long, const char *poses,
                                AcSpriteName *name);

/* What each skin is called, for showing; in the layout's order. Blocks. */
GStrv ac_sprite_dup_skin_names (AcList *list);
