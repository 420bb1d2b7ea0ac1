/* The commands for pictures and palettes. */
#include "ac-test-picture.h"
#include "ac-test-pixbuf.h"
#include "lump-test.h"

static void
make_archive (void)
{
  g_autoptr (AcList) inner = ac_test_list ("wad", NULL);
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/a.lua", "print(1)", NULL);

  ac_test_append (&inner, "INNER", ac_test_patch ("xy", 1, 1));
  ac_test_append_palette (&list);
  ac_test_append (&list, "Sprites/POSSA0", ac_test_patch ("...|.ab", 4, 8));
  ac_test_append (&list, "Sprites/POSSB0.png", ac_test_plain_png ("ce"));
  ac_test_append (&list, "inner.wad", ac_blob_new_from_list (inner));
  ac_test_save (list, "mod.pk3");
}

static const char *
describe (const char *path)
{
  g_autoptr (AcTestRun) run = ac_test_run ("lump", "cat", "mod.pk3", path, NULL);
  g_autoptr (AcBlob) blob = ac_blob_new (run->output);

  g_assert_cmpstr (run->err, ==, "");
  return ac_test_describe (blob);
}

static void
test_offsets (void)
{
  make_archive ();
  g_assert_cmpstr (lump ("offsets", "mod.pk3"), ==,
                   "4,8\t3x2\tSprites/POSSA0\n0,0\t2x1\tSprites/POSSB0.png\n");
  ac_assert_contains (
      lump ("offsets", "mod.pk3", "inner.wad/INNER", "--json"),
      "{\"path\": \"inner.wad/INNER\", \"width\": 2, \"height\": 1, \"left\": 1, \"top\": 1,");

  lump ("offsets", "mod.pk3", "Sprites", "inner.wad/INNER", "Sprites/POSSA0", "--move", "-2,3");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "...|.ab 2,11");
  g_assert_cmpstr (describe ("Sprites/POSSB0.png"), ==, "ce -2,3");
  g_assert_cmpstr (describe ("inner.wad/INNER"), ==, "xy -1,4");

  lump ("offsets", "mod.pk3", "Sprites/POSSA0", "--set=3,5");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "...|.ab 3,5");
  lump ("offsets", "mod.pk3", "Sprites/POSSA0", "--preset", "feet", "--game", "doom");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "...|.ab 1,2");
}

static void
test_refusals (void)
{
  make_archive ();

  g_autoptr (GBytes) before = ac_test_read (ac_test_path ("mod.pk3"));

  assert_refused (ac_test_run ("lump", "offsets", "mod.pk3", "Sprites", "--set", "1", NULL),
                  "two whole numbers");
  assert_refused (ac_test_run ("lump", "offsets", "mod.pk3", "Sprites", "--set", "1,40000", NULL),
                  "32767");
  assert_refused (ac_test_run ("lump", "offsets", "mod.pk3", "Lua/a.lua", NULL), "Lua/a.lua");
  assert_refused (ac_test_run ("lump", "picture", "crop", "mod.pk3", "Sprites", "Missing", NULL),
                  "Missing");
  assert_refused (
      ac_test_run ("lump", "picture", "rotate", "mod.pk3", "Sprites", "--degrees", "45", NULL),
      "90");
  assert_refused (ac_test_run ("lump", "picture", "convert", "mod.pk3", "Sprites", "--as",
                               "image/x-doom-flat", NULL),
                  "only among the flats");

  g_autoptr (GBytes) after = ac_test_read (ac_test_path ("mod.pk3"));

  g_assert_true (g_bytes_equal (before, after));
}

static void
test_edits (void)
{
  make_archive ();
  lump ("picture", "crop", "mod.pk3", "Sprites");
  lump ("picture", "mirror", "mod.pk3", "Sprites");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "ba -1,7");
  lump ("picture", "rotate", "mod.pk3", "Sprites");
  lump ("picture", "flip", "mod.pk3", "Sprites");
  lump ("picture", "remap", "mod.pk3", "Sprites", "--from", "97-99", "--to", "65-67");
  lump ("picture", "convert", "mod.pk3", "Sprites", "--as", "image/x-doom-patch");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "A|B -2,8");
  g_assert_cmpstr (describe ("Sprites/POSSB0.lmp"), ==, "C|e 0,0");
}

static void
test_replace_keeps_offsets (void)
{
  g_autoptr (AcBlob) png = ac_test_plain_png ("z");

  make_archive ();
  ac_test_write_blob ("new.png", png);
  lump ("add", "mod.pk3", "new.png", "--path", "Sprites/POSSA0", "--replace", "--as",
        "image/x-doom-patch");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "z 4,8");
  lump ("add", "mod.pk3", "new.png", "--path", "Sprites/POSSA0", "--replace");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "z 4,8");
  assert_refused (
      ac_test_run ("lump", "add", "bare.wad", "new.png", "--as", "image/x-doom-patch", NULL),
      "palette");
}

static void
test_palette (void)
{
  make_archive ();
  lump ("palette", "mod.pk3", "out.gpl");
  g_assert_cmpstr (
      ac_test_output ("head", "-n", "6", "out.gpl", NULL), ==,
      "GIMP Palette\nName: mod.pk3\nColumns: 16\n#\n  0   0 255\tIndex 0\n  1   7 242\tIndex 1\n");
  lump ("palette", "mod.pk3", "out.png");
  ac_assert_contains (ac_test_output ("pngcheck", "out.png", NULL), "16x16, 8-bit palette");
  assert_refused (ac_test_run ("lump", "palette", "mod.pk3", "more.gpl", "--number", "1", NULL),
                  "no palette 1");
  assert_refused (ac_test_run ("lump", "palette", AC_TEST_FREEDOOM, "out.gpl", NULL), "out.gpl");
}

static GdkPixbuf *
read_rgba (const char *name)
{
  g_autoptr (GBytes) file = ac_test_read (ac_test_path (name));

  return ac_test_read_png (file);
}

static void
assert_same_file_pixels (const char *ours, const char *theirs)
{
  g_autoptr (GdkPixbuf) a = read_rgba (ours);
  g_autoptr (GdkPixbuf) b = read_rgba (theirs);

  g_assert_cmpuint (gdk_pixbuf_get_byte_length (a), ==, gdk_pixbuf_get_byte_length (b));
  for (gsize at = 0; at < gdk_pixbuf_get_byte_length (a); at += 4)
    {
      const guint8 *x = gdk_pixbuf_read_pixels (a) + at, *y = gdk_pixbuf_read_pixels (b) + at;

      if (x[3] != 0 || y[3] != 0)
        g_assert_cmpmem (x, 4, y, 4);
    }
}

static void
test_agrees_with_deutex (void)
{
  g_autofree char *on_path = g_find_program_in_path ("deutex");
  g_autoptr (AcList) game = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcList) few = ac_test_list ("wad", NULL);
  const char *names[] = { "S_START", "POSSA1", "CYBRE1", "S_END", "F_START", "FLOOR4_8", "F_END" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    ac_test_append (&few, names[i],
                    ac_blob_ref (game->entries[ac_list_find_name (game, names[i])]->blob));
  ac_test_save (few, "few.wad");

  /* DeuTex looks for its IWAD by this name. */
  ac_test_output ("cp", AC_TEST_FREEDOOM, "doom2.wad", NULL);
  ac_test_output (on_path != NULL ? on_path : "/usr/games/deutex", "-doom2", ".", "-png",
                  "-sprites", "-flats", "-xtract", "few.wad", NULL);
  lump ("extract", "few.wad", "-C", "ours", "--as", "image/png", "--base", "doom2.wad");
  assert_same_file_pixels ("ours/POSSA1.png", "sprites/possa1.png");
  assert_same_file_pixels ("ours/CYBRE1.png", "sprites/cybre1.png");
  assert_same_file_pixels ("ours/FLOOR4_8.png", "flats/floor4_8.png");
}

static void
test_canvas_and_replace (void)
{
  make_archive ();
  g_assert_cmpstr (lump ("picture", "canvas", "mod.pk3", "Sprites", "--grow", "1x1", "--dry-run"),
                   ==, "changed\tSprites/POSSA0\nchanged\tSprites/POSSB0.png\n");
  lump ("picture", "canvas", "mod.pk3", "Sprites", "--size", "4x1", "--anchor", "bottom-right");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "..ab 5,7");

  lump ("picture", "replace", "mod.pk3", "Sprites", "--from", "none", "--to", "97");
  lump ("picture", "replace", "mod.pk3", "Sprites", "--from", "97", "--to", "102");
  lump ("picture", "replace", "mod.pk3", "Sprites", "--from", "99", "--to", "none");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "fffb 5,7");
  g_assert_cmpstr (describe ("Sprites/POSSB0.png"), ==, "ff.e 2,0");

  assert_refused (
      ac_test_run ("lump", "picture", "canvas", "mod.pk3", "Sprites", "--size", "0x4", NULL),
      "such as 64x48");
  assert_refused (ac_test_run ("lump", "picture", "replace", "mod.pk3", "Sprites", "--from", "256",
                               "--to", "1", NULL),
                  "from 0 to 255");
}

/* The test palette with each colour one index later. */
static void
write_shifted_palette (void)
{
  guint8 colours[AC_PALETTE_SIZE];

  for (guint i = 0; i < AC_PALETTE_SIZE; i++)
    colours[(i + 3) % AC_PALETTE_SIZE] = ac_test_picture_palette ()[i];
  ac_test_write ("shifted.act", colours, sizeof colours);
}

static void
test_palette_import (void)
{
  static const char *const files[] = { "a.gpl", "a.pal", "a.act", "a.png" };
  g_autoptr (AcList) plain = ac_test_list ("zip", "Lua/a.lua", "print(1)", NULL);

  make_archive ();
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (AcList) list = NULL;
      g_autoptr (GBytes) playpal = NULL;

      lump ("palette", "mod.pk3", files[i]);
      ac_test_save (plain, "new.pk3");
      g_assert_cmpstr (lump ("palette", "import", "new.pk3", files[i], "--dry-run"), ==,
                       "added\tCOLORMAP\nadded\tPLAYPAL\n");
      lump ("palette", "import", "new.pk3", files[i]);
      list = ac_test_open (ac_test_path ("new.pk3"));
      playpal = ac_blob_read (list->entries[1]->blob, NULL);
      g_assert_cmpuint (ac_blob_get_size (list->entries[0]->blob), ==, 32 * 256);
      g_assert_cmpuint (g_bytes_get_size (playpal), ==, 14 * AC_PALETTE_SIZE);
      g_assert_cmpmem (g_bytes_get_data (playpal, NULL), AC_PALETTE_SIZE,
                       ac_test_picture_palette (), AC_PALETTE_SIZE);
    }

  write_shifted_palette ();
  assert_refused (ac_test_run ("lump", "palette", "import", "mod.pk3", "shifted.act", NULL),
                  "--replace");
  ac_test_write ("short.gpl", "GIMP Palette\n1 2 3\n", -1);
  assert_refused (ac_test_run ("lump", "palette", "import", "mod.pk3", "short.gpl", NULL),
                  "short.gpl: A palette needs 256 colours");
  lump ("palette", "import", "mod.pk3", "shifted.act", "--replace", "--remap");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "...|.bc 4,8");
  g_assert_cmpstr (describe ("Sprites/POSSB0.png"), ==, "ce");
}

static void
test_palette_convert (void)
{
  make_archive ();
  write_shifted_palette ();
  lump ("palette", "convert", "mod.pk3", "Sprites", "--from", "shifted.act");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "...|.`a 4,8");

  lump ("picture", "convert", "mod.pk3", "Sprites/POSSA0", "--as", "image/x-doom-patch", "--dither",
        "--avoid", "0-254");
  g_assert_cmpstr (describe ("Sprites/POSSA0"), ==, "...|.\xFF\xFF 4,8");
  assert_refused (ac_test_run ("lump", "picture", "convert", "mod.pk3", "Sprites", "--as",
                               "image/png", "--dither", NULL),
                  "--colours paletted");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/picture-commands/offsets", test_offsets);
  g_test_add_func ("/picture-commands/refusals", test_refusals);
  g_test_add_func ("/picture-commands/edits", test_edits);
  g_test_add_func ("/picture-commands/replace-keeps-offsets", test_replace_keeps_offsets);
  g_test_add_func ("/picture-commands/palette", test_palette);
  g_test_add_func ("/picture-commands/canvas-and-replace", test_canvas_and_replace);
  g_test_add_func ("/picture-commands/palette-import", test_palette_import);
  g_test_add_func ("/picture-commands/palette-convert", test_palette_convert);
  g_test_add_func ("/picture-commands/agrees-with-deutex", test_agrees_with_deutex);
  return g_test_run ();
}
