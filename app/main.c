#include "ac-init.h"
#include "window/ls-application.h"

#include <glib/gi18n.h>
#include <locale.h>

/* Points `variable` at a folder of the build tree, if that is where the program lies. */
static void
use_build_folder (const char *program, const char *variable, const char *name)
{
  g_autofree char *app = g_path_get_dirname (program);
  g_autofree char *marker = g_build_filename (app, "libeditor.a", NULL);
  g_autofree char *folder = g_canonicalize_filename (name, app);

  if (g_file_test (marker, G_FILE_TEST_EXISTS))
    g_setenv (variable, folder, FALSE);
}

int
main (int argc, char **argv)
{
  g_autoptr (LsApplication) application = NULL;
  g_autofree char *found = argc > 0 ? g_find_program_in_path (argv[0]) : NULL;

  if (found != NULL)
    {
      g_autofree char *program = g_canonicalize_filename (found, NULL);

      use_build_folder (program, "GSETTINGS_SCHEMA_DIR", "../data");
      use_build_folder (program, "LUMPSMITH_PLUGIN_PATH", "../libarchivecore/plugins");
    }

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LUMPSMITH_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  ac_init ();

  application = ls_application_new (G_APPLICATION_DEFAULT_FLAGS);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
