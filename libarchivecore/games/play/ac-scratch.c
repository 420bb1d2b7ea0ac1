#include "games/play/ac-scratch.h"

#include "model/ac-name.h"

#include <glib/gstdio.h>

#define MAX_NAME 100

char *
ac_scratch_new (GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("lumpsmith-XXXXXX", error);

  return folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;
}

void
ac_scratch_free (char *folder)
{
  g_autoptr (GDir) dir =
      g_file_test (folder, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    ac_scratch_free (g_build_filename (folder, name, NULL));
  g_remove (folder);
  g_free (folder);
}

char *
ac_scratch_make_path (const char *folder, const char *name, const char *extension)
{
  g_autofree char *stem = g_strndup (ac_name_base (name), MAX_NAME);
  g_autofree char *file = NULL;

  if (ac_name_has_extension (stem, extension))
    *strrchr (stem, '.') = '\0';
  file = g_strconcat (stem[0] != '\0' ? stem : "_", ".", extension, NULL);
  g_strcanon (file, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-+", '_');
  if (strchr (".-+", file[0]) != NULL)
    file[0] = '_';
  return g_build_filename (folder, file, NULL);
}
