/* A whole sprite as one picture file. These block. */
#pragma once

#include "game/ac-sprite.h"
#include "media/picture/ac-picture-lump.h"

/* The sprite that a person means by `name`: that skin's, or for AC_NONE an object's, a long one, or
 * the animation of the only character that has it. */
AcSprite *ac_sprite_look_up (const AcGame *game, AcList *list, const char *name, guint skin,
                             gboolean is_super, GError **error);

/* A PNG with a row for each frame, and a key by which an import gives back the same lumps. */
AcBlob *ac_sprite_export_sheet (const AcSprite *sprite, AcList *list,
                                const AcPictureContext *context, GError **error);

typedef struct
{
  guint rotation; /* from 1; 0 is the front too */
  guint tics;     /* for each frame; 0 is the game's pace for that animation */
  /* The name of a skin colour, or "none". NULL: a character's own, and none for other sprites. */
  const char *color;
  const guint8 *palette; /* what the game's indices show as, in place of any colour; or NULL */
} AcGifOptions;

AcBlob *ac_sprite_export_gif (const AcSprite *sprite, AcList *list, const AcPictureContext *context,
                              const AcGifOptions *options, GError **error);
