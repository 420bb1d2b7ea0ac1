/* Sorting, and that it changes nothing that the game loads. */
#include "ac-test.h"
#include "edits/ac-sort.h"
#include "index/ac-resolve.h"

static AcList *
sort (AcList *list, AcSortKey key)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);

  return ac_sort (game, stack, list, NULL, key);
}

static AcList *
new_list (const char *format, const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, " ", -1);
  AcList *list = ac_test_list (format, NULL);

  for (guint i = 0; each[i] != NULL; i++)
    ac_test_append (&list, each[i],
                    ac_test_blob (g_str_equal (each[i], "ANIMDEFS")
                                      ? "Texture RIVER Range BROOK Tics 4\n"
                                      : "// more than eight bytes\n"));
  return list;
}

static void
test_orders (void)
{
  static const char *const cases[][3] = {
    { "zip", "Sounds/DSB Sounds/DSA Graphics/b Graphics/A",
      "Graphics/A Graphics/b Sounds/DSA Sounds/DSB" },
    { "zip", "Lua/b.lua Lua/a.lua Art", "Art Lua/b.lua Lua/a.lua" },
    { "zip", "Maps/MAP02.wad Maps/MAP01.wad", "Maps/MAP02.wad Maps/MAP01.wad" },
    { "zip", "B/TITLE.png B/C A/TITLE.lmp", "B/C B/TITLE.png A/TITLE.lmp" },
    { "zip", "Sprites/B Z Sprites/A", "Sprites/B Z Sprites/A" },
    { "zip", "Sprites/POSSA2 Sprites/POSSA1 Sprites/POSSB1 Sprites/POSSB0",
      "Sprites/POSSA1 Sprites/POSSA2 Sprites/POSSB1 Sprites/POSSB0" },
    { "zip", "Skins/S/S_SKIN Skins/S/WALKA1 Skins/S/STNDA1 Sounds/DSB Sounds/DSA",
      "Skins/S/S_SKIN Skins/S/WALKA1 Skins/S/STNDA1 Sounds/DSA Sounds/DSB" },
    { "zip", "ANIMDEFS Textures/ROCK Textures/RIVER Textures/WEIR Textures/BROOK Textures/CLAY",
      "ANIMDEFS Textures/CLAY Textures/RIVER Textures/WEIR Textures/BROOK Textures/ROCK" },
    { "wad", "B A S_START TROOA0 POSSA0 S_END D C", "A B S_START POSSA0 TROOA0 S_END C D" },
    { "wad", "Z MAP01 THINGS LINEDEFS SIDEDEFS VERTEXES SECTORS A",
      "Z MAP01 THINGS LINEDEFS SIDEDEFS VERTEXES SECTORS A" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcList) list = new_list (cases[i][0], cases[i][1]);
      g_autoptr (AcList) sorted = sort (list, AC_SORT_BY_NAME);

      g_assert_cmpstr (ac_test_names (sorted), ==, cases[i][2]);
    }
}

static AcId
resolve (AcList *list, AcNameKind kind, const char *name)
{
  guint index = ac_resolve_in (ac_game_find ("srb2"), list, kind, name);

  return index != AC_NONE ? list->entries[index]->id : 0;
}

static void
test_same_winners (void)
{
  static const char *const folders[] = { "",          "Textures/", "Flats/", "Sprites/",
                                         "Graphics/", "Sounds/a/", "Lua/",   "Patches/" };
  static const char *const names[] = { "ROCK",   "CLAY",   "DSPOP", "POSSA1",
                                       "POSSA0", "O_SONG", "S_SKIN" };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < 200; round++)
    {
      g_autoptr (AcList) list = ac_test_list ("zip", NULL);
      g_autoptr (AcList) sorted = NULL;

      for (guint i = 0, folder = 0; i < 20; i++)
        {
          g_autofree char *name = NULL;

          folder =
              i % 3 == 0 ? (guint) g_rand_int_range (random, 0, G_N_ELEMENTS (folders)) : folder;
          name = g_strdup_printf (
              "%s%s.%d", folders[folder],
              names[g_rand_int_range (random, 0, G_N_ELEMENTS (names) - (round > 20))],
              g_rand_int_range (random, 0, 99));
          ac_test_append (&list, name, ac_test_blob (&"more than eight bytes"[i % 7]));
        }
      sorted = sort (list, round % 3);
      g_assert_cmpuint (sorted->length, ==, list->length);
      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        for (AcNameKind kind = 0; kind <= AC_NAME_MAP; kind++)
          g_assert_cmpuint (resolve (sorted, kind, names[i]), ==, resolve (list, kind, names[i]));
    }
}

static void
test_command (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "Z/b", "1", "Z/a", "333", "Z/c", "22", "A/y", "", "A/x", "", NULL);
  const char *path = ac_test_save (list, "mod.pk3");
  g_autoptr (AcTestRun) refused = ac_test_run ("lump", "sort", path, "--by", "luck", NULL);

  g_assert_cmpint (refused->status, ==, 2);
  ac_test_output ("lump", "sort", path, "Z", "--by", "size", NULL);
  g_assert_cmpstr (ac_test_output ("unzip", "-Z1", path, NULL), ==, "Z/b\nZ/c\nZ/a\nA/y\nA/x\n");
  ac_test_output ("lump", "sort", path, NULL);
  g_assert_cmpstr (ac_test_output ("unzip", "-Z1", path, NULL), ==, "A/x\nA/y\nZ/a\nZ/b\nZ/c\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sort/orders", test_orders);
  g_test_add_func ("/sort/same-winners", test_same_winners);
  g_test_add_func ("/sort/command", test_command);
  return g_test_run ();
}
