/* A skin's settings as a form. Each change rewrites one value in its text. */
#pragma once

#include "features/character/ls-character.h"

#define LS_TYPE_SKIN_FORM (ls_skin_form_get_type ())
G_DECLARE_FINAL_TYPE (LsSkinForm, ls_skin_form, LS, SKIN_FORM, GtkBox)

/* Once. */
void ls_skin_form_attach (LsSkinForm *self, LsTab *tab);
/* `character` may be NULL. */
void ls_skin_form_show (LsSkinForm *self, LsCharacter *character);
