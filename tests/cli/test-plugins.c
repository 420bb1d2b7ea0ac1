/* Manifests, and the example of docs/plugins.md built against an installed copy of the library. */
#include "ac-test.h"

static const char grp[] = "KenSilverman\2\0\0\0"
                          "A.TXT\0\0\0\0\0\0\0\3\0\0\0"
                          "TWELVE12.CON\4\0\0\0"
                          "onetwo!";

/* The first block of code in that language. Interned. */
static const char *
get_example (const char *language)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "docs", "plugins.md", NULL);
  g_autofree char *fence = g_strdup_printf ("```%s\n", language);
  g_autofree char *page = NULL;
  char *start;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  start = strstr (page, fence) + strlen (fence);
  *strstr (start, "```") = '\0';
  return ac_test_intern (start);
}

/* Runs a script that sees only the installed copy. */
static AcTestRun *
run_installed (const char *script)
{
  g_autofree char *whole = g_strconcat (
      "set -e\n"
      "pc=$(find \"$PWD/root\" -name archivecore.pc)\n"
      "lump=$(find \"$PWD/root\" -path '*/bin/lump')\n"
      "export PKG_CONFIG_PATH=\"${pc%/*}\" PATH=\"${lump%/*}:$PATH\"\n"
      "sed -i \"s|^prefix=.*|prefix=${lump%/bin/lump}|\" \"$pc\"\n"
      "export LD_LIBRARY_PATH=\"$(pkg-config --variable=libdir archivecore)/lumpsmith\"\n"
      "unset LUMPSMITH_PLUGIN_PATH\n",
      script, NULL);

  return ac_test_run ("sh", "-c", whole, NULL);
}

static const char *
get_installed_output (const char *script)
{
  g_autoptr (AcTestRun) run = run_installed (script);

  g_assert_cmpstr (run->err, ==, "");
  g_assert_cmpint (run->status, ==, 0);
  return ac_test_intern (run->out);
}

static void
install_and_build (void)
{
  g_autofree char *build = g_strconcat ("cd plugin\n", get_example ("sh"), NULL);
  g_autoptr (AcList) full = ac_test_list ("wad", "MOTD", "hello", "CREDITS", "Somebody", NULL);
  g_autoptr (AcList) bare = ac_test_list ("wad", "OTHER", "", NULL);

  ac_test_output ("meson", "install", "--quiet", "--no-rebuild", "-C",
                  g_test_get_dir (G_TEST_BUILT), "--destdir", ac_test_path ("root"), NULL);
  ac_test_write ("plugin/example.c", get_example ("c"), -1);
  ac_test_write ("plugin/example.plugin", get_example ("ini"), -1);
  get_installed_output (build);

  ac_test_write ("plugin/a.grp", grp, sizeof grp - 1);
  ac_test_save (full, "full.wad");
  ac_test_save (bare, "bare.wad");
}

static void
check_not_beside_archive (void)
{
  g_autoptr (AcTestRun) run = run_installed ("cd plugin; LUMPSMITH_PLUGIN_PATH=: lump ls a.grp");

  g_assert_cmpint (run->status, ==, 2);
  ac_assert_contains (run->err, "Not an archive");
}

static void
check_both_orders (void)
{
  const char *hooks;

  g_assert_cmpstr (get_installed_output ("LUMPSMITH_PLUGIN_PATH=plugin lump ls plugin/a.grp"), ==,
                   "A.TXT\nTWELVE12.CON\n");
  g_assert_cmpstr (get_installed_output ("lump load MOTD --from full.wad"), ==, "hello");

  get_installed_output ("d=$XDG_DATA_HOME/lumpsmith; mkdir -p \"$d\"; cp -r plugin \"$d/plugins\"");
  g_assert_cmpstr (get_installed_output ("lump load MOTD --from full.wad"), ==, "HELLO");
  g_assert_cmpstr (get_installed_output ("lump load CREDITS --from full.wad"), ==, "Somebody");
  g_assert_cmpstr (get_installed_output ("lump load CREDITS --from bare.wad"), ==, "Nobody yet\n");

  get_installed_output ("lump add a.pk3 plugin/a.grp --path a.grp");
  g_assert_cmpstr (get_installed_output ("lump cat a.pk3 a.grp/TWELVE12.CON"), ==, "two!");

  hooks = get_installed_output ("lump hooks | awk '$1 == \"source\" { print $2, $3 }'");
  g_assert_cmpstr (hooks, ==, "before shout\nbuilt-in colormap\nfallback credits\nfallback curl\n");
}

static void
check_other_interface (void)
{
  g_autoptr (AcTestRun) run = NULL;

  ac_test_write ("old/example.plugin", get_example ("ini"), -1);
  ac_test_write ("old/example.c", "const unsigned ac_plugin_hooks = 99;", -1);
  get_installed_output ("cc -shared -fPIC -o old/example.so old/example.c");
  run = run_installed ("LUMPSMITH_PLUGIN_PATH=old lump load MOTD --from full.wad");
  g_assert_cmpstr (run->out, ==, "hello");
  ac_assert_contains (run->err, "built for interface version 99");
}

static void
test_example (void)
{
  install_and_build ();
  check_not_beside_archive ();
  check_both_orders ();
  check_other_interface ();
}

static AcTestRun *
run_with_manifest (const char *manifest, const char *command, const char *archive)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "NOTE", "ABCD and more", NULL);

  ac_test_save (list, "a.wad");
  ac_test_write ("plugins/mine.plugin", manifest, -1);
  return ac_test_run ("env", "LUMPSMITH_PLUGIN_PATH=plugins", g_getenv ("LUMP"), command, archive,
                      "--long", NULL);
}

static void
test_loaded_on_first_use (void)
{
  g_autoptr (AcTestRun) idle = NULL;
  g_autoptr (AcTestRun) listing = NULL;

  ac_test_write ("plugins/mine.so", "This is no module", -1);
  idle = run_with_manifest (get_example ("ini"), "ls", "a.wad");
  g_assert_cmpint (idle->status, ==, 0);
  g_assert_cmpstr (idle->err, ==, "");

  listing = run_with_manifest (get_example ("ini"), "hooks", NULL);
  g_assert_cmpint (listing->status, ==, 0);
  ac_assert_contains (listing->err, "mine.plugin");
  g_assert_null (strstr (listing->out, "grp"));
}

static void
test_type_without_module (void)
{
  g_autoptr (AcTestRun) run = run_with_manifest (
      "\xef\xbb\xbf[Plugin]\r\nInterface=1\r\n[Type text/x-mine]\r\nKind=text\r\nMagic=ff;2:4344\r\n",
      "ls", "a.wad");

  g_assert_cmpstr (run->err, ==, "");
  ac_assert_contains (run->out, "text/x-mine");
}

static void
test_bad_manifests (void)
{
  static const char *const cases[][2] = {
    { "", "no valid Interface" },
    { "not a key file", "mine.plugin" },
    { "[Plugin]\nInterface=2\n[Type a/b]", "interface version 2" },
    { "[Plugin]\nInterface=1", "no hooks" },
    { "[Plugin]\nInterface=1\n[Gadget a]", "[Gadget a]" },
    { "[Plugin]\nInterface=1\n[Type a/b]\nMagic=4", "no valid Magic" },
    { "[Plugin]\nInterface=1\n[Type a/b]\nOrder=soon", "no valid Order" },
    { "[Plugin]\nInterface=1\n[Type a/b]\nMagic=41\n[Converter a]\nFrom=a/b", "no valid To" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcTestRun) run = run_with_manifest (cases[i][0], "ls", "a.wad");

      g_assert_cmpint (run->status, ==, 0);
      ac_assert_contains (run->out, "text/plain");
      ac_assert_contains (run->err, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/plugins/loaded-on-first-use", test_loaded_on_first_use);
  g_test_add_func ("/plugins/type-without-module", test_type_without_module);
  g_test_add_func ("/plugins/bad-manifests", test_bad_manifests);
  g_test_add_func ("/plugins/example", test_example);
  return g_test_run ();
}
