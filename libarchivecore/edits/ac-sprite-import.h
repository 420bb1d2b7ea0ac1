/* Naming a run of pictures as a sprite's frames, and putting them where the game loads them. */
#pragma once

#include "edits/ac-place.h"
#include "game/ac-sprite.h"
#include "media/picture/ac-sheet.h"

typedef struct
{
  AcSetKind kind;
  const char *name; /* "POSS", "WALK", or a long sprite's */
  guint skin;       /* for AC_SET_SKIN: an index into the layout's skins */
  gboolean is_super;
  guint first_frame;
  const char
      *frames; /* the letters of the frames to fill, in place of those from there on; or NULL */
  /* Pictures for each frame: 1, 2 (left and right), 8 or 16; or 5 or 9, from the front round to
   * the back, when the other side is mirrored. */
  guint rotations;
  gboolean frames_first; /* the pictures run through every frame of one rotation, then the next */
  gboolean clear;        /* remove the sprite's other frames */
  gboolean centred;      /* the origin is in the middle, and not at the feet */
  gboolean new_offsets;  /* pay no heed to those of the frames that are replaced */
  /* The pictures are half of a cycle, and each also serves, mirrored, in the other half. */
  gboolean mirrors_half;
  const AcSlices *keyed; /* from ac_sprite_target_take_key() */
} AcSpriteTarget;

/* If the slices were cut by a key, has that name the pictures and say how each is stored, in place
 * of the members about frames and rotations. The target borrows `slices`. */
void ac_sprite_target_take_key (AcSpriteTarget *self, const AcSlices *slices);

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
/* The picked cells as pictures with offsets. One that replaces a frame stands where that frame
 * stood, so tuned offsets stay. The target must be valid. Blocks. */
GPtrArray *ac_sprite_target_cut (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                                 const AcPictureContext *context, const AcSlices *slices);
/* Adds `pictures` (AcPicture) in place of those, stored as `mime`. For NULL that is a Doom picture
 * for Doom and SRB2Kart, and PNG for SRB2. Blocks. */
AcList *ac_sprite_target_add (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                              GPtrArray *pictures, const char *mime,
                              const AcConvertOptions *options, GError **error);

/* Adds a copy of a lump that the sprite at `index` inherits, before that sprite's own lumps, which
 * so keep their cells. Blocks. */
AcList *ac_sprite_add_inherited (const AcGame *game, AcList *list, guint index,
                                 const AcSpriteSource *source, GCancellable *cancellable,
                                 GError **error);

/* The freeslot that the target still needs, such as "SPR_BALL". NULL if a script declares it, if it
 * is the game's own, or if no script can take it. `base` may be NULL. Blocks. */
char *ac_freeslot_dup_needed (const AcGame *game, AcStack *base, AcList *list,
                              const AcSpriteTarget *target);
/* Declares it at the top of the Lua script that runs first, so that all Lua and SOC can use it. An
 * archive with no Lua gets a script for it. Blocks. */
AcList *ac_freeslot_declare (const AcGame *game, AcList *list, const char *freeslot,
                             GError **error);
/* A picture as `mime`, which must be a type that holds offsets, if the game can read it. Blocks. */
AcBlob *ac_sprite_encode (const AcGame *game, AcPicture *picture, const char *mime,
                          const AcConvertOptions *options, GError **error);
/* The MIME type that the game's sprites usually have. */
const char *ac_sprite_get_usual_type (const AcGame *game);
/* Adds a transparent picture of that type, as ac_game_import() would a file called `name`. Blocks.
 */
AcList *ac_picture_add_blank (const AcGame *game, AcStack *stack, AcList *list,
                              const AcTarget *target, const char *name, guint width, guint height,
                              GError **error);
