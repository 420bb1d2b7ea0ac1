/* Operations on selections of pictures. */
#include "ac-test-picture.h"
#include "edits/ac-picture-import.h"
#include "media/picture/ac-png.h"
#include "model/ac-edit.h"

static AcList *
new_list (void)
{
  AcList *list = ac_test_list ("zip", "init.lua", "print(1)", NULL);

  ac_test_append_palette (&list);
  return list;
}

static AcList *
apply (AcList *list, AcPictureOperation operation, GPtrArray *skipped, GError **error)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  g_autoptr (GArray) all = ac_selection_new_range (0, list->length);

  return ac_pictures_apply (
      &(AcPictureBatch){ ac_game_get_picture_context (game, stack), list, all, NULL, skipped },
      &operation, error);
}

/* The operation gives `expected` for the drawing in each format, and keeps that format. */
static void
check (const char *art, int left, int top, AcPictureOperation operation, const char *expected)
{
  g_autoptr (AcPicture) picture = ac_test_draw (art, left, top);
  g_autoptr (AcList) list = new_list ();
  guint first = list->length;

  ac_test_append (&list, "PATCH", ac_test_patch (art, left, top));
  ac_test_append (&list, "PALETTED.png", ac_png_encode (picture, FALSE));
  ac_test_append (&list, "TRUE.png", ac_png_encode (picture, TRUE));

  g_autoptr (AcList) edited = apply (list, operation, NULL, NULL);

  g_assert_true (edited->entries[0] == list->entries[0]);
  for (guint i = first; i < list->length; i++)
    {
      AcBlob *blob = edited->entries[i]->blob;
      g_autoptr (AcPicture) png =
          i > first ? ac_decode_blob (blob, NULL, AC_TYPE_PIXELS, NULL, NULL) : NULL;

      g_assert_cmpstr (ac_test_describe (blob), ==, expected);
      g_assert_true (ac_blob_get_type (blob) == ac_blob_get_type (list->entries[i]->blob));
      g_assert_true (png == NULL || (png->indices != NULL) == (i == first + 1));
    }
}

static void
test_crop (void)
{
  AcPictureOperation crop = { AC_PICTURES_CROP };

  check ("........|........|...a....|........|........|........|........|........", 4, 8, crop,
         "a 1,6");
  check ("..|..", 1, 2, crop, ". 1,2");
}

static AcPictureOperation
turning (AcTurn turn)
{
  return (AcPictureOperation){ AC_PICTURES_TURN, .turn = turn };
}

static void
test_turn (void)
{
  check ("abc|e..", 1, 2, turning (AC_TURN_MIRROR), "cba|..e 2,2");
  check ("aba", 1, 2, turning (AC_TURN_MIRROR), "aba 2,2");
  check ("abc|e..", 0, 0, turning (AC_TURN_MIRROR), "cba|..e 0,0");
  check ("abc|e..", 1, 2, turning (AC_TURN_FLIP), "e..|abc 1,2");
  check ("abc|e..", 1, 2, turning (AC_TURN_RIGHT), "ea|.b|.c 1,3");
  check ("abc|e..", 1, 2, turning (AC_TURN_LEFT), "c.|b.|ae 1,3");
  check ("abc|e..", 1, 2, turning (AC_TURN_HALF), "..e|cba 1,2");
}

static AcPictureOperation
remapping (AcRemap remap)
{
  return (AcPictureOperation){ AC_PICTURES_REMAP, .remap = remap };
}

static void
test_remap (void)
{
  check ("abcz.", 1, 1, remapping ((AcRemap){ 'a', 'c', 'A', 'C' }), "ABCz. 1,1");
  check ("abcz.", 1, 1, remapping ((AcRemap){ 'a', 'c', 'E', 'A' }), "ECAz. 1,1");
  check ("abcz.", 1, 1, remapping ((AcRemap){ 'c', 'a', 'Q', 'Q' }), "QQQz. 1,1");
  check ("abcz.", 1, 1, remapping ((AcRemap){ 'b', 'b', 'A', 'E' }), "aAcz. 1,1");
}

static AcPictureOperation
aligning (AcAlign how, int left, int top)
{
  return (AcPictureOperation){ AC_PICTURES_ALIGN, .align = how, .offsets = { left, top } };
}

static void
test_align (void)
{
  check ("abce|efgh", 5, 6, aligning (AC_ALIGN_SET, -3, 400), "abce|efgh -3,400");
  check ("abce|efgh", 5, 6, aligning (AC_ALIGN_MOVE, -3, 4), "abce|efgh 2,10");
  check ("abce|efgh", 5, 6, aligning (AC_ALIGN_CENTRE, 0, 0), "abce|efgh 2,1");
  check ("abce|efgh", 5, 6, aligning (AC_ALIGN_FEET, 0, 0), "abce|efgh 2,-2");
  check ("abce|efgh", 5, 6, aligning (AC_ALIGN_HUD, 0, 0), "abce|efgh -158,-198");
}

static void
test_refusals (void)
{
  g_autoptr (AcList) list = new_list ();
  g_autoptr (GPtrArray) skipped = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  g_assert_null (apply (list, aligning (AC_ALIGN_SET, 1, 1), NULL, &error));
  ac_assert_contains (error->message, "None of these");
  g_clear_error (&error);

  ac_test_append (&list, "Flats/RAW", ac_blob_new_copy ((guint8[64]){ 0 }, 64));
  ac_test_append (&list, "FAR", ac_test_patch ("a", 32767, 0));
  g_assert_null (apply (list, aligning (AC_ALIGN_MOVE, 1, 0), NULL, &error));
  ac_assert_contains (error->message, "FAR: The offsets 32768, 0");

  g_autoptr (AcList) same = apply (list, aligning (AC_ALIGN_MOVE, 0, 0), skipped, NULL);

  g_assert_true (same == list);
  g_assert_cmpuint (skipped->len, ==, 1);
  ac_assert_contains (skipped->pdata[0], "Flats/RAW");
}

static void
test_convert_names (void)
{
  g_autoptr (AcList) list = new_list ();

  ac_test_append (&list, "A", ac_test_patch ("a", 1, 2));
  ac_test_append (&list, "A.lmp", ac_test_patch ("b", 1, 2));
  ac_test_append (&list, "B.LMP", ac_test_patch ("c", 1, 2));
  ac_test_append (&list, "C.v2", ac_test_patch ("e", 1, 2));

  AcPictureOperation to_png = { AC_PICTURES_CONVERT, { AC_TYPE_PNG, AC_COLOURS_PALETTED } };
  g_autoptr (AcList) converted = apply (list, to_png, NULL, NULL);
  g_autoptr (AcList) again = apply (converted, to_png, NULL, NULL);

  g_assert_cmpstr (ac_test_names (converted), ==, "init.lua PLAYPAL A.png A.lmp B.png C.v2");
  g_assert_cmpstr (ac_test_describe_lump (converted, "B.png"), ==, "c 1,2");
  g_assert_cmpstr (ac_blob_get_type (converted->entries[3]->blob)->mime, ==, AC_TYPE_PNG);
  g_assert_true (again == converted);
}

static void
test_import (void)
{
  g_autoptr (AcList) before = new_list ();

  ac_test_append (&before, "A.png", ac_test_patch ("a", 7, 8));
  ac_test_append (&before, "B", ac_test_patch ("a", 7, 8));

  g_autoptr (AcBlob) without = ac_test_plain_png ("b");
  g_autoptr (AcBlob) own = ac_test_patch ("c", 0, 0);
  g_autoptr (AcList) half = ac_list_with_blob (before, 2, without);
  g_autoptr (AcList) list = ac_list_with_blob (half, 3, own);

  ac_test_append (&list, "Flats/SQUARE.png", ac_test_plain_png ("ab|ce"));
  ac_test_append (&list, "Flats/OBLONG.png", ac_test_plain_png ("ab"));

  g_autoptr (GArray) imported = ac_selection_new_range (2, list->length - 2);
  g_autoptr (AcList) kept = ac_game_finish_picture_import (ac_game_find ("srb2"), NULL, before,
                                                           list, imported, NULL, NULL, NULL);
  g_autoptr (AcList) converted =
      ac_game_finish_picture_import (ac_game_find ("srb2"), NULL, before, list, imported,
                                     &(AcPictureConversion){ AC_TYPE_PATCH }, NULL, NULL);

  g_assert_cmpstr (ac_test_describe_lump (kept, "A.png"), ==, "b 7,8");
  g_assert_cmpstr (ac_test_describe_lump (kept, "B"), ==, "c 0,0");
  g_assert_cmpstr (ac_test_describe_lump (converted, "A.lmp"), ==, "b 7,8");
  g_assert_cmpstr (ac_test_text (converted, "Flats/SQUARE.lmp"), ==, "abce");
  g_assert_cmpstr (ac_test_describe_lump (converted, "Flats/OBLONG.png"), ==, "ab");
}

static void
test_thumbnail (void)
{
  AcPictureContext context = ac_game_get_picture_context (ac_game_find ("srb2"), NULL);
  g_autoptr (AcBlob) png = ac_test_plain_png ("a.bb|..bb");
  g_autoptr (AcPicture) small = ac_thumbnail_make (&context, png, NULL, 2, NULL);

  g_assert_cmpuint (small->width, ==, 2);
  g_assert_cmpuint (small->height, ==, 1);
  g_assert_cmphex (ac_rgb (small->rgba), ==, ac_rgb (ac_test_picture_palette () + 'a' * 3));
  g_assert_cmpuint (small->rgba[3], ==, 64);
  g_assert_cmpuint (small->rgba[7], ==, 255);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/picture-edits/crop", test_crop);
  g_test_add_func ("/picture-edits/turn", test_turn);
  g_test_add_func ("/picture-edits/remap", test_remap);
  g_test_add_func ("/picture-edits/align", test_align);
  g_test_add_func ("/picture-edits/refusals", test_refusals);
  g_test_add_func ("/picture-edits/convert-names", test_convert_names);
  g_test_add_func ("/picture-edits/import", test_import);
  g_test_add_func ("/picture-edits/thumbnail", test_thumbnail);
  return g_test_run ();
}
