/* lump check, and the rules about the file itself, on files that other programs wrote. */
#include "ac-test-addon.h"
#include "model/ac-cursor.h"

#define SCRIPT \
  "print('a script that is long enough to be worth packing, packing, packing, packing')\n"

static void
shell (const char *command)
{
  ac_test_output ("sh", "-ec", command, NULL);
}

/* The rule ids of the JSON findings, joined by spaces. `option` may be NULL. */
static const char *
check_as (const char *game, const char *file, const char *option)
{
  g_autoptr (AcTestRun) run =
      ac_test_run ("lump", "check", "--json", "--game", game, file, option, NULL);
  g_auto (GStrv) parts = g_strsplit (run->out, "{\"rule\": \"", -1);
  g_autofree char *rules = NULL;

  g_assert_cmpint (run->status, ==, strstr (run->out, "\"severity\": \"error\"") != NULL);
  for (char **part = parts + 1; *part != NULL; part++)
    (*part)[strcspn (*part, "\"")] = '\0';
  rules = g_strjoinv (" ", parts + 1);
  return ac_test_intern (rules);
}

static const char *
check (const char *file)
{
  return check_as ("srb2", file, NULL);
}

static void
make_zip (const char *command)
{
  ac_test_write ("Lua/a.lua", SCRIPT SCRIPT SCRIPT SCRIPT, -1);
  shell (command);
}

typedef struct
{
  const char *rule;
  const char *command;
} Recipe;

static const Recipe rewritten[] = {
  { "zip-false-end-record", "zip -q source.zip Lua/a.lua; zip -q0 mod.pk3 Lua/a.lua source.zip" },
  { "zip-zip64", "zip -q -fz mod.pk3 Lua/a.lua" },
  { "zip-data-descriptor", "zip -q - Lua/a.lua | cat > mod.pk3" },
  { "zip-extra-bytes", "echo version 2 | zip -qz mod.pk3 Lua/a.lua" },
  { "zip-method", "zip -q -Z bzip2 mod.pk3 Lua/a.lua" },
};

static void
test_rewrite (gconstpointer data)
{
  const Recipe *recipe = data;

  make_zip (recipe->command);
  g_assert_cmpstr (check ("mod.pk3"), ==, recipe->rule);
  g_assert_cmpstr (check_as ("doom", "mod.pk3", NULL), ==, "");
  g_assert_cmpstr (check_as ("srb2", "mod.pk3", "--fix"), ==, "");
  g_assert_cmpstr (check ("mod.pk3"), ==, "");
  ac_test_output ("unzip", "-t", "mod.pk3", NULL);
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "mod.pk3", "Lua/a.lua", NULL), ==,
                   SCRIPT SCRIPT SCRIPT SCRIPT);
}

static void
test_extension (void)
{
  g_autoptr (AcList) wad = ac_test_addon ("wad", "lua_a=local x=1");

  make_zip ("echo note | zip -qz mod.zip Lua/a.lua; cp mod.zip taken.zip; echo mine > taken.pk3");
  g_assert_cmpstr (check ("mod.zip"), ==, "file-type-mismatch");
  g_assert_cmpstr (check_as ("srb2", "mod.zip", "--fix"), ==, "");
  g_assert_cmpstr (check ("mod.pk3"), ==, "");
  g_assert_false (g_file_test (ac_test_path ("mod.zip"), G_FILE_TEST_EXISTS));

  g_assert_cmpstr (check_as ("srb2", "taken.zip", "--fix"), ==, "file-type-mismatch");
  g_assert_cmpstr (ac_test_output ("cat", "taken.pk3", NULL), ==, "mine\n");

  ac_test_save (wad, "old.pk3");
  g_assert_cmpstr (check ("old.pk3"), ==, "file-type-mismatch name-case");
  g_assert_cmpstr (check_as ("srb2", "old.pk3", "--fix"), ==, "");
  g_assert_cmpstr (ac_test_output ("lump", "ls", "old.wad", NULL), ==, "LUA_A\n");
}

static void
test_unreadable (void)
{
  g_autoptr (AcTestRun) missing = ac_test_run ("lump", "check", "gone.pk3", NULL);

  g_assert_cmpint (missing->status, ==, 2);
  ac_assert_contains (missing->err, "gone.pk3");

  make_zip (
      "zip -q whole.pk3 Lua/a.lua; head -c 90 whole.pk3 > cut.pk3; cp cut.pk3 before; : > empty.wad");
  ac_test_write ("short.wad", "PWAD\x09\0\0\0\x0C\0\0\0", 12);
  ac_test_write ("short.pak", "PACK\x0C\0\0\0\x40\0\0\0", 12);
  g_assert_cmpstr (check_as ("srb2", "cut.pk3", "--fix"), ==, "zip-unreadable");
  shell ("cmp cut.pk3 before");
  g_assert_cmpstr (check_as ("doom", "cut.pk3", NULL), ==, "zip-unreadable");
  g_assert_cmpstr (check ("short.wad"), ==, "wad-unreadable");
  g_assert_cmpstr (check ("empty.wad"), ==, "wad-unreadable");
  g_assert_cmpstr (check_as ("quake", "short.pak", NULL), ==, "archive-unreadable");
}

/* A negative offset counts from the end. */
static void
overwrite (const char *name, gssize offset, guint32 value)
{
  gsize size;
  g_autofree guint8 *data = g_bytes_unref_to_data (ac_test_read (ac_test_path (name)), &size);

  ac_store_le (data + (offset < 0 ? (gssize) size + offset : offset), value, 4);
  ac_test_write (name, data, size);
}

static void
test_damaged_lumps (void)
{
  g_autoptr (AcList) wad = ac_test_addon ("wad", "LUA_A=local x=1");
  g_autoptr (AcBlob) zwad = ac_test_content ("@zwad");

  make_zip (
      "zip -qP secret locked.pk3 Lua/a.lua; zip -qX stream.pk3 Lua/a.lua; zip -qX0 sum.pk3 Lua/a.lua");
  ac_assert_contains (check ("locked.pk3"), "zip-encrypted");
  g_assert_cmpstr (check_as ("doom", "locked.pk3", NULL), ==, "zip-encrypted");

  overwrite ("stream.pk3", 39, G_MAXUINT32);
  g_assert_cmpstr (check ("stream.pk3"), ==, "zip-bad-data");
  overwrite ("sum.pk3", 50, 0x41414141);
  g_assert_cmpstr (check ("sum.pk3"), ==, "");
  g_assert_cmpstr (check_as ("doom", "sum.pk3", NULL), ==, "zip-bad-data");

  ac_test_save (wad, "long.wad");
  overwrite ("long.wad", -12, 999);
  g_assert_cmpstr (check ("long.wad"), ==, "wad-lump-bounds");

  /* The first lump with data now claims to be packed. */
  ac_test_write_blob ("packed.wad", zwad);
  g_assert_cmpstr (check ("packed.wad"), ==, "");
  overwrite ("packed.wad", 16, 50);
  g_assert_cmpstr (check ("packed.wad"), ==, "lump-unreadable");
}

static void
test_output (void)
{
  g_autoptr (AcList) list = ac_test_addon ("zip", "Lua/\"a\x1B.lua=\nx=|Sounds/dspop=@ogg");
  g_autoptr (AcTestRun) text = ac_test_run ("lump", "check", ac_test_save (list, "mod.pk3"), NULL);
  g_autoptr (AcTestRun) json = ac_test_run ("lump", "check", "--json", "mod.pk3", NULL);

  g_assert_cmpint (text->status, ==, 1);
  g_assert_null (strchr (text->out, '\x1B'));
  ac_assert_contains (text->out, "Sounds/dspop: error: The game looks for DSPOP");
  ac_assert_contains (text->out, ".lua:2: error: ");
  ac_assert_contains (text->out, "2 errors in SRB2.\n");

  ac_test_write ("out.json", json->out, -1);
  g_assert_cmpstr (
      ac_test_output (
          "python3", "-c",
          "import json\nfor f in json.load(open('out.json')): print(ascii(f['path']), f.get('line'), f['fixable'])",
          NULL),
      ==, "'Sounds/dspop' None True\n'Lua/\"a\\x1b.lua' 2 False\n");
  g_assert_cmpstr (check_as ("srb2", "mod.pk3", "--fix"), ==, "lua-syntax");
}

static void
test_clean_file_is_left_alone (void)
{
  make_zip ("zip -q mod.pk3 Lua/a.lua; cp mod.pk3 before");
  ac_assert_contains (ac_test_output ("lump", "check", "--fix", "mod.pk3", NULL), "Loads in SRB2.");
  shell ("cmp mod.pk3 before");
}

static void
test_folder (void)
{
  ac_test_write ("mod/main.lua", "\xEF\xBB\xBFlocal x=1", -1);
  ac_test_write ("mod/Lua/z.lua", "local x=1", -1);
  g_assert_cmpstr (check ("mod"), ==, "script-outside-folder");
  g_assert_cmpstr (check_as ("srb2", "mod", "--fix"), ==, "");
  g_assert_cmpstr (ac_test_output ("cat", "mod/Lua/main.lua", NULL), ==, "local x=1");

  ac_test_output ("lump", "pack", "mod", "mod.pk3", NULL);
  g_assert_cmpstr (ac_test_output ("lump", "explain", "mod.pk3", "Lua/main.lua", NULL), ==,
                   "Lua/main.lua\tLua script · runs second\n");
}

static void
test_bare_script (void)
{
  ac_test_write ("good.lua", "\xEF\xBB\xBFlocal x=1", -1);
  ac_test_write ("bad.lua", "local x=0.5", -1);
  g_assert_cmpstr (check ("bad.lua"), ==, "lua-syntax");
  g_assert_cmpstr (check_as ("srb2", "good.lua", "--fix"), ==, "");
  g_assert_cmpstr (ac_test_output ("cat", "good.lua", NULL), ==, "local x=1");
}

static void
test_palette_from_base (void)
{
  g_autoptr (AcList) base = ac_test_addon ("wad", "PLAYPAL=@palette");
  g_autoptr (AcList) list = ac_test_addon ("zip", "Flats/A=@patch");

  ac_test_save (base, "base.wad");
  ac_assert_contains (
      ac_test_output ("lump", "check", "--fix", ac_test_save (list, "mod.pk3"), NULL),
      "needs the base game’s palette");
  ac_assert_contains (
      ac_test_output ("lump", "check", "--fix", "--base", "base.wad", "mod.pk3", NULL),
      "Loads in SRB2.");
}

static void
test_freedoom (void)
{
  g_assert_cmpstr (ac_test_output ("lump", "check", AC_TEST_FREEDOOM, NULL), ==,
                   "Loads in Doom (Boom).\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (rewritten); i++)
    {
      g_autofree char *path = g_strconcat ("/check/rewrite/", rewritten[i].rule, NULL);

      g_test_add_data_func (path, &rewritten[i], test_rewrite);
    }
  g_test_add_func ("/check/extension", test_extension);
  g_test_add_func ("/check/unreadable", test_unreadable);
  g_test_add_func ("/check/damaged-lumps", test_damaged_lumps);
  g_test_add_func ("/check/output", test_output);
  g_test_add_func ("/check/clean-file-is-left-alone", test_clean_file_is_left_alone);
  g_test_add_func ("/check/folder", test_folder);
  g_test_add_func ("/check/bare-script", test_bare_script);
  g_test_add_func ("/check/palette-from-base", test_palette_from_base);
  g_test_add_func ("/check/freedoom", test_freedoom);
  return g_test_run ();
}
