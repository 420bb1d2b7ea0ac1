/* A folder project gets the same promises as a file, from every command. */
#include "lump-test.h"

#define lump_run(...) ac_test_run ("lump", __VA_ARGS__, NULL)

static void
make_project (void)
{
  ac_test_write ("p/Lua/a.lua", "--a\n", -1);
  ac_test_write ("p/Lua/b.lua", "--b\n", -1);
  ac_test_write ("p/.git/config", "secret", -1);
  ac_test_write ("outside/private.txt", "secret", -1);
}

static const char *
packed (void)
{
  return shell ("$LUMP pack p out.pk3; unzip -Z1 out.pk3 | xargs");
}

/* Takes the run. */
static void
assert_says (AcTestRun *run, const char *words)
{
  g_assert_cmpint (run->status, ==, 0);
  if (*words == '\0')
    g_assert_cmpstr (run->err, ==, "");
  ac_assert_contains (run->err, words);
  ac_test_run_free (run);
}

static void
test_links_that_leave (void)
{
  static const char *const links[][2] = {
    { "ln -s ../outside p/Extra", "Extra → " },
    { "ln -s .git p/Meta", "Meta → " },
    { "ln -s ../.git/config p/Lua/c.lua", "Lua/c.lua → " },
    { "ln -s \"$PWD/outside/private.txt\" p/Lua/c.lua", "Lua/c.lua → " },
    { "ln -s ../outside p/.hop; ln -s .hop/private.txt p/notes", "notes → " },
    { "ln -s ../outside/none p/gone", "gone → " },
    { "ln -s .. p/Up", "Up → " },
    { "mkdir p2; ln -s ../p2 p/Near", "Near → " },
    { "ln -s ../outside/private.txt p/.lumporder", ".lumporder → " },
    { "ln -s ../outside/private.txt p/.lumpignore", ".lumpignore → " },
    { "ln -s ../outside p/.hop; echo .hop/private.txt > p/.lumporder", ".hop → " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    {
      shell ("rm -rf p; $LUMP new lua other.pk3 --force");
      make_project ();
      shell (links[i][0]);
      assert_refused (lump_run ("pack", "p", "out.pk3"), links[i][1]);
      assert_refused (lump_run ("publish", "p", "site"), links[i][1]);
      assert_refused (lump_run ("replace", "secret", "x", "p"), links[i][1]);
      assert_refused (lump_run ("check", "--fix", "p"), "--follow-links");
      assert_refused (lump_run ("add", "other.pk3", "p"), links[i][1]);
      assert_refused (lump_run ("dupes", "other.pk3", "--base", "p"), links[i][1]);
      g_assert_cmpstr (shell ("cat outside/* p/.git/config; test ! -e out.pk3; test ! -e site"), ==,
                       "secretsecret");
    }
}

static void
test_links_on_request (void)
{
  make_project ();
  shell ("ln -s ../outside p/Extra");
  lump ("replace", "secret", "shared", "p", "--follow-links");
  g_assert_cmpstr (
      shell ("$LUMP pack p out.pk3 --follow-links; unzip -p out.pk3 Extra/private.txt"), ==,
      "shared");
  ac_test_write ("p/.lumpignore", "Extra/\n", -1);
  g_assert_cmpstr (packed (), ==, "Lua/ Lua/a.lua Lua/b.lua\n");
}

static void
test_output_through_a_link (void)
{
  make_project ();
  shell ("echo '*.pk3' > p/.lumpignore; ln -s ../outside/private.txt p/out.pk3");
  assert_refused (lump_run ("pack", "p", "p/out.pk3"), "out.pk3 → ");
  shell ("mkdir site; ln -s ../outside/private.txt site/1.bundle");
  assert_refused (lump_run ("publish", "p", "site"), "1.bundle → ");
  g_assert_cmpstr (shell ("cat outside/*"), ==, "secret");
}

static void
test_links_that_stay (void)
{
  make_project ();
  shell ("ln -s \"$PWD/p/Lua/a.lua\" p/Lua/c.lua; ln -s p linked");
  lump ("replace", "a", "x", "linked");
  g_assert_cmpstr (shell ("test -L p/Lua/c.lua; cat p/Lua/*"), ==, "--x\n--b\n--x\n");
  assert_refused (lump_run ("rm", "p", "Lua/a.lua"), "same file as Lua/c.lua");
  lump ("rm", "p", "Lua/c.lua");
  g_assert_cmpstr (packed (), ==, "Lua/ Lua/a.lua Lua/b.lua\n");

  shell ("ln -s none p/Lua/d.lua");
  assert_says (lump_run ("pack", "p", "out.pk3"), "left out: Lua/d.lua");
  assert_says (lump_run ("publish", "p", "site"), "left out: Lua/d.lua");
  assert_says (lump_run ("convert", "p", "out.wad"), "left out: Lua/d.lua");
}

static void
test_saves_at_once (void)
{
  for (guint round = 0; round < 10; round++)
    {
      shell ("rm -rf p");
      make_project ();
      ac_test_write ("p/Lua/t.lua", "k0k k1k k2k k3k", -1);
      /* What each says of itself must be so. */
      g_assert_cmpstr (
          shell (
              "for i in 0 1 2 3; do\n"
              "  (if $LUMP replace k${i}k done$i p >/dev/null; then echo 0; else echo 1; fi > r$i) &\n"
              "  echo > $i.lua; $LUMP add p $i.lua 2>e$i || echo add $i $(cat e$i) &\n"
              "done; wait\n"
              "for i in 0 1 2 3; do\n"
              "  test $(grep -c k${i}k p/Lua/t.lua) = $(cat r$i) || echo replace $i\n"
              "  grep -qx Lua/$i.lua p/.lumporder || echo order $i\n"
              "done"),
          ==, "");
    }
}

static void
test_ignore_wins (void)
{
  make_project ();
  shell ("mkdir p/Art; echo x | tee p/art.psd p/Art/x > 0.lua; $LUMP add p 0.lua");
  ac_test_write ("p/.lumpignore", "*.psd\nart/\n", -1);
  g_assert_cmpstr (packed (), ==, "Lua/ Lua/a.lua Lua/b.lua Lua/0.lua\n");
  assert_refused (lump_run ("add", "p", "0.lua", "--path", "new.psd"), ".lumpignore leaves it out");
  assert_refused (lump_run ("mv", "p", "Lua/a.lua", "a.psd"), ".lumpignore leaves it out");
  g_assert_cmpstr (shell ("ls p | xargs"), ==, "Art Lua art.psd\n");
}

static void
test_merged_order_file (void)
{
  make_project ();
  ac_test_write ("p/.lumporder",
                 "Lua/\r\n<<<<<<< HEAD\r\nLua/a.lua\r\nLua/b.lua\r\n=======\r\nLua/b.lua\r\n"
                 "Lua/a.lua\r\n>>>>>>> theirs\r\n",
                 -1);
  assert_refused (lump_run ("check", "p"), ".lumporder: A git conflict marker is on line 2");
  ac_test_write ("p/.lumporder", "Lua/b.lua\nLua/a.lua\nLua/b.lua\n", -1);
  assert_refused (lump_run ("pack", "p", "out.pk3"), "line 1 and again on line 3");
  ac_test_write ("p/.lumporder", "=======\nLua/b.lua\nLua/b.lua\nLua/a.lua\n", -1);
  assert_refused (lump_run ("ls", "p"), "line 1");
  ac_test_write ("p/=======", "", 0);
  g_assert_cmpstr (packed (), ==, "======= Lua/b.lua Lua/a.lua\n");
  ac_test_write ("p/.lumpignore", "<<<<<<< HEAD\n", -1);
  assert_refused (lump_run ("ls", "p"), ".lumpignore: A git conflict marker is on line 1");
}

static void
test_order_file_only_when_needed (void)
{
  make_project ();
  shell ("echo > 0.lua; echo > z.lua");
  assert_says (lump_run ("add", "p", "z.lua"), "");
  shell ("test ! -e p/.lumporder");
  assert_says (lump_run ("add", "p", "0.lua"), "A .lumporder file was added");
  shell ("echo '# mine' >> p/.lumporder; $LUMP replace a x p; grep -q mine p/.lumporder");
}

static void
test_skin_before_its_subfolders (void)
{
  shell ("mkdir -p p/Skins/Fox; cd p/Skins/Fox; mkdir Super Walk\n"
         "touch S_SKIN WAITA0 Walk/WALKA0 Super/S_SUPER Super/STNDA0");
  g_assert_cmpstr (shell ("$LUMP ls p | grep -o 'Fox/.*[^/]$' | xargs"), ==,
                   "Fox/S_SKIN Fox/WAITA0 Fox/Walk/WALKA0 Fox/Super/S_SUPER Fox/Super/STNDA0\n");
  shell ("cd p/Skins/Fox; mv Super 1Super; mv Walk 2Walk");
  g_assert_cmpstr (shell ("$LUMP ls p | grep -o 'Fox/.*[^/]$' | xargs"), ==,
                   "Fox/S_SKIN Fox/WAITA0 Fox/1Super/S_SUPER Fox/1Super/STNDA0 Fox/2Walk/WALKA0\n");
}

static void
test_earlier_builds (void)
{
  make_project ();
  shell ("$LUMP new lua p/Library.pk3; mkdir p/build; $LUMP pack p p/build/v1.pk3");
  assert_says (lump_run ("pack", "p", "p/v2.zip"), "build/v1.pk3");
  shell ("cmp p/build/v1.pk3 p/v2.zip; $LUMP publish p p/site; echo > 0.lua; $LUMP add p 0.lua");
  g_assert_cmpstr (packed (), ==, "Library.pk3 Lua/ Lua/a.lua Lua/b.lua Lua/0.lua\n");
  ac_test_write ("p/.lumpignore", "!v2.zip\n", -1);
  ac_assert_contains (packed (), "v2.zip");
}

static void
test_sizes (void)
{
  static const char *const cases[][2] = {
    { "add h.pk3 big/17", "limit of 16 GiB" }, { "add h.pk3 big", "limit of 16 GiB" },
    { "add p big/17", "limit of 16 GiB" },     { "add h.pk3 9 9", "limit of 16 GiB" },
    { "add h.wad 9", "limit of 4 GiB" },       { "add h.pak 9", "limit of 2 GiB" },
    { "pack big h.pk3", "limit of 16 GiB" },   { "publish big site", "limit of 16 GiB" },
  };

  make_project ();
  shell ("mkdir big; truncate -s 17G big/17; truncate -s 9G 9");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *script =
          g_strconcat ("ulimit -f 100; ulimit -t 20; $LUMP ", cases[i][0], NULL);

      assert_refused (ac_test_run ("sh", "-c", script, NULL), cases[i][1]);
    }
}

static void
test_trash (void)
{
  make_project ();
  lump ("rm", "p", "Lua/a.lua");
  lump ("mv", "p", "Lua/b.lua", "Lua/c.lua");
  g_assert_cmpstr (shell ("cd \"$XDG_DATA_HOME/Trash\"; ls info; cat files/*"), ==,
                   "a.lua.trashinfo\n--a\n");
}

static void
test_another_addons_releases (void)
{
  shell ("$LUMP new levels l.pk3; $LUMP new character c.pk3; $LUMP publish l.pk3 site");
  assert_refused (lump_run ("publish", "c.pk3", "site"), "another add-on");
  shell ("$LUMP sync site got.pk3; cmp got.pk3 l.pk3");
  ac_assert_contains (lump ("publish", "c.pk3", "site", "--force"), "release 2");

  /* An add-on stays itself when all its names change, or all its content. */
  make_project ();
  shell ("$LUMP publish p own; $LUMP mv p Lua Scripts; $LUMP publish p own; $LUMP replace - + p");
  ac_assert_contains (lump ("publish", "p", "own"), "release 3");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/projects/links-that-leave", test_links_that_leave);
  g_test_add_func ("/projects/links-on-request", test_links_on_request);
  g_test_add_func ("/projects/output-through-a-link", test_output_through_a_link);
  g_test_add_func ("/projects/links-that-stay", test_links_that_stay);
  g_test_add_func ("/projects/saves-at-once", test_saves_at_once);
  g_test_add_func ("/projects/ignore-wins", test_ignore_wins);
  g_test_add_func ("/projects/merged-order-file", test_merged_order_file);
  g_test_add_func ("/projects/order-file-only-when-needed", test_order_file_only_when_needed);
  g_test_add_func ("/projects/skin-before-its-subfolders", test_skin_before_its_subfolders);
  g_test_add_func ("/projects/earlier-builds", test_earlier_builds);
  g_test_add_func ("/projects/sizes", test_sizes);
  g_test_add_func ("/projects/trash", test_trash);
  g_test_add_func ("/projects/another-addons-releases", test_another_addons_releases);
  return g_test_run ();
}
