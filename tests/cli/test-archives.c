/* ls, cat, extract, add, rm, mv, pack, verify and salvage, as a script sees them. */
#include "ac-test-document.h"
#include "lump-test.h"

#define assert_fails(expected, ...) \
  assert_refused (ac_test_run ("lump", __VA_ARGS__, NULL), expected)

static void
make_pack (void)
{
  g_autoptr (AcList) map = ac_test_list ("wad", "MAP01", "", "THINGS", "things", NULL);
  g_autoptr (AcList) list = ac_test_list ("zip", "Lua/", "", "Lua/x.lua", "one", "Lua/x.lua", "two",
                                          "SOC\\a.soc", "soc", "caf\x82", "coffee", NULL);

  ac_test_append (&list, "Maps/MAP01.wad", ac_blob_new_from_list (map));
  ac_test_save (list, "a.pk3");
}

static void
test_ls (void)
{
  make_pack ();
  g_assert_cmpstr (lump ("ls", "a.pk3"), ==,
                   "Lua/\nLua/x.lua\nLua/x.lua\nSOC\\a.soc\ncafé\nMaps/MAP01.wad\n");
  g_assert_cmpstr (lump ("ls", "a.pk3", "lua"), ==, "Lua/\nLua/x.lua\nLua/x.lua\n");
  g_assert_cmpstr (lump ("ls", "a.pk3", "Maps/MAP01.wad"), ==, "MAP01\nTHINGS\n");
  g_assert_cmpstr (
      shell (
          "$LUMP ls a.pk3 --json | python3 -c 'import json, sys; print(json.load(sys.stdin)[5])'"),
      ==, "{'index': 5, 'path': 'Maps/MAP01.wad', 'size': 50, 'type': 'application/x-doom-wad'}\n");
  assert_fails ("a.pk3: nothing: No such lump", "ls", "a.pk3", "nothing");
  assert_fails ("missing.pk3: No such file", "ls", "missing.pk3");
}

static void
test_names_stay_text (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "\033[2J\n\"", "1", "-rf", "2", NULL);

  ac_test_save (list, "a.pk3");
  g_assert_cmpstr (lump ("ls", "a.pk3"), ==, "␛[2J␊\"\n-rf\n");
  g_assert_cmpstr (
      shell (
          "$LUMP ls a.pk3 --json | python3 -c 'import json, sys; print(ascii(json.load(sys.stdin)[0][\"path\"]))'"),
      ==, "'\\x1b[2J\\n\"'\n");
  g_assert_cmpstr (lump ("cat", "a.pk3", "--", "-rf"), ==, "2");
  assert_fails ("␛[2Jx: No such lump", "cat", "a.pk3", "\033[2Jx");
}

static void
test_cat (void)
{
  make_pack ();
  g_assert_cmpstr (lump ("cat", "a.pk3", "maps/map01.wad/things"), ==, "things");
  g_assert_cmpstr (lump ("cat", "a.pk3", "SOC/a.soc"), ==, "soc");
  g_assert_cmpstr (lump ("cat", "a.pk3", "café"), ==, "coffee");
  assert_fails ("at indices 1, 2", "cat", "a.pk3", "Lua/x.lua");
  g_assert_cmpstr (lump ("cat", "a.pk3", "Lua/x.lua", "--index", "2"), ==, "two");
  assert_fails ("another name", "cat", "a.pk3", "Lua/x.lua", "--index", "3");
  g_assert_cmpstr (shell ("$LUMP cat a.pk3 café 2>/dev/null >/dev/full || echo $?"), ==, "2\n");
}

static void
test_extract_and_pack (void)
{
  make_pack ();
  lump ("extract", "a.pk3", "-C", "out");
  lump ("extract", "a.pk3", "-C", "out");
  lump ("pack", "out/", "b.pk3");
  g_assert_cmpstr (lump ("ls", "b.pk3", "--json"), ==, lump ("ls", "a.pk3", "--json"));
  shell ("bsdtar -xOf a.pk3 > a; bsdtar -xOf b.pk3 > b; cmp a b");

  ac_test_write ("out/Lua/x.lua", "mine", -1);
  assert_fails ("--force", "extract", "a.pk3", "-C", "out");
  g_assert_cmpstr (shell ("cat out/Lua/x.lua"), ==, "mine");
  lump ("extract", "a.pk3", "Lua", "Maps/MAP01.wad/THINGS", "-C", "part");
  g_assert_cmpstr (
      shell ("cat part/Lua/x.lua part/Lua/x~2.lua part/Maps/MAP01.wad/THINGS; ls -A part"), ==,
      "onetwothingsLua\nMaps\n");
  lump ("extract", "a.pk3", "-C", "out", "--force");
  g_assert_cmpstr (shell ("cat out/Lua/x.lua"), ==, "one");
}

static void
test_wad_round_trip (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "VILE\\1", "1", "A/B", "2", "THINGS", "3",
                                          "THINGS", "4", "S_END", "", NULL);

  ac_test_save (list, "a.wad");
  lump ("extract", "a.wad", "-C", "out");
  lump ("pack", "out", "b.wad");
  shell ("cmp a.wad b.wad");
}

static void
test_pack_is_reproducible (void)
{
  shell ("mkdir -p mod/Lua && seq 5000 > mod/Lua/a.lua");
  lump ("pack", "mod", "mod/built.pk3");
  shell (
      "cp mod/built.pk3 first.pk3 && touch -d 2001-01-01 mod/Lua/a.lua && chmod 600 mod/Lua/a.lua");
  lump ("pack", "mod", "mod/built.pk3");
  shell ("cmp first.pk3 mod/built.pk3 && unzip -p first.pk3 | cmp - mod/Lua/a.lua");
  assert_fails ("Not a folder", "pack", "first.pk3", "other.pk3");
  assert_fails ("fast, default or best", "pack", "mod", "other.pk3", "--level", "9");
}

static void
test_add (void)
{
  ac_test_write ("main.lua", "print(1)", -1);
  lump ("add", "new.pk3", "main.lua");
  g_assert_cmpstr (ac_test_output ("unzip", "-Z1", "new.pk3", NULL), ==, "Lua/\nLua/main.lua\n");
  assert_fails ("--replace", "add", "new.pk3", "main.lua");
  ac_test_write ("main.lua", "print(2)", -1);
  lump ("add", "new.pk3", "main.lua", "--replace");
  lump ("add", "new.pk3", "main.lua", "--path", "Lua/MAIN.lua");
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("new.pk3")), ==,
                   "Lua/ Lua/main.lua=print(2) Lua/MAIN.lua=print(2)");

  make_pack ();
  lump ("add", "a.pk3", "main.lua", "--path", "Maps/MAP01.wad/THINGS", "--replace");
  ac_assert_contains (shell ("unzip -p a.pk3 Maps/MAP01.wad | tr -d '\\0'"), "print(2)");
  assert_fails ("absent.lua: No such file", "add", "never.pk3", "main.lua", "absent.lua");
  g_assert_false (g_file_test (ac_test_path ("never.pk3"), G_FILE_TEST_EXISTS));
}

static void
test_add_converted (void)
{
  shell ("$LUMP cat " AC_TEST_FREEDOOM " FLOOR0_1 --as image/png > TILE.png");
  assert_fails ("palette", "add", "a.pk3", "TILE.png", "--as", "image/x-doom-flat");
  for (const char *const *archive = (const char *const[]){ "a.pk3", "a.wad", NULL };
       *archive != NULL; archive++)
    lump ("add", *archive, "TILE.png", "--as", "image/x-doom-flat", "--base", AC_TEST_FREEDOOM);
  g_assert_cmpstr (lump ("ls", "a.pk3"), ==, "Flats/\nFlats/TILE.lmp\n");
  g_assert_cmpstr (lump ("ls", "a.wad"), ==, "F_START\nTILE\nF_END\n");
  shell ("$LUMP cat " AC_TEST_FREEDOOM " FLOOR0_1 > raw && unzip -p a.pk3 | cmp - raw");
}

static void
test_rm_and_mv (void)
{
  make_pack ();
  shell ("cp a.pk3 before.pk3");
  assert_fails ("No such lump", "rm", "a.pk3", "café", "nothing");
  assert_fails ("--replace", "mv", "a.pk3", "café", "Lua/x.lua");
  shell ("cmp a.pk3 before.pk3");

  lump ("rm", "a.pk3", "Lua/x.lua", "--index", "1");
  lump ("mv", "a.pk3", "Lua", "LUA");
  lump ("mv", "a.pk3", "café", "LUA");
  lump ("mv", "a.pk3", "Maps/MAP01.wad/THINGS", "Maps/MAP01.wad/PLAY^2^8");
  lump ("rm", "a.pk3", "SOC/a.soc", "Maps/MAP01.wad/MAP01");
  g_assert_cmpstr (lump ("ls", "a.pk3"), ==, "LUA/\nLUA/x.lua\nLUA/café\nMaps/MAP01.wad\n");
  g_assert_cmpstr (lump ("ls", "a.pk3", "Maps/MAP01.wad"), ==, "PLAY^2^8\n");
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "a.pk3", "LUA/x.lua", NULL), ==, "two");
}

static void
test_damage (void)
{
  g_autoptr (AcTestRun) verify = NULL;

  shell ("seq 999 > bad; echo fine > good; zip -qX0 a.zip bad good; head -c -30 a.zip > cut.zip");
  lump ("verify", "a.zip");
  shell ("printf xx | dd of=a.zip bs=1 seek=50 conv=notrunc");
  verify = ac_test_run ("lump", "verify", "a.zip", NULL);
  g_assert_cmpint (verify->status, ==, 1);
  g_assert_cmpstr (verify->out, ==, "bad: Its data is damaged: the checksum is wrong\n");
  assert_fails ("a.zip: bad: Its data is damaged", "extract", "a.zip", "-C", "out");
  g_assert_cmpstr (shell ("ls out"), ==, "good\n");

  assert_fails ("cut.zip: The ZIP is cut off", "ls", "cut.zip");
  g_assert_cmpstr (lump ("salvage", "cut.zip", "rescued.zip"), ==, "bad\ngood\n");
  shell ("unzip -tq rescued.zip");
}

static void
test_file_size_limit (void)
{
  shell ("cp " AC_TEST_FREEDOOM " a.wad");
  ac_assert_contains (
      shell ("trap '' XFSZ; ulimit -f 1000; $LUMP rm a.wad TITLEPIC 2>&1 || echo $?"),
      "a.wad: File too large\n2\n");
  g_assert_cmpstr (shell ("cmp a.wad " AC_TEST_FREEDOOM " && ls -A"), ==, "a.wad\n");
}

static void
test_random_kills (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  gint64 start, span;

  shell ("cp " AC_TEST_FREEDOOM " new.wad");
  start = g_get_monotonic_time ();
  lump ("rm", "new.wad", "TITLEPIC");
  span = g_get_monotonic_time () - start;
  for (int round = 0; round < 20; round++)
    {
      g_autoptr (GSubprocess) child = NULL;

      shell ("cp " AC_TEST_FREEDOOM " a.wad");
      child = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, g_getenv ("LUMP"), "rm",
                                ac_test_path ("a.wad"), "TITLEPIC", NULL);
      g_usleep ((gulong) (g_rand_double (random) * (double) span));
      g_subprocess_force_exit (child);
      g_assert_true (g_subprocess_wait (child, NULL, NULL));
      shell ("cmp -s a.wad new.wad || cmp a.wad " AC_TEST_FREEDOOM);
    }
  lump ("rm", "a.wad", "CREDIT");
  g_assert_cmpstr (shell ("ls -A"), ==, "a.wad\nnew.wad\n");
}

static void
test_mv_takes_no_guess (void)
{
  g_autoptr (AcList) maps = ac_test_list ("wad", "MAP01", "", "THINGS", "a", "MAP02", "", "THINGS",
                                          "b", "NEW", "c", NULL);

  ac_test_save (maps, "a.wad");
  assert_fails ("2 lumps have this name", "mv", "a.wad", "NEW", "THINGS", "--replace");

  lump ("add", "a.pk3", "a.wad", "--path", "a.wad");
  lump ("add", "a.pk3", "a.wad", "--path", "other");
  assert_fails ("into a nested archive", "mv", "a.pk3", "other", "a.wad/OTHER");
}

static void
test_build_folder_stays_out (void)
{
  shell (
      "mkdir -p mod/build/new mod/Lua; echo > mod/Lua/a; for i in 1 2; do \"$LUMP\" pack mod mod/build/new/a.pk3; done");
  g_assert_cmpstr (lump ("ls", "mod/build/new/a.pk3"), ==, "Lua/\nLua/a\n");
}

static void
test_saves_at_once (void)
{
  /* Some are refused. Each that is not must be in the file. */
  g_assert_cmpstr (
      shell (
          "echo x > x; for i in $(seq 16); do \"$LUMP\" add a.pk3 x --path n$i 2> /dev/null && echo n$i & done | sort > done; test -s done && \"$LUMP\" ls a.pk3 | sort | diff - done && echo same"),
      ==, "same\n");
}

static void
test_file_size_signal (void)
{
  ac_assert_contains (
      shell ("cp " AC_TEST_FREEDOOM
             " a.wad; (ulimit -f 100; \"$LUMP\" rm a.wad CREDIT 2> /dev/null) || echo $? $(ls -A)"),
      "2 a.wad\n");
}

static void
test_self_extractor (void)
{
  g_autoptr (AcTestRun) run = NULL;

  ac_test_write ("a.zip", "program", -1);
  ac_test_output (
      "python3", "-c",
      "import zipfile\nwith zipfile.ZipFile('a.zip', 'a') as z: z.writestr('a', ''); z.writestr('b', '')",
      NULL);
  run = ac_test_run ("lump", "rm", "a.zip", "a", NULL);
  ac_assert_contains (run->err, "Saving drops");
}

static void
test_mistyped_type (void)
{
  assert_fails ("png: No such type", "extract", AC_TEST_FREEDOOM, "-C", "out", "--as", "png");
}

static void
test_replace_keeps_another_frame (void)
{
  shell ("echo big > A; echo small > a; $LUMP add a.pk3 A --path Sprites/POSSA0");
  lump ("add", "a.pk3", "a", "--path", "Sprites/POSSa0", "--replace");
  g_assert_cmpstr (lump ("cat", "a.pk3", "Sprites/POSSA0"), ==, "big\n");
  g_assert_cmpstr (lump ("cat", "a.pk3", "Sprites/POSSa0"), ==, "small\n");
}

static void
test_index_needs_one_path (void)
{
  lump ("new", "sample", "a.pk3");
  assert_fails ("exactly one PATH", "offsets", "a.pk3", "--index", "3");
  assert_fails ("exactly one PATH", "sound", "convert", "a.pk3", "--as=audio/ogg", "--index=3");
}

static void
test_refusals_name_the_way_out (void)
{
  shell ("$LUMP new sample a.pk3; $LUMP new sample a.pk3; $LUMP new sample a/;"
         "$LUMP map export a.pk3 maps --all; for f in a/Lua/* maps/*; do echo > $f; done");
  assert_fails ("--force", "new", "sample", "a/");
  assert_fails ("--force", "convert", "a.pk3", "a/");
  assert_fails ("--force", "map", "export", "a.pk3", "maps", "--all");
  assert_fails ("absent.png: No such file", "sheet", "import", "a.pk3", "absent.png", "WALK");
}

static void
test_help (void)
{
  ac_assert_contains (lump ("map", "--help"), "map renumber");
  g_assert_null (strstr (lump ("help", "map"), "picture crop"));
  ac_assert_contains (lump ("help", "map", "ls"), "--long");
  assert_fails ("one of these", "map");
  assert_fails ("No such command", "help", "mop");
}

static void
test_editing_a_base_file (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "A", "one", "B", "two", NULL);
  const char *path = ac_test_save (list, "game.pk3");
  g_autoptr (AcTestRun) run = ac_test_run ("lump", "rm", "game.pk3", "A", "--base", path, NULL);

  g_assert_cmpint (run->status, ==, 0);
  ac_assert_contains (run->err, "a file of the base game");
  g_assert_cmpstr (ac_test_output ("lump", "ls", "game.pk3", NULL), ==, "B\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/lump/ls", test_ls);
  g_test_add_func ("/lump/names-stay-text", test_names_stay_text);
  g_test_add_func ("/lump/cat", test_cat);
  g_test_add_func ("/lump/extract-and-pack", test_extract_and_pack);
  g_test_add_func ("/lump/wad-round-trip", test_wad_round_trip);
  g_test_add_func ("/lump/pack-is-reproducible", test_pack_is_reproducible);
  g_test_add_func ("/lump/add", test_add);
  g_test_add_func ("/lump/rm-and-mv", test_rm_and_mv);
  g_test_add_func ("/lump/damage", test_damage);
  g_test_add_func ("/lump/file-size-limit", test_file_size_limit);
  g_test_add_func ("/lump/random-kills", test_random_kills);
  g_test_add_func ("/lump/add-converted", test_add_converted);
  g_test_add_func ("/lump/mv-takes-no-guess", test_mv_takes_no_guess);
  g_test_add_func ("/lump/saves-at-once", test_saves_at_once);
  g_test_add_func ("/lump/file-size-signal", test_file_size_signal);
  g_test_add_func ("/lump/self-extractor", test_self_extractor);
  g_test_add_func ("/lump/build-folder-stays-out", test_build_folder_stays_out);
  g_test_add_func ("/lump/mistyped-type", test_mistyped_type);
  g_test_add_func ("/lump/replace-keeps-another-frame", test_replace_keeps_another_frame);
  g_test_add_func ("/lump/index-needs-one-path", test_index_needs_one_path);
  g_test_add_func ("/lump/refusals-name-the-way-out", test_refusals_name_the_way_out);
  g_test_add_func ("/lump/help", test_help);
  g_test_add_func ("/archives/editing-a-base-file", test_editing_a_base_file);
  return g_test_run ();
}
