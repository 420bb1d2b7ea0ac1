/* Checksums, the cache, comparison, duplicates and conflicts. */
#include "ac-test-document.h"
#include "ac-test-sound.h"

#include "index/ac-conflicts.h"
#include "index/ac-game-pictures.h"
#include "store/ac-cache.h"
#include "store/ac-compare.h"
#include "store/ac-duplicates.h"
#include "store/ac-line-diff.h"
#include "store/ac-previews.h"

#include <sndfile.h>

static void
test_digest (void)
{
  g_autoptr (AcBlob) blob = ac_blob_open (AC_TEST_FREEDOOM, NULL);
  AcDigestText text = ac_digest_format (ac_blob_get_digest (blob, NULL, NULL));

  g_assert_true (
      g_str_has_prefix (ac_test_output ("sha256sum", AC_TEST_FREEDOOM, NULL), text.text));
}

static guint
count_files (AcShelf shelf)
{
  g_autoptr (GPtrArray) files = ac_cache_list_files (shelf);

  return files->len;
}

static void
in_cache (const char *command)
{
  g_autofree char *script = g_strconcat ("cd \"$XDG_CACHE_HOME\"/lumpsmith && ", command, NULL);

  ac_test_output ("sh", "-c", script, NULL);
}

static void
test_cache (void)
{
  g_autoptr (GBytes) value = g_bytes_new_static ("value", 5);
  g_autoptr (GBytes) found = NULL;
  g_autoptr (GBytes) kept = NULL;
  AcDigest keys[3];

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      keys[i] = ac_digest_of (&i, sizeof i);
      ac_cache_put (AC_SHELF_PREVIEWS, &keys[i], value);
    }
  in_cache ("touch -d 2001-01-01 previews/*");
  found = ac_cache_get (AC_SHELF_PREVIEWS, &keys[1]);
  g_assert_true (g_bytes_equal (found, value));
  ac_cache_trim (AC_SHELF_PREVIEWS, 5000);
  g_assert_cmpuint (count_files (AC_SHELF_PREVIEWS), ==, 1);
  kept = ac_cache_get (AC_SHELF_PREVIEWS, &keys[1]);
  g_assert_nonnull (kept);

  in_cache ("for file in previews/*; do echo x >> $file; done");
  g_assert_null (ac_cache_get (AC_SHELF_PREVIEWS, &keys[1]));
  in_cache ("rm -r previews && touch previews");
  ac_cache_put (AC_SHELF_PREVIEWS, &keys[0], value);
  g_assert_null (ac_cache_get (AC_SHELF_PREVIEWS, &keys[0]));
}

static AcBlob *
copy_of (AcBlob *blob)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, NULL);

  return ac_blob_new (bytes);
}

static void
test_waveform_is_made_once (void)
{
  g_autoptr (AcBlob) song = ac_test_tone (SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100, 2, 440, 8);
  g_autoptr (AcBlob) elsewhere = copy_of (song);
  g_autoptr (GBytes) made = ac_previews_get_peaks (song, NULL, NULL);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GBytes) found = NULL;

  /* Making it again would now fail. */
  g_cancellable_cancel (cancelled);
  found = ac_previews_get_peaks (elsewhere, cancelled, NULL);
  g_assert_true (g_bytes_equal (made, found));
}

static AcPicture *
thumbnail_with (AcBlob *flat, char shade)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autofree char *palette = g_strnfill (AC_PALETTE_SIZE, shade);
  g_autoptr (AcList) list = ac_test_list ("wad", "PLAYPAL", palette, NULL);
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  AcPictureContext context = ac_game_get_picture_context (game, stack);

  return ac_previews_get_thumbnail (&context, flat, AC_TYPE_FLAT, 32, NULL);
}

static void
test_thumbnail_follows_the_palette (void)
{
  g_autoptr (AcBlob) flat = ac_blob_new_take (g_malloc0 (512 * 512), 512 * 512);

  for (int round = 0; round < 4; round++)
    {
      g_autoptr (AcPicture) picture = thumbnail_with (flat, round % 2 == 0 ? 'a' : 'z');

      g_assert_cmpuint (picture->width, ==, 32);
      g_assert_cmpuint (picture->rgba[0], ==, round % 2 == 0 ? 'a' : 'z');
    }
}

static const char *
describe (AcList *old, AcList *new)
{
  g_autoptr (GArray) differences = ac_compare (old, new, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < differences->len; i++)
    {
      const AcDifference *one = &g_array_index (differences, AcDifference, i);

      g_string_append_printf (text, "%s %s; ", ac_difference_kind_get_id (one->kind),
                              one->kind == AC_REMOVED ? old->entries[one->old_index]->name
                                                      : new->entries[one->new_index]->name);
    }
  return ac_test_intern (text->str);
}

static void
test_compare (void)
{
  g_autoptr (AcList) old = ac_test_list ("zip", "last", "0", "gone", "1", "twin", "a", "twin", "b",
                                         "edited", "2", "old", "3", NULL);
  g_autoptr (AcList) new = ac_test_list ("zip", "twin", "b", "edited", "22", "new", "3", "fresh",
                                         "4", "last", "0", NULL);
  g_autoptr (AcList) one_map = ac_test_list ("wad", "MAP02", "", "THINGS", "2", NULL);
  g_autoptr (AcList) two_maps =
      ac_test_list ("wad", "MAP01", "", "THINGS", "1", "MAP02", "", "THINGS", "2", NULL);

  g_assert_cmpstr (
      describe (old, new), ==,
      "removed gone; removed twin; changed edited; renamed new; added fresh; reordered last; ");
  g_assert_cmpstr (describe (one_map, two_maps), ==, "added MAP01; added THINGS; ");
}

static void
test_packing_is_no_difference (void)
{
  g_autoptr (AcList) fast = NULL;
  g_autoptr (AcList) best = NULL;
  g_autoptr (AcList) folder = NULL;

  ac_test_output ("sh", "-c",
                  "mkdir mod && cd mod && seq 9000 > a && zip -q1 ../1.zip a && zip -q9 ../9.zip a",
                  NULL);
  fast = ac_test_open (ac_test_path ("1.zip"));
  best = ac_test_open (ac_test_path ("9.zip"));
  folder = ac_test_open (ac_test_path ("mod"));
  g_assert_cmpstr (describe (fast, best), ==, "");
  g_assert_cmpstr (describe (fast, folder), ==, "");
}

static AcList *
random_list (GRand *random)
{
  AcList *list = ac_test_list ("zip", NULL);

  for (int i = g_rand_int_range (random, 0, 9); i > 0; i--)
    {
      char name[] = { (char) g_rand_int_range (random, 'a', 'g'), 0 },
           text[] = { (char) g_rand_int_range (random, '0', '4'), 0 };

      ac_test_append (&list, name, ac_test_blob (text));
    }
  return list;
}

static void
test_taking_all_back_gives_the_old (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (AcList) old = random_list (random);
      g_autoptr (AcList) new = random_list (random);
      g_autoptr (GArray) differences = ac_compare (old, new, NULL, NULL);
      g_autoptr (AcList) back = ac_compare_take_back (old, new, (AcDifference *) differences->data,
                                                      differences->len, NULL);

      g_assert_cmpstr (ac_test_contents (back), ==, ac_test_contents (old));
    }
}

static GBytes *
random_text (GRand *random)
{
  GString *text = g_string_new (NULL);

  for (int i = g_rand_int_range (random, 0, 40); i > 0; i--)
    g_string_append_printf (
        text, "%d\n", g_rand_int_range (random, 0, 4) > 0 ? i : g_rand_int_range (random, 0, 5));
  return g_string_free_to_bytes (g_string_append (text, g_rand_boolean (random) ? "end" : ""));
}

static void
test_patch_applies_line_diff (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 40; round++)
    {
      g_autoptr (GBytes) old = random_text (random);
      g_autoptr (GBytes) new = random_text (random);
      g_autoptr (GString) diff = g_string_prepend (ac_line_diff (old, new), "--- text\n+++ text\n");
      g_autoptr (GBytes) patched = NULL;

      ac_test_write ("text", g_bytes_get_data (old, NULL), (gssize) g_bytes_get_size (old));
      ac_test_output ("patch", "--fuzz=0", "text", ac_test_write ("diff", diff->str, -1), NULL);
      patched = ac_test_read (ac_test_path ("text"));
      g_assert_true (g_bytes_equal (patched, new));
    }
}

static void
test_duplicates (void)
{
  g_autoptr (AcList) game =
      ac_test_list ("zip", "a", "game's", "b", "game's", "c", "unused", "d", "unused", NULL);
  g_autoptr (AcList) mod = ac_test_list ("zip", "x", "twice", "y", "game's", "z", "twice", "other",
                                         "tw1ce", "e", "", "f", "", NULL);
  g_autoptr (GPtrArray) found = ac_find_duplicates ((AcList *[]){ game, mod }, 2, 1, NULL, NULL);
  const AcDuplicate *repeated = found->pdata[0], *own = found->pdata[1];

  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpmem (repeated->copies->data, repeated->copies->len * sizeof (AcLumpRef),
                   ((AcLumpRef[]){ { 0, 0 }, { 1, 1 } }), 2 * sizeof (AcLumpRef));
  g_assert_cmpuint (repeated->wasted, ==, 6);
  g_assert_cmpuint (own->wasted, ==, 5);
}

static void
test_conflicts (void)
{
  g_autoptr (AcList) first = ac_test_list (
      "wad", "DSJUMP", "one", "DSSAME", "same", "LUA_MAIN", "a()", "TEXTURES",
      "Texture WALL, 8, 8 { Patch A, 0, 0 }\n", "MAP01", "", "THINGS", "one", "S_START", "",
      "POSSA0", "one", "POSSa0", "one", "S_END", "", "S_SKIN", "name = a", "STNDA0", "one", NULL);
  g_autoptr (AcList) second = ac_test_list (
      "zip", "Sounds/DSJUMP.ogg", "two", "Sounds/x/DSJUMP.ogg", "one", "Sounds/DSSAME", "same",
      "Lua/LUA_MAIN", "b()", "Textures/wall.png", "two", "Maps/MAP01", "", "Maps/THINGS", "two",
      "Sprites/POSSA0.png", "two", "B/S_SKIN", "name = b", "B/STNDA0", "two", NULL);
  g_autoptr (GPtrArray) found =
      ac_find_conflicts (ac_game_find ("srb2"), (AcList *[]){ first, second }, 2, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    {
      const AcConflict *conflict = found->pdata[i];

      g_string_append_printf (text, "%s:%s ", conflict->name,
                              second->entries[ac_lump_ref_at (conflict->namesakes, 1).index]->name);
    }
  g_assert_cmpstr (
      text->str, ==,
      "DSJUMP:Sounds/DSJUMP.ogg POSSA0:Sprites/POSSA0.png WALL:Textures/wall.png MAP01:Maps/MAP01 ");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/store/digest", test_digest);
  g_test_add_func ("/store/cache", test_cache);
  g_test_add_func ("/store/waveform-is-made-once", test_waveform_is_made_once);
  g_test_add_func ("/store/thumbnail-follows-the-palette", test_thumbnail_follows_the_palette);
  g_test_add_func ("/store/compare", test_compare);
  g_test_add_func ("/store/packing-is-no-difference", test_packing_is_no_difference);
  g_test_add_func ("/store/taking-all-back-gives-the-old", test_taking_all_back_gives_the_old);
  g_test_add_func ("/store/patch-applies-line-diff", test_patch_applies_line_diff);
  g_test_add_func ("/store/duplicates", test_duplicates);
  g_test_add_func ("/store/conflicts", test_conflicts);
  return g_test_run ();
}
