#include "play/ac-presets.h"

#include "game/ac-install.h"
#include "model/ac-os.h"
#include "play/ac-command.h"
#include "play/ac-play-profile.h"

static gboolean
has_flatpak (const char *id)
{
  g_autofree char *for_user = g_build_filename (g_get_user_data_dir (), "flatpak", "app", id, NULL);
  g_autofree char *for_all = g_build_filename ("/var/lib/flatpak/app", id, NULL);

  return ac_os_test (for_user, G_FILE_TEST_IS_DIR) || ac_os_test (for_all, G_FILE_TEST_IS_DIR);
}

gboolean
ac_preset_is_offered (const AcPreset *self)
{
  return self->system == AC_PRESET_ANYWHERE
             ? !ac_os_is_windows || !g_str_has_prefix (self->command, AC_FLATPAK_RUN)
             : (self->system == AC_PRESET_WINDOWS) == ac_os_is_windows;
}

gboolean
ac_preset_is_installed (const AcPreset *self)
{
  g_auto (GStrv) argv = ac_command_parse (self->command, NULL);

  return argv != NULL
         && (!g_str_has_prefix (self->command, AC_FLATPAK_RUN) || has_flatpak (argv[2]));
}

const AcPreset *
ac_game_get_presets (const AcGame *game)
{
  return game->play->presets;
}

static char *
find_preset (const AcPreset *preset, const char *folder)
{
  g_autofree char *path = NULL;

  if (!ac_preset_is_offered (preset))
    return NULL;
  if (folder == NULL)
    return ac_preset_is_installed (preset) ? g_strdup (preset->command) : NULL;

  path = g_build_filename (folder, preset->command, NULL);
  return g_find_program_in_path (path);
}

char *
ac_preset_find_command (const AcGame *game, const char *base, AcList *list, const char *map)
{
  const AcPlayProfile *play = game->play;
  g_autofree char *beside =
      base != NULL && g_path_is_absolute (base) ? g_path_get_dirname (base) : NULL;
  g_autofree char *first = NULL;

  for (guint pass = 0; pass < (beside != NULL ? 2 : 1); pass++)
    for (const AcPreset *preset = play->presets; preset->label != NULL; preset++)
      {
        g_autofree char *command = find_preset (preset, pass == 0 ? NULL : beside);

        if (command != NULL
            && (list == NULL || play->suits == NULL || play->suits (command, list, map)))
          return g_steal_pointer (&command);
        if (first == NULL)
          first = g_steal_pointer (&command);
      }
  return g_steal_pointer (&first);
}

char *
ac_preset_find_map_editor (void)
{
  static const char *const programs[] = { "ZoneBuilder.exe", "Builder.exe" };
  g_autoptr (GPtrArray) folders =
      ac_install_find_unpacked ("(zone|doom).?builder|voltage.?ring|^uzb");

  for (guint i = 0; i < folders->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (programs); j++)
      {
        g_autofree char *path = g_build_filename (folders->pdata[i], programs[j], NULL);

        if (ac_os_test (path, G_FILE_TEST_IS_REGULAR))
          return ac_os_quote (path);
      }
  return NULL;
}
