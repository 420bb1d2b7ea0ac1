/* The paint tools, and strokes on their way into a lump. */
#include "ac-test-picture.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-flat.h"
#include "media/picture/ac-painting.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-png.h"

#define N_ROUNDS 60

static AcInk
ink (guint8 index)
{
  return ac_ink_from_palette (ac_test_picture_palette (), index);
}

static AcPainting *
start (const char *art)
{
  g_autoptr (AcPicture) picture = ac_test_draw (art, 0, 0);

  return ac_painting_new (picture, ac_test_picture_palette ());
}

static const char *
look (AcPainting *painting)
{
  g_autoptr (AcBlob) blob = ac_patch_encode (painting->pixels->picture, NULL);
  g_autofree char *text = g_strdup (ac_test_describe (blob));

  text[strcspn (text, " ")] = '\0';
  return ac_test_intern (text);
}

static const char *
drag (AcPainting *painting, AcTool tool, char index, AcPoint from, AcPoint to)
{
  g_autoptr (AcStroke) stroke = NULL;

  ac_painting_press (painting, (AcBrush){ tool, ink (index), 1 }, from);
  /* A shape leaves nothing of where it has been on the way. */
  if (tool > AC_TOOL_ERASER)
    ac_painting_drag (painting, (AcPoint){ 0, 2 }, FALSE);
  ac_painting_drag (painting, to, FALSE);
  stroke = ac_painting_finish (painting);
  return look (painting);
}

#define AT(x, y) ((AcPoint){ x, y })

static void
test_tools (void)
{
  g_autoptr (AcPainting) painting = start (".....|.....|.....|.....");

  g_assert_cmpstr (drag (painting, AC_TOOL_RECTANGLE, 'a', AT (3, 3), AT (0, 0)), ==,
                   "aaaa.|a..a.|a..a.|aaaa.");
  g_assert_cmpstr (drag (painting, AC_TOOL_FILL, 'b', AT (1, 1), AT (1, 1)), ==,
                   "aaaa.|abba.|abba.|aaaa.");
  g_assert_cmpstr (drag (painting, AC_TOOL_LINE, 'c', AT (-1, -1), AT (9, 9)), ==,
                   "caaa.|acba.|abca.|aaac.");
  g_assert_cmpstr (drag (painting, AC_TOOL_FILL, 'e', AT (1, 0), AT (1, 0)), ==,
                   "ceee.|acbe.|abce.|aaac.");
  g_assert_cmpstr (drag (painting, AC_TOOL_REPLACE, 'f', AT (1, 2), AT (1, 2)), ==,
                   "ceee.|acfe.|afce.|aaac.");
  g_assert_cmpstr (drag (painting, AC_TOOL_ERASER, 'a', AT (0, 0), AT (3, 0)), ==,
                   ".....|acfe.|afce.|aaac.");
  g_assert_cmpstr (drag (painting, AC_TOOL_BOX, 'g', AT (3, 2), AT (7, 7)), ==,
                   ".....|acfe.|afcgg|aaagg");

  ac_painting_press (painting, (AcBrush){ AC_TOOL_LINE, ink ('h'), 2 }, AT (0, 0));
  ac_painting_drag (painting, AT (3, 1), TRUE);
  g_assert_cmpstr (look (painting), ==, "hhhhh|hhhhh|afcgg|aaagg");
  ac_painting_cancel (painting);
  g_assert_cmpstr (look (painting), ==, ".....|acfe.|afcgg|aaagg");

  ac_painting_press (painting, (AcBrush){ AC_TOOL_PENCIL, ink ('a'), 1 }, AT (0, 1));
  g_assert_null (ac_painting_finish (painting));
}

static void
test_tiled (void)
{
  g_autoptr (AcPainting) painting = start (".a..|.a..|.a..");

  painting->pixels->wraps = TRUE;
  g_assert_cmpstr (drag (painting, AC_TOOL_FILL, 'b', AT (-4, 7), AT (0, 0)), ==, "babb|babb|babb");
  g_assert_cmpstr (drag (painting, AC_TOOL_BOX, 'c', AT (3, 2), AT (4, 3)), ==, "cabc|babb|cabc");
  drag (painting, AC_TOOL_SELECT, 'a', AT (3, 1), AT (5, 1));
  ac_painting_move (painting, 1, 0);
  g_assert_cmpstr (look (painting), ==, "cabc|bba.|cabc");
}

static void
test_selection (void)
{
  g_autoptr (AcPainting) painting = start ("ab..|c.ee|....");
  g_autoptr (AcPainting) other = start ("....|....|....");
  g_autoptr (AcPicture) piece = NULL;

  drag (painting, AC_TOOL_SELECT, 'a', AT (-3, -3), AT (1, 1));
  g_assert_cmpstr (drag (painting, AC_TOOL_SELECT, 'a', AT (0, 0), AT (2, 0)), ==,
                   "..ab|..ce|....");
  /* What it covered comes back, and so does what went over the edge. */
  g_assert_cmpstr (drag (painting, AC_TOOL_SELECT, 'a', AT (2, 0), AT (3, 2)), ==,
                   "....|..ee|...a");
  ac_painting_move (painting, -2, -1);
  g_assert_cmpstr (look (painting), ==, "....|.abe|.c..");

  piece = ac_painting_copy (painting);
  ac_painting_erase (painting);
  g_assert_cmpstr (look (painting), ==, "....|..ee|....");
  ac_painting_paste (other, piece, AT (0, 0));
  g_assert_cmpstr (look (other), ==, "....|.ab.|.c..");

  piece->has_offsets = FALSE;
  ac_painting_paste (other, piece, AT (9, 0));
  g_assert_cmpstr (look (other), ==, "..ab|.ac.|.c..");
}

/* Pictures in each form that a lump can have. */
typedef enum
{
  PATCH,
  FLAT,
  PALETTED,
  OWN_PALETTE,
  TRUE_COLOUR,
  N_FORMS
} Form;

static AcBlob *
make_lump (GRand *rand, Form form)
{
  guint width = form == FLAT ? 64 : g_rand_int_range (rand, 1, 80);
  guint height = form == FLAT ? 64 : g_rand_int_range (rand, 1, 80);
  g_autoptr (AcPicture) picture =
      ac_picture_new_indexed (width, height, ac_test_picture_palette (), NULL);
  g_autoptr (AcPicture) rgba = NULL;

  for (gsize at = 0; at < ac_picture_count (picture); at++)
    {
      picture->indices[at] = g_rand_int_range (rand, 0, 3);
      picture->alpha[at] = at == 0 || g_rand_boolean (rand) ? 255 : 0;
    }
  picture->offsets = (AcOffsets){ 5, -7 };
  picture->has_offsets = TRUE;
  if (form == OWN_PALETTE)
    {
      memcpy (picture->palette, "\1\2\3\4\5\6\7\10\11", 9);
      picture->n_colours = 3;
    }
  rgba = ac_picture_to_rgba (picture);
  return form == PATCH  ? ac_patch_encode (picture, NULL)
         : form == FLAT ? ac_flat_encode (picture, 0, NULL)
                        : ac_png_encode (form == TRUE_COLOUR ? rgba : picture, FALSE);
}

static AcPoint
pick_point (GRand *rand)
{
  int x = g_rand_int_range (rand, -10, 90);

  return AT (x, g_rand_int_range (rand, -10, 90));
}

static void
scribble (GRand *rand, AcPainting *painting)
{
  static const guint8 indices[] = { 0, 7, 100, 200 };
  AcBrush brush = { g_rand_int_range (rand, 0, AC_N_TOOLS) };

  brush.ink = ink (indices[g_rand_int_range (rand, 0, G_N_ELEMENTS (indices))]);
  brush.size = g_rand_int_range (rand, 1, 5);
  ac_painting_press (painting, brush, pick_point (rand));
  for (guint i = 0; i < 3; i++)
    ac_painting_drag (painting, pick_point (rand), i == 1);
  if (brush.tool == AC_TOOL_SELECT)
    ac_painting_move (painting, 3, -2);
  if (brush.tool == AC_TOOL_PICKER)
    {
      g_autoptr (AcPicture) piece = ac_test_draw ("ab.|.ce", 0, 0);

      ac_painting_paste (painting, piece, pick_point (rand));
    }
}

static void
assert_shown (AcPainting *painting, guint32 *argb, const AcPicture *stored)
{
  gsize size = ac_picture_count (stored) * 4;
  g_autofree guint32 *whole = g_malloc (size);

  ac_pixels_update_argb (painting->pixels, argb, NULL, FALSE);
  ac_picture_write_argb (stored, whole);
  g_assert_cmpmem (argb, size, whole, size);
}

static void
paint_at_random (GRand *rand, Form form)
{
  const AcGame *game = ac_game_get_default ();
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  ac_test_append (&list, form == FLAT ? "Flats/ART" : "Graphics/ART", make_lump (rand, form));
  ac_test_append_palette (&list);

  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  AcPictureContext context = ac_game_get_picture_context (game, stack);
  const AcType *type = ac_game_get_type (game, list, 0);
  g_autoptr (AcPicture) first = ac_picture_load_lump (&context, list, 0, NULL);
  g_autoptr (AcPainting) painting = ac_painting_new (first, ac_test_picture_palette ());
  g_autofree guint32 *argb = g_new (guint32, ac_picture_count (first));

  painting->pixels->wraps = g_rand_boolean (rand);
  for (guint i = 0; i < 8; i++)
    {
      g_autoptr (AcList) before = list;
      g_autoptr (AcStroke) stroke = NULL;
      g_autoptr (AcPicture) stored = NULL;

      scribble (rand, painting);
      stroke = ac_painting_finish (painting);
      list = stroke != NULL ? ac_stroke_apply (stroke, &context, before, 0, NULL)
                            : ac_list_ref (before);
      stored = ac_picture_load_lump (&context, list, 0, NULL);

      g_assert_true (ac_game_get_type (game, list, 0) == type);
      g_assert_cmpint (ac_png_is_paletted (list->entries[0]->blob), ==,
                       form == PALETTED || form == OWN_PALETTE);
      g_assert_cmpmem (&stored->offsets, sizeof (AcOffsets), &first->offsets, sizeof (AcOffsets));
      assert_shown (painting, argb, stored);
      for (gsize at = 0; form <= PALETTED && at < ac_picture_count (stored); at++)
        g_assert_true (ac_ink_equal (ac_picture_ink_at (stored, at),
                                     ac_picture_ink_at (painting->pixels->picture, at)));
      if (g_rand_boolean (rand))
        ac_painting_reload (painting, stored, ac_test_picture_palette ());
    }

  /* As after undoing it all. */
  ac_painting_reload (painting, first, ac_test_picture_palette ());
  assert_shown (painting, argb, first);
}

static void
test_stored_as_shown (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

      g_test_message ("Seed %u", seed);
      paint_at_random (rand, seed % N_FORMS);
    }
}

static const char *
apply_to (const AcStroke *stroke, AcBlob *blob)
{
  const AcGame *game = ac_game_get_default ();
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);
  g_autoptr (AcList) painted = NULL;
  g_autoptr (AcStack) stack = NULL;
  AcPictureContext context;

  ac_test_append (&list, "ART", blob);
  ac_test_append_palette (&list);
  stack = ac_stack_new_over (&game->naming, NULL, list);
  context = ac_game_get_picture_context (game, stack);
  painted = ac_stroke_apply (stroke, &context, list, 0, NULL);
  return ac_test_describe_lump (painted, "ART");
}

static void
test_keeps_other_edits (void)
{
  g_autoptr (AcPainting) painting = start ("...|.ab");
  g_autoptr (AcStroke) stroke = NULL;

  ac_painting_press (painting, (AcBrush){ AC_TOOL_PENCIL, ink ('c'), 1 }, AT (2, 1));
  stroke = ac_painting_finish (painting);
  g_assert_cmpstr (apply_to (stroke, ac_test_patch ("e..|.ab", 4, 4)), ==, "e..|.ac 4,4");
  g_assert_cmpstr (apply_to (stroke, ac_test_patch ("ab", -1, -1)), ==, "ac -1,-1");
  g_assert_cmpstr (apply_to (stroke, ac_test_plain_png ("...|.ab")), ==, "...|.ac");
}

static void
test_canvas_size (void)
{
  g_autoptr (AcPicture) picture = ac_test_draw ("ab|ce", 1, 2);
  g_autoptr (AcPicture) grown =
      ac_picture_resize_canvas (picture, (AcCanvasSize){ 2, 1, TRUE, 1, 2 }, NULL);
  g_autoptr (AcPicture) back =
      ac_picture_resize_canvas (grown, (AcCanvasSize){ 2, 2, FALSE, 1, 2 }, NULL);
  g_autoptr (AcBlob) large = ac_patch_encode (grown, NULL);
  g_autoptr (AcBlob) small = ac_patch_encode (back, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (ac_test_describe (large), ==, "....|.ab.|.ce. 2,3");
  g_assert_cmpstr (ac_test_describe (small), ==, "ab|ce 1,2");
  g_assert_null (ac_picture_resize_canvas (picture, (AcCanvasSize){ -2, 0, TRUE }, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_INVALID);
  g_assert_null (ac_picture_resize_canvas (picture, (AcCanvasSize){ G_MAXINT, 1, TRUE }, NULL));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/painting/tools", test_tools);
  g_test_add_func ("/painting/tiled", test_tiled);
  g_test_add_func ("/painting/selection", test_selection);
  g_test_add_func ("/painting/stored-as-shown", test_stored_as_shown);
  g_test_add_func ("/painting/keeps-other-edits", test_keeps_other_edits);
  g_test_add_func ("/painting/canvas-size", test_canvas_size);
  return g_test_run ();
}
