/* Changing a palette's colours, and matching pictures to part of one. */
#include "ac-test-picture.h"
#include "media/picture/ac-palette-edit.h"
#include "media/picture/ac-palette-file.h"
#include "media/picture/ac-palette.h"

static void
test_gradient_and_tint (void)
{
  guint8 palette[AC_PALETTE_SIZE] = { 0 };

  ac_palette_change (palette, &(AcPaletteChange){ AC_SHADE_TINT, 14, 14, { 200, 100, 40 }, 100 });
  ac_palette_change (palette, &(AcPaletteChange){ AC_SHADE_GRADIENT, 14, 10 });
  g_assert_cmphex (ac_rgb (palette + 11 * 3), ==, 0x32190A);
  ac_palette_change (palette, &(AcPaletteChange){ AC_SHADE_TINT, 14, 15, { 0, 0, 240 }, 50 });
  g_assert_cmphex (ac_rgb (palette + 14 * 3), ==, 0x64328C);
  g_assert_cmphex (ac_rgb (palette + 15 * 3), ==, 0x000078);
  g_assert_cmphex (ac_rgb (palette + 16 * 3), ==, 0);
}

static void
test_flashes_follow (void)
{
  static const AcFlash flashes[AC_N_FLASHES] = { { 50, { 100, 0, 0 } } };
  const AcPaletteChange change = { AC_SHADE_TINT, 5, 5, { 20, 40, 60 }, 100 };
  g_autoptr (AcBlob) colours = ac_blob_new_copy (ac_test_picture_palette (), AC_PALETTE_SIZE);
  g_autoptr (AcBlob) before = ac_palette_make_playpal (colours, NULL, flashes, NULL);
  g_autoptr (AcBlob) after = ac_playpal_change (before, 0, &change, NULL);
  g_autoptr (AcBlob) again = ac_playpal_change (after, 0, &change, NULL);
  g_autoptr (GBytes) old = ac_palette_read (before, 1, NULL);
  g_autoptr (GBytes) new = ac_palette_read (after, 1, NULL);
  const guint8 *was = g_bytes_get_data (old, NULL), *is = g_bytes_get_data (new, NULL);

  g_assert_true (again == after);
  g_assert_cmpmem (is, 5 * 3, was, 5 * 3);
  g_assert_cmpmem (is + 6 * 3, 250 * 3, was + 6 * 3, 250 * 3);
  g_assert_cmpfloat_with_epsilon (is[5 * 3], 110, 1.5);
  g_assert_cmpfloat_with_epsilon (is[5 * 3 + 2], 30, 1.5);
}

static void
test_avoids (void)
{
  const guint8 *palette = ac_test_picture_palette ();

  for (guint seed = 0; seed < 40; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (AcPicture) indexed = ac_picture_new_indexed (16, 16, palette, NULL);
      g_autoptr (AcPicture) rgba = NULL;
      g_autoptr (AcPicture) matched = NULL;
      guint8 first = seed % 5 == 0 ? 0 : g_rand_int_range (rand, 0, 150);
      guint8 last = first + g_rand_int_range (rand, 0, 100);

      for (gsize i = 0; i < 256; i++)
        {
          indexed->indices[i] = i;
          indexed->alpha[i] = 255;
        }
      rgba = ac_picture_to_rgba (indexed);
      matched = ac_picture_match_with (seed & 1 ? rgba : indexed, palette,
                                       (AcMatching){ seed & 2, TRUE, last, first }, NULL);
      for (gsize i = 0; i < 256; i++)
        {
          g_assert_true (matched->indices[i] < first || matched->indices[i] > last);
          /* True colour cannot tell 200 from 100. */
          if ((i < first || i > last) && !(seed & 1 && i == 200))
            g_assert_cmpuint (matched->indices[i], ==, i);
        }
    }
}

static void
test_dithers (void)
{
  g_autoptr (AcPicture) grey = ac_picture_new_rgba (64, 64, NULL);
  g_autoptr (AcPicture) mixed = NULL;
  g_autoptr (GError) error = NULL;
  const guint8 palette[AC_PALETTE_SIZE] = { 255, 255, 255 };
  guint n_white = 0;

  for (gsize at = 0; at < ac_picture_count (grey); at++)
    memcpy (grey->rgba + at * 4, "\x40\x40\x40\xFF", 4);
  mixed = ac_picture_match_with (grey, palette, (AcMatching){ .dithers = TRUE }, NULL);
  for (gsize at = 0; at < ac_picture_count (grey); at++)
    n_white += mixed->indices[at] == 0;
  g_assert_cmpfloat_with_epsilon (n_white, 64 * 16, 50);

  g_assert_null (
      ac_picture_match_with (grey, palette, (AcMatching){ FALSE, TRUE, 0, 255 }, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_INVALID);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/palette-edits/gradient-and-tint", test_gradient_and_tint);
  g_test_add_func ("/palette-edits/flashes-follow", test_flashes_follow);
  g_test_add_func ("/palette-edits/avoids", test_avoids);
  g_test_add_func ("/palette-edits/dithers", test_dithers);
  return g_test_run ();
}
