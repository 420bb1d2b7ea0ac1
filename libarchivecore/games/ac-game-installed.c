/* Finding a game's main files where installers and package managers put them. */
#include "games/ac-game.h"

typedef struct
{
  const char *variables[2]; /* the game's own, each a list of folders */
  const char *home_folders[5];
  const char *data_folders[6]; /* below each data directory */
  const char *flatpaks[3];
  const char *mains[10]; /* the first that exists marks the installation */
  const char *extras[8]; /* loaded after it, where they exist */
} Habits;

static const Habits habits[] = {
  [AC_GAME_SRB2] = {
    .variables = { "SRB2WADDIR" },
    .home_folders = { ".srb2", "SRB2", "Games/SRB2", "Games/srb2" },
    .data_folders = { "games/SRB2", "games/srb2", "SRB2", "srb2" },
    .flatpaks = { "org.srb2.SRB2" },
    .mains = { "srb2.pk3" },
    .extras = { "zones.pk3", "player.dta", "characters.pk3", "patch.pk3", "music.dta", "music.pk3" },
  },
  [AC_GAME_KART] = {
    .variables = { "SRB2WADDIR" },
    .home_folders = { ".srb2kart", "SRB2Kart", "Games/SRB2Kart" },
    .data_folders = { "games/SRB2Kart", "games/srb2kart", "SRB2Kart", "srb2kart" },
    .flatpaks = { "org.srb2.SRB2Kart" },
    .mains = { "srb2.srb" },
    .extras = { "gfx.kart", "textures.kart", "chars.kart", "maps.kart", "patch.kart", "sounds.kart", "music.kart" },
  },
  [AC_GAME_DOOM] = {
    .variables = { "DOOMWADDIR", "DOOMWADPATH" },
    .home_folders = { ".config/gzdoom", ".dsda-doom", ".steam/steam/steamapps/common/Doom 2/base",
                      ".steam/steam/steamapps/common/Ultimate Doom/base" },
    .data_folders = { "games/doom", "doom", "games/freedoom", "freedoom" },
    .flatpaks = { "io.github.freedoom.Phase2", "io.github.freedoom.Phase1", "org.zdoom.GZDoom" },
    .mains = { "doom2.wad", "DOOM2.WAD", "doom.wad", "DOOM.WAD", "plutonia.wad", "tnt.wad", "freedoom2.wad", "freedoom1.wad", "doom1.wad" },
  },
  [AC_GAME_QUAKE] = {
    .home_folders = { ".quakespasm/id1", ".steam/steam/steamapps/common/Quake/id1" },
    .data_folders = { "games/quake/id1", "quake/id1" },
    .mains = { "pak0.pak", "PAK0.PAK" },
    .extras = { "pak1.pak", "PAK1.PAK" },
  },
};

#define FOR_EACH_NAME(name, array)          \
  for (const char *const *(name) = (array); \
       (name) < (array) + G_N_ELEMENTS (array) && *(name) != NULL; (name)++)

static void
add_below_data (GPtrArray *folders, const Habits *game, const char *data)
{
  FOR_EACH_NAME (folder, game->data_folders)
  g_ptr_array_add (folders, g_build_filename (data, *folder, NULL));
}

static void
add_flatpak (GPtrArray *folders, const Habits *game, const char *id)
{
  static const char *const inside[] = { "", "bin", "extra" };
  g_autofree char *user = g_build_filename (g_get_user_data_dir (), "flatpak", NULL);
  const char *installations[] = { user, "/var/lib/flatpak" };

  for (guint i = 0; i < G_N_ELEMENTS (installations); i++)
    {
      g_autofree char *files =
          g_build_filename (installations[i], "app", id, "current", "active", "files", NULL);
      g_autofree char *data = g_build_filename (files, "share", NULL);

      add_below_data (folders, game, data);
      FOR_EACH_NAME (folder, inside)
      g_ptr_array_add (folders, g_build_filename (files, *folder, NULL));
    }
  FOR_EACH_NAME (folder, game->home_folders)
  g_ptr_array_add (folders, g_build_filename (g_get_home_dir (), ".var", "app", id, *folder, NULL));
}

static GPtrArray *
list_folders (const Habits *game)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  FOR_EACH_NAME (variable, game->variables)
  {
    const char *value = g_getenv (*variable);
    g_auto (GStrv) parts = g_strsplit (value != NULL ? value : "", G_SEARCHPATH_SEPARATOR_S, -1);

    for (char **part = parts; *part != NULL; part++)
      if (**part != '\0')
        g_ptr_array_add (folders, g_strdup (*part));
  }
  FOR_EACH_NAME (folder, game->home_folders)
  g_ptr_array_add (folders, g_build_filename (g_get_home_dir (), *folder, NULL));

  add_below_data (folders, game, g_get_user_data_dir ());
  for (const char *const *data = g_get_system_data_dirs (); *data != NULL; data++)
    add_below_data (folders, game, *data);

  FOR_EACH_NAME (id, game->flatpaks)
  add_flatpak (folders, game, *id);
  return folders;
}

static gboolean
add_if_present (GStrvBuilder *files, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  g_strv_builder_add (files, path);
  return TRUE;
}

GStrv
ac_game_find_installed (const AcGame *game)
{
  const Habits *usual = &habits[game->number];
  g_autoptr (GPtrArray) folders = list_folders (usual);
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  for (guint i = 0; i < folders->len; i++)
    FOR_EACH_NAME (main_file, usual->mains)
    {
      if (!add_if_present (files, folders->pdata[i], *main_file))
        continue;
      FOR_EACH_NAME (extra, usual->extras)
      add_if_present (files, folders->pdata[i], *extra);
      return g_strv_builder_end (files);
    }
  return g_strv_builder_end (files);
}
