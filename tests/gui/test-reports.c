/* Comparing, duplicates, conflicts, Publish and Sync in the window. */
#include "ls-test.h"

#include "ac-test-document.h"

static const char *
save_mod (const char *name, const char *script, const char *sound)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "Lua/a.lua", script, "Sounds/DSA", sound, "Sounds/DSB", "one", NULL);

  return ac_test_save (list, name);
}

static void
test_compare (void)
{
  GtkTextView *lines;
  g_autofree char *text = NULL;

  ls_test_open (save_mod ("new.pk3", "print(2)\n", "one"));
  ls_test_will_choose (save_mod ("old.pk3", "print(1)\n", "one"), NULL);
  ls_test_action ("compare");
  g_assert_nonnull (ls_test_find_text (NULL, "1 difference from old.pk3"));
  ls_test_wait ((lines = ls_test_find_id (ls_test_dialog (), "lines")) != NULL);
  g_object_get (gtk_text_view_get_buffer (lines), "text", &text, NULL);
  ac_assert_contains (text, "-print(1)\n+print(2)\n");

  ls_test_press ("Copy Across");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "Lua/a.lua"), ==, "print(1)\n");
  g_assert_nonnull (ls_test_find_text (NULL, "No Differences"));
  ls_test_keys ("Escape");
  ls_test_wait (ls_test_dialog () == NULL);
}

static void
test_unsaved_changes (void)
{
  ls_test_open (AC_TEST_FREEDOOM);
  ls_test_action ("compare-saved");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "No Unsaved Changes"));
  ls_test_keys ("Escape");
  ls_test_wait (ls_test_dialog () == NULL);

  ls_test_select ("TITLEPIC");
  ls_test_action ("delete");
  ls_test_action ("compare-saved");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "Removed"));
  ls_test_wait (ls_test_find_text (ls_test_dialog (), "TITLEPIC · 320×200") != NULL);
  ls_test_click (ls_test_find_id (NULL, "first_canvas"),
                 gtk_widget_get_width (ls_test_find_id (NULL, "first_canvas")) / 2,
                 gtk_widget_get_height (ls_test_find_id (NULL, "first_canvas")) / 2, 1);
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), " · Index "));
  ls_test_press ("Revert");
  g_assert_cmpstr (
      ac_test_names (ls_test_list ()), ==,
      ac_test_names (ac_document_get_saved_list (ls_tab_get_document (ls_test_tab ()))));
}

static void
test_duplicates (void)
{
  ls_test_open (save_mod ("a.pk3", "", "one"));
  ls_test_action ("duplicates");
  g_assert_nonnull (ls_test_find_text (NULL, "Same as Sounds/DSA"));
  ls_test_press ("Go to Lump");
  g_assert_cmpstr (ls_tab_get_context (ls_test_tab ())->entry->name, ==, "Sounds/DSB");
}

static void
test_conflicts (void)
{
  GtkListBox *order;

  ls_test_open (save_mod ("mine.pk3", "", "one"));
  ls_test_will_choose (save_mod ("<b>.pk3", "", "two"), NULL);
  ls_test_action ("conflicts");
  g_assert_nonnull (ls_test_find_text (NULL, "mine.pk3 wins over <b>.pk3"));
  gtk_menu_button_popup (ls_test_find_id (NULL, "order_button"));
  ls_test_wait ((order = ls_test_find_id (NULL, "order")) != NULL);
  g_signal_emit_by_name (
      ls_test_find_type (gtk_list_box_get_row_at_index (order, 1), GTK_TYPE_BUTTON), "clicked");
  ls_test_wait (ls_test_find_text (NULL, "<b>.pk3 wins over mine.pk3") != NULL);
}

static void
test_publish_and_sync (void)
{
  LsTab *tester;

  ls_test_open (save_mod ("mod.pk3", "print(1)\n", "one"));
  ac_test_set_text (ls_tab_get_document (ls_test_tab ()), "Lua/a.lua", "print(2)\n");
  ls_test_will_choose (ac_test_path ("site"), NULL);
  ls_test_action ("publish");
  ls_test_wait (g_file_test (ac_test_path ("site/latest"), G_FILE_TEST_EXISTS));

  ls_test_action ("get-release");
  ls_test_will_choose (ac_test_path ("got.pk3"), NULL);
  ls_test_answer_text (ac_test_path ("site"));
  ls_test_wait (ls_window_get_n_tabs (ls_test_window ()) == 2);
  ac_test_output ("cmp", "mod.pk3", "got.pk3", NULL);
  g_assert_cmpstr (ac_test_text (ls_test_list (), "Lua/a.lua"), ==, "print(2)\n");

  tester = ls_test_tab ();
  ac_test_set_text (ls_tab_get_document (tester), "Lua/a.lua", "mine()\n");
  ls_test_action ("save");
  ls_test_action ("sync");
  ls_test_answer ("accept");
  g_assert_nonnull (ls_test_find_text (NULL, "none of the published releases"));
  ls_test_answer ("accept");
  ls_test_wait (
      g_str_equal (ac_test_text (ls_tab_get_context (tester)->list, "Lua/a.lua"), "print(2)\n"));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/reports/compare", test_compare);
  ls_test_add ("/reports/unsaved-changes", test_unsaved_changes);
  ls_test_add ("/reports/duplicates", test_duplicates);
  ls_test_add ("/reports/conflicts", test_conflicts);
  ls_test_add ("/reports/publish-and-sync", test_publish_and_sync);
  return ls_test_run ();
}
