/* Each feature can be left out. */
#include "ls-test.h"
#include "shell/ls-window-private.h"

static guint
count_items (GMenuModel *menu)
{
  guint count = 0;

  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuLinkIter) links = g_menu_model_iterate_item_links (menu, i);
      g_autoptr (GMenuModel) linked = NULL;
      g_autofree char *action = NULL;

      if (g_menu_link_iter_get_next (links, NULL, &linked))
        count += count_items (linked);
      else if (g_menu_model_get_item_attribute (menu, i, "action", "s", &action))
        {
          g_assert_true (g_action_group_has_action (G_ACTION_GROUP (ls_test_window ()),
                                                    action + strlen ("win.")));
          count++;
        }
    }
  return count;
}

/* The first lump of each extension, and the menus for it. */
static void
look_at_each_kind (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < ls_test_list ()->length; i++)
    {
      AcEntry *entry = ls_test_list ()->entries[i];
      const char *extension = strrchr (entry->name, '.');
      g_autoptr (GMenuModel) main_menu = NULL;
      g_autoptr (GMenuModel) context_menu = NULL;

      if (extension == NULL || !g_hash_table_add (seen, (gpointer) extension))
        continue;
      ls_test_select (entry->name);
      g_assert_true (ls_tab_get_context (ls_test_tab ())->entry == entry);
      main_menu = ls_menu_new_main (ls_test_window ());
      context_menu = ls_menu_new_context (ls_test_window ());
      g_assert_cmpuint (count_items (main_menu), >, count_items (context_menu));
    }
  g_assert_cmpuint (g_hash_table_size (seen), >=, 4);
}

static void
test_leave_one_out (void)
{
  g_autoptr (GPtrArray) rest = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (AcList) sample = NULL;

  ls_test_action ("open-sample");
  ls_test_wait (ls_window_get_n_tabs (ls_test_window ()) > 0);
  sample = ac_list_ref (ls_test_list ());

  /* The first is the shell's own. */
  for (guint left_out = 1; ls_all_features[left_out] != NULL; left_out++)
    {
      const LsAction *lost = ls_all_features[left_out]->actions;

      ls_test_idle ();
      gtk_window_destroy (GTK_WINDOW (ls_test_window ()));
      g_ptr_array_set_size (rest, 0);
      for (guint i = 0; ls_all_features[i] != NULL; i++)
        if (i != left_out)
          g_ptr_array_add (rest, (gpointer) ls_all_features[i]);
      ls_features = (const LsFeature *const *) rest->pdata;
      ls_test_new_window ();
      ls_window_add_list (ls_test_window (), sample, "sample.pk3", NULL);
      look_at_each_kind ();
      if (lost != NULL)
        g_assert_false (ls_tab_run_action (ls_test_tab (), lost->name, NULL));
    }
  gtk_window_destroy (GTK_WINDOW (ls_test_window ()));
  ls_features = ls_all_features;
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/features/leave-one-out", test_leave_one_out);
  return ls_test_run ();
}
