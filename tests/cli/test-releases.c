/* lump publish and sync, over servers on loopback; and the output of diff, dupes and conflicts. */
#include "ac-test-server.h"
#include "lump-test.h"

static void
assert_sync_fails (const char *source, const char *expected)
{
  g_autoptr (AcTestRun) run = ac_test_run ("lump", "sync", source, "got.pk3", NULL);

  g_assert_cmpint (run->status, ==, 2);
  ac_assert_contains (run->err, expected);
}

static void
write_noise (const char *name, guint32 seed, gsize size)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree guint32 *data = g_malloc (size);

  for (gsize i = 0; i < size / 4; i++)
    data[i] = g_rand_int (random);
  ac_test_write (name, data, (gssize) size);
}

/* With fixed dates, since the headers decide where the frame is cut. */
static AcTestServer *
publish_first (void)
{
  for (guint32 i = 0; i < 400; i++)
    {
      g_autofree char *name = g_strdup_printf ("mod/Sprites/%u", i);

      write_noise (name, i, 5000);
    }
  shell (
      "echo 'print(1)' > mod/A.lua; cd mod; touch -d 2020-01-01 A.lua Sprites/*; chmod 644 A.lua Sprites/*\n"
      "zip -qX ../mod.pk3 A.lua Sprites/*");
  ac_assert_contains (lump ("publish", "mod.pk3", "site"), "Published release 1");
  return ac_test_server_new (ac_test_path (""));
}

static void
publish_edit (void)
{
  shell ("echo 'print(\"a longer line\")' > A.lua; $LUMP add mod.pk3 A.lua --path A.lua --replace");
  ac_assert_contains (lump ("publish", "mod.pk3", "site"), "Published release 2");
}

static void
sync_and_compare (const char *url)
{
  lump ("sync", url, "got.pk3");
  shell ("cmp got.pk3 mod.pk3");
}

static void
test_fetches_only_what_is_new (gconstpointer scheme)
{
  g_autoptr (AcTestServer) server = publish_first ();
  const char *url = ac_test_server_url (server, scheme, "site");
  AcTestTraffic traffic;

  sync_and_compare (url);
  ac_test_server_take_traffic (server);
  ac_assert_contains (lump ("sync", url, "got.pk3"), "Already at release 1");
  traffic = ac_test_server_take_traffic (server);
  g_assert_cmpuint (traffic.requests, ==, 1);
  g_assert_cmpuint (traffic.bytes, <, 300);

  publish_edit ();
  ac_assert_contains (lump ("publish", "mod.pk3", "site"), "Nothing has changed");
  shell ("rm -r \"$XDG_CACHE_HOME\"/lumpsmith/packs");
  sync_and_compare (url);
  traffic = ac_test_server_take_traffic (server);
  g_assert_cmpuint (traffic.requests, ==, 3);
  g_assert_cmpuint (traffic.bytes, <, 20000);
}

static void
test_another_publishers_content (void)
{
  g_autoptr (AcTestServer) server = publish_first ();

  sync_and_compare (ac_test_server_url (server, "http", "site"));
  shell ("rm got.pk3; $LUMP mv mod.pk3 Sprites Graphics; $LUMP publish mod.pk3 other");
  ac_test_server_take_traffic (server);
  sync_and_compare (ac_test_server_url (server, "http", "other"));
  g_assert_cmpuint (ac_test_server_take_traffic (server).bytes, <, 200000);
}

static void
test_server_without_ranges (void)
{
  g_autoptr (AcTestServer) server = publish_first ();

  publish_edit ();
  ac_test_server_set_faults (server, (AcTestFaults){ .no_ranges = TRUE });
  sync_and_compare (ac_test_server_url (server, "http", "site"));
  g_assert_cmpuint (ac_test_server_take_traffic (server).requests, ==, 5);
}

static void
test_resumes (void)
{
  g_autoptr (AcTestServer) server = publish_first ();
  const char *url = ac_test_server_url (server, "http", "site");

  shell ("cp mod.pk3 got.pk3; cp mod.pk3 old.pk3");
  write_noise ("first", 1000, 3 << 20);
  write_noise ("second", 1001, 4 << 20);
  shell ("zip -q mod.pk3 first second; $LUMP publish mod.pk3 site");
  ac_test_server_set_faults (server, (AcTestFaults){ .cut_after = 7 << 19 });
  assert_sync_fails (url, "2.bundle");
  shell ("cmp got.pk3 old.pk3");

  ac_test_server_set_faults (server, (AcTestFaults){ 0 });
  ac_test_server_take_traffic (server);
  sync_and_compare (url);
  g_assert_cmpuint (ac_test_server_take_traffic (server).bytes, <, (4 << 20) + 20000);
}

static void
test_damage (void)
{
  g_autoptr (AcTestServer) server = publish_first ();
  const char *url = ac_test_server_url (server, "http", "site");

  shell ("cp -r site good; printf damage | dd of=site/1.bundle bs=1 seek=900000 conv=notrunc");
  assert_sync_fails (url, "1.bundle: A piece’s checksum is wrong");
  shell ("test ! -e got.pk3; cp good/* site");
  ac_test_server_take_traffic (server);
  sync_and_compare (url);
  g_assert_cmpuint (ac_test_server_take_traffic (server).bytes, <, 6000);

  shell (
      "rm got.pk3; for file in \"$XDG_CACHE_HOME\"/lumpsmith/*/*; do printf damage | dd of=$file bs=1 seek=30000 conv=notrunc; done");
  sync_and_compare (url);
  shell ("rm -r got.pk3 \"$XDG_CACHE_HOME\"/lumpsmith; echo >> site/1.catalogue");
  assert_sync_fails (url, "1.catalogue: Its checksum is wrong");
  shell ("sed -i 's/releases 1/releases 2/' site/latest");
  assert_sync_fails (url, "newer Lumpsmith");
}

static void
test_keeps_a_strangers_file (void)
{
  g_autoptr (AcTestServer) server = publish_first ();

  ac_test_write ("got.pk3", "my own work", -1);
  assert_sync_fails ("site", "--force");
  g_assert_cmpstr (shell ("cat got.pk3"), ==, "my own work");
  lump ("sync", "site", "got.pk3", "--force");
  shell ("cmp got.pk3 mod.pk3");
}

static void
test_interrupted_publish (void)
{
  g_autoptr (AcTestServer) server = publish_first ();

  shell ("cp mod.pk3 old.pk3; cp site/latest latest");
  publish_edit ();
  shell ("cp latest site/latest; $LUMP sync site got.pk3; cmp got.pk3 old.pk3");
  shell ("$LUMP rm mod.pk3 Sprites/7; $LUMP publish mod.pk3 site");
  sync_and_compare ("site");
}

static void
test_any_container (void)
{
  shell (
      "mkdir -p mod/Lua; seq 999 > mod/Lua/a.lua; $LUMP pack mod mod.pk3; $LUMP publish mod mod/site; $LUMP publish mod mod/site | grep Nothing");
  sync_and_compare ("mod/site");
  shell (
      "cp " AC_TEST_FREEDOOM
      " a.wad; $LUMP publish a.wad wads; $LUMP rm a.wad PLAYPAL; $LUMP publish a.wad wads; test $(stat -c %s wads/2.bundle) -lt $(($(stat -c %s a.wad) / 100))");
  shell (
      "gzip < mod.pk3 > a.gz; cat mod/Lua/a.lua mod.pk3 mod/Lua/a.lua > junk.zip; $LUMP convert mod.pk3 a.pak\n"
      "for file in a.gz junk.zip a.pak a.wad; do $LUMP publish --force $file wads; $LUMP sync wads out; cmp $file out; done");
}

/* Format 1, written by hand from the manual. The piece's name must stay a remark. */
static void
test_format_1 (void)
{
  shell (
      "mkdir site; cd site; sum() { sha256sum | cut -c1-64; }\n"
      "printf '\\005\\001\\0\\0\\0<\\001\\0\\0\\0[\\010\\0\\0\\0\\0\\001\\0\\0\\0]' > ../frame; printf '<lump[\\001\\0\\0\\0]' > ../mod.pk3\n"
      "(cat ../frame; printf lump) > 1.bundle\n"
      "top=\"lumpsmith-releases 1\nrelease 1\nhighest 2\nfile 11 $(sum < ../mod.pk3)\ncatalogue\"\n"
      "printf '%s %064d\npiece 1 21 %s (frame)\npiece 2 4 %s ../../evil\nframe 1\nlumps 2\n' \"$top\" 0 $(sum < ../frame) $(printf lump | sum) > 1.catalogue\n"
      "echo \"$top $(sum < 1.catalogue)\" > latest");
  sync_and_compare ("site");
  g_assert_cmpstr (shell ("find \"$HOME\" -name evil"), ==, "");
}

static void
test_reports (void)
{
  g_autoptr (AcList) old =
      ac_test_list ("zip", "a.lua", "one\r\ntwo\r\n", "Sounds/DSA", "sound", "x", "moved", NULL);
  g_autoptr (AcList) new =
      ac_test_list ("zip", "a.lua", "one\r\n\t2\r\n", "Sounds/DSA", "other", "y", "moved", NULL);

  ac_test_save (old, "old.pk3");
  ac_test_save (new, "new.pk3");
  g_assert_cmpstr (lump ("diff", "old.pk3", "old.pk3", "--json"), ==, "[]\n");
  ac_assert_contains (shell ("$LUMP diff old.pk3 new.pk3 --lines || test $? = 1"),
                      "changed   a.lua\n@@ -1,2 +1,2 @@\n one\n-two\n+\t2\n");
  shell (
      "for command in diff dupes conflicts; do $LUMP $command old.pk3 new.pk3 --json > $command || test $? = 1; done");
  g_assert_cmpstr (
      ac_test_output (
          "python3", "-c",
          "import json\nfor name in 'diff', 'dupes', 'conflicts': print(json.load(open(name))[-1])",
          NULL),
      ==,
      "{'change': 'renamed', 'path': 'y', 'from': 'x'}\n"
      "{'size': 5, 'wasted': 5, 'lumps': [{'archive': 'old.pk3', 'path': 'x'}, {'archive': 'new.pk3', 'path': 'y'}]}\n"
      "{'name': 'DSA', 'lumps': [{'archive': 'old.pk3', 'path': 'Sounds/DSA'}, {'archive': 'new.pk3', 'path': 'Sounds/DSA'}]}\n");
  shell ("$LUMP extract new.pk3 -C out; $LUMP sums new.pk3 | (cd out && sha256sum -c)");
}

int
main (int argc, char **argv)
{
  ac_test_forget_proxies ();
  ac_test_init (&argc, &argv);
  g_test_add_data_func ("/releases/fetches-only-what-is-new/http", "http",
                        test_fetches_only_what_is_new);
  g_test_add_data_func ("/releases/fetches-only-what-is-new/ftp", "ftp",
                        test_fetches_only_what_is_new);
  g_test_add_func ("/releases/another-publishers-content", test_another_publishers_content);
  g_test_add_func ("/releases/server-without-ranges", test_server_without_ranges);
  g_test_add_func ("/releases/resumes", test_resumes);
  g_test_add_func ("/releases/damage", test_damage);
  g_test_add_func ("/releases/keeps-a-strangers-file", test_keeps_a_strangers_file);
  g_test_add_func ("/releases/interrupted-publish", test_interrupted_publish);
  g_test_add_func ("/releases/any-container", test_any_container);
  g_test_add_func ("/releases/format-1", test_format_1);
  g_test_add_func ("/reports/output", test_reports);
  return g_test_run ();
}
