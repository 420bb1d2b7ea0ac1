/* Naming a run of pictures as a sprite's frames, and putting them where the game loads them. */
#pragma once

#include "games/ac-sprite.h"

typedef struct
{
  AcSrb2SetKind kind;
  const char *name; /* "POSS", "WALK", or a long sprite's */
  guint skin;       /* for AC_SRB2_SET_SKIN: an index into the layout's skins */
  gboolean is_super;
  guint first_frame;
  /* Pictures for each frame: 1, 2 (left and right), 8 or 16; or 5 or 9, from the front round to
   * the back, when the other side is mirrored. */
  guint rotations;
  gboolean frames_first; /* the pictures run through every frame of one rotation, then the next */
  gboolean clear;        /* remove the sprite's other frames */
} AcSpriteTarget;

/* From a frame's letter or, for a long sprite, its number. Set `kind` first. */
gboolean ac_sprite_target_set_first_frame (AcSpriteTarget *self, const char *text, GError **error);

/* The name, without folder or extension, of each of `count` pictures. AC_ERROR_INVALID says what
 * the game's grammar cannot hold. */
GStrv ac_sprite_target_dup_names (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                                  guint count, GError **error);
/* The lumps that adding `count` pictures would replace, as a selection. The target must be valid.
 */
GArray *ac_sprite_target_dup_replaced (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                                       guint count);
/* Adds `pictures` (AcPicture) in place of those, stored as `mime`. For NULL that is a Doom picture
 * for Doom and SRB2Kart, and PNG for SRB2. Blocks. */
AcList *ac_sprite_target_add (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                              GPtrArray *pictures, const char *mime,
                              const AcConvertOptions *options, GError **error);

/* What each skin is called, for showing; in the layout's order. Blocks. */
GStrv ac_sprite_dup_skin_names (AcList *list);
