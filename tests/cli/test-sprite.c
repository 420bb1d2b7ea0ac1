/* new, rename, sheet import and the texture commands. */
#include "lump-test.h"

static void
test_templates_pass_the_check (void)
{
  static const char *const templates[] = { "character", "levels", "lua", "music", "sample" };

  for (guint i = 0; i < G_N_ELEMENTS (templates); i++)
    {
      const char *names;

      lump ("new", templates[i], "new.pk3", "--force");
      ac_test_output ("unzip", "-t", "new.pk3", NULL);
      ac_assert_contains (lump ("check", "new.pk3", "--json"), "[]");
      names = ac_test_output ("unzip", "-Z1", "new.pk3", NULL);
      g_assert_cmpint (strstr (names, "PLAYPAL") != NULL, ==, g_str_equal (templates[i], "sample"));
    }

  ac_assert_contains (ac_test_output ("unzip", "-p", "new.pk3", "Lua/ember.lua", NULL),
                      "doomednum = 3600,");
  g_assert_cmpstr (lump ("map", "ls", "new.pk3"), ==, "MAP01\n");
  ac_assert_contains (lump ("loop", "new.pk3", "Music/O_FORGE.ogg"), "1.6");
  assert_refused (ac_test_run ("lump", "new", "lua", "new.pk3", NULL), "new.pk3");
  assert_refused (ac_test_run ("lump", "new", "kart", "k.pk3", NULL), "character, levels");
}

static void
test_character_from_a_sheet (void)
{
  const char *names;

  ac_test_output ("convert", "-size", "60x30", "xc:magenta", "+antialias", "-fill", "red", "-draw",
                  "rectangle 2,2 11,21", "-fill", "blue", "-draw", "rectangle 30,4 41,21",
                  "sheet.png", NULL);
  lump ("new", "character", "c.pk3");
  g_assert_cmpstr (lump ("sheet", "import", "c.pk3", "sheet.png", "WALK", "--skin", "lumpy", "-n"),
                   ==, "1\t10x20+2+2\tWALKA0\n2\t12x18+30+4\tWALKB0\n");
  assert_refused (ac_test_run ("lump", "sheet", "import", "c.pk3", "sheet.png", "WALK", "--skin",
                               "lumpy", NULL),
                  "--replace");
  assert_refused (ac_test_run ("lump", "sheet", "import", "c.pk3", "sheet.png", "WALK", "--skin",
                               "sonic", NULL),
                  "S_SKIN");
  assert_refused (ac_test_run ("lump", "sheet", "import", "c.pk3", "sheet.png", "BALL", "--as",
                               "image/x-doom-patch", NULL),
                  "palette");

  lump ("sheet", "import", "c.pk3", "sheet.png", "WALK", "--skin", "lumpy", "--clear");
  lump ("sheet", "import", "c.pk3", "sheet.png", "BALL");
  names = ac_test_output ("unzip", "-Z1", "c.pk3", NULL);
  ac_assert_contains (
      names,
      "STNDA5.png\nSkins/Lumpy/WALKA0.png\nSkins/Lumpy/WALKB0.png\nSkins/Lumpy/ROLLA1.png\n");
  ac_assert_contains (names, "Sprites/BALLA0.png\nSprites/BALLB0.png\n");
  ac_assert_contains (lump ("check", "c.pk3", "--json"), "[]");

  ac_test_output ("unzip", "-j", "c.pk3", "Skins/Lumpy/WALKB0.png", NULL);
  g_assert_cmpstr (
      ac_test_output ("convert", "WALKB0.png", "-format", "%wx%h %k %[fx:p{0,0}.b]", "info:", NULL),
      ==, "12x18 1 1");
}

static void
test_rename (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "G/one.png", "1", "G/two.png", "2", "x.txt", "3", NULL);

  ac_test_save (list, "a.pk3");
  g_assert_cmpstr (lump ("rename", "a.pk3", "G", "--to", "P{n}", "-n"), ==,
                   "G/one.png -> G/P1.png\nG/two.png -> G/P2.png\n");
  assert_refused (ac_test_run ("lump", "rename", "a.pk3", "G", "--to", "same", NULL), "same name");
  lump ("rename", "a.pk3", "x.txt", "G/one.png", "--upper");
  g_assert_cmpstr (ac_test_output ("unzip", "-Z1", "a.pk3", NULL), ==,
                   "G/ONE.png\nG/two.png\nX.txt\n");
}

static void
test_texture_matches_imagemagick (void)
{
  lump ("new", "levels", "l/");
  g_assert_cmpstr (lump ("texture", "ls", "l"), ==, "FORGEWAL\nFORGEIVY\nFORGEHOT\n");
  lump ("texture", "render", "l", "FORGEIVY", "ours.png");
  ac_test_output ("convert", "l/Patches/BRICKS.png", "l/Patches/BRICKS.png", "+append",
                  "l/Patches/IVY.png", "-composite", "(", "l/Patches/IVY.png", "-flop", ")",
                  "-geometry", "+64-8", "-composite", "theirs.png", NULL);
  g_assert_cmpstr (ac_test_output ("convert", "ours.png", "theirs.png", "-metric", "AE", "-compare",
                                   "-format", "%[distortion]", "info:", NULL),
                   ==, "0");
  assert_refused (ac_test_run ("lump", "texture", "render", "l", "NOPE", "x.png", NULL), "NOPE");
}

static void
test_freeslot (void)
{
  ac_test_output ("convert", "-size", "9x9", "xc:red", "-bordercolor", "cyan", "-border", "2",
                  "ball.png", NULL);
  ac_test_write ("mod/init.lua", "print(1)\r\n", -1);
  lump ("pack", "mod", "mod.pk3");

  for (guint i = 0; i < 2; i++)
    lump ("sheet", "import", "mod.pk3", "ball.png", "BALL", "--freeslot", "--replace");
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "mod.pk3", "init.lua", NULL), ==,
                   "freeslot(\"SPR_BALL\")\r\nprint(1)\r\n");

  lump ("new", "lua", "over.pk3");
  lump ("sheet", "import", "over.pk3", "ball.png", "BALL", "--freeslot", "--base", "mod.pk3");
  g_assert_null (strstr (ac_test_output ("unzip", "-p", "over.pk3", "init.lua", NULL), "SPR_BALL"));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sprite/templates-pass-the-check", test_templates_pass_the_check);
  g_test_add_func ("/sprite/character-from-a-sheet", test_character_from_a_sheet);
  g_test_add_func ("/sprite/freeslot", test_freeslot);
  g_test_add_func ("/sprite/rename", test_rename);
  g_test_add_func ("/sprite/texture-matches-imagemagick", test_texture_matches_imagemagick);
  return g_test_run ();
}
