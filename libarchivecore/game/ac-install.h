/* Finding a game's main files where installers and package managers put them. */
#pragma once

#include "game/ac-game.h"

/* Each list ends at a NULL. */
struct AcInstallPaths
{
  const char *variables[3]; /* the game's own, each a list of folders */
  const char *home_folders[6];
  const char *data_folders[6]; /* below each data directory */
  const char *system_folders[5];
  const char *flatpaks[4];
  const char *mains[12]; /* the first that exists marks the installation */
  const char *extras[9]; /* loaded after it, where they exist */
};

/* The folders to look in, best first, whether or not they exist: owned strings. */
GPtrArray *ac_install_list_folders (const AcInstallPaths *paths);
