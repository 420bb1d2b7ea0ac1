/* lump grep and lump replace, against grep, sed and unzip. */
#include "ac-test.h"

static void
save_mod (void)
{
  g_autoptr (AcList) map =
      ac_test_list ("wad", "MAP01", "", "TEXTMAP", "namespace = \"srb2\";\n// ring\n", NULL);
  g_autoptr (AcList) list = ac_test_list (
      "zip", "Lua/a.lua", "-- Ring\r\nring = '\x82 a.b'\r\nspring \033[2J\n", "Lua/odd.lua",
      "s = '\x1E' -- ring", "Graphics/DATA", "\1\2\3 ring", "notes.txt", "CAFÉ\n", NULL);

  ac_test_append (&list, "Maps/MAP01.wad", ac_blob_new_from_list (map));
  ac_test_save (list, "mod.pk3");
}

static int
get_status (const char *command, const char *first, const char *second, const char *third,
            const char *complaint)
{
  g_autoptr (AcTestRun) run = ac_test_run ("lump", command, first, second, third, NULL);

  ac_assert_contains (run->err, complaint);
  return run->status;
}

static void
test_grep (void)
{
  save_mod ();
  g_assert_cmpstr (
      ac_test_output ("lump", "grep", "ring", "mod.pk3", NULL), ==,
      "Lua/a.lua:2:ring = '\x82 a.b'\nLua/a.lua:3:spring ␛[2J\nLua/odd.lua:1:s = '␞' -- ring\nMaps/MAP01.wad/TEXTMAP:2:// ring\n");
  g_assert_cmpstr (ac_test_output ("lump", "grep", "-i", "^-- ring$", "mod.pk3", NULL), ==,
                   "Lua/a.lua:1:-- Ring\n");
  g_assert_cmpstr (ac_test_output ("lump", "grep", "-Fl", "[2J", "mod.pk3", NULL), ==,
                   "Lua/a.lua\n");
  g_assert_cmpstr (ac_test_output ("lump", "grep", "-iw", "café", "mod.pk3", NULL), ==,
                   "notes.txt:1:CAFÉ\n");

  g_assert_cmpint (get_status ("grep", "-w", "sprin", "mod.pk3", ""), ==, 1);
  g_assert_cmpint (get_status ("grep", "Ring\\s+ring", "mod.pk3", NULL, ""), ==, 1);
  g_assert_cmpint (get_status ("grep", "(", "mod.pk3", NULL, "regular expression"), ==, 2);
  g_assert_cmpint (get_status ("grep", "a", "none.pk3", NULL, "none.pk3"), ==, 2);
}

static void
test_like_grep_and_sed (void)
{
  static const char *const patterns[] = { "ab",     "^a",       "b$",      "^$",     "a[^c]*c",
                                          "a\\s+b", "(a|b)c+ ", "\\bc\\b", "^[^a]*$" };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) text = g_string_new (NULL);

  while (text->len < 30000)
    g_string_append_c (text, "aabbc  \n"[g_rand_int_range (random, 0, 8)]);
  g_string_append_c (text, '\n');
  ac_test_write ("a.txt", text->str, -1);

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (AcList) list = ac_test_list ("zip", "a.txt", text->str, NULL);
      g_autofree char *command = g_strdup_printf ("s/%s/<\\0>/g", patterns[i]);

      ac_test_save (list, "a.pk3");
      g_assert_cmpstr (ac_test_output ("lump", "grep", patterns[i], "a.pk3", NULL), ==,
                       ac_test_output ("grep", "-HnE", patterns[i], "a.txt", NULL));
      ac_test_output ("lump", "replace", patterns[i], "<\\0>", "a.pk3", NULL);
      g_assert_cmpstr (ac_test_output ("unzip", "-p", "a.pk3", NULL), ==,
                       ac_test_output ("sed", "-E", command, "a.txt", NULL));
    }
}

static void
test_replace (void)
{
  save_mod ();
  g_assert_cmpint (get_status ("replace", "ring", "\\1", "mod.pk3", "no such group"), ==, 2);
  g_assert_cmpint (get_status ("replace", "absent", "x", "mod.pk3", ""), ==, 1);
  g_assert_cmpstr (ac_test_output ("lump", "replace", "-w", "r(ing)", "k\\1\\n", "mod.pk3", NULL),
                   ==, "3 replaced in 3 lumps\n");
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "mod.pk3", "Lua/a.lua", "Graphics/DATA", NULL),
                   ==, "-- Ring\r\nking\r\n = '\x82 a.b'\r\nspring \033[2J\n\1\2\3 ring");
  g_assert_cmpstr (ac_test_output ("lump", "cat", "mod.pk3", "Maps/MAP01.wad/TEXTMAP", NULL), ==,
                   "namespace = \"srb2\";\n// king\n\n");

  ac_test_output ("lump", "replace", "-F", "a.b", "\\0", "mod.pk3", NULL);
  ac_assert_contains (ac_test_output ("unzip", "-p", "mod.pk3", "Lua/a.lua", NULL), "'\x82 \\0'");
}

static void
test_unreadable_lump (void)
{
  g_autoptr (AcTestRun) run = NULL;

  ac_test_write ("open.txt", "ring\n", -1);
  ac_test_write ("locked", "ring\n", -1);
  ac_test_output ("7zz", "a", "-tzip", "-psecret", "mod.pk3", "locked", NULL);
  ac_test_output ("7zz", "a", "-tzip", "mod.pk3", "open.txt", NULL);

  run = ac_test_run ("lump", "grep", "ring", "mod.pk3", NULL);
  g_assert_cmpstr (run->out, ==, "open.txt:1:ring\n");
  ac_assert_contains (run->err, "mod.pk3: locked");
  g_assert_cmpint (run->status, ==, 2);
}

/* `unit` over and over. */
static void
append_filled (AcList **list, const char *name, const char *unit, gsize size)
{
  char *data = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    data[i] = unit[i % strlen (unit)];
  ac_test_append (list, name, ac_blob_new_take (data, size));
}

static void
test_raw_lumps (void)
{
  static const char words[] = "a\tpale ring\n";
  static const struct
  {
    const char *name;
    gsize size;
  } lumps[] = {
    { "Fades/FADE0015.raw", 4000 },
    { "Fades/WIPE", 16000 },
    { "FADE0000", 64000 },
    { "Textures/WALL", 4096 },
    { "Textures/a/DOT", 4 },
    { "Patches/WALL.lmp", 1024 },
    { "Flats/WATER", 4160 },
    { "Graphics/TITLE", 64000 },
    { "art/floor.raw", 256 },
    { "PLAYPAL", 768 },
    { "CLM0001.lmp", 8192 },
    { "XLATAB", 65536 },
    { "ENDOOM", 4000 },
    { "Maps/THINGS", 20 },
    { "SIDEDEFS.lmp", 30 },
    { "Fades/notes.txt", 4000 },
    { "Textures/README", 4096 },
    { "Flats/list.md", 1024 },
    { "Textures/CREDITS", 1000 },
    { "palette.txt", 768 },
    { "Maps/things.txt", 20 },
    { "Lua/fade", 4000 },
    { "DEHACKED", 4096 },
  };
  static const char compiled[] = "\033LuaQ\0\1\4\10\4\10\0\5\0\0\0a\tb";
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lumps); i++)
    append_filled (&list, lumps[i].name, words, lumps[i].size);
  append_filled (&list, "MASK", "\t\n\v", 3000);
  append_filled (&list, "RAMP", "`abcdefghijklmno", 3000);
  ac_test_append (&list, "Lua/compiled.lua", ac_blob_new_copy (compiled, sizeof compiled));
  ac_test_save (list, "mod.pk3");

  g_assert_cmpstr (ac_test_output ("lump", "grep", "-l", "a|\\t", "mod.pk3", NULL), ==,
                   "Fades/notes.txt\nTextures/README\nFlats/list.md\nTextures/CREDITS\n"
                   "palette.txt\nMaps/things.txt\nLua/fade\nDEHACKED\n");
  ac_assert_contains (ac_test_output ("lump", "replace", "a|\\t", "xx", "mod.pk3", NULL),
                      " in 8 lumps");
}

static void
test_byte_order_marks (void)
{
  static const char *const charsets[] = { "UTF-16LE", "UTF-16BE", "UTF-8" };

  for (guint i = 0; i < G_N_ELEMENTS (charsets); i++)
    {
      gsize size;
      char *text = g_convert ("\xEF\xBB\xBFGlide\r\nGlide to the café\r\n", -1, charsets[i],
                              "UTF-8", NULL, &size, NULL);
      g_autoptr (AcList) list = ac_test_list ("zip", NULL);

      ac_test_append (&list, "CREDITS", ac_blob_new_take (text, size));
      ac_test_save (list, "mod.pk3");
      g_assert_cmpstr (ac_test_output ("lump", "grep", "^Glide", "mod.pk3", NULL), ==,
                       "CREDITS:1:Glide\nCREDITS:2:Glide to the café\n");
      ac_test_output ("lump", "replace", "^Glide", "Flöß", "mod.pk3", NULL);
      ac_test_output ("unzip", "-o", "mod.pk3", NULL);
      g_assert_cmpstr (ac_test_output ("iconv", "-f", charsets[i], "-t", "UTF-8", "CREDITS", NULL),
                       ==,
                       "\xEF\xBB\xBF"
                       "Flöß\r\nFlöß to the café\r\n");
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/grep/options", test_grep);
  g_test_add_func ("/grep/like-grep-and-sed", test_like_grep_and_sed);
  g_test_add_func ("/grep/replace", test_replace);
  g_test_add_func ("/grep/unreadable-lump", test_unreadable_lump);
  g_test_add_func ("/grep/raw-lumps", test_raw_lumps);
  g_test_add_func ("/grep/byte-order-marks", test_byte_order_marks);
  return g_test_run ();
}
