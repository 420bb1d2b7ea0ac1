#include "ac-test.h"
#include "game/ac-sprite.h"
#include "index/ac-skin-colors.h"

#define PICTURE "more than eight bytes"

static void
test_grid_of_a_skin (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "S_SKIN", "name a", "WALKA1", PICTURE, "WALKA2A8",
                                          PICTURE, "STNDA0", PICTURE, "WALKC0", PICTURE, NULL);
  g_autoptr (AcSprite) sprite = ac_sprite_find (ac_game_find ("srb2"), list, 2);
  guint frame, column;

  g_assert_null (ac_sprite_find (ac_game_find ("srb2"), list, 0));
  g_assert_cmpstr (sprite->name, ==, "WALK");
  g_assert_cmpuint (sprite->marker, ==, 0);
  g_assert_cmpuint (sprite->frames->len, ==, 3);
  g_assert_cmpuint (sprite->n_rotations, ==, 8);
  g_assert_cmphex (ac_sprite_frame_at (sprite, 0)->mirrored, ==, 0x80);
  g_assert_true (ac_sprite_locate (sprite, 2, &frame, &column));
  g_assert_cmpuint (column, ==, 1);
}

static void
test_doom_frames_after_z (void)
{
  g_autoptr (AcList) iwad = ac_test_open (AC_TEST_FREEDOOM);
  guint first = ac_list_find_name (iwad, "VILEA1D1");
  g_autoptr (AcSprite) sprite = ac_sprite_find (ac_game_find ("doom"), iwad, first);
  g_autofree char *label = ac_sprite_dup_frame_label (sprite, 28);

  g_assert_cmpuint (sprite->frames->len, ==, 29);
  g_assert_cmpstr (label, ==, "]");
  for (guint frame = 0; frame < sprite->frames->len; frame++)
    g_assert_cmphex (ac_sprite_frame_at (sprite, frame)->missing, ==, 0);
  g_assert_null (ac_sprite_find (ac_game_find ("doom"), iwad, ac_list_find_name (iwad, "STBAR")));
}

static void
test_skin_colors (void)
{
  g_autoptr (AcList) list = ac_test_list (
      "zip", "SOC/a.soc",
      "SkinColor SKINCOLOR_A\nName = Late\nRamp = 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,9\n", "Lua/a.lua",
      "skincolors[SKINCOLOR_A] = { name = 'Early', ramp = {2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2} }\n"
      "skincolors[SKINCOLOR_B] = { name = 'B', ramp = {3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3} }\n",
      "S_SKIN", "name = a\r\nstartcolor = 32\r\nprefcolor = Late\r\n", NULL);
  GArray *colors = ac_skin_colors_get (list);
  AcSkinPaint paint = ac_skin_paint_read (ac_game_find ("srb2"), list, 2);
  guint8 palette[768], repainted[768], ramp[AC_SKIN_RAMP_SIZE];

  g_assert_cmpuint (colors->len, ==, 2);
  g_assert_cmpstr (g_array_index (colors, AcColorDef, 0).name, ==, paint.preferred);

  for (guint i = 0; i < sizeof palette; i++)
    palette[i] = (guint8) (i / 3);
  ac_skin_repaint_palette (palette, paint.start, g_array_index (colors, AcColorDef, 0).ramp,
                           repainted);
  for (gsize i = 0; i < 256; i++)
    g_assert_cmpuint (repainted[i * 3], ==, i == 47 ? 9 : i >= 32 && i < 47 ? 1 : i);

  ac_skin_ramp_spread (7, 0, ramp);
  g_assert_cmpmem (ramp, sizeof ramp,
                   ((guint8[]){ 7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0 }), sizeof ramp);
  ac_skin_ramp_spread (0, 255, ramp);
  g_assert_cmpuint (ramp[15], ==, 255);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/sprite/grid-of-a-skin", test_grid_of_a_skin);
  g_test_add_func ("/sprite/doom-frames-after-z", test_doom_frames_after_z);
  g_test_add_func ("/sprite/skin-colors", test_skin_colors);
  return g_test_run ();
}
