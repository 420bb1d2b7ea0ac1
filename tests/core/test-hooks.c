/* The order of hooks, chains of converters, and loading by name. */
#include "ac-test.h"
#include "game/ac-game.h"

static const char *
text_of (AcBlob *blob)
{
  g_autoptr (AcList) list = ac_test_list ("wad", NULL);

  ac_test_append (&list, "A", ac_blob_ref (blob));
  return ac_test_text (list, "A");
}

static AcResource *
append_word (const AcResource *input, const char *type, const char *word)
{
  g_autofree char *text = g_strconcat (text_of (input->blob), " ", word, NULL);

  return ac_resource_new (type, ac_test_blob (text));
}

static AcResource *
convert_built_in (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  if (!g_str_has_prefix (text_of (input->blob), "bad"))
    return append_word (input, "test/b", "built-in");
  ac_fail (error, AC_ERROR_CORRUPT, "Bad");
  return NULL;
}

static AcResource *
convert_fallback (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  if (!g_str_equal (text_of (input->blob), "bad beyond help"))
    return append_word (input, "test/b", "fallback");
  ac_decline (error);
  return NULL;
}

static AcResource *convert_before (const AcResource *input, const AcConvertOptions *options,
                                   GError **error);

static const AcConverter before = { "before", "test/a", "test/b", convert_before };

static AcResource *
convert_before (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (AcResource) inner = NULL;

  if (g_str_equal (text_of (input->blob), "wrap"))
    inner = ac_hooks_convert_next (&before, input, options, error);
  else
    ac_decline (error);
  return inner != NULL ? append_word (inner, "test/b", "wrapped") : NULL;
}

static AcResource *
convert_onward (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return append_word (input, "test/c", "onward");
}

static const char *
convert (const char *text, const char *to)
{
  g_autoptr (AcBlob) blob = ac_test_blob (text);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) result = ac_convert_blob (blob, "test/a", to, NULL, &error);

  return result != NULL ? text_of (result) : ac_test_intern (error->message);
}

static void
test_converters (void)
{
  static const AcConverter others[] = {
    { "fallback", "test/a", "test/b", convert_fallback },
    { "built-in", "test/a", "test/b", convert_built_in },
    { "onward", "test/b", "test/c", convert_onward },
    { "circle", "test/b", "test/a", convert_onward },
  };

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    ac_hooks_add_converter (&others[i], i == 0 ? AC_HOOK_FALLBACK : AC_HOOK_BUILT_IN);
  ac_hooks_add_converter (&before, AC_HOOK_BEFORE);

  g_assert_cmpstr (convert ("good", "test/a"), ==, "good");
  g_assert_cmpstr (convert ("good", "test/c"), ==, "good built-in onward");
  g_assert_cmpstr (convert ("wrap", "test/b"), ==, "wrap built-in wrapped");
  g_assert_cmpstr (convert ("bad", "test/c"), ==, "bad fallback onward");
  g_assert_cmpstr (convert ("bad beyond help", "test/c"), ==, "Bad");
  g_assert_cmpstr (convert ("good", "test/d"), ==, "Cannot convert test/a to test/d");
}

static gboolean
probe_iwad (const AcProbe *probe)
{
  return probe->head_size >= 4 && memcmp (probe->head, "IWAD", 4) == 0;
}

static AcList *read_and_add (AcBlob *blob, GError **error);

static const AcFormat wrapping_format = { "wrapping", .probe = probe_iwad, .read = read_and_add };

static AcList *
read_and_add (AcBlob *blob, GError **error)
{
  AcList *list = ac_hooks_read_next (&wrapping_format, blob, error);

  if (list != NULL)
    ac_test_append (&list, "WRAPPED", ac_test_blob (""));
  return list;
}

static AcList *
read_anyhow (AcBlob *blob, GError **error)
{
  if (ac_blob_get_size (blob) == 5)
    return ac_test_list ("wad", "RESCUED", "", NULL);
  ac_decline (error);
  return NULL;
}

static const char *
open_names (const char *data, gsize size)
{
  g_autoptr (AcBlob) blob = ac_blob_new_copy (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) list = ac_list_open (blob, NULL, &error);

  return list != NULL ? ac_test_names (list) : ac_test_intern (error->message);
}

static void
test_formats (void)
{
  static const AcFormat fallback = { "anyhow", .read = read_anyhow };

  ac_hooks_add_format (&fallback, AC_HOOK_FALLBACK);
  ac_hooks_add_format (&wrapping_format, AC_HOOK_BEFORE);

  g_assert_cmpstr (open_names ("PWAD\0\0\0\0\0\0\0", 12), ==, "");
  g_assert_cmpstr (open_names ("IWAD\0\0\0\0\0\0\0", 12), ==, "WRAPPED");
  g_assert_cmpstr (open_names ("PWAD", 5), ==, "RESCUED");
  g_assert_cmpstr (open_names ("other", 5), ==, "RESCUED");
  ac_assert_contains (open_names ("PWAD\0", 6), "cut off");
}

static guint n_declined;

static gboolean
unpack_nothing (const guint8 *packed, gsize packed_size, guint8 *data, gsize size, GError **error)
{
  n_declined++;
  return ac_decline (error);
}

static void
test_codecs (void)
{
  static const AcCodec picky = { "picky", 8, unpack_nothing };
  g_autofree char *text = g_strnfill (500, 'a');
  g_autoptr (AcList) list = ac_test_list ("zip", "a", text, NULL);
  g_autoptr (AcList) opened = NULL;

  ac_hooks_add_codec (&picky, AC_HOOK_BEFORE);
  opened = ac_test_open (ac_test_save (list, "a.zip"));
  g_assert_cmpstr (ac_test_text (opened, "a"), ==, text);
  g_assert_cmpuint (n_declined, ==, 1);
}

static const char *
type_of (const char *data, gsize size)
{
  g_autoptr (AcBlob) blob = ac_blob_new_copy (data, size);
  const AcType *type;

  g_assert_null (ac_blob_peek_type (blob));
  type = ac_blob_get_type (blob);
  g_assert_true (ac_blob_peek_type (blob) == type);
  return type->mime;
}

static void
test_types (void)
{
  g_autofree char *pixels = g_strnfill (4096, '\x98');

  g_assert_cmpstr (type_of ("", 0), ==, AC_TYPE_EMPTY);
  g_assert_cmpstr (type_of ("\xef\xbb\xbfx\r\n\x82y\xce", 9), ==, AC_TYPE_TEXT);
  g_assert_cmpstr (type_of ("PACKED LUNCH\n", 13), ==, AC_TYPE_TEXT);
  g_assert_cmpstr (type_of ("a\0b", 3), ==, AC_TYPE_UNKNOWN);
  g_assert_cmpstr (type_of (pixels, 4096), ==, AC_TYPE_UNKNOWN);
}

static AcStack *
new_stack (AcList *base, AcList *addon)
{
  AcStack *stack = ac_stack_new_over (&ac_game_find ("srb2")->naming, NULL, base);

  ac_stack_push (stack, addon);
  return stack;
}

static void
test_load (void)
{
  g_autoptr (AcList) base = ac_test_list ("wad", "NOTE", "old", "OTHER", "kept", NULL);
  g_autoptr (AcList) addon = ac_test_list ("zip", "Misc/NOTE.txt", "new", NULL);
  g_autoptr (AcStack) stack = new_stack (base, addon);
  g_autoptr (GError) error = NULL;

  ac_test_save (base, "base.wad");
  ac_test_save (addon, "addon.pk3");
  g_assert_cmpstr (
      ac_test_output ("lump", "load", "note", "--from", "base.wad", "--from", "addon.pk3", NULL),
      ==, "new");
  g_assert_cmpstr (
      ac_test_output ("lump", "load", "note", "--from", "addon.pk3", "--from", "base.wad", NULL),
      ==, "old");
  g_assert_cmpstr (
      ac_test_output ("lump", "load", "OTHER", "--from", "addon.pk3", "--base", "base.wad", NULL),
      ==, "kept");

  g_assert_null (ac_stack_load (stack, "COLORMAP", AC_LOOKUP_ANY, NULL, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_NOT_FOUND);
  g_clear_error (&error);
  g_assert_null (ac_stack_load (stack, "NOTE", AC_LOOKUP_ANY, AC_TYPE_PNG, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CANNOT_CONVERT);
}

/* Freedoom's own COLORMAP was made from its palette by another program. */
static void
test_colormap (void)
{
  g_autoptr (AcList) freedoom = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcList) bare = ac_test_list ("wad", NULL);
  GBytes *maps[2];
  guint same = 0;

  ac_test_append (&bare, "PLAYPAL",
                  ac_blob_ref (freedoom->entries[ac_list_find_name (freedoom, "PLAYPAL")]->blob));
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (AcStack) stack = new_stack (i == 0 ? freedoom : bare, bare);
      g_autoptr (AcResource) found =
          ac_stack_load (stack, "colormap", AC_LOOKUP_ANY, AC_TYPE_COLORMAP, NULL, NULL);

      g_assert_true (
          (found->blob == freedoom->entries[ac_list_find_name (freedoom, "COLORMAP")]->blob)
          == (i == 0));
      maps[i] = ac_blob_read (found->blob, NULL);
    }

  g_assert_cmpuint (g_bytes_get_size (maps[1]), ==, 34 * 256);
  for (guint i = 0; i < 32 * 256; i++)
    same += ((const guint8 *) g_bytes_get_data (maps[0], NULL))[i]
            == ((const guint8 *) g_bytes_get_data (maps[1], NULL))[i];
  g_assert_cmpuint (same, >, 32 * 256 * 9 / 10);
  g_bytes_unref (maps[0]);
  g_bytes_unref (maps[1]);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/hooks/types", test_types);
  g_test_add_func ("/hooks/load", test_load);
  g_test_add_func ("/hooks/colormap", test_colormap);
  g_test_add_func ("/hooks/converters", test_converters);
  g_test_add_func ("/hooks/formats", test_formats);
  g_test_add_func ("/hooks/codecs", test_codecs);
  return g_test_run ();
}
