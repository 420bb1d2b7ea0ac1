/* Makes a skin colour from 16 shades of the palette. */
#pragma once

#include "features/character/ls-character.h"
#include "features/character/ls-reel.h"

#define LS_TYPE_COLOR_DIALOG (ls_color_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsColorDialog, ls_color_dialog, LS, COLOR_DIALOG, AdwWindow)

/* The character must have a palette. `model`, which may be NULL, wears the colour meanwhile. */
void ls_color_dialog_open (LsTab *tab, LsCharacter *character, LsReel *model,
                           const guint8 first_ramp[AC_SKIN_RAMP_SIZE]);
