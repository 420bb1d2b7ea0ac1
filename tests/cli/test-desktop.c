/* The files that tell a desktop about the editor, as the desktop's own tools read them. */
#include "ac-test.h"

static const char *
data_file (const char *suffix)
{
  g_autofree char *name = g_strconcat (LUMPSMITH_APP_ID, suffix, NULL);

  return g_test_get_filename (G_TEST_DIST, "data", name, NULL);
}

static void
test_entry (void)
{
  g_assert_cmpstr (ac_test_output ("desktop-file-validate", data_file (".desktop"), NULL), ==, "");
}

static void
test_metainfo (void)
{
  ac_assert_contains (
      ac_test_output ("appstreamcli", "validate", "--no-net", data_file (".metainfo.xml"), NULL),
      "successful");
}

static void
test_schemas (void)
{
  g_assert_cmpstr (ac_test_output ("glib-compile-schemas", "--strict", "--dry-run",
                                   g_test_get_filename (G_TEST_DIST, "data", NULL), NULL),
                   ==, "");
}

static void
test_mime_types (void)
{
  g_autoptr (GKeyFile) entry = g_key_file_new ();
  g_auto (GStrv) types = NULL;
  const char *globs;

  ac_test_output ("install", "-D", data_file (".mime.xml"), "mime/packages/lumpsmith.xml", NULL);
  ac_test_output ("env", "PKGSYSTEM_ENABLE_FSYNC=0", "update-mime-database", "mime", NULL);
  globs = ac_test_output ("cat", "mime/globs", NULL);
  ac_assert_contains (globs, "application/x-pk3:*.pk3");
  ac_assert_contains (globs, "application/x-doom-wad:*.wad");
  ac_assert_contains (globs, "application/x-doom-wad:*.kart");
  g_assert_cmpstr (ac_test_output ("grep", "-aoE", "[IPZ]WAD|SDLL", "mime/magic", NULL), ==,
                   "IWAD\nPWAD\nZWAD\nSDLL\n");

  g_assert_true (g_key_file_load_from_file (entry, data_file (".desktop"), G_KEY_FILE_NONE, NULL));
  types = g_key_file_get_string_list (entry, G_KEY_FILE_DESKTOP_GROUP,
                                      G_KEY_FILE_DESKTOP_KEY_MIME_TYPE, NULL, NULL);
  g_assert_cmpuint (g_strv_length (types), ==, 2);
  for (guint i = 0; types[i] != NULL; i++)
    ac_assert_contains (globs, types[i]);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/desktop/entry", test_entry);
  g_test_add_func ("/desktop/metainfo", test_metainfo);
  g_test_add_func ("/desktop/schemas", test_schemas);
  g_test_add_func ("/desktop/mime-types", test_mime_types);
  return g_test_run ();
}
