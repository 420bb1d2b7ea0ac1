/* PAK, WAD2, WAD3, ZWAD, gzip and bzip2, alone and inside each other. */
#include "ac-test-samples.h"
#include "lump-test.h"

/* Takes over `blob`. */
static void
save (const char *name, AcBlob *blob)
{
  g_assert_true (ac_blob_save (blob, ac_test_path (name), NULL, NULL));
  ac_blob_unref (blob);
}

static void
assert_file (const char *name, AcBlob *expected)
{
  g_autoptr (AcBlob) found = ac_blob_open (ac_test_path (name), NULL);

  g_assert_true (ac_blob_equal (found, expected));
}

static AcBlob *
make_pak (void)
{
  GByteArray *out = g_byte_array_new ();

  ac_test_put_name (out, "PACK", 4);
  ac_test_put (out, 4, 18, 128);
  ac_test_put_name (out, "onetwo", 6);
  ac_test_put_name (out, "maps/b.txt", 56);
  ac_test_put (out, 4, 12, 3);
  ac_test_put_name (out, "a.txt", 56);
  ac_test_put (out, 4, 15, 3);
  return ac_test_take_array (out);
}

static AcBlob *
make_wad2 (const char *magic)
{
  g_autoptr (AcBlob) texture = ac_test_miptex ("*water");
  g_autoptr (GBytes) bytes = ac_blob_read (texture, NULL);
  GByteArray *out = g_byte_array_new ();

  ac_test_put_name (out, magic, 4);
  ac_test_put (out, 4, 2, 395);
  ac_test_put_name (out, "odd", 3);
  g_byte_array_append (out, g_bytes_get_data (bytes, NULL), 380);
  ac_test_put (out, 4, 12, 3, 3, 0x46);
  ac_test_put_name (out, "sixteen_letters_", 16);
  ac_test_put (out, 4, 15, 380, 380, 0x44);
  ac_test_put_name (out, "*water", 16);
  return ac_test_take_array (out);
}

static void
test_pak (void)
{
  g_autoptr (AcBlob) pak = make_pak ();

  save ("a.pak", make_pak ());
  g_assert_cmpstr (lump ("ls", "a.pak"), ==, "maps/b.txt\na.txt\n");

  lump ("convert", "a.pak", "a.pk3");
  g_assert_cmpstr (shell ("unzip -p a.pk3 maps/b.txt a.txt"), ==, "onetwo");
  lump ("convert", "a.pk3", "b.pak");
  assert_file ("b.pak", pak);

  assert_refused (ac_test_run ("lump", "mv", "a.pak", "a.txt",
                               "a-name-of-fifty-six-bytes-which-leaves-no-room-for-a.nul", NULL),
                  "55");
  assert_file ("a.pak", pak);
}

static void
test_wad2 (gconstpointer magic)
{
  g_autoptr (AcBlob) wad = make_wad2 (magic);

  save ("a.wad", make_wad2 (magic));
  save ("water.mip", ac_test_miptex ("*water"));
  g_assert_cmpstr (lump ("ls", "a.wad"), ==, "sixteen_letters_\n*water\n");

  lump ("rm", "a.wad", "*water");
  lump ("add", "a.wad", "water.mip", "--path", "*water");
  assert_file ("a.wad", wad);
}

static void
test_zwad (void)
{
  g_autoptr (AcTestRun) edit = NULL;

  save ("a.wad", ac_test_zwad ());
  g_assert_cmpstr (lump ("cat", "a.wad", "PACKED"), ==, "ababababababab");
  lump ("convert", "a.wad", "a.pk3", "--game", "none");
  g_assert_cmpstr (shell ("unzip -p a.pk3 'PACKED*' 'STORED*' 'MARKER*'"), ==,
                   "abababababababplain");

  edit = ac_test_run ("lump", "rm", "a.wad", "MARKER", NULL);
  ac_assert_contains (edit->err, "plain WAD");
  g_assert_cmpstr (shell ("head -c 4 a.wad; tail -c +13 a.wad | head -c 19"), ==,
                   "PWADabababababababplain");
}

static void
test_wrapper (gconstpointer program)
{
  g_autofree char *make = g_strdup_printf (
      "(head -c 20 a.pak | %1$s; tail -c +21 a.pak | %1$s) > a.z; head -c 30 a.z > cut.z; echo hi | %1$s > hi.z",
      (const char *) program);
  g_autofree char *unpack = g_strdup_printf ("%s -dc < a.z > b.pak", (const char *) program);

  save ("a.pak", make_pak ());
  shell (make);
  g_assert_cmpstr (lump ("cat", "a.z", "a.txt"), ==, "two");
  g_assert_cmpstr (lump ("cat", "hi.z", "hi.z"), ==, "hi\n");
  assert_refused (ac_test_run ("lump", "ls", "cut.z", NULL), "cut off");

  lump ("rm", "a.z", "a.txt");
  shell (unpack);
  g_assert_cmpstr (lump ("ls", "b.pak"), ==, "maps/b.txt\n");

  lump ("add", "a.pk3", "hi.z", "--path", "hi.z");
  g_assert_cmpstr (lump ("cat", "a.pk3", "hi.z", "--as", "text/plain"), ==, "hi\n");
}

static void
test_large_wrapped (void)
{
  shell ("mkdir in; seq 300000 > in/numbers");
  lump ("pack", "in", "a.pak");
  lump ("convert", "a.pak", "a.pak.bz2");
  lump ("convert", "a.pak.bz2", "a.pak.gz");
  g_assert_cmpstr (shell ("bzip2 -dc a.pak.bz2 | cmp - a.pak; gzip -dc a.pak.gz | cmp - a.pak"), ==,
                   "");
}

static void
test_cancel_unwrapping (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) blob = NULL;

  shell ("seq 1000 | gzip > a.gz");
  blob = ac_blob_open (ac_test_path ("a.gz"), NULL);
  g_cancellable_cancel (cancellable);
  g_assert_null (ac_list_open_cancellable (blob, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_bzip2_in_zip (void)
{
  shell ("seq 5000 > numbers; echo x > x; 7zz a -tzip -mm=bzip2 a.zip numbers");
  lump ("add", "a.zip", "x", "--path", "x");
  g_assert_cmpstr (lump ("cat", "a.zip", "numbers"), ==, shell ("unzip -p a.zip numbers"));
}

static void
test_three_levels (void)
{
  save ("wall.wal", ac_test_wal ());
  save ("palette.lmp", ac_test_quake_palette ());
  save ("gfx.wad", make_wad2 ("WAD2"));
  lump ("add", "a.pak", "wall.wal", "--path", "textures/wall.wal");
  lump ("add", "a.pak", "palette.lmp", "--path", "gfx/palette.lmp");
  lump ("add", "a.pak", "gfx.wad", "--path", "gfx.wad");
  shell ("7zz a -tzip a.zip a.pak");

  shell ("\"$LUMP\" cat a.zip a.pak/textures/wall.wal --as image/png > wall.png");
  lump ("add", "a.zip", "wall.png", "--path", "a.pak/gfx.wad/wall", "--as", "image/x-quake-miptex");
  shell ("unzip -p a.zip a.pak > b.pak");
  g_assert_cmpstr (lump ("cat", "b.pak", "gfx.wad/wall"), ==, "wall");
}

static void
test_depth_limit (void)
{
  g_autoptr (GString) path = g_string_new ("x");

  ac_test_write ("x", "core", -1);
  for (guint depth = 0; depth <= AC_MAX_NESTING + 1; depth++)
    {
      lump ("add", depth % 2 == 0 ? "y.pak" : "y.zip", "x", "--path", "x");
      shell ("mv y.* x");
      if (depth <= AC_MAX_NESTING)
        g_assert_cmpstr (lump ("cat", "x", path->str), ==, "core");
      else
        assert_refused (ac_test_run ("lump", "cat", "x", path->str, NULL), "8 deep");
      g_string_append (path, "/x");
    }
}

static void
test_refusals (void)
{
  ac_test_write ("text.pk3", "PACKAGE LIST\n", -1);
  assert_refused (ac_test_run ("lump", "ls", "text.pk3", NULL), "ends in .pk3");
  ac_test_write ("short.pak", "PACK\14\0", 6);
  assert_refused (ac_test_run ("lump", "ls", "short.pak", NULL), "header");
  ac_test_write ("odd.pak", "PACK\14\0\0\0\1\0\0\0", 12);
  assert_refused (ac_test_run ("lump", "ls", "odd.pak", NULL), "64-byte");
  ac_test_write ("huge.wad", "WAD3\377\377\377\177\14\0\0\0", 12);
  assert_refused (ac_test_run ("lump", "ls", "huge.wad", NULL), "past the end");
}

static void
test_damaged (void)
{
  AcBlob *samples[] = { make_pak (), make_wad2 ("WAD2"), ac_test_zwad () };

  for (guint i = 0; i < 1500; i++)
    {
      g_autoptr (AcBlob) damaged = ac_test_damage (samples[i % G_N_ELEMENTS (samples)]);
      g_autoptr (GError) error = NULL;
      g_autoptr (AcList) list = ac_list_open (damaged, NULL, &error);
      g_autoptr (GPtrArray) faults = list != NULL ? ac_list_verify (list, NULL, &error) : NULL;

      g_assert_true ((faults == NULL) == (error != NULL));
    }
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    ac_blob_unref (samples[i]);
}

/* Twice, since the second save reads what the first wrote. */
static void
assert_saved_with_damage (const char *archive, const char *kept_bytes, const char *faults)
{
  g_autofree char *count = g_strdup_printf ("LC_ALL=C grep -ac '%s' %s", kept_bytes, archive);

  ac_test_write ("new", "fresh", -1);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (AcTestRun) verified = NULL;

      lump ("add", archive, "new", "--path", i == 0 ? "N0" : "N1");
      verified = ac_test_run ("lump", "verify", archive, NULL);
      g_assert_cmpstr (verified->out, ==, faults);
      g_assert_cmpstr (lump ("cat", archive, "N0"), ==, "fresh");
      g_assert_cmpstr (shell (count), ==, "1\n");
    }
}

static void
test_saving_cut_off_lumps (void)
{
  GByteArray *pak = g_byte_array_new ();
  GByteArray *wad = g_byte_array_new ();

  ac_test_put_name (pak, "PACK", 4);
  ac_test_put (pak, 4, 12, 64);
  ac_test_put_name (pak, "cut", 56);
  ac_test_put (pak, 4, 76, G_MAXINT32);
  ac_test_put_name (pak, "start", 5);
  save ("a.pak", ac_test_take_array (pak));
  assert_saved_with_damage ("a.pak", "start", "cut: Its data is cut off\n");

  ac_test_put_name (wad, "WAD2", 4);
  ac_test_put (wad, 4, 1, 12, 44, 100, 100, 0x44);
  ac_test_put_name (wad, "cut", 16);
  ac_test_put_name (wad, "start", 5);
  save ("a.wad", ac_test_take_array (wad));
  assert_saved_with_damage ("a.wad", "start", "cut: Its data is cut off\n");
}

static void
test_saving_damaged_zwad (void)
{
  GByteArray *out = g_byte_array_new ();

  ac_test_put_name (out, "ZWAD", 4);
  ac_test_put (out, 4, 2, 32, 40);
  ac_test_put_name (out, "\377wrong", 6);
  ac_test_put (out, 4, 8);
  ac_test_put_name (out, "\377worse", 6);
  ac_test_put (out, 4, 12, 10);
  ac_test_put_name (out, "ONE", 8);
  ac_test_put (out, 4, 22, 10);
  ac_test_put_name (out, "TWO", 8);
  save ("a.wad", ac_test_take_array (out));
  assert_saved_with_damage ("a.wad", "wrong.*worse",
                            "ONE: Its data is cut off\nTWO: Its data is cut off\n");
}

static void
test_bzip2_needs_a_newer_reader (void)
{
  g_autoptr (AcList) packed = NULL;
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  shell ("seq 5000 > numbers; 7zz a -tzip -mm=bzip2 a.zip numbers");
  packed = ac_test_open (ac_test_path ("a.zip"));
  ac_test_append (&list, "copy", ac_blob_ref (packed->entries[0]->blob));
  ac_test_save (list, "b.zip");
  g_assert_cmpstr (shell ("od -An -tu1 -j4 -N1 b.zip | tr -d ' '"), ==, "46\n");
}

static void
test_7z (void)
{
  g_autoptr (AcTestRun) run = NULL;

  ac_test_output ("7zz", "a", "-t7z", "mod.pk7", ac_test_write ("a.txt", "a", -1), NULL);
  run = ac_test_run ("lump", "ls", "mod.pk7", NULL);
  ac_assert_contains (run->err, "is a 7z archive");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/formats/pak", test_pak);
  g_test_add_data_func ("/formats/wad2", "WAD2", test_wad2);
  g_test_add_data_func ("/formats/wad3", "WAD3", test_wad2);
  g_test_add_func ("/formats/zwad", test_zwad);
  g_test_add_data_func ("/formats/gzip", "gzip", test_wrapper);
  g_test_add_data_func ("/formats/bzip2", "bzip2", test_wrapper);
  g_test_add_func ("/formats/large-wrapped", test_large_wrapped);
  g_test_add_func ("/formats/cancel-unwrapping", test_cancel_unwrapping);
  g_test_add_func ("/formats/bzip2-in-zip", test_bzip2_in_zip);
  g_test_add_func ("/formats/three-levels", test_three_levels);
  g_test_add_func ("/formats/depth-limit", test_depth_limit);
  g_test_add_func ("/formats/refusals", test_refusals);
  g_test_add_func ("/formats/damaged", test_damaged);
  g_test_add_func ("/formats/saving-cut-off-lumps", test_saving_cut_off_lumps);
  g_test_add_func ("/formats/saving-damaged-zwad", test_saving_damaged_zwad);
  g_test_add_func ("/formats/bzip2-needs-a-newer-reader", test_bzip2_needs_a_newer_reader);
  g_test_add_func ("/formats/7z", test_7z);
  return g_test_run ();
}
