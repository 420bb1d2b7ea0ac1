/* The ZIP reader and writer, against Info-ZIP, 7-Zip, libarchive and Python. */
#include "ac-test-document.h"

#include "formats/ac-formats.h"
#include "model/ac-cursor.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

static void
assert_game_accepts (const char *path)
{
  g_autoptr (AcBlob) blob = ac_blob_open (path, NULL);
  AcZipFacts facts;

  g_assert_true (ac_zip_inspect (blob, &facts, NULL));
  g_assert_true (facts.bytes_add_up);
  g_assert_false (facts.zip64 || facts.descriptors);
  g_assert_cmpuint (facts.false_end, ==, G_MAXUINT64);
  ac_assert_contains (ac_test_output ("7zz", "t", path, NULL), "Everything is Ok");
  ac_test_output ("unzip", "-tq", path, NULL);
}

static GBytes *
read_packed (AcList *list, guint index)
{
  g_autoptr (AcBlob) raw = ac_blob_dup_packed (list->entries[index]->blob, NULL);

  return ac_blob_read (raw, NULL);
}

static const char *
python (const char *script)
{
  g_autofree char *program = g_strconcat ("import zipfile\n", script, NULL);

  return ac_test_output ("python3", "-W", "ignore", "-c", program, NULL);
}

static void
test_keeps_order_and_names (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "z.lua", "1", "Sprites/FWRKA0", "2", "Sprites/FWRKa0", "3", "Sprites/",
                    "", "x.lua", "4", "x.lua", "5", "Empty/", "", NULL);
  const char *path = ac_test_save (list, "a.pk3");

  g_assert_cmpstr (ac_test_contents_of (path), ==, ac_test_contents (list));
  g_assert_cmpstr (ac_test_output ("unzip", "-Z1", path, NULL), ==,
                   "z.lua\nSprites/FWRKA0\nSprites/FWRKa0\nSprites/\nx.lua\nx.lua\nEmpty/\n");
  g_assert_cmpstr (ac_test_output ("bsdtar", "-xOf", path, NULL), ==, "12345");
  assert_game_accepts (path);
}

static void
test_copies_compressed_bytes (void)
{
  g_autoptr (GBytes) text = ac_test_read ("/usr/share/common-licenses/GPL-2");
  g_autoptr (AcList) before = NULL;
  g_autoptr (AcList) after = NULL;
  g_autoptr (AcList) edited = NULL;
  g_autoptr (AcEdit) edit = NULL;

  ac_test_write ("a", g_bytes_get_data (text, NULL), 9000);
  ac_test_write ("b", g_bytes_get_data (text, NULL), 7000);
  ac_test_output ("zip", "-1", "old.zip", "a", "b", NULL);
  before = ac_test_open (ac_test_path ("old.zip"));
  edit = ac_edit_new (before);
  ac_edit_rename (edit, 0, "renamed");
  ac_edit_move (edit, 1, 0);
  edited = ac_edit_finish (edit);
  after = ac_test_open (ac_test_save (edited, "new.zip"));

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GBytes) old_bytes = read_packed (before, i);
      g_autoptr (GBytes) new_bytes = read_packed (after, 1 - i);

      g_assert_true (g_bytes_equal (old_bytes, new_bytes));
    }
  assert_game_accepts (ac_test_path ("new.zip"));
}

static void
test_keeps_dates_and_attributes (void)
{
  g_autoptr (AcList) list = NULL;
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;

  ac_test_write ("Lua/a.lua", "print(1) print(1) print(1)", -1);
  ac_test_output ("zip", "-r", "old.zip", "Lua", NULL);
  list = ac_test_open (ac_test_path ("old.zip"));
  before = ac_test_read (ac_test_path ("old.zip"));
  after = ac_test_read (ac_test_save (list, "new.zip"));
  g_assert_cmpuint (g_bytes_get_size (after), ==, g_bytes_get_size (before));
  g_assert_cmpstr (
      python (
          "for a, b in zip(*(zipfile.ZipFile(n).infolist() for n in ('old.zip', 'new.zip'))):\n"
          "  print((a.date_time, a.extra, a.external_attr) == (b.date_time, b.extra, b.external_attr))"),
      ==, "True\nTrue\n");
}

static void
test_other_writers (gconstpointer command)
{
  g_autoptr (AcList) list = NULL;

  ac_test_write ("a", "first first first", -1);
  ac_test_write ("b", "second", -1);
  ac_test_output ("sh", "-c", command, NULL);
  list = ac_test_open (ac_test_path ("x.zip"));
  g_assert_cmpstr (ac_test_contents (list), ==, "a=first first first b=second");
  assert_game_accepts (ac_test_save (list, "clean.pk3"));
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "clean.pk3", NULL), ==,
                   "first first firstsecond");
}

static void
test_empty (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);
  g_autoptr (GBytes) bytes = NULL;

  ac_test_write ("Téléchargements/x", "", 0);
  bytes = ac_test_read (ac_test_save (list, "Téléchargements/ç.pk3"));
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 22);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("Téléchargements/ç.pk3")), ==, "");
}

static void
test_name_encodings (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "caf\x82", "", "thé", "", NULL);

  g_assert_cmpstr (ac_test_contents_of (ac_test_save (list, "a.zip")), ==, "caf\x82= thé=");
  g_assert_cmpstr (python ("print(*zipfile.ZipFile('a.zip').namelist())"), ==, "café thé\n");
}

/* Two names in code page 866. The second's field was left behind by a program that renamed it, and
 * the third's disguises a script. */
static const char *
save_with_unicode_paths (void)
{
  python (
      "import struct, zlib\n"
      "z = zipfile.ZipFile('x.zip', 'w')\n"
      "for name, summed, text in ('@@@', 'мир', 'мир'), ('##', 'ой', 'ой'), "
      "('a.lua', 'a.lua', 'a.txt'):\n"
      "  field = struct.pack('<BI', 1, zlib.crc32(summed.encode('cp866'))) + text.encode()\n"
      "  info = zipfile.ZipInfo(name); info.extra = struct.pack('<HH', 0x7075, len(field)) + field\n"
      "  z.writestr(info, str(len(name)))\n"
      "z.close(); data = open('x.zip', 'rb').read()\n"
      "open('x.zip', 'wb').write("
      "data.replace(b'@@@', 'мир'.encode('cp866')).replace(b'##', b'\\x82\\x83'))");
  return ac_test_path ("x.zip");
}

static void
test_unicode_path_names_files (void)
{
  g_assert_cmpstr (ac_test_contents_of (save_with_unicode_paths ()), ==,
                   "\xac\xa8\xe0=3 \x82\x83=2 a.lua=5");
  g_assert_cmpstr (ac_test_output ("lump", "cat", "x.zip", "мир", NULL), ==, "3");
  ac_test_output ("lump", "extract", "x.zip", "-C", "out", NULL);
  g_assert_cmpstr (ac_test_output ("cat", "out/мир", "out/éâ", "out/a.lua", NULL), ==, "325");
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("out")), ==,
                   ac_test_contents_of (ac_test_path ("x.zip")));
}

static guint
count_unicode_paths (const char *path)
{
  g_autoptr (GBytes) bytes = ac_test_read (path);
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  guint count = 0;

  for (gsize at = 0; at + strlen ("мир") <= size; at++)
    count += memcmp (data + at, "мир", strlen ("мир")) == 0;
  return count;
}

static void
test_unicode_path_goes_with_the_name (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_with_unicode_paths ());

  ac_test_set_text (document, "\xac\xa8\xe0", "edited");
  ac_test_save_document (document);
  g_assert_cmpuint (count_unicode_paths (ac_test_path ("x.zip")), ==, 2);
  ac_test_rename (document, "\xac\xa8\xe0", "new");
  ac_test_save_document (document);
  g_assert_cmpuint (count_unicode_paths (ac_test_path ("x.zip")), ==, 0);
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "x.zip", "new", NULL), ==, "edited");
}

/* Records are copied a window of neighbours at a time. These are of all sizes, some larger than a
 * window, and the edits break up their runs. */
static void
test_copies_in_any_order (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcList) edited = NULL;
  g_autoptr (AcList) saved = NULL;
  g_autoptr (AcEdit) edit = NULL;

  python (
      "import random, struct; random.seed(1); z = zipfile.ZipFile('x.zip', 'w')\n"
      "for i in range(6000):\n"
      "  info = zipfile.ZipInfo('a/rather/long/path/%d' % i); pad = random.choice((0, 0, 9, 400))\n"
      "  info.extra = struct.pack('<HH', 0xcafe, pad) + bytes(pad) if pad else b''\n"
      "  z.writestr(info, random.randbytes(300000 if i % 900 == 7 else i * 37 % 1500))\n"
      "z.close()");
  list = ac_test_open (ac_test_path ("x.zip"));
  edit = ac_edit_new (list);
  for (guint i = 0; i < list->length; i += g_rand_int_range (random, 1, i < 3000 ? 6 : 600))
    if (i % 3 == 0)
      ac_edit_move (edit, i, g_rand_int_range (random, 0, (int) list->length));
    else if (i % 3 == 1)
      ac_edit_rename (edit, i, ac_name_base (list->entries[i]->name));
    else
      ac_edit_remove (edit, i);
  edited = ac_edit_finish (edit);

  saved = ac_test_open (ac_test_save (edited, "y.zip"));
  assert_game_accepts (ac_test_path ("y.zip"));
  g_assert_cmpstr (ac_test_names (saved), ==, ac_test_names (edited));
  for (guint i = 0; i < saved->length; i++)
    g_assert_true (ac_blob_equal (saved->entries[i]->blob, edited->entries[i]->blob));
}

static void
test_hides_end_signature (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (AcList) list = ac_test_list ("zip", "first", "1", NULL);
  g_autoptr (AcList) reopened = NULL;
  guint8 noise[40000];

  for (gsize i = 0; i < sizeof noise; i++)
    noise[i] = (guint8) g_rand_int (random);
  for (gsize at = 100; at < sizeof noise; at += 32667)
    ac_store_le (noise + at, 0x06054b50, 4);
  ac_test_append (&list, "noise", ac_blob_new_copy (noise, sizeof noise));
  ac_test_append (&list, "bare", ac_test_blob ("PK\5\6"));
  reopened = ac_test_open (ac_test_save (list, "a.pk3"));
  assert_game_accepts (ac_test_path ("a.pk3"));
  g_assert_true (ac_blob_equal (reopened->entries[1]->blob, list->entries[1]->blob));
  g_assert_cmpstr (ac_test_text (reopened, "bare"), ==, "PK\5\6");
}

static void
assert_only_bad_fails (const char *path, const char *cause)
{
  g_autoptr (AcList) list = ac_test_open (path);
  g_autoptr (GPtrArray) faults = ac_list_verify (list, NULL, NULL);

  g_assert_cmpuint (faults->len, ==, 1);
  g_assert_true (g_str_has_prefix (faults->pdata[0], "bad: "));
  ac_assert_contains (faults->pdata[0], cause);
  g_assert_cmpstr (ac_test_text (list, "good"), ==, "fine");
}

static void
test_one_bad_lump (gconstpointer data)
{
  const char *const *row = data;
  g_autoptr (AcList) before = NULL;
  g_autoptr (AcList) after = NULL;
  g_autoptr (GBytes) old_bytes = NULL;
  g_autoptr (GBytes) new_bytes = NULL;

  ac_test_write ("good", "fine", -1);
  ac_test_output ("sh", "-c", "seq 1000 > bad", NULL);
  ac_test_output ("sh", "-c", row[0], NULL);
  assert_only_bad_fails (ac_test_path ("x.zip"), row[1]);
  before = ac_test_open (ac_test_path ("x.zip"));
  after = ac_test_open (ac_test_save (before, "y.zip"));
  assert_only_bad_fails (ac_test_path ("y.zip"), row[1]);
  old_bytes = read_packed (before, ac_list_find_name (before, "bad"));
  new_bytes = read_packed (after, ac_list_find_name (after, "bad"));
  g_assert_true (g_bytes_equal (old_bytes, new_bytes));
  if (row[2] != NULL)
    ac_test_output ("sh", "-c", row[2], NULL);
}

static void
test_lump_past_the_end (void)
{
  g_autoptr (AcList) list = NULL;

  python (
      "z = zipfile.ZipFile('x.zip', 'w'); z.writestr('good', 'fine'); z.writestr('bad', 'cut')\n"
      "z.filelist[1].compress_size = z.filelist[1].file_size = 5000; z.close()");
  assert_only_bad_fails (ac_test_path ("x.zip"), "cut off");
  list = ac_test_open (ac_test_path ("x.zip"));
  assert_only_bad_fails (ac_test_save (list, "y.zip"), "stated size");
}

static void
test_salvage (gconstpointer command)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcList) list = NULL;

  ac_test_write ("a", "first first first", -1);
  ac_test_output ("sh", "-c", "seq 9000 > b", NULL);
  ac_test_output ("sh", "-c", command, NULL);
  g_assert_null (ac_storage_open (ac_test_path ("cut.pk3"), NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
  ac_assert_contains (error->message, "cut.pk3: The ZIP is cut off");

  blob = ac_blob_open (ac_test_path ("cut.pk3"), NULL);
  list = ac_list_salvage (blob, "cut.pk3", NULL);
  g_assert_cmpstr (ac_test_names (list), ==, "a b");
  g_assert_null (ac_blob_read (list->entries[1]->blob, NULL));
  ac_test_save (list, "rescued.pk3");
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "rescued.pk3", "a", NULL), ==,
                   "first first first");
}

/* `change` is Python that alters `data`, a ZIP that was written to a pipe. */
static void
salvage_streamed (gboolean zip64, const char *change)
{
  g_autofree char *script =
      g_strdup_printf ("import io\n"
                       "class Pipe(io.BytesIO):\n"
                       "  def seek(self, *where): raise OSError\n"
                       "pipe = Pipe(); z = zipfile.ZipFile(pipe, 'w')\n"
                       "for name, text in ('a', b'first'), ('b', b''), ('c', b'third'):\n"
                       "  with z.open(name, 'w', force_zip64=%d) as f: f.write(text)\n"
                       "z.close(); data = pipe.getvalue(); open('cut.pk3', 'wb').write(%s[:-30])",
                       zip64, change);
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcList) list = NULL;

  python (script);
  blob = ac_blob_open (ac_test_path ("cut.pk3"), NULL);
  list = ac_list_salvage (blob, "cut.pk3", NULL);
  g_assert_cmpstr (ac_test_contents (list), ==, "a=first b= c=third");
}

static void
test_salvage_descriptors (void)
{
  for (int zip64 = 0; zip64 <= 1; zip64++)
    {
      salvage_streamed (zip64, "data");
      salvage_streamed (zip64, "data.replace(b'PK\\7\\10', b'')");
    }
}

static void
test_comments_follow_the_flag (void)
{
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcList) renamed = NULL;
  g_autoptr (AcEdit) edit = NULL;

  python ("z = zipfile.ZipFile('x.zip', 'w'); z.writestr('a', ''); z.writestr('é', '')\n"
          "z.filelist[0].comment = b'caf\\x82'; z.filelist[1].comment = 'thé'.encode(); z.close()");
  list = ac_test_open (ac_test_path ("x.zip"));
  edit = ac_edit_new (list);
  ac_edit_rename (edit, 0, "à");
  ac_edit_rename (edit, 1, "e");
  renamed = ac_edit_finish (edit);
  assert_game_accepts (ac_test_save (renamed, "y.zip"));
  g_assert_cmpstr (python ("for i in zipfile.ZipFile('y.zip').infolist():\n"
                           "  print(i.comment.decode('utf-8' if i.flag_bits & 2048 else 'cp437'))"),
                   ==, "café\nthé\n");
}

static void
test_inner_zip_is_not_the_outer (void)
{
  g_autoptr (GError) error = NULL;

  ac_test_write ("a", "text", -1);
  ac_test_output ("sh", "-c",
                  "zip -q in.zip a && zip -q0 out.zip in.zip a && head -c -30 out.zip > cut.zip",
                  NULL);
  g_assert_null (ac_storage_open (ac_test_path ("cut.zip"), NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
}

static void
test_many_entries (void)
{
  GPtrArray *entries = ac_entries_new ();
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcList) reopened = NULL;

  for (guint i = 0; i < 66000; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);

      g_ptr_array_add (entries, ac_entry_new (name, NULL));
    }
  list = ac_list_new (&ac_format_zip, entries);
  reopened = ac_test_open (ac_test_save (list, "a.zip"));
  g_assert_cmpuint (reopened->length, ==, 66000);
  ac_assert_contains (ac_test_output ("unzip", "-Zt", "a.zip", NULL), "66000 files");
}

static void
test_streams_large_lump (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);
  g_autoptr (AcList) reopened = NULL;
  g_autoptr (GPtrArray) faults = NULL;
  g_autoptr (GBytes) head = NULL;

  ac_test_output ("sh", "-c", "echo start > big && truncate -s 100M big", NULL);
  ac_test_append (&list, "big", ac_blob_open (ac_test_path ("big"), NULL));
  reopened = ac_test_open (ac_test_save (list, "a.zip"));
  assert_game_accepts (ac_test_path ("a.zip"));
  faults = ac_list_verify (reopened, NULL, NULL);
  g_assert_cmpuint (faults->len, ==, 0);
  head = ac_blob_read_head (reopened->entries[0]->blob, 5, NULL);
  g_assert_cmpmem (g_bytes_get_data (head, NULL), g_bytes_get_size (head), "start", 5);
}

/* The packed size of the first of `count` lumps of 1 MiB, after a save. */
static guint64
save_alike (guint count, const char *extension)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);
  g_autoptr (AcList) saved = NULL;
  AcPacking packing;

  for (guint i = 0; text->len < 1 << 20; i++)
    g_string_append_printf (text, "sector { light = %u; tag = %u; }\n", i % 7, i % 11);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("Maps/MAP%02u.%s", i, extension);

      ac_test_append (&list, name, ac_test_blob (text->str));
    }
  g_assert_true (ac_storage_save (list, NULL, ac_test_path ("maps.pk3"), NULL, NULL));
  ac_test_output ("unzip", "-tq", "maps.pk3", NULL);
  saved = ac_test_open (ac_test_path ("maps.pk3"));
  g_assert_true (ac_blob_get_packing (saved->entries[0]->blob, &packing));
  return packing.packed_size;
}

static void
test_many_maps_pack_quicker (void)
{
  guint64 usual = save_alike (1, "wad");

  g_assert_cmpuint (save_alike (32, "wad"), >, usual);
  g_assert_cmpuint (save_alike (32, "txt"), ==, usual);
}

int
main (int argc, char **argv)
{
  static const char *const writers[][2] = {
    { "descriptors", "zip -q - a b | cat > x.zip" },
    { "zip64", "zip -q -fz x.zip a b" },
    { "comment", "echo hello | zip -qz x.zip a b" },
    { "junk-before", "zip -q y.zip a b && cat b y.zip > x.zip" },
    { "junk-before-zip64", "zip -q -fz y.zip a b && cat b y.zip > x.zip" },
    { "junk-after", "zip -q y.zip a b && cat y.zip b > x.zip" },
    { "7zip", "7zz a x.zip a b" },
    { "lzma", "7zz a -mm=LZMA x.zip a b" },
    { "lzma-without-end-mark", "7zz a -mm=LZMA:eos=off x.zip a b" },
    { "xz", "7zz a -mm=XZ x.zip a b" },
    { "libarchive", "bsdtar -a -cf x.zip a b" },
  };
  static const char *const bad[][4] = {
    { "encrypted", "zip -q x.zip good && zip -qP secret x.zip bad", "encrypted",
      "unzip -tqP secret y.zip" },
    { "aes", "zip -q x.zip good && 7zz a -mem=AES256 -psecret x.zip bad", "encrypted",
      "7zz t -psecret y.zip" },
    { "ppmd", "zip -q x.zip good && 7zz a -mm=PPMd x.zip bad", "method 98 (PPMd)", "7zz t y.zip" },
    { "damaged", "zip -qX x.zip bad good && printf xxxx | dd of=x.zip bs=1 seek=40 conv=notrunc",
      "damaged" },
    { "checksum", "zip -qX0 x.zip bad good && printf xxxx | dd of=x.zip bs=1 seek=40 conv=notrunc",
      "checksum" },
  };

  ac_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *name = g_strconcat ("/zip/other-writers/", writers[i][0], NULL);

      g_test_add_data_func (name, writers[i][1], test_other_writers);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autofree char *name = g_strconcat ("/zip/one-bad-lump/", bad[i][0], NULL);

      g_test_add_data_func (name, bad[i] + 1, test_one_bad_lump);
    }
  g_test_add_func ("/zip/keeps-order-and-names", test_keeps_order_and_names);
  g_test_add_func ("/zip/copies-compressed-bytes", test_copies_compressed_bytes);
  g_test_add_func ("/zip/keeps-dates-and-attributes", test_keeps_dates_and_attributes);
  g_test_add_func ("/zip/empty", test_empty);
  g_test_add_func ("/zip/name-encodings", test_name_encodings);
  g_test_add_func ("/zip/unicode-path/names-files", test_unicode_path_names_files);
  g_test_add_func ("/zip/unicode-path/goes-with-the-name", test_unicode_path_goes_with_the_name);
  g_test_add_func ("/zip/copies-in-any-order", test_copies_in_any_order);
  g_test_add_func ("/zip/hides-end-signature", test_hides_end_signature);
  g_test_add_func ("/zip/lump-past-the-end", test_lump_past_the_end);
  g_test_add_data_func ("/zip/salvage/plain", "zip -q x.zip a b && head -c 3000 x.zip > cut.pk3",
                        test_salvage);
  g_test_add_data_func ("/zip/salvage/streamed",
                        "zip -q - a b | cat > x.zip && head -c 3000 x.zip > cut.pk3", test_salvage);
  g_test_add_func ("/zip/salvage/descriptors", test_salvage_descriptors);
  g_test_add_func ("/zip/comments-follow-the-flag", test_comments_follow_the_flag);
  g_test_add_func ("/zip/inner-zip-is-not-the-outer", test_inner_zip_is_not_the_outer);
  g_test_add_func ("/zip/many-entries", test_many_entries);
  g_test_add_func ("/zip/many-maps-pack-quicker", test_many_maps_pack_quicker);
  g_test_add_func ("/zip/streams-large-lump", test_streams_large_lump);
  return g_test_run ();
}
