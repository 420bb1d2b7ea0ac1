/* Input past a limit is refused with a message, under a cap on memory and processor time. */
#include "ac-test.h"

#include "model/ac-cursor.h"

/* AddressSanitizer reserves terabytes of address space, and Wine gigabytes, so they run without
 * the cap on memory. */
#if defined(__SANITIZE_ADDRESS__) || defined(G_OS_WIN32)
#define CAPS "ulimit -t 20; "
#else
#define CAPS "ulimit -t 5 && ulimit -v 600000 && "
#endif

static void
assert_refused (const char *arguments, const char *expected)
{
  g_autofree char *script = g_strconcat (CAPS "exec $LUMP ", arguments, NULL);
  g_autoptr (AcTestRun) run = ac_test_run ("sh", "-c", script, NULL);

  g_autofree char *printed = g_strconcat (run->err, run->out, NULL);

  ac_assert_contains (printed, expected);
  g_assert_cmpint (run->status, !=, 0);
}

static void
make_zip (const char *statements)
{
  g_autofree char *script = g_strconcat ("import zipfile\nz = zipfile.ZipFile('a.pk3', 'w', 8)\n",
                                         statements, "\nz.close()", NULL);

  ac_test_output ("python3", "-c", script, NULL);
}

static void
test_entries (void)
{
  guint8 header[12] = "PWAD";

  ac_store_le (header + 4, AC_MAX_ENTRIES + 1, 4);
  ac_store_le (header + 8, sizeof header, 4);
  ac_test_write ("a.wad", header, sizeof header);
  ac_test_output ("truncate", "-s", "20M", "a.wad", NULL);
  assert_refused ("ls a.wad", "the limit is 1000000");
}

static void
test_one_huge_lump (void)
{
  make_zip ("z.writestr('bomb', bytes(1000)); z.filelist[0].file_size = 1 << 40");
  assert_refused ("cat a.pk3 bomb", "bomb: It is larger than the limit of 16");
  assert_refused ("verify a.pk3", "bomb: It is larger than the limit of 16");
}

static void
test_false_size (void)
{
  make_zip ("z.writestr('a.lua', bytes(1000)); z.filelist[0].file_size = 900 << 20");
  assert_refused ("cat a.pk3 a.lua", "does not have the stated size");
  assert_refused ("check a.pk3", "zip-bad-data");
}

static void
test_overlapping_lumps (void)
{
  make_zip ("z.writestr('bomb', bytes(20 << 20)); z.filelist *= 1000");
  assert_refused ("extract a.pk3 -C out", "It unpacks to more than the limit of 16");
  assert_refused ("verify a.pk3", "It unpacks to more than the limit of 16");
  assert_refused ("check a.pk3", "It unpacks to more than the limit of 16");
  g_assert_false (g_file_test (ac_test_path ("out"), G_FILE_TEST_EXISTS));
}

static void
test_nesting (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "A", "core", NULL);

  for (int depth = 0; depth <= AC_MAX_NESTING; depth++)
    {
      g_autoptr (AcList) inner = list;

      list = ac_test_list ("wad", NULL);
      ac_test_append (&list, "A", ac_blob_new_from_list (inner));
    }
  ac_test_save (list, "a.wad");
  assert_refused ("cat a.wad A/A/A/A/A/A/A/A/A/A", "8");
}

static void
test_picture_size (void)
{
  make_zip (
      "import struct, zlib\n"
      "chunk = lambda b: struct.pack('>I', len(b) - 4) + b + struct.pack('>I', zlib.crc32(b))\n"
      "z.writestr('a.png', b'\\x89PNG\\r\\n\\x1a\\n' + chunk(b'IHDR' + struct.pack('>2I5B', 99999, 99999, 8, 6, 0, 0, 0))"
      " + chunk(b'IDAT' + zlib.compress(bytes(99999))) + chunk(b'IEND'))");
  assert_refused ("cat a.pk3 a.png --as image/x-doom-patch --base " AC_TEST_FREEDOOM, "99999");
}

static void
test_parser_depth (void)
{
  make_zip ("z.writestr('Lua/a.lua', 'x = ' + '(' * 1000000)");
  assert_refused ("check a.pk3", "lua-syntax");
}

static void
test_folder_depth (void)
{
  ac_test_output ("sh", "-c", "mkdir -p mod/$(seq -s / 60)", NULL);
  assert_refused ("ls mod", "deeper than the limit of 48");
}

static void
test_saving_past_a_limit (void)
{
  make_zip ("z.writestr('a', bytes(1000)); z.filelist[0].file_size = 16 << 30");
  ac_test_write ("b", "more", -1);
  assert_refused ("add a.pk3 b --path b", "It unpacks to more than the limit of 16");
  g_assert_cmpstr (ac_test_output ("lump", "ls", "a.pk3", NULL), ==, "a\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/limits/entries", test_entries);
  g_test_add_func ("/limits/one-huge-lump", test_one_huge_lump);
  g_test_add_func ("/limits/false-size", test_false_size);
  g_test_add_func ("/limits/nesting", test_nesting);
  g_test_add_func ("/limits/picture-size", test_picture_size);
  g_test_add_func ("/limits/parser-depth", test_parser_depth);
  g_test_add_func ("/limits/folder-depth", test_folder_depth);
  g_test_add_func ("/limits/overlapping-lumps", test_overlapping_lumps);
  g_test_add_func ("/limits/saving-past-a-limit", test_saving_past_a_limit);
  return g_test_run ();
}
