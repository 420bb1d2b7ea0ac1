#include "ac-test.h"
#include "edits/ac-rename.h"

static AcRenamePlan *
plan_all (AcList *list, AcRenameOptions options, GError **error)
{
  g_autoptr (GArray) all = ac_selection_new_range (0, list->length);

  return ac_rename_plan (ac_game_find ("srb2"), list, all, &options, error);
}

static const char *
renamed (AcList *list, AcRenameOptions options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AcRenamePlan) plan = plan_all (list, options, &error);

  g_assert_no_error (error);
  return plan->result != NULL ? ac_test_names (plan->result) : NULL;
}

static void
test_patterns (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "G/", "", "G/STNDA2A8.png", "1", "G/é1.v2.png", "2", "G/x", "3", NULL);

  g_assert_cmpstr (renamed (list, (AcRenameOptions){ "?Z*" }), ==,
                   "G/ G/SZNDA2A8.png G/éZ.v2.png G/xZ");
  g_assert_cmpstr (renamed (list, (AcRenameOptions){ "a{name}", .letter_case = AC_CASE_UPPER }), ==,
                   "G/ G/ASTNDA2A8.png G/Aé1.V2.png G/AX");
  g_assert_cmpstr (renamed (list, (AcRenameOptions){ "P{n:3}", .start = 9 }), ==,
                   "G/ G/P009.png G/P010.png G/P011");
  g_assert_cmpstr (
      renamed (list, (AcRenameOptions){ "RUN_{frame}{rotation}", .start = 26, .every = 2 }), ==,
      "G/ G/RUN_Z1.png G/RUN_Z2.png G/RUN_01");
  g_assert_cmpstr (renamed (list, (AcRenameOptions){ "-", "." }), ==,
                   "G/ G/STNDA2A8.png G/é1-v2.png G/x");
  g_assert_cmpstr (renamed (list, (AcRenameOptions){ "{2}{1}", "(A.)(A.)$", TRUE }), ==,
                   "G/ G/STNDA8A2.png G/é1.v2.png G/x");
}

static void
test_collisions (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "A2", "a", "A1", "b", NULL);
  g_autoptr (AcList) twins = ac_test_list ("wad", "X", "a", "X", "b", NULL);
  g_autoptr (AcRenamePlan) plan = plan_all (list, (AcRenameOptions){ "?1" }, NULL);

  g_assert_null (plan->result);
  g_assert_cmpuint (plan->n_problems, ==, 1);
  g_assert_nonnull (g_array_index (plan->rows, AcRenameRow, 0).problem);

  g_assert_cmpstr (renamed (list, (AcRenameOptions){ "A{n}", .start = 1 }), ==, "A1 A2");
  g_assert_cmpstr (renamed (twins, (AcRenameOptions){ "Y" }), ==, "Y Y");
  g_assert_null (renamed (list, (AcRenameOptions){ "TOOLONG_{name}" }));
  g_assert_null (renamed (twins, (AcRenameOptions){ "" }));
}

static void
test_warns_of_cut_names (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "Textures/", "", "Textures/A.png", "a", "Textures/B.png", "b", NULL);
  g_autoptr (AcRenamePlan) plan = plan_all (list, (AcRenameOptions){ "GREENROCK{n}" }, NULL);

  g_assert_nonnull (plan->result);
  g_assert_cmpuint (plan->warnings->len, ==, 1);
  ac_assert_contains (plan->warnings->pdata[0], "GREENROC");
}

static void
test_bad_patterns (void)
{
  static const AcRenameOptions bad[] = {
    { "{n" }, { "{what}" }, { "{1}" }, { "x", "(", TRUE }, { "\xff" }
  };
  g_autoptr (AcList) list = ac_test_list ("wad", "A", "a", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plan_all (list, bad[i], &error));
      g_assert_error (error, AC_ERROR, AC_ERROR_INVALID);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/rename/patterns", test_patterns);
  g_test_add_func ("/rename/collisions", test_collisions);
  g_test_add_func ("/rename/warns-of-cut-names", test_warns_of_cut_names);
  g_test_add_func ("/rename/bad-patterns", test_bad_patterns);
  return g_test_run ();
}
