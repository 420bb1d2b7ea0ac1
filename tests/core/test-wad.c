/* The WAD reader and writer, against DeuTex and hand-made files. */
#include "ac-test-document.h"

#include "formats/ac-formats.h"
#include "model/ac-edit.h"

#define write_literal(name, literal) ac_test_write (name, literal, sizeof (literal) - 1)

static void
test_shared_offset (void)
{
  const char *path = write_literal ("a.wad", "PWAD\2\0\0\0\17\0\0\0"
                                             "abc"
                                             "\14\0\0\0\3\0\0\0A\0\0\0\0\0\0\0"
                                             "\14\0\0\0\3\0\0\0B\0\0\0\0\0\0\0");
  g_autoptr (AcDocument) document = ac_test_open_document (path);

  g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==, "A=abc B=abc");
  ac_test_set_text (document, "A", "new");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (path), ==, "A=new B=abc");
}

static void
test_directory_first (void)
{
  const char *path = write_literal ("a.wad", "IWAD\2\0\0\0\14\0\0\0"
                                             "\377\377\377\377\0\0\0\0S_START\0"
                                             "\54\0\0\0\2\0\0\0PLAY^2^8"
                                             "hi");
  g_autoptr (AcList) list = ac_test_open (path);
  g_autoptr (GBytes) saved = ac_test_read (ac_test_save (list, "b.wad"));
  static const char expected[] = "IWAD\2\0\0\0\16\0\0\0"
                                 "hi"
                                 "\14\0\0\0\0\0\0\0S_START\0"
                                 "\14\0\0\0\2\0\0\0PLAY^2^8";

  g_assert_cmpmem (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved), expected,
                   sizeof expected - 1);
}

static void
test_freedoom (void)
{
  g_autoptr (AcList) list = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcList) reopened = ac_test_open (ac_test_save (list, "doom2.wad"));
  const char *listing = ac_test_output ("/usr/games/deutex", "-wadir", "doom2.wad", NULL);

  g_assert_cmpuint (reopened->variant, ==, AC_WAD_IWAD);
  g_assert_cmpuint (reopened->length, ==, list->length);
  for (guint i = 0; i < list->length; i++)
    {
      g_assert_true (ac_blob_equal (list->entries[i]->blob, reopened->entries[i]->blob));
      listing = strstr (listing, list->entries[i]->name);
      g_assert_nonnull (listing);
    }
}

static void
test_cut_off_lump_stays_so (void)
{
  const char *path = write_literal ("a.wad", "PWAD\2\0\0\0\14\0\0\0"
                                             "\56\0\0\0\377\377\377\377BAD\0\0\0\0\0"
                                             "\54\0\0\0\2\0\0\0GOOD\0\0\0\0"
                                             "okpartial");
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  g_autoptr (GBytes) saved = NULL;

  ac_test_set_text (document, "NEW", "n");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (path), ==, "BAD!(Its data is cut off) GOOD=ok NEW=n");
  saved = ac_test_read (path);
  g_assert_cmpmem ((const char *) g_bytes_get_data (saved, NULL) + g_bytes_get_size (saved) - 7, 7,
                   "partial", 7);
}

static void
test_refuses_damage (void)
{
  g_autoptr (GError) short_header = NULL;
  g_autoptr (GError) huge_count = NULL;

  g_assert_null (ac_storage_open (write_literal ("a.wad", "PWAD\1"), NULL, &short_header));
  ac_assert_contains (short_header->message, "a.wad: The WAD is cut off inside its header");
  g_assert_null (ac_storage_open (write_literal ("b.wad", "PWAD\377\377\377\377\14\0\0\0"), NULL,
                                  &huge_count));
  ac_assert_contains (huge_count->message, "4294967295 lumps runs past the end");
}

static void
test_refuses_long_name (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "NINEBYTES", "", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (ac_storage_write (list, ac_test_path ("a.wad"), AC_LEVEL_DEFAULT, NULL, &error));
  ac_assert_contains (error->message, "NINEBYTES: A name in a WAD holds at most 8 bytes");
  g_assert_cmpstr (ac_test_output ("ls", "-A", NULL), ==, "");
}

static AcList *
salvage_start_of (const char *path, gsize lost)
{
  g_autoptr (AcBlob) whole = ac_blob_open (path, NULL);
  g_autoptr (AcBlob) cut = ac_blob_new_range (whole, 0, ac_blob_get_size (whole) - lost);

  g_assert_null (ac_list_open (cut, "cut.wad", NULL));
  return ac_list_salvage (cut, "cut.wad", NULL);
}

static void
test_salvage (void)
{
  g_autoptr (AcList) game = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcList) list = ac_test_list ("wad", "ONE", "first", "TWO", "second", NULL);
  AcBlob *picture = game->entries[ac_list_find_name (game, "POSSA1")]->blob;
  g_autoptr (AcList) rescued = NULL;

  ac_test_append (&list, "POSSA1", ac_blob_ref (picture));
  rescued = salvage_start_of (ac_test_save (list, "a.wad"), 20);
  g_assert_cmpstr (ac_test_names (rescued), ==, "ONE LOST0000 LOST0001");
  g_assert_cmpstr (ac_test_text (rescued, "LOST0000"), ==, "second");
  g_assert_true (ac_blob_equal (rescued->entries[2]->blob, picture));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/wad/shared-offset", test_shared_offset);
  g_test_add_func ("/wad/directory-first", test_directory_first);
  g_test_add_func ("/wad/freedoom", test_freedoom);
  g_test_add_func ("/wad/cut-off-lump-stays-so", test_cut_off_lump_stays_so);
  g_test_add_func ("/wad/refuses-damage", test_refuses_damage);
  g_test_add_func ("/wad/refuses-long-name", test_refuses_long_name);
  g_test_add_func ("/wad/salvage", test_salvage);
  return g_test_run ();
}
