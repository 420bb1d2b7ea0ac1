/* A menu button that chooses how a sprite is painted: as drawn, with the pixels that the game
 * recolours highlighted, in one of the add-on's skin colours, or in a ramp from the palette.
 *
 * Signal: changed (), when the user has chosen. */
#pragma once

#include "shell/ls-sprite-art.h"

#include <adwaita.h>

#define LS_TYPE_SKIN_PICKER (ls_skin_picker_get_type ())
G_DECLARE_FINAL_TYPE (LsSkinPicker, ls_skin_picker, LS, SKIN_PICKER, AdwBin)

/* Keeps the choice where it still exists. `art` may be NULL. */
void ls_skin_picker_set_art (LsSkinPicker *self, LsSpriteArt *art);
/* Chooses the colour of that name or, if there is none, As Drawn. Emits nothing. */
void ls_skin_picker_choose (LsSkinPicker *self, const char *name);
/* The palette to draw with, lent until the next change; NULL for the pictures' own. */
const guint8 *ls_skin_picker_get_palette (LsSkinPicker *self);
/* The indices that the repainted ones show as. It must have art with a palette. */
void ls_skin_picker_get_ramp (LsSkinPicker *self, guint8 ramp[AC_SKIN_RAMP_SIZE]);
