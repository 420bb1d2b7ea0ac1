/* Reading and editing a character, its pivots and its translations. */
#include "ac-test-picture.h"
#include "edits/ac-character-edits.h"
#include "edits/ac-pivots.h"
#include "index/ac-translations.h"

static AcList *
make_fox (const char *text)
{
  static const char *const frames[] = { "Fox/STNDA0.lmp", "Fox/WALKA0.lmp", "Fox/WALKB0.lmp",
                                        "Fox/ROLLA0.lmp", "Fox/XTRAA0.lmp" };
  AcList *list =
      ac_test_list ("zip", "SOC/fox.soc", "Character\nSkinName = fox\nStatus = 1\n", NULL);

  ac_test_append_palette (&list);
  ac_test_append (&list, "Fox/S_SKIN", ac_test_blob (text));
  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    ac_test_append (&list, frames[i],
                    ac_test_patch ((char[]){ (char) ('a' + i), '.', 0 }, 3, (int) i));
  ac_test_append (&list, "Fox/S_SUPER", ac_test_blob (""));
  ac_test_append (&list, "Fox/Super/WALKA0.lmp", ac_test_patch ("s", 0, 0));
  return list;
}

/* Takes over `list`. */
static AcCharacter *
read_over (AcStack *base, AcList *list)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) own = list;
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, base, own);

  return ac_character_read (game, stack, own, 0);
}

static void
apply (AcCharacter **character, AcList *edited)
{
  g_assert_nonnull (edited);
  ac_character_free (*character);
  *character = read_over (NULL, edited);
}

static void
set (AcCharacter **character, const char *key, const char *typed)
{
  apply (character, ac_character_set (*character, ac_skin_setting_find ((*character)->game, key),
                                      typed, NULL));
}

static const char *
shown_for (const AcCharacter *character, const char *name, gboolean is_super)
{
  guint found =
      ac_character_resolve (character, ac_character_find_animation (character, name), &is_super);
  g_autofree char *text = g_strconcat (is_super ? "super " : "",
                                       ac_character_animation_at (character, found)->name, NULL);

  return ac_test_intern (text);
}

static void
test_fallbacks (void)
{
  g_autoptr (AcCharacter) fox = read_over (NULL, make_fox ("name = fox\n"));

  g_assert_cmpstr (shown_for (fox, "RUN_", FALSE), ==, "WALK");
  g_assert_cmpstr (shown_for (fox, "GASP", FALSE), ==, "WALK");
  g_assert_cmpstr (shown_for (fox, "DRWN", FALSE), ==, "STND");
  g_assert_cmpstr (shown_for (fox, "JUMP", FALSE), ==, "ROLL");
  g_assert_cmpstr (shown_for (fox, "RUN_", TRUE), ==, "super WALK");
  g_assert_cmpstr (shown_for (fox, "ROLL", TRUE), ==, "ROLL");
  g_assert_false (
      ac_character_animation_at (fox, ac_character_find_animation (fox, "SWIM"))->is_listed);

  set (&fox, "nojumpspin", "true");
  set (&fox, "ability", "5");
  g_assert_cmpstr (shown_for (fox, "JUMP", FALSE), ==, "WALK");
  g_assert_true (
      ac_character_animation_at (fox, ac_character_find_animation (fox, "SWIM"))->is_listed);
}

static void
test_copies_a_fallback (void)
{
  g_autoptr (AcCharacter) fox = read_over (NULL, make_fox ("name = fox\n"));

  apply (&fox, ac_character_copy_fallback (fox, "RUN_", FALSE, NULL));
  apply (&fox, ac_character_copy_fallback (fox, "ROLL", TRUE, NULL));
  g_assert_cmpstr (ac_test_describe_lump (fox->list, "Fox/RUN_B0.lmp"), ==, "c. 3,2");
  g_assert_cmpstr (shown_for (fox, "RUN_", FALSE), ==, "RUN_");
  g_assert_cmpstr (shown_for (fox, "ROLL", TRUE), ==, "super ROLL");
}

static void
test_settings_keep_the_text (void)
{
  g_autoptr (AcCharacter) fox = read_over (
      NULL, make_fox ("// mine\r\nname = fox\r\nNormalSpeed  =  40 // quick\r\nheight = 9\r\n"));
  g_autoptr (GError) error = NULL;

  set (&fox, "normalspeed", " 45 ");
  set (&fox, "realname", "Red Fox");
  set (&fox, "height", "");
  set (&fox, "name", "vixen");
  g_assert_cmpstr (
      ac_test_text (fox->list, "Fox/S_SKIN"), ==,
      "// mine\r\nname = vixen\r\nNormalSpeed  =  45 // quick\r\nrealname = Red_Fox\r\n");
  ac_assert_contains (ac_test_text (fox->list, "SOC/fox.soc"), "SkinName = vixen\n");
  g_assert_nonnull (fox->page.list);

  g_assert_null (
      ac_character_set (fox, ac_skin_setting_find (fox->game, "accelstart"), "256", &error));
  ac_assert_contains (error->message, "0 to 255");
}

static void
test_a_patch_inherits (void)
{
  g_autoptr (AcCharacter) fox = read_over (NULL, make_fox ("name = fox\nprefcolor = Red\n"));
  AcList *list = ac_test_list ("zip", "P/P_SKIN", "name = FOX\n", NULL);
  g_autoptr (AcCharacter) patch = NULL;
  const AcSprite *walk;
  gboolean flag;

  ac_test_append (&list, "P/WALKB0.lmp", ac_test_patch ("p", 0, 0));
  patch = read_over (fox->stack, list);
  walk = ac_character_animation_at (patch, ac_character_find_animation (patch, "WALK"))->sprites[0];
  g_assert_true (ac_character_find_frame (patch, walk, 0, 3, &flag).list == fox->list);
  g_assert_true (ac_character_find_frame (patch, walk, 1, 3, &flag).list == patch->list);
  g_assert_cmpstr (ac_character_get_paint (patch, FALSE).preferred, ==, "Red");

  for (guint frame = 0; frame < 2; frame++)
    {
      ac_character_find_picture (patch, ac_skin_picture_find (patch->game, "XTRA", frame), FALSE,
                                 &flag);
      g_assert_cmpint (flag, ==, frame == 1);
    }
}

static void
test_new_colour (void)
{
  static const guint8 ramp[AC_SKIN_RAMP_SIZE] = { 9, 8, 7, [15] = 255 };
  g_autoptr (AcCharacter) fox = read_over (NULL, make_fox ("name = fox\n"));
  g_autoptr (GArray) colors = NULL;

  g_assert_null (ac_character_add_color (fox, "blue", ramp, TRUE, NULL));
  apply (&fox, ac_character_add_color (fox, "Fern", ramp, TRUE, NULL));
  colors = ac_character_dup_colors (fox);
  g_assert_cmpstr (g_array_index (colors, AcColorDef, 0).name, ==, "Fern");
  g_assert_cmpmem (g_array_index (colors, AcColorDef, 0).ramp, sizeof ramp, ramp, sizeof ramp);
}

static void
test_pivots (void)
{
  g_autoptr (AcCharacter) fox = read_over (NULL, make_fox ("name = fox\n"));

  for (int step = 0; step < 3; step++)
    {
      g_autoptr (AcSprite) walk = ac_sprite_new_in_skin (fox->game, fox->list, 0, "WALK", FALSE);
      g_autoptr (AcPivots) pivots = ac_pivots_read (fox->game, fox->stack, fox->list, walk);

      g_assert_cmpint (pivots->is_set, ==, step > 0);
      g_assert_cmpint (pivots->frames[1].x, ==, -step);
      g_assert_cmpint (pivots->frames[1].y, ==, step * 7);
      pivots->frames[1] = (AcPivot){ -step - 1, step * 7 + 7 };
      apply (&fox, ac_pivots_write (pivots, 1, 2, fox->list, NULL));
    }
}

static void
test_translations (void)
{
  AcList *list = make_fox ("name = fox\n");
  const guint8 *palette = ac_test_picture_palette ();
  g_autoptr (AcCharacter) fox = NULL;
  g_autoptr (GPtrArray) translations = NULL;
  guint8 colours[AC_PALETTE_SIZE];

  ac_test_append (&list, "TRNSLATE", ac_test_blob ("Swap = \"10:12=32:30\"\n"));
  fox = read_over (NULL, list);
  translations = ac_translations_dup (fox->game, fox->stack);
  g_assert_cmpstr (((AcTranslation *) translations->pdata[0])->name, ==, "Swap");
  memcpy (colours, palette, sizeof colours);
  ac_translation_apply (translations->pdata[0], palette, colours);
  for (gsize i = 0; i < 256; i++)
    g_assert_cmpmem (colours + i * 3, 3, palette + (i >= 10 && i <= 12 ? 42 - i : i) * 3, 3);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/character/fallbacks", test_fallbacks);
  g_test_add_func ("/character/copies-a-fallback", test_copies_a_fallback);
  g_test_add_func ("/character/settings-keep-the-text", test_settings_keep_the_text);
  g_test_add_func ("/character/a-patch-inherits", test_a_patch_inherits);
  g_test_add_func ("/character/new-colour", test_new_colour);
  g_test_add_func ("/character/pivots", test_pivots);
  g_test_add_func ("/character/translations", test_translations);
  return g_test_run ();
}
