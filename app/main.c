#include "ac-init.h"
#include "ls-features.h"
#include "shell/ls-application.h"

/* So that the program runs where it was built. */
static void
use_schemas_of_build_tree (const char *name)
{
  g_autofree char *found = g_find_program_in_path (name);
  g_autofree char *app = found != NULL ? g_path_get_dirname (found) : NULL;
  g_autofree char *marker = app != NULL ? g_build_filename (app, "libeditor.a", NULL) : NULL;

  if (marker != NULL && g_file_test (marker, G_FILE_TEST_EXISTS))
    {
      g_autofree char *data = g_build_filename (app, "..", "data", NULL);
      g_autofree char *folder = g_canonicalize_filename (data, NULL);

      g_setenv ("GSETTINGS_SCHEMA_DIR", folder, FALSE);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (LsApplication) application = NULL;

  if (argc > 0)
    use_schemas_of_build_tree (argv[0]);
  g_strfreev (ac_init_program (argv));
  ac_init ();

  application = ls_application_new (G_APPLICATION_DEFAULT_FLAGS, ls_all_features);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
