#include "games/play/ac-presets.h"

#include "games/play/ac-command.h"

#define FLATPAK_RUN "flatpak run "

const AcPreset ac_presets[] = {
  { AC_GAME_SRB2, "SRB2", "srb2" },
  { AC_GAME_SRB2, "SRB2 (lsdl2srb2)", "lsdl2srb2" },
  { AC_GAME_SRB2, "SRB2 (Flatpak)", FLATPAK_RUN "org.srb2.SRB2" },
  { AC_GAME_KART, "SRB2Kart", "srb2kart" },
  { AC_GAME_KART, "SRB2Kart (Flatpak)", FLATPAK_RUN "org.srb2.SRB2Kart" },
  { AC_GAME_DOOM, "DSDA-Doom", "dsda-doom" },
  { AC_GAME_DOOM, "GZDoom", "gzdoom" },
  { AC_GAME_DOOM, "GZDoom (Flatpak)", FLATPAK_RUN "org.zdoom.GZDoom" },
  { AC_GAME_DOOM, "Woof!", "woof" },
  { AC_GAME_DOOM, "PrBoom+", "prboom-plus" },
  { AC_GAME_DOOM, "Crispy Doom", "crispy-doom" },
  { AC_GAME_DOOM, "Chocolate Doom", "chocolate-doom" },
  { 0 },
};

static gboolean
has_flatpak (const char *id)
{
  g_autofree char *for_user = g_build_filename (g_get_user_data_dir (), "flatpak", "app", id, NULL);
  g_autofree char *for_all = g_build_filename ("/var/lib/flatpak/app", id, NULL);

  return g_file_test (for_user, G_FILE_TEST_IS_DIR) || g_file_test (for_all, G_FILE_TEST_IS_DIR);
}

gboolean
ac_preset_is_installed (const AcPreset *self)
{
  g_auto (GStrv) argv = ac_command_parse (self->command, NULL);

  return argv != NULL && (!g_str_has_prefix (self->command, FLATPAK_RUN) || has_flatpak (argv[2]));
}

char *
ac_preset_find_command (const AcGame *game, const char *base)
{
  g_autofree char *folder =
      base != NULL && g_path_is_absolute (base) ? g_path_get_dirname (base) : NULL;

  for (const AcPreset *preset = ac_presets; preset->label != NULL; preset++)
    if (preset->game == game->number && ac_preset_is_installed (preset))
      return g_strdup (preset->command);

  for (const AcPreset *preset = ac_presets; folder != NULL && preset->label != NULL; preset++)
    {
      g_autofree char *path = g_build_filename (folder, preset->command, NULL);

      if (preset->game == game->number && g_file_test (path, G_FILE_TEST_IS_REGULAR)
          && g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&path);
    }
  return NULL;
}

gboolean
ac_game_can_play (const AcGame *game)
{
  return ac_game_is_srb2 (game) || game->number == AC_GAME_DOOM;
}
