#include "ac-test.h"
#include "edits/ac-sprite-import.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-sheet.h"

static void
fill (AcPicture *picture, AcArea area, guint32 colour)
{
  for (gsize y = area.y; y < area.y + area.height; y++)
    for (gsize x = area.x; x < area.x + area.width; x++)
      memcpy (picture->rgba + (y * picture->width + x) * 4,
              (guint8[]){ colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255 }, 4);
}

static AcPicture *
new_sheet (guint width, guint height)
{
  AcPicture *picture = ac_picture_new_rgba (width, height, NULL);

  fill (picture, (AcArea){ 0, 0, width, height }, 0xff00ff);
  return picture;
}

static AcSlices *
slice (AcPicture *picture, const AcSliceOptions *options, GError **error)
{
  g_autoptr (AcSheet) sheet = g_atomic_rc_box_new0 (AcSheet);

  sheet->picture = ac_picture_ref (picture);
  return ac_sheet_slice (sheet, options, error);
}

static void
test_detects_in_reading_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint round = 0; round < 20; round++)
    {
      g_autoptr (AcPicture) picture = new_sheet (161, 97);
      g_autoptr (AcSlices) slices = NULL;
      AcArea drawn[15];

      for (guint i = 0; i < G_N_ELEMENTS (drawn); i++)
        {
          drawn[i] = (AcArea){ 1 + i % 5 * 32 + g_rand_int_range (rand, 0, 8),
                               1 + i / 5 * 32 + g_rand_int_range (rand, 0, 6),
                               g_rand_int_range (rand, 10, 24), g_rand_int_range (rand, 14, 26) };
          fill (picture, drawn[i], i);
        }
      slices = slice (picture, &(AcSliceOptions){ 0 }, NULL);
      g_assert_cmpmem (slices->cells->data, slices->cells->len * sizeof (AcArea), drawn,
                       sizeof drawn);
    }
}

static void
test_joins_pieces (void)
{
  g_autoptr (AcPicture) picture = new_sheet (60, 30);
  g_autoptr (AcSlices) apart = NULL;
  g_autoptr (AcSlices) joined = NULL;

  fill (picture, (AcArea){ 2, 8, 10, 10 }, 1);
  fill (picture, (AcArea){ 5, 4, 1, 1 }, 1);
  fill (picture, (AcArea){ 15, 8, 10, 10 }, 1);
  apart = slice (picture, &(AcSliceOptions){ 0 }, NULL);
  joined = slice (picture, &(AcSliceOptions){ .join = 3 }, NULL);

  g_assert_cmpuint (apart->cells->len, ==, 2);
  g_assert_cmpuint (g_array_index (apart->cells, AcArea, 0).y, ==, 4);
  g_assert_cmpuint (joined->cells->len, ==, 1);
}

static void
test_grid_keeps_a_jump (void)
{
  g_autoptr (AcPicture) picture = new_sheet (65, 32);
  AcSliceOptions options = {
    .cell_width = 20, .cell_height = 30, .margin = 1, .spacing = 2, .pick = "2-1"
  };
  g_autoptr (AcSlices) slices = NULL;
  g_autoptr (GPtrArray) cut = NULL;
  g_autofree char *pick = NULL;
  const AcPicture *jumping, *standing;

  fill (picture, (AcArea){ 1 + 6, 1 + 18, 8, 10 }, 1);
  fill (picture, (AcArea){ 45 + 9, 1 + 3, 8, 10 }, 2);
  slices = slice (picture, &options, NULL);
  cut = ac_slices_cut (slices, FALSE, 4);
  pick = ac_slices_toggle_at (slices, "2", 3, 3, FALSE);
  jumping = cut->pdata[0];
  standing = cut->pdata[1];

  g_assert_cmpstr (pick, ==, "2, 1");
  g_assert_cmpuint (standing->width, ==, 8);
  g_assert_cmpint (standing->offsets.left, ==, 4);
  g_assert_cmpint (standing->offsets.top, ==, 6);
  g_assert_cmpint (jumping->offsets.left, ==, 1);
  g_assert_cmpint (jumping->offsets.top, ==, 21);
}

static void
test_refusals (void)
{
  static const AcSliceOptions bad[] = {
    { .pick = "0" },          { .pick = "1-3" },
    { .pick = "x" },          { .pick = "-" },
    { .background = "pink" }, { .background = "#ff00ff 000001" },
    { .cell_width = 4 },      { .cell_width = 1, .cell_height = 1, .background = "none" },
  };
  g_autoptr (AcPicture) picture = new_sheet (100, 100);

  fill (picture, (AcArea){ 2, 2, 5, 5 }, 1);
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (slice (picture, &bad[i], &error));
      g_assert_nonnull (error);
    }
}

static void
test_gif_frames (void)
{
  static const char *const loops[] = { "0", "1" };
  AcPictureContext context = ac_game_get_picture_context (ac_game_find ("srb2"), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (loops); i++)
    {
      static const guint32 colours[] = { 0xff0000, 0x0000ff, 0xffff00 };
      g_autoptr (AcBlob) blob = NULL;
      g_autoptr (AcSheet) sheet = NULL;
      g_autoptr (AcSlices) slices = NULL;
      g_autoptr (GPtrArray) cut = NULL;

      ac_test_output ("convert", "-dispose", "background", "-delay", i == 0 ? "0" : "7", "-loop",
                      loops[i], "-size", "3x2", "-page", "12x12+1+9", "xc:red", "-page",
                      "12x12+4+5", "xc:blue", "-page", "12x12+7+1", "xc:yellow", "a.gif", NULL);
      blob = ac_blob_open (ac_test_path ("a.gif"), NULL);
      sheet = ac_sheet_load (&context, blob, NULL, NULL);
      slices = ac_sheet_slice (sheet, &(AcSliceOptions){ 0 }, NULL);
      cut = ac_slices_cut (slices, FALSE, 0);

      g_assert_cmpuint (cut->len, ==, 3);
      for (int frame = 0; frame < 3; frame++)
        {
          const AcPicture *picture = cut->pdata[frame];

          g_assert_cmpuint (ac_picture_count (picture), ==, 6);
          g_assert_cmphex (ac_rgb (ac_picture_colour_at (picture, 0)), ==, colours[frame]);
          g_assert_cmpint (picture->offsets.left, ==, 5 - 3 * frame);
          g_assert_cmpint (picture->offsets.top, ==, 2 + 4 * frame);
        }
    }
}

static const char *
added (AcList *list, AcSpriteTarget target, guint count)
{
  g_autoptr (GPtrArray) pictures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ac_picture_unref);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) result = NULL;

  while (pictures->len < count)
    g_ptr_array_add (pictures, new_sheet (2, 2));
  result =
      ac_sprite_target_add (&target, ac_game_find ("srb2"), list, pictures, NULL, NULL, &error);
  return result != NULL ? ac_test_names (result) : ac_test_intern (error->message);
}

static void
test_names (void)
{
  g_autoptr (AcList) wad = ac_test_list ("wad", NULL);

  g_assert_cmpstr (added (wad, (AcSpriteTarget){ .name = "poss", .rotations = 5 }, 5), ==,
                   "S_START POSSA1 POSSA2A8 POSSA3A7 POSSA4A6 POSSA5 S_END");
  g_assert_cmpstr (
      added (wad,
             (AcSpriteTarget){
                 .name = "POSS", .rotations = 2, .first_frame = 25, .frames_first = TRUE },
             4),
      ==, "S_START POSSZL POSS0L POSSZR POSS0R S_END");
  ac_assert_contains (
      added (wad, (AcSpriteTarget){ .name = "POSS", .rotations = 9 }, 9),
      "POSSA1 POSSA9AG POSSA2A8 POSSAAAF POSSA3A7 POSSABAE POSSA4A6 POSSACAD POSSA5");
  ac_assert_contains (added (wad, (AcSpriteTarget){ .name = "POSS", .rotations = 8 }, 7),
                      "whole frames");
  ac_assert_contains (added (wad, (AcSpriteTarget){ .name = "POSS", .rotations = 1 }, 65),
                      "64 frames");
  ac_assert_contains (added (wad, (AcSpriteTarget){ .name = "RUN", .rotations = 1 }, 1),
                      "four characters");
  ac_assert_contains (added (wad, (AcSpriteTarget){ AC_SET_LONG, "BIG", .rotations = 1 }, 1),
                      "folders");
}

#define PICTURE "more than eight bytes"

static void
test_places (void)
{
  g_autoptr (AcList) skin =
      ac_test_list ("zip", "K/S_SKIN", "name k", "K/1/STNDA0", PICTURE, "K/2/WALKA0", PICTURE,
                    "K/2/WALKB0", PICTURE, "K/S_END", "", NULL);
  g_autoptr (AcList) longs = ac_test_list ("zip", "LongSprites/", "", "LongSprites/FOO/", "",
                                           "LongSprites/FOO/0", PICTURE, NULL);

  g_assert_cmpstr (added (skin, (AcSpriteTarget){ AC_SET_SKIN, "RUN_", .rotations = 1 }, 1), ==,
                   "K/S_SKIN K/1/STNDA0 K/2/WALKA0 K/2/WALKB0 K/RUN_A0.png K/S_END");
  g_assert_cmpstr (added (skin, (AcSpriteTarget){ AC_SET_SKIN, "WALK", .rotations = 2 }, 2), ==,
                   "K/S_SKIN K/1/STNDA0 K/2/WALKB0 K/2/WALKAL.png K/2/WALKAR.png K/S_END");
  g_assert_cmpstr (
      added (skin, (AcSpriteTarget){ AC_SET_SKIN, "WALK", .rotations = 1, .clear = TRUE }, 1), ==,
      "K/S_SKIN K/1/STNDA0 K/2/ K/2/WALKA0.png K/S_END");
  ac_assert_contains (
      added (skin, (AcSpriteTarget){ AC_SET_SKIN, "STND", .rotations = 1, .is_super = TRUE }, 1),
      "K/2/WALKB0 K/Super/ K/Super/S_SUPER K/Super/STNDA0.png K/S_END");
  g_assert_cmpstr (
      added (longs, (AcSpriteTarget){ AC_SET_LONG, "foobar", .rotations = 2 }, 2), ==,
      "LongSprites/ LongSprites/FOOBAR/ LongSprites/FOOBAR/0_L.png LongSprites/FOOBAR/0_R.png LongSprites/FOO/ LongSprites/FOO/0");
}

static void
test_keeps_a_lump_of_two_frames (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("wad", "S_START", "", "BALLA0B0", PICTURE, "S_END", "", NULL);
  AcSpriteTarget target = { .name = "BALL", .rotations = 1 };
  g_autoptr (GArray) replaced =
      ac_sprite_target_dup_replaced (&target, ac_game_find ("srb2"), list, 1);

  g_assert_cmpuint (replaced->len, ==, 1);
  g_assert_cmpstr (added (list, target, 1), ==, "S_START BALLA0B0 BALLA0 S_END");
  g_assert_cmpstr (added (list, target, 2), ==, "S_START BALLA0 BALLB0 S_END");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sheet/detects-in-reading-order", test_detects_in_reading_order);
  g_test_add_func ("/sheet/joins-pieces", test_joins_pieces);
  g_test_add_func ("/sheet/grid-keeps-a-jump", test_grid_keeps_a_jump);
  g_test_add_func ("/sheet/refusals", test_refusals);
  g_test_add_func ("/sheet/gif-frames", test_gif_frames);
  g_test_add_func ("/sheet/names", test_names);
  g_test_add_func ("/sheet/places", test_places);
  g_test_add_func ("/sheet/keeps-a-lump-of-two-frames", test_keeps_a_lump_of_two_frames);
  return g_test_run ();
}
