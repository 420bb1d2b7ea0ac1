#include "ac-test.h"
#include "edits/ac-texture-edits.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-png.h"
#include "media/picture/ac-texture.h"
#include "model/ac-edit.h"

/* A row of greys; a negative one is a hole. */
static AcBlob *
new_patch (const int *greys, guint width)
{
  g_autoptr (AcPicture) picture = ac_picture_new_rgba (width, 1, NULL);

  for (gsize x = 0; x < width; x++)
    if (greys[x] >= 0)
      memcpy (picture->rgba + x * 4, (guint8[]){ greys[x], greys[x], greys[x], 255 }, 4);
  return ac_png_encode (picture, TRUE);
}

static AcPicture *
render (const char *game_id, AcList *base, AcList *list, const char *name, GError **error)
{
  const AcGame *game = ac_game_find (game_id);
  g_autoptr (AcStack) below = ac_stack_new_over (&game->naming, NULL, base);
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, below, list);
  AcPictureContext context = ac_game_get_picture_context (game, stack);

  return ac_texture_render (&context, name, NULL, error);
}

/* The greys of a 4×1 texture of these patches, or the error. */
static const char *
compose (const char *patches)
{
  g_autofree char *text = g_strdup_printf ("WallTexture T, 4, 1 { %s }\n", patches);
  g_autoptr (AcList) base = ac_test_list ("zip", "Patches/", "", NULL);
  g_autoptr (AcList) list = ac_test_list ("zip", "TEXTURES.txt", text, NULL);
  g_autoptr (GString) greys = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcPicture) picture = NULL;

  ac_test_append (&base, "Patches/BACK.png", new_patch ((int[]){ 100, 100, 100 }, 3));
  ac_test_append (&list, "Patches/TOP.png", new_patch ((int[]){ 200, -1, 40 }, 3));
  picture = render ("srb2", base, list, "t", &error);
  if (picture == NULL)
    return ac_test_intern (error->message);
  for (guint x = 0; x < 4; x++)
    g_string_append_printf (
        greys, "%d ", ac_picture_alpha_at (picture, x) ? ac_picture_colour_at (picture, x)[0] : -1);
  return ac_test_intern (g_strchomp (greys->str));
}

static void
test_composes (void)
{
  g_assert_cmpstr (compose ("Patch BACK, 0, 0 Patch TOP, 1, 0"), ==, "100 200 100 40");
  g_assert_cmpstr (compose ("Patch TOP, -2, 0 Patch TOP, 2, 0 { FlipX }"), ==, "40 -1 40 -1");
  g_assert_cmpstr (compose ("Patch BACK, 0, 0 Patch TOP, 1, 0 { Style Translucent Alpha 0.5 }"), ==,
                   "100 150 100 -1");
  g_assert_cmpstr (compose ("Patch BACK, 0, 0 Patch TOP, 0, 0 { Style Add }"), ==,
                   "255 100 139 -1");
  g_assert_cmpstr (compose ("Patch BACK, 0, 0 Patch TOP, 0, 0 { Style Subtract }"), ==,
                   "0 100 61 -1");
  g_assert_cmpstr (compose ("Patch BACK, 0, 0 Patch TOP, 0, 0 { Style ReverseSubtract }"), ==,
                   "99 100 0 -1");
  g_assert_cmpstr (compose ("Patch BACK, 0, 0 Patch TOP, 0, 0 { Style Modulate }"), ==,
                   "78 100 15 -1");
  ac_assert_contains (compose ("Patch GONE, 0, 0"), "GONE");
  ac_assert_contains (compose ("Patch BACK 0"), "TEXTURES.txt: Line 1");
}

/* DeuTex lists Freedoom's textures on its own, patch by patch. */
static void
test_doom_agrees_with_deutex (void)
{
  g_autoptr (AcList) iwad = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcStack) stack = ac_stack_new_over (&ac_game_find ("doom")->naming, NULL, iwad);
  g_autoptr (AcTextureDefs) defs = ac_textures_read (&(AcPictureContext){ .stack = stack }, iwad,
                                                     ac_list_find_name (iwad, "TEXTURE1"), NULL);
  g_autoptr (GString) ours = g_string_new (NULL);
  g_autoptr (GRegex) noise = g_regex_new (";.*|\\s", 0, 0, NULL);
  g_autofree char *listing = NULL;
  g_autofree char *theirs = NULL;

  for (guint i = 0; i < defs->textures->len; i++)
    {
      const AcTextureDef *texture = &g_array_index (defs->textures, AcTextureDef, i);

      g_string_append_printf (ours, "%s%d%d", texture->name, texture->width, texture->height);
      for (guint j = 0; j < texture->n_patches; j++)
        g_string_append_printf (ours, "*%s%d%d", texture->patches[j].name, texture->patches[j].x,
                                texture->patches[j].y);
    }

  ac_test_output ("cp", AC_TEST_FREEDOOM, "doom2.wad", NULL);
  ac_test_output ("/usr/games/deutex", "-doom2", ".", "-textures", "-xtract", "doom2.wad", NULL);
  g_assert_true (
      g_file_get_contents (ac_test_path ("textures/texture1.txt"), &listing, NULL, NULL));
  theirs = g_regex_replace_literal (noise, listing, -1, 0, "", 0, NULL);
  g_assert_cmpuint (defs->textures->len, >, 400);
  g_assert_true (g_str_equal (ours->str, theirs));
}

static void
test_doom_patches_come_from_the_base (void)
{
  g_autoptr (AcList) iwad = ac_test_open (AC_TEST_FREEDOOM);
  g_autoptr (AcList) pwad = ac_test_list ("wad", NULL);
  g_autoptr (AcPicture) picture = NULL;

  ac_test_append (&pwad, "TEXTURE1",
                  ac_blob_ref (iwad->entries[ac_list_find_name (iwad, "TEXTURE1")]->blob));
  picture = render ("doom", iwad, pwad, "BIGDOOR2", NULL);
  g_assert_cmpuint (picture->width, ==, 128);
  for (gsize at = 0; at < ac_picture_count (picture); at++)
    g_assert_cmpuint (ac_picture_alpha_at (picture, at), ==, 255);
}

static void
test_cut_off_binary (void)
{
  static const guint8 whole[] = { 1, 0, 0,    0,    8, 0, 0, 0, 'T', 0, 0, 0, 0, 0,
                                  0, 0, 0,    0,    0, 0, 8, 0, 8,   0, 0, 0, 0, 0,
                                  1, 0, 0xff, 0xff, 2, 0, 7, 0, 0,   0, 0, 0 };
  g_autoptr (GBytes) pnames = g_bytes_new_static ("", 0);

  for (gsize size = 0; size <= sizeof whole; size++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (whole, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (AcTextureDefs) defs = ac_textures_read_binary (bytes, pnames, &error);

      if (size < sizeof whole)
        g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
      else
        g_assert_cmpint (g_array_index (defs->patches, AcPatchDef, 0).x, ==, -1);
    }
}

static void
test_strife_binary (void)
{
  static const guint8 lump[] = { 1, 0, 0, 0, 8, 0, 0, 0, 'T', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                 8, 0, 4, 0, 2, 0, 0, 0, 0,   0, 0, 0, 5, 0, 6, 0, 1, 0, 0, 0 };
  g_autoptr (GBytes) pnames = g_bytes_new_static ("\2\0\0\0"
                                                  "A\0\0\0\0\0\0\0"
                                                  "B\0\0\0\0\0\0",
                                                  20);

  /* With and without padding after it. */
  for (gsize size = sizeof lump - 2; size <= sizeof lump; size += 2)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (lump, size);
      g_autoptr (AcTextureDefs) defs = ac_textures_read_binary (bytes, pnames, NULL);

      g_assert_cmpuint (defs->patches->len, ==, 2);
      g_assert_cmpstr (g_array_index (defs->patches, AcPatchDef, 1).name, ==, "B");
      g_assert_cmpint (g_array_index (defs->patches, AcPatchDef, 1).y, ==, 6);
    }
}

static AcList *
new_zdoom_mod (const char *text)
{
  AcList *list = ac_test_list ("zip", "TEXTURES", text, "defs/textures.txt",
                               "Flat INNER, 2, 1 { Patch RAMP, 0, 0 { FlipX } }", "defs/bad.txt",
                               "\nTexture", NULL);

  ac_test_append (&list, "patches/deep/RAMP.png", new_patch ((int[]){ 100, 200 }, 2));
  return list;
}

/* The red of each pixel of the texture T, or the error. */
static const char *
render_zdoom (const char *game, const char *text)
{
  g_autoptr (AcList) base = ac_test_list ("zip", NULL);
  g_autoptr (AcList) list = new_zdoom_mod (text);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcPicture) picture = render (game, base, list, "T", &error);
  g_autoptr (GString) reds = g_string_new (error != NULL ? error->message : "");

  for (gsize at = 0; picture != NULL && at < ac_picture_count (picture); at++)
    g_string_append_printf (reds, "%d ", picture->rgba[at * 4]);
  return ac_test_intern (reds->str);
}

static void
test_zdoom (void)
{
  static const char *const cases[][2] = {
    { "\xEF\xBB\xBF"
      "Define X force32bit 8 8 Remap wall A B NoTrim C Sprite EMPTY, 1, 1\n"
      "Texture optional \"T\", 2, 1 { XScale 2.0 WorldPanning Offset -1, 2 Patch RAMP, 0, 0 }",
      "100 200 " },
    { "Graphic T, 2, 1 { Graphic \"Patches/Deep/ramp.png\", 1, 0 }", "0 100 " },
    { "Texture T, 1, 2 { Patch RAMP, 0, 0 { Rotate 90 } }", "100 200 " },
    { "Texture T, 1, 2 { Patch RAMP, 0, 0 { Rotate -90 } }", "200 100 " },
    { "Texture T, 1, 2 { Patch RAMP, 0, 0 { Rotate 90 FlipX } }", "200 100 " },
    { "#include \"DEFS/textures.txt\"\nTexture T, 2, 1 { Patch INNER, 0, 0 }", "200 100 " },
    { "Texture T, 2, 1 { Patch RAMP, 0, 0 { Blend \"#330000\" } }", "20 40 " },
    { "Texture T, 2, 1 { Patch RAMP, 0, 0 { Blend 0, 0, 0, 0.5 } }", "50 100 " },
    { "Texture T, 2, 1 { Patch RAMP, 0, 0 { Translation Inverse } }", "155 55 " },
    { "Texture T, 2, 1 { Patch RAMP, 0, 0 Patch RAMP, 0, 0 { Style Add Alpha 0.2 } }", "120 240 " },
    { "Texture T, 2, 1 { Patch RAMP, 0, 0 { Translation Ice } }", "cannot recolour" },
    { "Texture T, 2, 1 { Patch T, 0, 0 }", "The patch T" },
    { "Texture T, 2, 1 { Colour 1 }", "“Colour”" },
    { "#include \"defs/bad.txt\"", "Line 1: In “defs/bad.txt”, line 2" },
    { "#include \"none.txt\"", "none.txt" },
    { "#include TEXTURES", "includes itself" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    ac_assert_contains (render_zdoom ("doom", cases[i][0]), cases[i][1]);
  ac_assert_contains (render_zdoom ("srb2", "Flat T, 2, 1 { Patch RAMP, 0, 0 }"), "other engines");
}

static void
test_moving_an_included_patch (void)
{
  const AcGame *game = ac_game_find ("doom");
  g_autoptr (AcList) list = new_zdoom_mod ("#include \"defs/textures.txt\"");
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  AcPictureContext context = ac_game_get_picture_context (game, stack);
  AcTextureEdit edit = { AC_TEXTURE_SET_PATCH, list->entries[0]->id, .expected = "INNER",
                         .value = { "RAMP", 12, -3, .flip_x = TRUE, .alpha = 255 } };
  g_autoptr (AcList) moved = ac_textures_edit (game, NULL, list, &edit, 1, NULL, NULL);

  g_assert_cmpstr (ac_test_text (moved, list->entries[1]->name), ==,
                   "Flat INNER, 2, 1 { Patch RAMP, 12, -3 { FlipX } }");
  g_assert_false (ac_textures_is_in_use (&context, list, 1));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/texture/composes", test_composes);
  g_test_add_func ("/texture/doom-agrees-with-deutex", test_doom_agrees_with_deutex);
  g_test_add_func ("/texture/doom-patches-come-from-the-base",
                   test_doom_patches_come_from_the_base);
  g_test_add_func ("/texture/cut-off-binary", test_cut_off_binary);
  g_test_add_func ("/texture/strife-binary", test_strife_binary);
  g_test_add_func ("/texture/zdoom", test_zdoom);
  g_test_add_func ("/texture/moving-an-included-patch", test_moving_an_included_patch);
  return g_test_run ();
}
