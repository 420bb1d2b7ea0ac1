/* The games and ports that Play knows how to find. */
#pragma once

#include "games/ac-game.h"

typedef struct
{
  AcGameId game;
  const char *label;
  const char *command; /* for ac_command_parse() */
} AcPreset;

/* In order of preference; the last has no label. */
extern const AcPreset ac_presets[];

gboolean ac_preset_is_installed (const AcPreset *self);
/* The command of the first that is installed, else of a program beside `base`, the game's main file
 * (may be NULL); else NULL. */
char *ac_preset_find_command (const AcGame *game, const char *base);
/* FALSE for a game that Play cannot start. */
gboolean ac_game_can_play (const AcGame *game);
