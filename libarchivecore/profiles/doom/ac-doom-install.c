/* Where the IWADs lie, and which of them an add-on is for. */
#include "game/ac-install.h"
#include "game/ac-maps.h"
#include "profiles/doom/ac-doom.h"

#define EPISODES "doom.wad", "DOOM.WAD", "freedoom1.wad"
#define DOOM_2 "doom2.wad", "DOOM2.WAD", "plutonia.wad", "tnt.wad", "freedoom2.wad"
#define DOOM                                                                                    \
  "doom2.wad", "DOOM2.WAD", "doom.wad", "DOOM.WAD", "plutonia.wad", "tnt.wad", "freedoom2.wad", \
      "freedoom1.wad", AC_DOOM_SHAREWARE
#define HERETIC "heretic.wad", "HERETIC.WAD", "blasphem.wad", "blasphemer.wad"
#define HEXEN "hexen.wad", "HEXEN.WAD"
#define STRIFE "strife1.wad", "STRIFE1.WAD"

#define STEAM ".steam/steam/steamapps/common/"
#define FOLDERS(...)                                                      \
  .has_iwads = TRUE, .variables = { "DOOMWADDIR", "DOOMWADPATH" },        \
  .home_folders = { ".config/gzdoom", ".dsda-doom", __VA_ARGS__ },        \
  .data_folders = { "games/doom", "doom", "games/freedoom", "freedoom" }, \
  .flatpaks = { "io.github.freedoom.Phase2", "io.github.freedoom.Phase1", "org.zdoom.GZDoom" }
#define DOOM_FOLDERS FOLDERS (STEAM "Doom 2/base", STEAM "Ultimate Doom/base")

static const char *const *
list_doom_mains (AcList *list)
{
  static const char *const episodes[] = { EPISODES, NULL }, *const doom_2[] = { DOOM_2, NULL };
  const GArray *maps = ac_maps_list (list);
  const char *first = maps->len > 0 ? ac_map_ref_at (maps, 0)->name : "";

  return ac_doom_has_shape (first, "E#M#*") ? episodes : first[0] != '\0' ? doom_2 : NULL;
}

static const char *const *
list_any_mains (AcList *list)
{
  static const char *const heretic[] = { HERETIC, NULL }, *const hexen[] = { HEXEN, NULL },
                           *const strife[] = { STRIFE, NULL };
  const AcGame *setting = ac_doom_find_setting (list);

  return setting == &ac_game_heretic  ? heretic
         : setting == &ac_game_hexen  ? hexen
         : setting == &ac_game_strife ? strife
                                      : list_doom_mains (list);
}

const AcInstallPaths ac_doom_install = { DOOM_FOLDERS, .mains = { DOOM },
                                         .list_mains = list_doom_mains };
const AcInstallPaths ac_gzdoom_install = { DOOM_FOLDERS, .mains = { DOOM, HERETIC },
                                           .list_mains = list_any_mains };
const AcInstallPaths ac_heretic_install = {
  FOLDERS (STEAM "Heretic Shadow of the Serpent Riders/base", STEAM "Heretic + Hexen"),
  .mains = { HERETIC },
};
const AcInstallPaths ac_hexen_install = { FOLDERS (STEAM "Hexen/base", STEAM "Heretic + Hexen"),
                                          .mains = { HEXEN } };
const AcInstallPaths ac_strife_install = { FOLDERS (STEAM "Strife"), .mains = { STRIFE } };
