/* The window and other programs: their saves of a lump or of the archive, and the game's files. */
#include "ls-test.h"

#include "ac-test-document.h"
#include "features/play/ls-programs.h"

static const char *
read_text (const char *name)
{
  return ac_test_output ("cat", name, NULL);
}

static void
open_mod (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "a.txt", "old", NULL);
  g_autoptr (AcList) map = ac_test_list ("wad", "MAP01", "", "TEXTMAP", "old", "ENDMAP", "", NULL);

  ac_test_append (&list, "Maps/MAP01.wad", ac_blob_new_from_list (map));
  ls_test_open (ac_test_save (list, "mod.pk3"));
}

/* Returns the temporary file. The editor only notes its path, so that the test can do the saving.
 */
static const char *
lend (const char *path, const char *kind, const char *action)
{
  const char *note = ac_test_path ("lent");
  g_autofree char *command =
      g_strdup_printf ("sh -c 'printf %%%%s \"$1\" >\"$0.new\"; mv \"$0.new\" \"$0\"' '%s'", note);

  ls_programs_set ("editors", kind, command);
  ls_test_select (path);
  ls_test_action (action);
  ls_test_wait (g_file_test (note, G_FILE_TEST_EXISTS));
  return read_text (note);
}

static void
save_there (const char *file, const char *text)
{
  g_assert_true (g_file_set_contents (file, text, -1, NULL));
}

static void
assert_asked (const char *heading)
{
  ls_test_wait (ls_test_dialog () != NULL);
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), heading));
}

static const char *
saved_text (const char *path)
{
  return ac_test_output ("lump", "cat", "mod.pk3", path, NULL);
}

static void
test_changed_in_both (void)
{
  const char *file;

  open_mod ();
  file = lend ("a.txt", "txt", "open-externally");
  ac_test_set_text (ls_tab_get_document (ls_test_tab ()), "a.txt", "here");
  ls_test_action ("save");
  save_there (file, "there");
  assert_asked ("Changed in Both Places");
  ls_test_answer ("cancel");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "a.txt"), ==, "here");

  ls_test_action ("close");
  assert_asked ("Changed in Both Places");
  ls_test_answer ("other");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "a.txt"), ==, "here");

  save_there (file, "there again");
  assert_asked ("Changed in Both Places");
  ls_test_answer ("accept");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "a.txt"), ==, "there again");
  ls_test_action ("undo");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "a.txt"), ==, "here");
}

static void
test_last_save_counts (void)
{
  const char *file;

  open_mod ();
  file = lend ("a.txt", "txt", "open-externally");
  save_there (file, "one");
  ls_test_action ("save");
  g_assert_cmpstr (saved_text ("a.txt"), ==, "one");

  save_there (file, "two");
  ls_test_action ("quit");
  assert_asked ("Save Changes?");
  ls_test_answer ("cancel");
  ls_test_action ("save");

  save_there (file, "three");
  ls_test_action ("close");
  assert_asked ("Save Changes?");
  ls_test_answer ("accept");
  g_assert_cmpstr (saved_text ("a.txt"), ==, "three");
  g_assert_cmpuint (ls_window_get_n_tabs (ls_test_window ()), ==, 0);
}

static void
test_nested_tab_closes (void)
{
  const char *file;

  open_mod ();
  file = lend ("Maps/MAP01.wad/TEXTMAP", "txt", "open-externally");
  save_there (file, "new");
  ls_test_action ("close");
  ls_test_action ("save");
  g_assert_cmpstr (saved_text ("Maps/MAP01.wad/TEXTMAP"), ==, "new");
}

static void
test_map (void)
{
  g_autoptr (AcList) map = ac_test_list ("wad", "MAP01", "", "TEXTMAP", "new", "ENDMAP", "", NULL);
  const char *file;

  open_mod ();
  file = lend ("Maps/MAP01.wad", "map", "edit-map");
  save_there (file, "PWAD and then rubbish");
  ls_test_action ("close");
  assert_asked ("Close Without");
  g_assert_true (ac_storage_write (map, file, AC_LEVEL_DEFAULT, NULL, NULL));
  ls_test_answer ("cancel");
  ls_test_action ("close");
  assert_asked ("Save Changes?");
  ls_test_answer ("accept");
  g_assert_cmpstr (saved_text ("Maps/MAP01.wad/TEXTMAP"), ==, "new");
}

static void
test_selection_stays_on_its_lump (void)
{
  g_autoptr (AcList) three = ac_test_list ("wad", "S_SKIN", "name = ann", "S_SKIN", "name = bob",
                                           "S_SKIN", "name = cat", NULL);
  g_autoptr (AcList) two =
      ac_test_list ("wad", "S_SKIN", "name = bob", "S_SKIN", "name = cat", NULL);
  LsTab *tab = ls_test_open (ac_test_save (three, "skins.wad"));

  ls_tab_reveal (tab, ls_test_list ()->entries[1]->id, 0);
  ls_test_idle ();
  ls_tab_activate_viewer (tab);
  ls_test_keys ("ctrl+End");
  ls_test_type ("by");
  ac_test_save (two, "skins.wad");
  ls_test_wait (ls_test_list ()->length == 2);
  ls_test_idle ();
  g_assert_cmpuint (ls_tab_get_context (tab)->index, ==, 0);
  ls_test_type ("s");
  ls_test_action ("save");
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("skins.wad")), ==,
                   "S_SKIN=name = bobbys S_SKIN=name = cat");
}

static void
test_game_file_is_locked (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "a.txt", "old", NULL);
  const char *path = ac_test_save (list, "game.pk3");
  AcDocument *document;

  ac_test_output ("ln", "-s", "game.pk3", "link.pk3", NULL);
  ls_test_set_base (ac_test_path ("link.pk3"));
  document = ls_tab_get_document (ls_test_open (path));
  g_assert_nonnull (ls_test_find_text (NULL, "so it is locked"));
  ac_test_set_text (document, "a.txt", "new");
  ls_test_action ("save");
  assert_asked ("The File Is Locked");
  ls_test_will_choose (ac_test_path ("copy.pk3"), NULL);
  ls_test_answer ("accept");
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("copy.pk3")), ==, "a.txt=new");
  g_assert_cmpstr (ac_test_contents_of (path), ==, "a.txt=old");
  g_assert_null (ls_test_find_text (NULL, "so it is locked"));

  ls_test_will_choose (path, NULL);
  ls_test_action ("save-as");
  assert_asked ("The File Is Locked");
  ls_test_answer ("other");
  g_assert_cmpstr (ac_test_contents_of (path), ==, "a.txt=new");
  ac_test_set_text (document, "a.txt", "newer");
  ls_test_action ("save");
  g_assert_cmpstr (ac_test_contents_of (path), ==, "a.txt=newer");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/outside/changed-in-both", test_changed_in_both);
  ls_test_add ("/outside/last-save-counts", test_last_save_counts);
  ls_test_add ("/outside/nested-tab-closes", test_nested_tab_closes);
  ls_test_add ("/outside/map", test_map);
  ls_test_add ("/outside/selection-stays-on-its-lump", test_selection_stays_on_its_lump);
  ls_test_add ("/outside/game-file-is-locked", test_game_file_is_locked);
  return ls_test_run ();
}
