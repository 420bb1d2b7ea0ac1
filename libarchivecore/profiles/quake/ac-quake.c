#include "game/ac-game-private.h"
#include "game/ac-install.h"

const AcInstallPaths ac_quake_install = {
  .home_folders = { ".quakespasm/id1", ".steam/steam/steamapps/common/Quake/id1" },
  .data_folders = { "games/quake/id1", "quake/id1" },
  .mains = { "pak0.pak", "PAK0.PAK" },
  .extras = { "pak1.pak", "PAK1.PAK" },
};
