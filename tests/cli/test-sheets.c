/* sheet export, Aseprite files, mirroring and font import. */
#include "ac-test-aseprite.h"
#include "ac-test-picture.h"
#include "lump-test.h"

/* With the test palette. */
static void
save_fox (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "Fox/S_SKIN", "name = fox\n", NULL);

  ac_test_append_palette (&list);
  ac_test_save (list, "fox.pk3");
}

static const char *
describe (const char *name)
{
  g_autoptr (AcList) list = ac_test_open (ac_test_path ("fox.pk3"));

  return ac_test_describe_lump (list, name);
}

static void
test_named_character (void)
{
  lump ("new", "character", "c.pk3", "--name", "Red Fox");
  ac_assert_contains (shell ("unzip -p c.pk3 Skins/RedFox/S_SKIN"),
                      "name = redfox\nrealname = Red_Fox");
  g_assert_cmpstr (lump ("check", "c.pk3", "--json"), ==, "[]\n");
  assert_refused (ac_test_run ("lump", "new", "character", "d.pk3", "--name", "a/b", NULL),
                  "letter");
}

static void
test_a_sheet_comes_back (void)
{
  static const char *const savings[] = { "PNG32:again.png", "PNG8:again.png" };

  lump ("new", "sample", "old.pk3");
  lump ("offsets", "old.pk3", "Skins/Lumpy/WALKC3C7.png", "--set", "-5,61");
  lump ("sheet", "export", "old.pk3", "WALK", "walk.png");
  for (guint i = 0; i < G_N_ELEMENTS (savings); i++)
    {
      g_autoptr (AcList) old = ac_test_open (ac_test_path ("old.pk3"));
      g_autoptr (AcList) new = NULL;

      ac_test_output ("convert", "walk.png", "-strip", savings[i], NULL);
      shell ("cp old.pk3 new.pk3 && zip -qd new.pk3 'Skins/Lumpy/WALK*'");
      lump ("sheet", "import", "new.pk3", "again.png", "WALK");
      new = ac_test_open (ac_test_path ("new.pk3"));
      g_assert_cmpuint (new->length, ==, old->length);
      for (guint j = 0; j < old->length; j++)
        if (strstr (old->entries[j]->name, "/WALK") != NULL)
          g_assert_cmpstr (ac_test_describe_lump (new, old->entries[j]->name), ==,
                           ac_test_describe (old->entries[j]->blob));
    }
}

static void
test_reads_version_1 (void)
{
  gsize size;
  g_autofree guchar *sheet = g_base64_decode (
      "iVBORw0KGgoAAAANSUhEUgAAAIAAAAAQCAMAAADphoe6AAAAD1BMVEUAAAAAAAD///+AgID/AABOq4GMAAAAAXRS"
      "TlMAQObYZgAAAIRJREFUSMftVEkSwCAIg9T/v7nWRKTL9OpBmSkgSBI51MwdqF/3V+zOGatnzIaRwJ/Nv7oLTyzW"
      "8sbOlvPIYTXbhOq8me4HC+QQIEGn+o1DM+bRTJh4yQooJDpgSMjStc/7E14r5JLN0aUHMultFTuSzRHwmW4Bywko"
      "ZfUNbAFTBUz+E54oNgKsB2Nh4gAAAABJRU5ErkJggg==",
      &size);

  ac_test_write ("ball.png", sheet, (gssize) size);
  save_fox ();
  lump ("sheet", "import", "fox.pk3", "ball.png", "BALL");
  ac_assert_contains (lump ("offsets", "fox.pk3", "Sprites/BALLA2A8.png"), "-3,7\t2x1");
}

static void
test_doom_pictures_come_back (void)
{
  lump ("sheet", "export", AC_TEST_FREEDOOM, "POSS", "poss.png");
  shell ("cp " AC_TEST_FREEDOOM " doom.wad && chmod u+w doom.wad");
  lump ("offsets", "doom.wad", "POSSA2A8", "--set", "0,0");
  lump ("sheet", "import", "doom.wad", "poss.png", "POSS", "--replace");
  lump ("extract", "doom.wad", "POSSA2A8", "POSSL0", "-C", "new", "--as", "image/png");
  lump ("extract", AC_TEST_FREEDOOM, "POSSA2A8", "POSSL0", "-C", "old", "--as", "image/png");
  shell ("diff -r old new");
}

/* Noise fills the table of codes several times over. */
static void
test_gif_matches_imagemagick (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  ac_test_append_palette (&list);
  for (guint frame = 0; frame < 3; frame++)
    {
      g_autoptr (GString) art = g_string_new (NULL);
      g_autofree char *name = g_strdup_printf ("Sprites/BALL%c0.lmp", 'A' + frame);

      for (guint i = 1; i < 151 * 120; i++)
        g_string_append_c (
            art, (char) (i % 151 == 0 ? '|' : g_test_rand_int_range ('.', frame == 1 ? '0' : 'z')));
      ac_test_append (&list, name, ac_test_patch (art->str, 10, 20));
    }
  ac_test_save (list, "ball.pk3");

  lump ("sheet", "export", "ball.pk3", "BALL", "ball.gif", "--tics", "7");
  lump ("extract", "ball.pk3", "Sprites", "-C", ".", "--as", "image/png");
  g_assert_cmpstr (shell ("identify -format '%T %wx%h,' ball.gif"), ==,
                   "20 150x120,20 150x120,20 150x120,");
  shell ("convert ball.gif -coalesce -background red -alpha remove -append -depth 8 gif.rgb\n"
         "convert Sprites/*.png -background red -alpha remove -append -depth 8 png.rgb\n"
         "cmp gif.rgb png.rgb");
}

static void
test_gif_sides_and_colours (void)
{
  lump ("new", "sample", "s.pk3");
  lump ("sheet", "export", "s.pk3", "WALK", "left.gif", "--rotation", "3");
  lump ("sheet", "export", "s.pk3", "WALK", "right.gif", "--rotation", "7");
  lump ("sheet", "export", "s.pk3", "WALK", "plain.gif", "--rotation", "3", "--colour", "none");
  shell ("convert left.gif -append left.rgba && convert right.gif -flop -append right.rgba\n"
         "convert plain.gif -append plain.rgba && cmp left.rgba right.rgba\n"
         "! cmp -s left.rgba plain.rgba");
  assert_refused (
      ac_test_run ("lump", "sheet", "export", "s.pk3", "WALK", "x.gif", "--colour", "Plaid", NULL),
      "Plaid");
}

static void
test_aseprite_fills_a_character (void)
{
  g_autoptr (AcBlob) file = ac_test_ase_character ();
  g_autoptr (AcTestRun) run = NULL;

  ac_test_write_blob ("fox.aseprite", file);
  save_fox ();
  run = ac_test_run ("lump", "sheet", "import", "fox.pk3", "fox.aseprite", "--skin", "fox", NULL);
  g_assert_cmpint (run->status, ==, 0);
  ac_assert_contains (run->err, "“sketches”");
  g_assert_cmpstr (describe ("Fox/STNDA0.png"), ==, "a.|xx|xx 1,-1");
  g_assert_cmpstr (describe ("Fox/WALKBL.png"), ==, "c.|xx|xx 1,-1");
  g_assert_cmpstr (describe ("Fox/WALKAR.png"), ==, "d.|xx|xx 1,-1");
  g_assert_cmpstr (describe ("Fox/Super/STNDA0.png"), ==, "f.|xx|xx 1,-1");
  ac_assert_contains (describe ("Fox/XTRAA0.png"), "g.");

  lump ("sheet", "import", "fox.pk3", "fox.aseprite", "BALL", "--tag", "sketches");
  ac_assert_contains (describe ("Sprites/BALLA0.png"), "h.|xx|xx");
  lump ("add", "fox.pk3", "fox.aseprite", "--path", "docs/fox.aseprite");
  shell ("$LUMP cat fox.pk3 docs/fox.aseprite --as image/png >first.png");
  g_assert_cmpstr (shell ("identify -format '%wx%h %@' first.png"), ==, "4x4 2x3+1+1");
}

static void
test_mirrors_half (void)
{
  g_autoptr (AcBlob) sheet = ac_test_plain_png ("ab..cd|ab..cd|ab..cd|ab..cd");

  ac_test_write_blob ("half.png", sheet);
  save_fox ();
  lump ("sheet", "import", "fox.pk3", "half.png", "WALK", "--skin", "fox", "--grid", "3x4",
        "--mirror-half");
  ac_assert_contains (shell ("unzip -Z1 fox.pk3"), "Fox/WALKA0C0.png\nFox/WALKB0D0.png\n");
}

static void
test_font (void)
{
  g_autoptr (AcBlob) sheet = ac_test_plain_png ("aa..b.....|aa..b.....|aa..b..ccc");

  ac_test_write_blob ("font.png", sheet);
  save_fox ();
  lump ("font", "import", "fox.pk3", "font.png", "STCFN", "--characters", "AI_", "--preview",
        "line.png", "--sample", "i a");
  g_assert_cmpstr (describe ("Graphics/STCFN/STCFN065.png"), ==, "aa.|aa.|aa.");
  g_assert_cmpstr (describe ("Graphics/STCFN/STCFN095.png"), ==, "....|....|ccc.");
  g_assert_cmpstr (shell ("identify -format %wx%h line.png"), ==, "9x3");

  assert_refused (ac_test_run ("lump", "font", "import", "fox.pk3", "font.png", "STCFN",
                               "--characters", "AI_", NULL),
                  "--replace");
  assert_refused (ac_test_run ("lump", "font", "import", "fox.pk3", "font.png", "STTNUM",
                               "--characters", "AI_", NULL),
                  "digits");
  lump ("font", "import", "fox.pk3", "font.png", "STTNUM", "--characters", "8 1", "--monospace");
  ac_assert_contains (describe ("Graphics/STTNUM/STTNUM1.png"), "....|....|ccc.");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sheets/named-character", test_named_character);
  g_test_add_func ("/sheets/a-sheet-comes-back", test_a_sheet_comes_back);
  g_test_add_func ("/sheets/reads-version-1", test_reads_version_1);
  g_test_add_func ("/sheets/doom-pictures-come-back", test_doom_pictures_come_back);
  g_test_add_func ("/sheets/gif-matches-imagemagick", test_gif_matches_imagemagick);
  g_test_add_func ("/sheets/gif-sides-and-colours", test_gif_sides_and_colours);
  g_test_add_func ("/sheets/aseprite-fills-a-character", test_aseprite_fills_a_character);
  g_test_add_func ("/sheets/mirrors-half", test_mirrors_half);
  g_test_add_func ("/sheets/font", test_font);
  return g_test_run ();
}
