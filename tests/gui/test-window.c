#include "ls-test.h"

static void
test_open (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "Lua/a.lua", "print(1)", "data.bin", "\1\2\3", NULL);

  g_assert_nonnull (ls_test_find_text (NULL, "Open a WAD"));
  ls_test_open (ac_test_save (list, "mod.pk3"));
  ls_test_select ("data.bin");
  ls_test_keys ("Delete");
  g_assert_cmpstr (ac_test_names (ls_test_list ()), ==, "Lua/a.lua");
  ls_test_press ("Undo");
  g_assert_cmpstr (ac_test_names (ls_test_list ()), ==, "Lua/a.lua data.bin");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/window/open", test_open);
  return ls_test_run ();
}
