/* The games and ports that Play knows how to find. */
#pragma once

#include "game/ac-game.h"

#define AC_FLATPAK_RUN "flatpak run "

typedef struct
{
  const char *label;
  const char *command; /* for ac_command_parse() */
  enum
  {
    AC_PRESET_ANYWHERE,
    AC_PRESET_POSIX,
    AC_PRESET_WINDOWS
  } system;
} AcPreset;

/* For a game that has `play`. In order of preference; the last has no label. */
const AcPreset *ac_game_get_presets (const AcGame *game);
/* Whether it names a program of the kind that this system runs. */
gboolean ac_preset_is_offered (const AcPreset *self);
gboolean ac_preset_is_installed (const AcPreset *self);
/* The command of the first that is installed, or that lies beside `base`, the game's main file;
 * else NULL. One that runs `list` at `map` as it is comes before the others. Those three may be
 * NULL. */
char *ac_preset_find_command (const AcGame *game, const char *base, AcList *list, const char *map);
/* The command of a map editor that is installed, or NULL. Blocks. */
char *ac_preset_find_map_editor (void);
