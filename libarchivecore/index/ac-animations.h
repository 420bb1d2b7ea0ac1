/* Animated textures and flats. An animation is a range of places in the list that the game makes of
 * every layer's textures: only its ends are named. These block. */
#pragma once

#include "index/ac-texture-list.h"
#include "media/picture/ac-animated.h"
#include "media/picture/ac-picture-lump.h"

typedef struct
{
  guint layer;
  guint position; /* in that layer's ac_texture_list() */
} AcTexturePlace;

typedef struct
{
  const AcAnimDef *definition; /* lent by its lump */
  guint layer;                 /* where that lump is; AC_NONE for what is built in */
  guint index;
  AcTexturePlace first, last;
} AcAnimation;

/* The entry that a floor, or a wall, shows for the name; its position is AC_NONE if there is none.
 */
AcTexturePlace ac_texture_place_find (const AcGame *game, AcStack *stack, const char *name,
                                      gboolean for_floor);
/* Lent by the stack. */
const AcListedTexture *ac_texture_place_get (const AcGame *game, AcStack *stack,
                                             AcTexturePlace place);
/* Its picture, though a later namesake may hide it. Patches that are missing are left out. */
AcPicture *ac_texture_place_render (const AcPictureContext *context, AcTexturePlace place,
                                    GCancellable *cancellable, GError **error);

/* A GArray of AcAnimation: those whose ends are found in order, in the order of reading. */
GArray *ac_animations_dup (const AcGame *game, AcStack *stack);
/* The one that plays at that place, or NULL. */
const AcAnimation *ac_animations_find (const GArray *animations, AcTexturePlace place);
/* A GArray of AcTexturePlace, from the first to the last. */
GArray *ac_animation_dup_frames (const AcGame *game, AcStack *stack, const AcAnimation *animation);

/* GArrays of AcAnimDef and of AcSwitch: what the newest ANIMATED or SWITCHES says if the game reads
 * it, or else what it has built in. */
GArray *ac_animated_dup (const AcGame *game, AcStack *stack);
GArray *ac_switches_dup (const AcGame *game, AcStack *stack);
