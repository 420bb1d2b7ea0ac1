#include "media/sound/ac-midi.h"

#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

/* The system's default, else the first by name, so that a song always sounds the same. */
static gboolean
is_better (const char *name, const char *best)
{
  gboolean is_default = ac_name_has_prefix (name, "default");

  if (best == NULL)
    return TRUE;
  return is_default != ac_name_has_prefix (best, "default") ? is_default : strcmp (name, best) < 0;
}

static char *
find_in_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *best = NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if ((ac_name_has_extension (name, "sf2") || ac_name_has_extension (name, "sf3"))
          && is_better (name, best != NULL ? ac_name_base (best) : NULL)
          && ac_os_test (path, G_FILE_TEST_IS_REGULAR))
        {
          g_free (best);
          best = g_steal_pointer (&path);
        }
    }
  return best;
}

static char *
find_under (const char *const *data_dirs, GError **error)
{
  static const char *const folders[] = { "soundfonts", "sounds/sf2", "sounds/sf3" };

  for (; *data_dirs != NULL; data_dirs++)
    for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
      {
        g_autofree char *folder = g_build_filename (*data_dirs, folders[i], NULL);
        char *found = find_in_folder (folder);

        if (found != NULL)
          return found;
      }

  ac_fail (
      error, AC_ERROR_NOT_FOUND,
      _ ("MIDI needs a SoundFont, and none is installed. Install the package timgm6mb-soundfont or fluid-soundfont-gm, or put an .sf2 file in ~/.local/share/soundfonts"));
  return NULL;
}

char *
ac_soundfont_find (const char *const *data_dirs, GError **error)
{
  const char *chosen = g_getenv ("LUMPSMITH_SOUNDFONT");
  g_autoptr (GStrvBuilder) builder = NULL;
  g_auto (GStrv) usual = NULL;

  if (data_dirs != NULL)
    return find_under (data_dirs, error);
  if (chosen != NULL && chosen[0] != '\0')
    return g_strdup (chosen);

  builder = g_strv_builder_new ();
  g_strv_builder_add (builder, g_get_user_data_dir ());
  g_strv_builder_addv (builder, (const char **) g_get_system_data_dirs ());
  g_strv_builder_add (builder, "/usr/share");
  usual = g_strv_builder_end (builder);
  return find_under ((const char *const *) usual, error);
}
