/* Lumps and maps edited in other programs. */
#include "ac-test-document.h"
#include "ac-test-sound.h"
#include "games/play/ac-checkout.h"
#include "games/play/ac-command.h"
#include "media/picture/ac-offsets.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gstdio.h>

static AcCheckout *
check_out (AcStack *stack, AcList *list, guint index, gboolean as_map)
{
  g_autoptr (GError) error = NULL;
  AcCheckout *checkout = ac_checkout_new (&(AcCheckoutSource){ ac_game_find ("srb2"), stack, list },
                                          index, as_map, &error);

  g_assert_no_error (error);
  return checkout;
}

/* Replaces `*list`. */
static void
take (AcCheckout *checkout, AcStack *stack, AcList **list)
{
  g_autoptr (AcList) old = *list;
  g_autoptr (GError) error = NULL;

  *list =
      ac_checkout_take (checkout, &(AcCheckoutSource){ ac_game_find ("srb2"), stack, old }, &error);
  g_assert_no_error (error);
}

static void
assert_one_save (AcCheckout *checkout)
{
  g_assert_false (ac_checkout_poll (checkout));
  g_assert_true (ac_checkout_poll (checkout));
  g_assert_false (ac_checkout_poll (checkout));
}

static const char *
file_name (AcCheckout *checkout)
{
  return ac_name_base (ac_checkout_get_path (checkout));
}

static void
test_one_name_twice (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "DATA", "text", NULL);
  g_autoptr (AcCheckout) text = NULL;
  g_autoptr (AcCheckout) sound = NULL;
  AcEntry *untouched;

  ac_test_append (&list, "DATA", ac_test_ramp (10, NULL));
  untouched = list->entries[1];
  text = check_out (NULL, list, 0, FALSE);
  sound = check_out (NULL, list, 1, FALSE);
  g_assert_cmpstr (file_name (text), ==, "DATA.txt");
  g_assert_cmpstr (file_name (sound), ==, "DATA.wav");

  g_assert_cmpint (g_remove (ac_checkout_get_path (sound)), ==, 0);
  g_assert_false (ac_checkout_poll (sound));
  take (sound, NULL, &list);
  g_file_set_contents (ac_checkout_get_path (text), "edited", -1, NULL);
  take (text, NULL, &list);
  g_assert_cmpstr (ac_test_text (list, "DATA"), ==, "edited");
  g_assert_true (list->entries[1] == untouched);

  g_assert_true (
      ac_checkout_refresh (sound, &(AcCheckoutSource){ ac_game_find ("srb2"), NULL, list }, NULL));
  g_assert_true (g_file_test (ac_checkout_get_path (sound), G_FILE_TEST_EXISTS));
}

static void
test_kinds_of_save (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "LUA_MAIN", "one", NULL);
  g_autoptr (AcCheckout) checkout = check_out (NULL, list, 0, FALSE);
  g_autofree char *folder = g_path_get_dirname (ac_checkout_get_path (checkout));
  GStatBuf status;

  g_assert_cmpstr (file_name (checkout), ==, "LUA_MAIN.lua");
  g_assert_cmpint (g_stat (folder, &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0700);
  g_assert_false (ac_checkout_poll (checkout));

  g_file_set_contents_full (ac_checkout_get_path (checkout), "in place", -1,
                            G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  assert_one_save (checkout);
  take (checkout, NULL, &list);
  g_assert_cmpstr (ac_test_text (list, "LUA_MAIN"), ==, "in place");

  g_file_set_contents (ac_checkout_get_path (checkout), "by rename", -1, NULL);
  assert_one_save (checkout);
  take (checkout, NULL, &list);

  g_clear_pointer (&checkout, ac_checkout_unref);
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
  g_assert_cmpstr (ac_test_text (list, "LUA_MAIN"), ==, "by rename");
}

static void
test_deleted_lump (void)
{
  g_autoptr (AcList) before = ac_test_list ("zip", "Lua/a.lua", "one", NULL);
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/b.lua", "other", NULL);
  g_autoptr (AcCheckout) checkout = check_out (NULL, before, 0, FALSE);

  g_file_set_contents (ac_checkout_get_path (checkout), "two", -1, NULL);
  take (checkout, NULL, &list);
  g_file_set_contents (ac_checkout_get_path (checkout), "three", -1, NULL);
  take (checkout, NULL, &list);
  g_assert_cmpstr (ac_test_names (list), ==, "Lua/b.lua Lua/a.lua");
  g_assert_cmpstr (ac_test_text (list, "Lua/a.lua"), ==, "three");
}

/* A paint program writes true colour and no offsets. */
static void
test_doom_picture (void)
{
  g_autoptr (AcList) list = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcStack) stack = ac_stack_new_over (&ac_game_find ("doom")->naming, NULL, list);
  guint index = ac_list_find_name (list, "POSSA1");
  g_autoptr (AcCheckout) checkout = check_out (stack, list, index, FALSE);
  const char *path = ac_checkout_get_path (checkout);
  AcGeometry before, after;

  g_assert_cmpstr (file_name (checkout), ==, "POSSA1.png");
  g_assert_true (ac_offsets_read (list->entries[index]->blob, &before, NULL));
  ac_test_output ("convert", path, "-rotate", "90", "-strip", "-define", "png:color-type=6", path,
                  NULL);
  take (checkout, stack, &list);

  g_assert_cmpstr (ac_blob_get_type (list->entries[index]->blob)->mime, ==, AC_TYPE_PATCH);
  g_assert_true (ac_offsets_read (list->entries[index]->blob, &after, NULL));
  g_assert_cmpuint (after.width, ==, before.height);
  g_assert_cmpmem (&after.offsets, sizeof after.offsets, &before.offsets, sizeof before.offsets);
}

static void
test_map (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("wad", "MAP01", "", "TEXTMAP", "old", "ENDMAP", "", "AFTER", "x", NULL);
  g_autoptr (AcCheckout) checkout = check_out (NULL, list, 1, TRUE);
  g_autoptr (AcList) wad = ac_test_open (ac_checkout_get_path (checkout));
  g_autoptr (AcList) saved =
      ac_test_list ("wad", "MAP01", "", "TEXTMAP", "new", "ZNODES", "n", "ENDMAP", "", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (file_name (checkout), ==, "MAP01.wad");
  g_assert_cmpstr (ac_test_names (wad), ==, "MAP01 TEXTMAP ENDMAP");

  g_file_set_contents (ac_checkout_get_path (checkout), "PWAD and then rubbish", -1, NULL);
  g_assert_null (ac_checkout_take (
      checkout, &(AcCheckoutSource){ ac_game_find ("srb2"), NULL, list }, &error));
  ac_assert_contains (error->message, "MAP01.wad");

  g_assert_true (
      ac_storage_write (saved, ac_checkout_get_path (checkout), AC_LEVEL_DEFAULT, NULL, NULL));
  take (checkout, NULL, &list);
  g_assert_cmpstr (ac_test_names (list), ==, "MAP01 TEXTMAP ZNODES ENDMAP AFTER");
  g_assert_cmpstr (ac_test_text (list, "TEXTMAP"), ==, "new");
  g_assert_true (ac_checkout_holds (checkout, list, 2, TRUE));
}

static void
test_map_with_a_namesake (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "MAP01", "", "TEXTMAP", "first", "ENDMAP", "",
                                          "MAP01", "", "TEXTMAP", "second", "ENDMAP", "", NULL);
  g_autoptr (AcCheckout) checkout = check_out (NULL, list, 3, TRUE);
  g_autoptr (AcList) saved =
      ac_test_list ("wad", "MAP01", "", "TEXTMAP", "new", "ENDMAP", "", NULL);

  g_assert_true (
      ac_storage_write (saved, ac_checkout_get_path (checkout), AC_LEVEL_DEFAULT, NULL, NULL));
  take (checkout, NULL, &list);
  g_assert_cmpstr (ac_test_contents (list), ==,
                   "MAP01= TEXTMAP=first ENDMAP= MAP01= TEXTMAP=new ENDMAP=");
  g_assert_true (ac_checkout_holds (checkout, list, 4, TRUE));
}

static void
save_there (AcCheckout *checkout, gboolean as_map, const char *text)
{
  g_autoptr (AcList) map = ac_test_list ("wad", "MAP01", "", "TEXTMAP", text, "ENDMAP", "", NULL);
  const char *path = ac_checkout_get_path (checkout);

  g_assert_true (as_map ? ac_storage_write (map, path, AC_LEVEL_DEFAULT, NULL, NULL)
                        : g_file_set_contents (path, text, -1, NULL));
}

static void
test_changed_in_both (gconstpointer map)
{
  gboolean as_map = map != NULL;
  g_autoptr (AcList) old = ac_test_list ("wad", "MAP01", "", "TEXTMAP", "old", "ENDMAP", "", NULL);
  g_autoptr (AcCheckout) checkout = check_out (NULL, old, 1, as_map);
  g_autoptr (AcBlob) blob = ac_test_blob ("here");
  g_autoptr (AcList) list = ac_list_with_blob (old, 1, blob);
  g_autoptr (AcList) taken = NULL;
  AcCheckoutSource source = { ac_game_find ("srb2"), NULL, list };
  g_autoptr (GError) error = NULL;

  save_there (checkout, as_map, "there");
  g_assert_null (ac_checkout_take (checkout, &source, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CHANGED);
  g_assert_true (ac_checkout_refresh (checkout, &source, NULL));
  g_assert_true (ac_checkout_has_new_save (checkout));
  ac_checkout_decline (checkout);
  g_assert_false (ac_checkout_has_new_save (checkout));

  /* The next save there still lacks the edit. */
  save_there (checkout, as_map, "there again");
  g_assert_null (ac_checkout_take (checkout, &source, NULL));
  taken = ac_checkout_overwrite (checkout, &source, NULL);
  g_assert_cmpstr (ac_test_text (taken, "TEXTMAP"), ==, "there again");
  save_there (checkout, as_map, "last");
  take (checkout, NULL, &taken);
  g_assert_cmpstr (ac_test_text (taken, "TEXTMAP"), ==, "last");
}

static void
test_command (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "-rf $(x);.txt", "hello", NULL);
  g_autoptr (AcCheckout) checkout = check_out (NULL, list, 0, FALSE);
  const char *copy = ac_test_write ("a copy; $HOME", "", 0);
  g_autofree char *command = g_strdup_printf ("cp %%i %%F '%s'", copy);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (file_name (checkout), ==, "_rf___x__.txt");
  g_assert_true (ac_command_open (command, ac_checkout_get_path (checkout), NULL));
  while (!g_str_equal (ac_test_output ("cat", copy, NULL), "hello"))
    g_usleep (5000);

  g_assert_false (ac_command_open ("cp 'unclosed", copy, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_INVALID);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/checkout/one-name-twice", test_one_name_twice);
  g_test_add_func ("/checkout/kinds-of-save", test_kinds_of_save);
  g_test_add_func ("/checkout/deleted-lump", test_deleted_lump);
  g_test_add_func ("/checkout/doom-picture", test_doom_picture);
  g_test_add_func ("/checkout/map", test_map);
  g_test_add_func ("/checkout/map-with-a-namesake", test_map_with_a_namesake);
  g_test_add_data_func ("/checkout/changed-in-both/lump", NULL, test_changed_in_both);
  g_test_add_data_func ("/checkout/changed-in-both/map", "map", test_changed_in_both);
  g_test_add_func ("/checkout/command", test_command);
  return g_test_run ();
}
