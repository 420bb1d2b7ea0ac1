/* Paths are found by reading every name at first, and through an index once a list is asked often.
 */
#include "ac-test.h"
#include "document/ac-path.h"

static gpointer
copy_entry (gconstpointer entry, gpointer data)
{
  return ac_entry_ref ((AcEntry *) entry);
}

static char *
dup_random_name (GRand *rand)
{
  GString *name = g_string_new (NULL);

  for (int n = g_rand_int_range (rand, 1, 6); n > 0; n--)
    g_string_append_c (name, "aAb_/\\"[g_rand_int_range (rand, 0, 6)]);
  return g_string_free (name, FALSE);
}

static char *
dup_outcome (AcList *list, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AcPath) path = ac_path_find (list, name, AC_NONE, &error);
  GString *text;

  if (path == NULL)
    return g_strdup (error->message);

  text = g_string_new (path->folder);
  for (guint i = 0; i < path->selection->len; i++)
    g_string_append_printf (text, " %u", ac_selection_at (path->selection, i));
  return g_string_free (text, FALSE);
}

static void
test_same_however_often_asked (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (AcList) empty = ac_test_list ("zip", NULL);
  g_autoptr (AcBlob) blob = ac_blob_new_from_list (empty);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  g_autoptr (AcList) asked = NULL;

  for (guint i = 0; i < 200; i++)
    {
      g_autofree char *name = dup_random_name (rand);

      g_ptr_array_add (entries, ac_entry_new (name, blob));
    }
  asked = ac_list_new_like (empty, g_ptr_array_copy (entries, copy_entry, NULL));

  for (guint i = 0; i < 2000; i++)
    {
      g_autoptr (AcList) fresh =
          ac_list_new_like (empty, g_ptr_array_copy (entries, copy_entry, NULL));
      g_autofree char *name = dup_random_name (rand);
      g_autofree char *expected = dup_outcome (fresh, name);
      g_autofree char *found = dup_outcome (asked, name);

      g_assert_cmpstr (found, ==, expected);
    }
}

static void
test_find_all (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "a/x", "", "a/y", "", "b", "", "c", "", NULL);
  g_autoptr (GPtrArray) paths =
      ac_path_find_all (list, (const char *[]){ "c", "a/y", "A", "c", NULL }, AC_NONE, NULL);
  const GArray *selection = ((AcPath *) paths->pdata[0])->selection;
  const guint expected[] = { 0, 1, 3 };

  g_assert_cmpuint (paths->len, ==, 1);
  g_assert_cmpmem (selection->data, selection->len * sizeof (guint), expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/path/same-however-often-asked", test_same_however_often_asked);
  g_test_add_func ("/path/find-all", test_find_all);
  return g_test_run ();
}
