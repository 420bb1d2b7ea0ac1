/* The temporary folders that a crash leaves are cleared, and nobody's work with them. */
#include "ac-test.h"

#include "play/ac-scratch.h"

static char *
make_old (const char *name, const char *folder_date, const char *file_date)
{
  char *folder = g_build_filename (g_get_tmp_dir (), name, NULL);
  g_autofree char *file = g_build_filename (folder, "lump", NULL);

  ac_test_output ("mkdir", "-p", folder, NULL);
  ac_test_output ("touch", "-d", file_date, file, NULL);
  ac_test_output ("touch", "-d", folder_date, folder, NULL);
  return folder;
}

static void
test_leftovers (void)
{
  char *in_use = ac_scratch_new (AC_SCRATCH_PLAY, NULL);
  g_autofree char *played = make_old ("lumpsmith-play-000000", "-1 hour", "-1 hour");
  g_autofree char *forgotten = make_old ("lumpsmith-edit-000000", "-8 days", "-8 days");
  g_autofree char *edited = make_old ("lumpsmith-edit-000001", "-8 days", "-1 day");

  ac_test_output ("touch", "-d", "-1 hour", in_use, NULL);
  ac_scratch_free (ac_scratch_new (AC_SCRATCH_EDIT, NULL));
  g_assert_false (g_file_test (played, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (forgotten, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (edited, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (in_use, G_FILE_TEST_EXISTS));
  ac_scratch_free (in_use);
  ac_scratch_free (g_steal_pointer (&edited));
}

static void
test_handed_out (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/a.lua", "one", "Lua/b.lua", "two", NULL);
  g_auto (GStrv) old = ac_scratch_hand_out (list, NULL, NULL);
  g_auto (GStrv) recent = ac_scratch_hand_out (list, NULL, NULL);
  g_autofree char *old_folder = g_path_get_dirname (old[0]);

  g_assert_cmpuint (g_strv_length (recent), ==, 1);
  ac_test_output ("touch", "-d", "-2 days", old_folder, NULL);
  g_strfreev (ac_scratch_hand_out (list, NULL, NULL));
  g_assert_false (g_file_test (old_folder, G_FILE_TEST_EXISTS));
  g_assert_cmpstr (ac_test_output ("ls", recent[0], NULL), ==, "a.lua\nb.lua\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/scratch/leftovers", test_leftovers);
  g_test_add_func ("/scratch/handed-out", test_handed_out);
  return g_test_run ();
}
