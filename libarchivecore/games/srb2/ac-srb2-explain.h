#pragma once

#include "hooks/ac-stack.h"

/* See ac_game_explain_lump(). Kart's sprites and skins follow older rules, and are left unsaid. */
char *ac_srb2_explain_lump (AcList *list, guint index, AcStack *base, gboolean is_kart);
