/* Folder projects: order, .lumporder, extraction and saving. */
#include "ac-test-document.h"

#include "document/ac-extract.h"
#include "document/ac-lumps.h"
#include "document/ac-path.h"
#include "formats/ac-folder-links.h"
#include "formats/ac-formats.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

static const char *
make_project (const char *files)
{
  g_auto (GStrv) names = g_strsplit (files, " ", -1);

  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_strconcat ("mod/", *name, NULL);

      ac_test_write (path, ac_name_base (*name), -1);
    }
  return ac_test_path ("mod");
}

static const char *
names_in (const char *path)
{
  g_autoptr (AcList) list = ac_test_open (path);

  return ac_test_names (list);
}

static const char *
files_in_project (void)
{
  return ac_test_output ("sh", "-c",
                         "cd mod && find . -mindepth 1 | cut -c3- | LC_ALL=C sort | xargs", NULL);
}

static void
test_default_order (void)
{
  const char *root = make_project (
      "b a.x a/x Sk/DEADA0 Sk/S_END Sk/S_SKIN Sk/Super/STNDA0 Sk/Super/S_SUPER Sk/WALKA0 Maps/LINEDEFS Maps/MAP01 Maps/MAP02.wad Maps/THINGS LongSprites/A/0 LongSprites/A_B/0 .git/HEAD Sk/Thumbs.db desktop.ini");

  g_assert_cmpstr (
      names_in (root), ==,
      "LongSprites/ LongSprites/A_B/ LongSprites/A_B/0 LongSprites/A/ LongSprites/A/0 "
      "Maps/ Maps/MAP01 Maps/THINGS Maps/LINEDEFS Maps/MAP02.wad "
      "Sk/ Sk/S_SKIN Sk/DEADA0 Sk/WALKA0 Sk/Super/ Sk/Super/S_SUPER Sk/Super/STNDA0 Sk/S_END "
      "a.x a/ a/x b");
}

static void
test_says_when_names_cannot_tell (void)
{
  g_autoptr (AcList) list = ac_test_open (make_project ("Sk/S_SKIN Sk/S_SUPER Sk/STNDA0"));

  ac_assert_contains (list->notice, "The names in Sk/ cannot tell");
}

static void
test_ignore (void)
{
  const char *root = make_project ("a.psd keep.PSD Art/b.PSD Art/c build/x Lua/build top Lua/top");

  ac_test_write ("mod/.lumpignore",
                 "\xef\xbb\xbf*.psd\r\n# note\r\n!keep.psd\r\nbuild/\r\n/top\r\n", -1);
  g_assert_cmpstr (names_in (root), ==, "Art/ Art/c Lua/ Lua/build Lua/top keep.PSD");
}

/* Format 1, as users have it in their repositories. */
static void
test_order_file (void)
{
  const char *root =
      make_project ("Sk/S_SKIN Sk/S_END Sk/NEW z .hidden x~2 Case New/n .git/config");

  ac_test_write ("secret", "", 0);
  ac_test_write (
      "mod/.lumporder",
      "\xef\xbb\xbf# lumporder 1\r\nz \r\nGone/\r\nGone/a\r\nEmpty/\r\n.hidden\r\nx~2\t\"x\\011y\"\r\nCASE\r\nSk\\S_SKIN\r\nSk/S_END\r\n../secret\r\n.git/config\r\n",
      -1);
  g_assert_cmpstr (names_in (root), ==,
                   "z Empty/ .hidden x\ty Case Sk/S_SKIN Sk/NEW Sk/S_END New/ New/n");
}

static void
test_newer_order_file (void)
{
  g_autoptr (GError) error = NULL;

  ac_test_write ("mod/.lumporder", "# lumporder 2\n", -1);
  g_assert_null (ac_storage_open (ac_test_path ("mod"), NULL, &error));
  ac_assert_contains (error->message, ".lumporder: It was written by a newer Lumpsmith");
}

static void
assert_round_trip (AcList *list, const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) read = NULL;

  ac_extract (list, ac_test_path (folder), &(AcExtractOptions){ .keep_order = TRUE }, NULL, NULL,
              NULL, &error);
  g_assert_no_error (error);
  read = ac_test_open (ac_test_path (folder));
  g_assert_cmpstr (ac_test_names (read), ==, ac_test_names (list));
  for (guint i = 0; i < list->length; i++)
    g_assert_true (ac_blob_equal (read->entries[i]->blob, list->entries[i]->blob));
}

static void
test_unfit_names (void)
{
  g_autoptr (AcList) list = ac_test_list (
      "zip", "*water0", "1", "CON", "2", "../x", "3", "/x", "4", "", "5", "x", "6", ".git/config",
      "7", "FWRKA0", "8", "FWRKa0", "9", "TEXTURES", "10", "Textures/a", "11", NULL);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new_with_free_func (g_free);

  g_assert_true (
      ac_extract (list, ac_test_path ("mod"), &(AcExtractOptions){ 0 }, renamed, NULL, NULL, NULL));
  g_assert_cmpstr (
      files_in_project (), ==,
      "FWRKA0 FWRKa0~2 TEXTURES~2 Textures Textures/a _ _.git _.git/config _CON __ __/x _water0 x x~2\n");
  g_assert_cmpuint (renamed->len, ==, 8);
  g_assert_cmpstr (ac_test_output ("ls", "-A", NULL), ==, "mod\n");
  assert_round_trip (list, "again");
}

static void
test_random_round_trips (void)
{
  static const char *const pieces[] = { "a",    "A",   "/",  "/",          ".",     "..", "\\",
                                        " ",    "\t",  "\n", "#",          "\"",    "é",  "É",
                                        "\x82", "nul", "~2", ".lumporder", "S_END", "-" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 150; round++)
    {
      g_autoptr (AcList) list = ac_test_list (round % 4 == 0 ? "wad" : "zip", NULL);
      g_autofree char *folder = g_strdup_printf ("r%u", round);

      for (int i = g_rand_int_range (random, 0, 12); i > 0; i--)
        {
          g_autoptr (GString) name = g_string_new (NULL);

          for (int k = g_rand_int_range (random, 0, 5); k > 0; k--)
            g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
          ac_test_append (&list, name->str,
                          ac_blob_new_copy (&i, g_rand_boolean (random) ? sizeof i : 0));
        }
      assert_round_trip (list, folder);
    }
}

static void
test_extract_follows_no_link (void)
{
  g_autoptr (AcList) through_folder = ac_test_list ("zip", "dir/victim", "new", NULL);
  g_autoptr (AcList) through_file = ac_test_list ("zip", "file", "new", "dangling", "new", NULL);
  AcExtractOptions force = { .force = TRUE };
  g_autoptr (GError) error = NULL;

  ac_test_write ("outside/victim", "old", -1);
  ac_test_output (
      "sh", "-c",
      "mkdir mod && ln -s ../outside mod/dir && ln -s ../outside/victim mod/file && ln -s ../outside/none mod/dangling",
      NULL);
  g_assert_false (
      ac_extract (through_folder, ac_test_path ("mod"), &force, NULL, NULL, NULL, &error));
  ac_assert_contains (error->message, "symbolic link");
  g_assert_true (ac_extract (through_file, ac_test_path ("mod"), &force, NULL, NULL, NULL, NULL));
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("outside")), ==, "victim=old");
  g_assert_cmpstr (ac_test_output ("cat", "mod/file", "mod/dangling", NULL), ==, "newnew");
}

static void
test_save_deletes_only_what_the_user_did (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (make_project ("Lua/a Lua/b Old/c"));

  ac_test_output (
      "sh", "-c",
      "mkdir mod/Lua/new && echo n > mod/Lua/new/n && touch -d 2001-01-01 mod/dated mod/Old/kept",
      NULL);
  ac_test_remove (document, "Lua/a");
  ac_test_remove (document, "Old/");
  ac_test_save_document (document);
  g_assert_cmpstr (files_in_project (), ==, "Lua Lua/b Lua/new Lua/new/n Old Old/kept dated\n");
  g_assert_cmpstr (ac_test_names (ac_document_get_list (document)), ==,
                   "Lua/ Lua/b Lua/new/ Lua/new/n Old/ Old/kept dated");
  g_assert_false (ac_document_is_modified (document));
}

static void
test_save_keeps_displaced_files_for_undo (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (make_project ("Lua/a Lua/sub/b c"));
  const char *before = ac_test_contents (ac_document_get_list (document));

  ac_test_set_text (document, "Lua/a", "changed");
  ac_test_remove (document, "Lua/sub/");
  ac_test_rename (document, "c", "d");
  ac_test_save_document (document);
  g_assert_cmpstr (files_in_project (), ==, "Lua Lua/a d\n");

  for (int i = 0; i < 3; i++)
    ac_document_undo (document);
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("mod")), ==, before);
}

static void
test_save_records_order (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (make_project ("Lua/2/b.lua"));

  ac_test_set_text (document, "Lua/1/a.lua", "");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_output ("cat", "mod/.lumporder", NULL), ==,
                   "# lumporder 1\nLua/\nLua/2/\nLua/2/b.lua\nLua/1/\nLua/1/a.lua\n");
  g_assert_cmpstr (names_in (ac_test_path ("mod")), ==,
                   ac_test_names (ac_document_get_list (document)));
}

static void
test_save_overwrites_no_strangers_file (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (make_project ("a b"));
  g_autoptr (GError) error = NULL;

  ac_test_set_text (document, "a", "ours");
  ac_test_set_text (document, "b", "ours");
  ac_test_write ("mod/b", "theirs", -1);
  g_assert_false (ac_test_try_save (document, NULL, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CHANGED);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("mod")), ==, "a=a b=theirs");
}

static void
test_follows_outside_changes (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (make_project ("Lua/a Lua/b"));

  ac_document_watch (document);
  ac_test_set_text (document, "Lua/a", "ours");
  ac_test_write ("mod/Lua/deep/c", "c", -1);
  ac_test_wait_until (ac_document_get_list (document)->length == 5);
  ac_test_write ("mod/Lua/deep/c", "changed", -1);
  ac_test_wait_until (g_str_equal (ac_test_contents (ac_document_get_list (document)),
                                   "Lua/ Lua/a=ours Lua/b=b Lua/deep/ Lua/deep/c=changed"));
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_output ("cat", "mod/Lua/a", "mod/Lua/deep/c", NULL), ==, "ourschanged");
}

static void
test_link_loop (void)
{
  make_project ("A/x");
  ac_test_output ("ln", "-s", "..", "mod/A/up", NULL);
  g_assert_cmpstr (names_in (ac_test_path ("mod")), ==, "A/ A/x");
}

static void
allow_link_to (const char *name)
{
  g_autofree char *root = ac_os_resolve (ac_test_path ("mod")),
                  *target = ac_os_resolve (ac_test_path (name));

  ac_links_allow (root, target);
}

static void
test_link_made_after_opening (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (make_project ("Lua/a Lua/b"));
  g_autoptr (GError) error = NULL;

  ac_test_set_text (document, "Lua/a", "changed");
  ac_test_set_text (document, "Lua/c", "new");
  ac_test_remove (document, "Lua/b");
  ac_test_output ("sh", "-c", "mv mod/Lua outside && ln -s ../outside mod/Lua", NULL);
  allow_link_to ("elsewhere");
  g_assert_false (ac_test_try_save (document, NULL, NULL, &error));
  g_assert_nonnull (ac_error_get_links (error));
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("outside")), ==, "a=a b=b");
}

static void
test_two_savers (void)
{
  const char *root = make_project ("Lua/m Lua/n");
  g_autoptr (AcDocument) first = ac_test_open_document (root),
                         second = ac_test_open_document (root),
                         third = ac_test_open_document (root),
                         fourth = ac_test_open_document (root);

  ac_test_set_text (first, "Lua/b", "1");
  ac_test_rename (first, "Lua/m", "Lua/z");
  ac_test_save_document (first);
  ac_test_set_text (second, "Lua/n", "2");
  ac_test_save_document (second);
  g_assert_cmpstr (ac_test_contents_of (root), ==, "Lua/ Lua/z=m Lua/n=2 Lua/b=1");

  ac_test_set_text (third, "Lua/m", "3");
  g_assert_false (ac_test_try_save (third, NULL, NULL, NULL));
  ac_test_set_text (fourth, "Lua/a", "4");
  ac_test_save_document (fourth);
  g_assert_cmpstr (ac_test_contents_of (root), ==, "Lua/ Lua/z=m Lua/n=2 Lua/a=4 Lua/b=1");
}

static void
test_three_adders (void)
{
  const char *root = make_project ("Lua/m Lua/n");
  g_autoptr (AcDocument) first = ac_test_open_document (root),
                         second = ac_test_open_document (root), third = NULL;

  ac_test_set_text (first, "Lua/a", "1");
  ac_test_save_document (first);
  third = ac_test_open_document (root);
  ac_test_set_text (second, "Lua/b", "2");
  ac_test_save_document (second);
  ac_test_set_text (third, "Lua/c", "3");
  ac_test_save_document (third);
  g_assert_cmpstr (ac_test_contents_of (root), ==, "Lua/ Lua/m=m Lua/n=n Lua/b=2 Lua/a=1 Lua/c=3");
}

static void
test_deleting_a_link_spares_its_target (void)
{
  g_autoptr (AcDocument) document = NULL;

  make_project ("a");
  ac_test_write ("shared/deep/x", "x", -1);
  ac_test_output ("ln", "-s", "../shared", "mod/Lua", NULL);
  allow_link_to ("shared");
  document = ac_test_open_document (ac_test_path ("mod"));
  ac_test_remove (document, "Lua/");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_output ("ls", "-A", "mod", NULL), ==, "a\n");
  g_assert_cmpstr (ac_test_output ("cat", "shared/deep/x", NULL), ==, "x");

  ac_document_undo (document);
  g_assert_cmpstr (ac_test_text (ac_document_get_list (document), "Lua/deep/x"), ==, "x");
}

static void
test_order_file_is_not_written_through_a_link (void)
{
  g_autoptr (AcDocument) document = NULL;

  make_project ("a");
  ac_test_write ("notes", "mine", -1);
  ac_test_output ("ln", "-s", "../notes", "mod/.lumporder", NULL);
  allow_link_to ("notes");
  document = ac_test_open_document (ac_test_path ("mod"));
  ac_test_set_text (document, "b", "new");
  g_assert_false (ac_test_try_save (document, NULL, NULL, NULL));
  g_assert_cmpstr (ac_test_output ("cat", "notes", NULL), ==, "mine");
}

static void
test_own_files_in_another_encoding (void)
{
  static const char *const files[] = { "mod/.lumporder", "mod/.lumpignore" };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GError) error = NULL;

      ac_test_write (files[i], "caf\xe9.lua\r\n", -1);
      g_assert_null (ac_storage_open (ac_test_path ("mod"), NULL, &error));
      ac_assert_contains (error->message, ac_name_base (files[i]));
      ac_assert_contains (error->message, "not UTF-8");
    }
}

static void
test_new_lump_follows_no_link (void)
{
  g_autoptr (AcDocument) document = NULL;

  make_project ("a");
  ac_test_output ("ln", "-s", "../outside", "mod/b", NULL);
  allow_link_to ("outside");
  document = ac_test_open_document (ac_test_path ("mod"));
  ac_test_set_text (document, "b", "new");
  g_assert_false (ac_test_try_save (document, NULL, NULL, NULL));
  g_assert_false (g_file_test (ac_test_path ("outside"), G_FILE_TEST_EXISTS));
}

static void
test_nested_edit_outlives_its_file (void)
{
  g_autoptr (AcList) map = ac_test_list ("wad", "A", "one", "B", "two", NULL);
  g_autoptr (AcDocument) document = NULL;
  g_autoptr (AcDocument) nested = NULL;
  g_autoptr (AcPath) path = NULL;
  g_autoptr (AcList) edited = NULL;

  make_project ("a");
  ac_test_save (map, "mod/m.wad");
  document = ac_test_open_document (ac_test_path ("mod"));
  path = ac_path_find (ac_document_get_list (document), "m.wad/A", AC_NONE, NULL);
  edited = ac_lumps_remove (path->list, path->selection);
  ac_test_commit (document, ac_path_rebuild (path, edited));
  ac_test_save_document (document);

  nested = ac_test_open_nested (document, "m.wad");
  g_assert_cmpstr (ac_test_contents (ac_document_get_list (nested)), ==, "B=two");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/folder/default-order", test_default_order);
  g_test_add_func ("/folder/says-when-names-cannot-tell", test_says_when_names_cannot_tell);
  g_test_add_func ("/folder/ignore", test_ignore);
  g_test_add_func ("/folder/order-file", test_order_file);
  g_test_add_func ("/folder/newer-order-file", test_newer_order_file);
  g_test_add_func ("/folder/unfit-names", test_unfit_names);
  g_test_add_func ("/folder/random-round-trips", test_random_round_trips);
  g_test_add_func ("/folder/extract-follows-no-link", test_extract_follows_no_link);
  g_test_add_func ("/folder/save-deletes-only-what-the-user-did",
                   test_save_deletes_only_what_the_user_did);
  g_test_add_func ("/folder/save-keeps-displaced-files-for-undo",
                   test_save_keeps_displaced_files_for_undo);
  g_test_add_func ("/folder/save-records-order", test_save_records_order);
  g_test_add_func ("/folder/save-overwrites-no-strangers-file",
                   test_save_overwrites_no_strangers_file);
  g_test_add_func ("/folder/follows-outside-changes", test_follows_outside_changes);
  g_test_add_func ("/folder/link-made-after-opening", test_link_made_after_opening);
  g_test_add_func ("/folder/two-savers", test_two_savers);
  g_test_add_func ("/folder/three-adders", test_three_adders);
  g_test_add_func ("/folder/link-loop", test_link_loop);
  g_test_add_func ("/folder/deleting-a-link-spares-its-target",
                   test_deleting_a_link_spares_its_target);
  g_test_add_func ("/folder/order-file-is-not-written-through-a-link",
                   test_order_file_is_not_written_through_a_link);
  g_test_add_func ("/folder/own-files-in-another-encoding", test_own_files_in_another_encoding);
  g_test_add_func ("/folder/new-lump-follows-no-link", test_new_lump_follows_no_link);
  g_test_add_func ("/folder/nested-edit-outlives-its-file", test_nested_edit_outlives_its_file);
  return g_test_run ();
}
