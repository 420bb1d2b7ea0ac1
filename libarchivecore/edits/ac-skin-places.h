/* The skins that a sprite could join, for asking the user which one is meant. */
#pragma once

#include "game/ac-game.h"

typedef struct
{
  char *label;  /* the skin's name, fit to show */
  char *folder; /* with these two, an AcTarget lies at the end of its sprites */
  guint position;
} AcSkinPlace;

/* AcSkinPlace, in stored order. A super form is a place of its own. Blocks. */
GArray *ac_game_list_skin_places (const AcGame *game, AcList *list);
