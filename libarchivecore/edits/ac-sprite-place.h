/* Where the new frames of a sprite go, so that the game loads them. */
#pragma once

#include "edits/ac-sprite-import.h"

typedef struct
{
  char *folder;
  guint position; /* AC_NONE: wherever the game keeps sprites */
  gboolean needs_super_marker;
} AcSpritePlace;

/* `existing` is the sprite as the archive has it, or NULL. The caller frees the folder. */
AcSpritePlace ac_sprite_place_find (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                                    const AcSprite *existing);
/* Moves the place to a subfolder if one of `names` is taken in its folder. */
gboolean ac_sprite_place_avoid_clashes (const AcSpriteTarget *self, AcList *list,
                                        AcSpritePlace *place, GStrv names, GError **error);
/* The lump's folder, which in a WAD is "". */
char *ac_sprite_place_dup_folder (AcList *list, guint index);
