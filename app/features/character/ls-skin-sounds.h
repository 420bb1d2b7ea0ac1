/* The sounds that a character can have of its own: to hear, replace and give up. */
#pragma once

#include "features/character/ls-character.h"

#define LS_TYPE_SKIN_SOUNDS (ls_skin_sounds_get_type ())
G_DECLARE_FINAL_TYPE (LsSkinSounds, ls_skin_sounds, LS, SKIN_SOUNDS, AdwBin)

/* `character` may be NULL. */
void ls_skin_sounds_show (LsSkinSounds *self, LsCharacter *character);
