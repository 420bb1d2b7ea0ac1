/* What every feature owes the user: keys of its own, a menu item, and a name for each control. */
#include "ls-test.h"
#include "window/ls-window-private.h"

static void
test_actions (void)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  LS_FOR_EACH_ACTION (action)
    {
      g_auto (GStrv) accels = g_strsplit (action->accel != NULL ? action->accel : "", "|", -1);

      if (!g_hash_table_add (taken, g_strconcat ("win.", action->name, NULL)))
        g_error ("Two actions are called %s", action->name);

      for (guint i = 0; accels[i] != NULL; i++)
        {
          GdkModifierType modifiers;
          guint key;

          g_assert_true (gtk_accelerator_parse (accels[i], &key, &modifiers));
          if (!g_hash_table_add (taken, gtk_accelerator_name (key, modifiers)))
            g_error ("%s of %s is taken", accels[i], action->name);
        }
    }
}

static void
collect_items (GMenuModel *menu, GHashTable *names)
{
  for (int i = 0; menu != NULL && i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      char *name;

      if (g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &name))
        g_hash_table_add (names, name);
      collect_items (section, names);
      collect_items (submenu, names);
    }
}

static void
test_menus (void)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) menus = g_ptr_array_new_with_free_func (g_object_unref);

  ls_test_open (AC_TEST_FREEDOOM);
  ls_test_select ("POSSA1");
  g_ptr_array_add (menus, ls_menu_new_open (ls_test_window ()));
  g_ptr_array_add (menus, ls_menu_new_main (ls_test_window ()));
  for (guint i = 0; i < menus->len; i++)
    collect_items (menus->pdata[i], names);

  LS_FOR_EACH_ACTION (action)
    {
      g_autofree char *name = g_strconcat ("win.", action->name, NULL);

      if (action->accel != NULL && !g_hash_table_contains (names, name))
        g_error ("%s has a key but no menu item", name);
    }
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)
         || GTK_IS_SWITCH (widget) || GTK_IS_SCALE (widget) || GTK_IS_ENTRY (widget)
         || GTK_IS_SEARCH_ENTRY (widget) || GTK_IS_SPIN_BUTTON (widget) || GTK_IS_DROP_DOWN (widget)
         || GTK_IS_TEXT_VIEW (widget) || GTK_IS_LIST_VIEW (widget) || GTK_IS_GRID_VIEW (widget);
}

static gboolean
has_name (GtkWidget *widget)
{
  GtkLabel *label = ls_test_find_type (widget, GTK_TYPE_LABEL);
  g_autoptr (GList) labels = gtk_widget_list_mnemonic_labels (widget);

  return gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL)
         || gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_RELATION_LABELLED_BY)
         || labels != NULL || (label != NULL && *gtk_label_get_text (label) != '\0');
}

static void
check_names (GtkWidget *widget)
{
  /* These two are libadwaita's to name. */
  if (!gtk_widget_get_mapped (widget) || ADW_IS_TAB_BAR (widget) || GTK_IS_WINDOW_CONTROLS (widget))
    return;

  if (is_control (widget) && !has_name (widget))
    {
      GtkWidget *viewer = gtk_widget_get_ancestor (widget, LS_TYPE_VIEWER);

      g_test_fail_printf ("A control has no accessible name");
      g_test_message (
          "No name: %s “%s” in %s", G_OBJECT_TYPE_NAME (widget),
          gtk_widget_get_tooltip_text (widget),
          G_OBJECT_TYPE_NAME (viewer != NULL ? viewer : gtk_widget_get_parent (widget)));
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget);
       child != NULL && !is_control (widget); child = gtk_widget_get_next_sibling (child))
    check_names (child);
}

static void
check_windows (void)
{
  check_names (GTK_WIDGET (ls_test_window ()));
  if (ls_test_dialog () != NULL)
    {
      check_names (GTK_WIDGET (ls_test_dialog ()));
      gtk_window_destroy (ls_test_dialog ());
    }
}

static void
test_names (void)
{
  static const char *const lumps[] = { "TITLEPIC", "POSSA1", "PLAYPAL", "DSPISTOL",
                                       "DEHACKED", "MAP01",  "DEMO1",   "TEXTURE1" };
  static const char *const actions[] = { "new-archive", "preferences", "resources",
                                         "shortcuts",   "new-lump",    "view-grid" };

  check_windows ();
  ls_test_open (AC_TEST_FREEDOOM);
  for (guint i = 0; i < G_N_ELEMENTS (lumps); i++)
    {
      ls_test_select (lumps[i]);
      check_windows ();
    }
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      ls_test_action (actions[i]);
      check_windows ();
    }

  LS_FOR_EACH_FEATURE (feature)
    for (const LsPanel *panel = feature->panels; panel != NULL && panel->id != NULL; panel++)
      {
        ls_tab_show_panel (ls_test_tab (), panel->id);
        ls_test_idle ();
        check_windows ();
      }
}

/* A tab that something still holds keeps its archive's memory and its file. */
static void
test_tabs_end (void)
{
  gpointer document = ls_tab_get_document (ls_test_open (AC_TEST_FREEDOOM));

  g_object_add_weak_pointer (document, &document);
  ls_test_select ("POSSA1");
  ls_test_select ("DEHACKED");
  ls_test_select ("DSPISTOL");
  ls_test_select ("MAP01");
  ls_test_action ("view-grid");
  ls_test_action ("close");
  ls_test_wait (document == NULL);
  g_assert_nonnull (ls_test_find_text (NULL, "freedoom2.wad"));
}

static void
test_fits_small_screen (void)
{
  static const char *const lumps[] = { "TITLEPIC", "POSSA1",   "PLAYPAL",
                                       "DSPISTOL", "DEHACKED", "MAP01" };

  ls_test_open (AC_TEST_FREEDOOM);
  for (guint i = 0; i < G_N_ELEMENTS (lumps); i++)
    {
      GtkRequisition least;

      ls_test_select (lumps[i]);
      gtk_widget_get_preferred_size (GTK_WIDGET (ls_test_window ()), &least, NULL);
      g_assert_cmpint (least.width, <=, 1024);
      g_assert_cmpint (least.height, <=, 640);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/conventions/actions", test_actions);
  ls_test_add ("/conventions/menus", test_menus);
  ls_test_add ("/conventions/names", test_names);
  ls_test_add ("/conventions/tabs-end", test_tabs_end);
  ls_test_add ("/conventions/fits-small-screen", test_fits_small_screen);
  return ls_test_run ();
}
