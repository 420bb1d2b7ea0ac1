/* Where Ring Racers is installed, and how it is started. */
#include "game/ac-install.h"
#include "profiles/ringracers/ac-ringracers.h"
#include "profiles/srb2/ac-srb2-play.h"

const AcInstallPaths ac_ringracers_install = {
  .variables = { "RINGRACERSWADDIR" },
  .home_folders = { ".ringracers", "RingRacers", "Games/RingRacers" },
  .data_folders = { "games/RingRacers", "RingRacers" },
  .system_folders = { "/usr/local/games/RingRacers", "/usr/games/RingRacers" },
  .flatpaks = { "org.kartkrew.RingRacers" },
  .unpacked = "ring.?racers",
  .mains = { "bios.pk3" },
  .extras = { "data/scripts.pk3", "data/gfx.pk3", "data/textures_general.pk3",
              "data/textures_segazones.pk3", "data/textures_originalzones.pk3", "data/chars.pk3",
              "data/followers.pk3", "data/maps.pk3", "data/unlocks.pk3", "data/staffghosts.pk3",
              "patch.pk3", "data/sounds.pk3", "data/music.pk3", "data/altmusic.pk3" },
  .witness = "K_STTIME",
};

static const AcPreset presets[] = {
  { "Ring Racers", "ringracers" },
  { "Ring Racers (Flatpak)", AC_FLATPAK_RUN "org.kartkrew.RingRacers" },
  { NULL },
};

/* The game tells a race from a battle by the map's header, and takes WADNAME after -warp. */
const AcPlayProfile ac_ringracers_play = {
  .presets = presets,
  .add_arguments = ac_srb2_play_add_arguments,
  .read_line = ac_srb2_play_read_line,
  .locate = ac_srb2_play_locate,
};
