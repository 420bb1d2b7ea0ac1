/* Editing TEXTURES and ANIMDEFS as text. */
#include "ac-test-addon.h"
#include "edits/ac-texture-edits.h"
#include "media/text/ac-texture-text.h"

#define PATCHES "Patches/A=@patch 1 16|Patches/B=@patch 2 8|Patches/P=@png 3 8"
#define EDIT(...) (&(AcTextureEdit){ __VA_ARGS__ })
#define PATCH(...) .value = { .alpha = 255, .name = __VA_ARGS__ }

static const AcTextureDefs *
get_defs (AcList *list)
{
  return ac_reader_get (&ac_textures_reader,
                        list->entries[ac_list_find_name (list, "TEXTURES")]->blob, NULL);
}

static AcList *
new_pack (const char *textures, const char *animdefs)
{
  AcList *list = ac_test_addon ("zip", PATCHES);

  ac_test_append (&list, "TEXTURES", ac_test_blob (textures));
  if (animdefs != NULL)
    ac_test_append (&list, "ANIMDEFS", ac_test_blob (animdefs));
  return list;
}

static AcList *
apply (const char *game, AcList *list, AcTextureEdit *edit, GError **error)
{
  const AcTextureDefs *defs = get_defs (list);

  edit->lump = list->entries[ac_list_find_name (list, "TEXTURES")]->id;
  if (edit->texture < defs->textures->len)
    g_strlcpy (edit->expected, ac_texture_def_at (defs, edit->texture)->name, 9);
  return ac_textures_edit (ac_game_find (game), NULL, list, edit, 1, NULL, error);
}

/* The text after the edit, or its error. */
static const char *
edited (const char *game, const char *text, AcTextureEdit *edit)
{
  g_autoptr (AcList) list = new_pack (text, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) result = apply (game, list, edit, &error);

  return result != NULL ? ac_test_text (result, "TEXTURES") : ac_test_intern (error->message);
}

#define assert_edit(before, edit, after) g_assert_cmpstr (edited ("srb2", before, edit), ==, after)

#define HEAD "// Walls\r\nTexture \"T\",8,8 {\r\n"
#define LINE_A "  Patch \"A\" , 8 /* x */ ,\t08 // first\r\n"
#define LINE_B "  Patch \"B\", 1, 2 { FlipY }\r\n"
#define TWO HEAD LINE_A LINE_B "}\r\n"

static void
test_patches_keep_the_layout (void)
{
  assert_edit (TWO, EDIT (AC_TEXTURE_SET_PATCH, PATCH ("A", -120, 8)),
               HEAD "  Patch \"A\" , -120 /* x */ ,\t08 // first\r\n" LINE_B "}\r\n");
  assert_edit (TWO, EDIT (AC_TEXTURE_RAISE_PATCH), HEAD LINE_B LINE_A "}\r\n");
  assert_edit (TWO, EDIT (AC_TEXTURE_REMOVE_PATCH), HEAD LINE_B "}\r\n");
  assert_edit (TWO, EDIT (AC_TEXTURE_ADD_PATCH, PATCH ("P")),
               HEAD LINE_A LINE_B "  Patch \"P\", 0, 0\r\n}\r\n");
  assert_edit (TWO, EDIT (AC_TEXTURE_SET_PATCH, .patch = 1, PATCH ("P", 1, 2)),
               HEAD LINE_A "  Patch \"P\", 1, 2\r\n}\r\n");
  assert_edit (TWO,
               EDIT (AC_TEXTURE_SET_PATCH, .patch = 1,
                     .value = { "B", 1, 2, TRUE, FALSE, 127, AC_PATCH_ADD }),
               HEAD LINE_A "  Patch \"B\", 1, 2 { FlipX Style Add Alpha 0.5 }\r\n}\r\n");
  assert_edit ("Texture T,8,8{Patch A,0,0\n{\n\t\tAlpha 0.2 // faint\n}}",
               EDIT (AC_TEXTURE_SET_PATCH, .value = { "A", .flip_x = TRUE, .alpha = 191 }),
               "Texture T,8,8{Patch A,0,0\n{\n\t\tAlpha 0.75 // faint\n\t\tFlipX\n}}");
  /* The game would read “5//” as one word. */
  assert_edit ("Texture T,8,8{Patch A,0,10// y\n}", EDIT (AC_TEXTURE_SET_PATCH, PATCH ("A", 0, 5)),
               "Texture T,8,8{Patch A,0,5 // y\n}");
}

static void
test_textures_keep_the_layout (void)
{
  const char *copied = edited ("srb2", TWO, EDIT (AC_TEXTURE_DUPLICATE, .name = "u"));

  g_assert_cmpstr (copied, ==, TWO "\r\nTexture \"U\",8,8 {\r\n" LINE_A LINE_B "}\r\n");
  assert_edit (copied, EDIT (AC_TEXTURE_DELETE, .texture = 1), TWO);
  assert_edit (TWO, EDIT (AC_TEXTURE_DELETE), "// Walls\r\n");
  assert_edit (TWO, EDIT (AC_TEXTURE_RESIZE, .width = 128, .height = 8),
               "// Walls\r\nTexture \"T\",128,8 {\r\n" LINE_A LINE_B "}\r\n");
  ac_assert_contains (edited ("srb2", TWO, EDIT (AC_TEXTURE_NEW, .name = "N", PATCH ("A"))),
                      "}\r\n\r\nTexture \"N\", 16, ");
  g_assert_true (
      g_str_has_prefix (edited ("srb2", "// open", EDIT (AC_TEXTURE_NEW, .name = "N", PATCH ("A"))),
                        "// open\n\nWallTexture N, 16, "));
  g_assert_cmpstr (edited ("gzdoom", "Texture optional T, 1, 1",
                           EDIT (AC_TEXTURE_ADD_PATCH, .expected = "T", PATCH ("A"))),
                   ==, "Texture optional T, 1, 1 {Patch A, 0, 0}");
}

static void
test_refuses_what_would_not_load (void)
{
  const char *one = "WallTexture T, 8, 8 { Patch A, 0, 0 }\n";
  const struct
  {
    const char *game;
    AcTextureEdit *edit;
    const char *message;
  } cases[] = {
    { "srb2", EDIT (AC_TEXTURE_REMOVE_PATCH), "at least one patch" },
    { "srb2", EDIT (AC_TEXTURE_ADD_PATCH, PATCH ("GONE")), "would not find a patch called GONE" },
    { "srb2", EDIT (AC_TEXTURE_DUPLICATE, .name = "t"), "already has a texture called T" },
    { "srb2", EDIT (AC_TEXTURE_RENAME, .name = "NINEBYTES"), "1 to 8" },
    { "srb2", EDIT (AC_TEXTURE_RENAME, .name = "A,B"), "plain letters" },
    { "srb2", EDIT (AC_TEXTURE_RENAME, .name = "-X"), "would not take" },
    { "srb2", EDIT (AC_TEXTURE_RESIZE, .width = 0, .height = 4), "at least 1×1" },
    { "srb2", EDIT (AC_TEXTURE_SET_PATCH, PATCH ("A", 40000)), "runs from" },
    { "srb2", EDIT (AC_TEXTURE_SET_PATCH, PATCH ("A", .style = AC_PATCH_OVERLAY)), "cannot draw" },
    { "srb2", EDIT (AC_TEXTURE_RAISE_PATCH), "has changed" },
    { "kart", EDIT (AC_TEXTURE_SET_PATCH, PATCH ("A", .flip_x = TRUE)), "cannot draw" },
    { "kart", EDIT (AC_TEXTURE_ADD_PATCH, PATCH ("P")), "Convert it to a Doom picture" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    ac_assert_contains (edited (cases[i].game, one, cases[i].edit), cases[i].message);
  ac_assert_contains (edited ("srb2", "/* open", EDIT (AC_TEXTURE_NEW, .name = "N", PATCH ("A"))),
                      "Close this comment");
  ac_assert_contains (edited ("kart", TWO, EDIT (AC_TEXTURE_NEW, .name = "N", PATCH ("A"))),
                      "WallTexture \"N\"");
}

/* Whatever the spacing, the text goes on saying what the edits made of it. */
static void
test_random_edits_read_back (void)
{
  static const char *const gaps[] = { " ", "\n", "\r\n\t", " /* c */ ", " // c\n", ";" };
  g_auto (GStrv) words = g_strsplit (
      "Texture T , 8 , 8 { Patch A , 0 , 0 { FlipX Alpha 0.5 } Patch \"B\" , 1 , 10 }", " ", -1);

  for (guint round = 0; round < 150; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GArray) model = g_array_new (FALSE, FALSE, sizeof (AcPatchDef));
      g_autoptr (AcList) list = NULL;

      for (char **word = words; *word != NULL; word++)
        g_string_append (g_string_append (text, *word),
                         gaps[g_test_rand_int_range (0, G_N_ELEMENTS (gaps))]);
      list = new_pack (text->str, NULL);
      g_array_append_vals (model, get_defs (list)->patches->data, 2);
      for (guint step = 0; step < 12; step++)
        {
          AcTextureEdit edit = {
            g_test_rand_int_range (AC_TEXTURE_ADD_PATCH, AC_TEXTURE_SET_PATCH + 1),
            .patch = g_test_rand_int_range (0, (int) model->len), PATCH ("A")
          };
          AcPatchDef *patch = &g_array_index (model, AcPatchDef, edit.patch), under = *patch;
          g_autoptr (AcList) before = NULL;

          if (edit.action == AC_TEXTURE_ADD_PATCH)
            g_array_append_val (model, edit.value);
          else if (edit.action == AC_TEXTURE_REMOVE_PATCH && model->len > 1)
            g_array_remove_index (model, edit.patch);
          else if (edit.action == AC_TEXTURE_RAISE_PATCH && edit.patch + 1 < model->len)
            patch[0] = patch[1], patch[1] = under;
          else
            {
              edit.action = AC_TEXTURE_SET_PATCH;
              *patch = edit.value =
                  (AcPatchDef){ "B",
                                g_test_rand_int_range (-20, 20),
                                g_test_rand_int_range (-20, 20),
                                g_test_rand_bit (),
                                g_test_rand_bit (),
                                g_test_rand_bit () ? 255
                                                   : g_test_rand_int_range (0, 101) * 255 / 100,
                                g_test_rand_int_range (0, 3) };
            }
          before = g_steal_pointer (&list);
          list = apply ("srb2", before, &edit, NULL);
          g_assert_cmpstr (get_defs (list)->error.message, ==, NULL);
          g_assert_cmpuint (get_defs (list)->patches->len, ==, model->len);
          for (guint i = 0; i < model->len; i++)
            {
              const AcPatchDef *a = &g_array_index (model, AcPatchDef, i);
              const AcPatchDef *b = &g_array_index (get_defs (list)->patches, AcPatchDef, i);

              g_assert_cmpstr (a->name, ==, b->name);
              g_assert_true (a->x == b->x && a->y == b->y && a->flip_x == b->flip_x
                             && a->flip_y == b->flip_y && a->style == b->style);
              g_assert_cmpint (ac_patch_get_percent (a), ==, ac_patch_get_percent (b));
            }
        }
    }
}

static void
test_textures_from_pictures (void)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) list =
      ac_test_addon ("zip", PATCHES "|Textures/W=@patch 1 8|Flats/F=@png 1 8");
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  g_autoptr (GArray) pictures = ac_selection_new_range (0, 4);
  g_autoptr (GArray) flat = ac_selection_new_range (4, 1);
  g_autoptr (GError) error = NULL;
  guint count;
  AcId lump;
  g_autoptr (AcList) made = ac_textures_make (game, stack, pictures, &lump, &count, NULL);
  g_autoptr (AcReport) report = ac_test_check (made, "srb2");
  g_autoptr (GPtrArray) choices = ac_textures_dup_choices (game, stack, AC_NAME_PATCH);

  g_assert_cmpuint (count, ==, 3);
  g_assert_cmpstr (made->entries[ac_list_find_id (made, lump)]->name, ==, "TEXTURES.txt");
  ac_assert_contains (ac_test_text (made, "TEXTURES.txt"),
                      "{\n\tPatch A, 0, 0\n}\n\nWallTexture B, 8, ");
  g_assert_null (strstr (ac_test_findings (report), "TEXTURES"));
  g_assert_null (ac_textures_make (game, stack, flat, &lump, &count, &error));
  ac_assert_contains (error->message, "Flats/F: The game would not take this picture");
  g_assert_cmpuint (choices->len, ==, 4);
}

#define DEFINE(name) "Texture " name ", 8, 8 { Patch B, 0, 0 } // " name "\n"
#define FOUR DEFINE ("W1") DEFINE ("W2") DEFINE ("W3") DEFINE ("W4")

static const char *
animdefs_after (const char *animdefs, AcTextureEdit *edit)
{
  g_autoptr (AcList) list = new_pack (FOUR, animdefs);
  g_autoptr (AcList) result = apply ("srb2", list, edit, NULL);

  return ac_test_text (result, "ANIMDEFS");
}

static void
test_animations_follow_their_ends (void)
{
  const char *three = "// Water\nTexture W1 Range w3 Tics 2 // quick\n";

  g_assert_cmpstr (animdefs_after (three, EDIT (AC_TEXTURE_RENAME, .texture = 2, .name = "END")),
                   ==, "// Water\nTexture W1 Range END Tics 2 // quick\n");
  g_assert_cmpstr (animdefs_after (three, EDIT (AC_TEXTURE_DELETE)), ==,
                   "// Water\nTexture W2 Range w3 Tics 2 // quick\n");
  g_assert_cmpstr (animdefs_after (three, EDIT (AC_TEXTURE_DELETE, .texture = 1)), ==, three);
  g_assert_cmpstr (animdefs_after ("Texture W1 Range W2 Tics 2\nTexture W3 Range W4 Tics 2\n",
                                   EDIT (AC_TEXTURE_DELETE, .texture = 1)),
                   ==, "Texture W3 Range W4 Tics 2\n");
}

/* Animates the first of the archive's textures and another. */
static AcList *
animate (AcList *list, guint second, guint tics, GError **error)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  g_autoptr (GArray) frames = ac_selection_new_range (0, 1);

  g_array_append_val (frames, second);
  return ac_animation_make (game, stack, frames, tics, error);
}

static void
test_making_an_animation (void)
{
  g_autoptr (AcList) flats = ac_test_addon (
      "zip", "Flats/F1=@png 1 8|Flats/X=@png 2 8|Flats/F2=@png 3 8|Textures/W=@png 1 8");
  g_autoptr (AcList) flowing = animate (flats, 2, 3, NULL);
  g_autoptr (AcList) faster = animate (flowing, 1, 1, NULL);
  g_autoptr (AcList) walls = new_pack (FOUR, "// none yet");
  g_autoptr (AcList) moving = animate (walls, 2, 4, NULL);
  g_autoptr (GError) mixed = NULL;
  g_autoptr (GError) taken = NULL;

  g_assert_cmpstr (ac_test_names (flowing), ==,
                   "Flats/F1 Flats/F2 Flats/X Textures/W ANIMDEFS.txt");
  g_assert_cmpstr (ac_test_text (flowing, "ANIMDEFS.txt"), ==, "Flat F1 Range F2 Tics 3\n");
  g_assert_cmpstr (ac_test_text (faster, "ANIMDEFS.txt"), ==, "Flat F1 Range F2 Tics 1\n");
  g_assert_cmpstr (ac_test_text (moving, "TEXTURES"), ==,
                   DEFINE ("W1") "\n" DEFINE ("W3") DEFINE ("W2") DEFINE ("W4"));
  g_assert_cmpstr (ac_test_text (moving, "ANIMDEFS"), ==,
                   "// none yet\nTexture W1 Range W3 Tics 4\n");
  g_assert_null (animate (flats, 3, 4, &mixed));
  ac_assert_contains (mixed->message, "all flats");
  g_assert_null (animate (moving, 3, 4, &taken));
  ac_assert_contains (taken->message, "W1 is a frame of another animation");
}

static void
test_frames_span_the_stack (void)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) base =
      new_pack (FOUR, "Texture W3 Range W4 Tics 2\nTexture NO Range W2 Tics 1");
  g_autoptr (AcList) addon = ac_test_addon ("zip", "Flats/F=@png 1 8|Textures/W4=@png 1 8");
  g_autoptr (AcStack) below = ac_stack_new_over (&game->naming, NULL, base);
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, below, addon);
  g_autoptr (GArray) animations = ac_animations_dup (game, stack);
  const AcAnimation *found =
      ac_animations_find (animations, ac_texture_place_find (game, stack, "f", TRUE));
  g_autoptr (GArray) frames = ac_animation_dup_frames (game, stack, found);

  /* The add-on's W4 ends the range, which takes in the hidden one and the flat. */
  g_assert_cmpuint (animations->len, ==, 1);
  g_assert_cmpuint (frames->len, ==, 4);
  g_assert_null (ac_animations_find (animations, ac_texture_place_find (game, stack, "W2", FALSE)));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/texture-edits/patches-keep-the-layout", test_patches_keep_the_layout);
  g_test_add_func ("/texture-edits/textures-keep-the-layout", test_textures_keep_the_layout);
  g_test_add_func ("/texture-edits/refuses-what-would-not-load", test_refuses_what_would_not_load);
  g_test_add_func ("/texture-edits/random-edits-read-back", test_random_edits_read_back);
  g_test_add_func ("/texture-edits/from-pictures", test_textures_from_pictures);
  g_test_add_func ("/texture-edits/animations-follow", test_animations_follow_their_ends);
  g_test_add_func ("/texture-edits/making-an-animation", test_making_an_animation);
  g_test_add_func ("/texture-edits/frames-span-the-stack", test_frames_span_the_stack);
  return g_test_run ();
}
