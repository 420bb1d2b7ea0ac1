/* Inserting, renaming and moving: what each does to the order. */
#include "ac-test-document.h"

#include "document/ac-lumps.h"
#include "formats/ac-formats.h"

static GPtrArray *
entries_named (const char *names)
{
  g_auto (GStrv) split = g_strsplit (names, " ", -1);
  GPtrArray *entries = ac_entries_new ();

  for (char **name = split; *name != NULL; name++)
    g_ptr_array_add (entries, ac_entry_new (*name, NULL));
  return entries;
}

static AcList *
pk3 (const char *names)
{
  return ac_list_new (&ac_format_zip, entries_named (names));
}

static const char *
names_of (AcList *result)
{
  g_autoptr (AcList) owned = result;

  g_assert_nonnull (owned);
  return ac_test_names (owned);
}

static const char *
insert (const char *names, const char *added)
{
  g_autoptr (AcList) list = pk3 (names);
  g_autoptr (GPtrArray) entries = entries_named (added);

  return names_of (ac_lumps_insert (list, entries, AC_NONE, NULL));
}

static void
test_insert (void)
{
  g_assert_cmpstr (insert ("", "Lua/2/b.lua Lua/1/a.lua"), ==,
                   "Lua/ Lua/2/ Lua/2/b.lua Lua/1/ Lua/1/a.lua");
  g_assert_cmpstr (insert ("", "A/x B/y A/z"), ==, "A/ A/x A/z B/ B/y");
  g_assert_cmpstr (insert ("Lua/a Lua/sub/b SOC/c", "Lua/d Lua/sub/e"), ==,
                   "Lua/a Lua/sub/b Lua/sub/e Lua/d SOC/c");
  g_assert_cmpstr (insert ("LUA/a x LUA/lost", "Lua/b Lua/"), ==, "LUA/a Lua/b x LUA/lost");
  g_assert_cmpstr (insert ("Sk/S_SKIN Sk/S_END", "Sk/STNDA0 Sk/More/WALKA0"), ==,
                   "Sk/S_SKIN Sk/STNDA0 Sk/More/ Sk/More/WALKA0 Sk/S_END");
  g_assert_cmpstr (insert ("S_SKIN S_END", "Graphics/FIRE01"), ==,
                   "S_SKIN S_END Graphics/ Graphics/FIRE01");
}

static const char *
rename_folder (const char *names, const char *from, const char *to)
{
  g_autoptr (AcList) list = pk3 (names);

  return names_of (ac_lumps_rename_folder (list, from, to, NULL));
}

static void
test_rename (void)
{
  g_autoptr (AcList) list = pk3 ("A/ A/x B/y z");

  g_assert_cmpstr (rename_folder ("LUA/ LUA/a z", "LUA/", "Lua/"), ==, "Lua/ Lua/a z");
  g_assert_cmpstr (rename_folder ("a.b/a.b a.bc", "a.b/", "c.a.b/"), ==, "c.a.b/a.b a.bc");
  g_assert_cmpstr (rename_folder ("A/ A/x z B/ B/y", "A/", "B/"), ==, "z B/ B/y B/x");
  g_assert_cmpstr (rename_folder ("A/ A/x B/y z", "A/", "B/A/"), ==, "B/y B/A/ B/A/x z");
  g_assert_null (ac_lumps_rename_folder (list, "A/", "A/B/", NULL));
  g_assert_cmpstr (names_of (ac_lumps_rename (list, 3, "A/z", NULL)), ==, "A/ A/x A/z B/y");
  g_assert_cmpstr (names_of (ac_lumps_rename (list, 1, "A/w", NULL)), ==, "A/ A/w B/y z");
  g_assert_null (ac_lumps_rename (list, 3, "../z", NULL));
}

static void
test_typed_names (void)
{
  g_autoptr (AcList) zip = pk3 ("");
  g_autoptr (AcList) wad = ac_test_list ("wad", NULL);
  g_autofree char *sprite = ac_lumps_make_name (zip, "Sprites/", "ABCD\\0", TRUE, NULL);
  g_autofree char *exact = ac_lumps_make_name (wad, "", "PLAY^2^8", FALSE, NULL);

  g_assert_cmpstr (sprite, ==, "Sprites/ABCD+0");
  g_assert_cmpstr (exact, ==, "PLAY^2^8");
  g_assert_null (ac_lumps_make_name (zip, "", "a/b", FALSE, NULL));
  g_assert_null (ac_lumps_make_name (zip, "", "a\\b", FALSE, NULL));
  g_assert_null (ac_lumps_make_name (wad, "", "NINEBYTES", FALSE, NULL));
}

static const char *
shift (const char *names, const char *selected, int direction)
{
  g_autoptr (AcList) list = pk3 (names);
  g_autoptr (GArray) selection = ac_lumps_select_folder (list, selected);
  const char *roots[] = { g_str_has_suffix (selected, "/") ? selected : NULL, NULL };

  return names_of (ac_lumps_shift (list, selection, roots, direction));
}

static void
test_shift (void)
{
  const char *names = "Lua/ Lua/2/ Lua/2/b Lua/1/ Lua/1/a Lua/m z";

  g_assert_cmpstr (shift (names, "Lua/1/", -1), ==, "Lua/ Lua/1/ Lua/1/a Lua/2/ Lua/2/b Lua/m z");
  g_assert_cmpstr (shift (names, "Lua/m", -1), ==, "Lua/ Lua/2/ Lua/2/b Lua/m Lua/1/ Lua/1/a z");
  g_assert_cmpstr (shift (names, "Lua/", 1), ==, "z Lua/ Lua/2/ Lua/2/b Lua/1/ Lua/1/a Lua/m");
  g_assert_cmpstr (shift (names, "Lua/2/", -1), ==, names);
  g_assert_cmpstr (shift (names, "Lua/m", 1), ==, names);
  g_assert_cmpstr (shift ("x1 a x2 x3 b", "x", 1), ==, "a x1 b x2 x3");
}

static void
test_move (void)
{
  g_autoptr (AcList) list = pk3 ("A/ A/S/ A/S/x B/ B/y z");
  g_autoptr (GArray) folder = ac_lumps_select_folder (list, "A/S/");
  const char *roots[] = { "A/S/", NULL };

  g_assert_cmpstr (names_of (ac_lumps_move (list, folder, roots, "B/", AC_NONE, NULL)), ==,
                   "A/ B/ B/y B/S/ B/S/x z");
  g_assert_cmpstr (names_of (ac_lumps_move (list, folder, roots, "", 0, NULL)), ==,
                   "S/ S/x A/ B/ B/y z");
  g_assert_null (ac_lumps_move (list, folder, roots, "A/S/", AC_NONE, NULL));
}

static void
test_imports_outlive_their_files (void)
{
  g_autofree char *large = g_strnfill (5000, 'x');
  const char *paths[] = { ac_test_write ("in/one", large, -1), ac_test_path ("in/Lua"), NULL };
  g_autoptr (AcList) list = NULL;

  ac_test_write ("in/Lua/two", "2", -1);
  list = ac_list_new (&ac_format_zip, ac_lumps_read_files (paths, NULL, NULL));
  ac_test_output ("sh", "-c", "echo other > in/one && rm -r in/Lua", NULL);
  g_assert_cmpstr (ac_test_names (list), ==, "one Lua/ Lua/two");
  g_assert_cmpstr (ac_test_text (list, "one"), ==, large);
  g_assert_cmpstr (ac_test_text (list, "Lua/two"), ==, "2");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/lumps/insert", test_insert);
  g_test_add_func ("/lumps/rename", test_rename);
  g_test_add_func ("/lumps/typed-names", test_typed_names);
  g_test_add_func ("/lumps/shift", test_shift);
  g_test_add_func ("/lumps/move", test_move);
  g_test_add_func ("/lumps/imports-outlive-their-files", test_imports_outlive_their_files);
  return g_test_run ();
}
