/* GTK's own file chooser, for which the other tests have a stand-in. */
#include "ls-test.h"

/* The chooser leaks a little in GTK, GIO and libcloudproviders. */
int __lsan_is_turned_off (void); /* NOLINT */

int
__lsan_is_turned_off (void) /* NOLINT */
{
  return 1;
}

static gboolean
lists_a_file (GtkTreeView *view)
{
  return gtk_tree_view_get_visible_range (view, NULL, NULL);
}

static void
test_dragged_row (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "MAINCFG", "# Nothing\n", NULL);
  GtkTreeModel *model = NULL;
  GtkTreeView *view;

  ls_test_open (ac_test_save (list, "a.wad"));
  ls_test_action ("save-as");
  ls_test_wait (GTK_IS_FILE_CHOOSER (ls_test_dialog ()));
  view = ls_test_find_type (ls_test_dialog (), GTK_TYPE_TREE_VIEW);
  if (view == NULL)
    {
      g_test_skip ("This GTK's chooser has another kind of list");
      return;
    }

  ls_test_wait (lists_a_file (view));
  g_set_weak_pointer (&model, gtk_tree_view_get_model (view));
  ls_test_drag (view, 60, 40, view, 200, 200);
  gtk_dialog_response (GTK_DIALOG (ls_test_dialog ()), GTK_RESPONSE_CANCEL);
  ls_test_wait (ls_test_dialog () == NULL);
  ls_test_idle ();

  /* A list that followed its folder still would tell the freed chooser of this. */
  ac_test_save (list, "a.wad");
  ls_test_pass_time (500);
  g_assert_null (model);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_choose_set_override (NULL);
  ls_test_add ("/chooser/dragged-row", test_dragged_row);
  return ls_test_run ();
}
