/* The temporary folders that a crash leaves are cleared, and nobody's work with them. */
#include "ac-test.h"

#include "games/play/ac-scratch.h"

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

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/scratch/leftovers", test_leftovers);
  return g_test_run ();
}
