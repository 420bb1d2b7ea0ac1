/* What is Kart's own: its characters, its templates, and its tracks as they travel. */
#include "ac-test-addon.h"
#include "ac-test-picture.h"
#include "edits/ac-character-edits.h"
#include "edits/ac-sheet-plan.h"
#include "edits/ac-template.h"
#include "index/ac-game-pictures.h"

#define KART (ac_game_find ("kart"))
#define RACER \
  "PLAYPAL=@palette|Gem/S_SKIN=name = gem\nkartspeed = 3\nDSKWIN = DSYAY\nfacerank = GEMRANK\n|"

/* Takes over `list`. */
static AcCharacter *
read_racer (AcList *list)
{
  g_autoptr (AcList) own = list;
  g_autoptr (AcStack) stack = NULL;

  g_assert_nonnull (own);
  stack = ac_stack_new_over (&KART->naming, NULL, own);
  return ac_character_read (KART, stack, own, 0);
}

/* The lumps that an animation shows from the front. */
static const char *
frames_of (const AcCharacter *racer, const char *name)
{
  gboolean is_super = FALSE, mirrored;
  guint shown = ac_character_resolve (racer, ac_character_find_animation (racer, name), &is_super);
  const AcSprite *sprite = ac_character_animation_at (racer, shown)->sprites[0];
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < sprite->frames->len; i++)
    {
      AcSpriteSource source = ac_character_find_frame (racer, sprite, i, 0, &mirrored);

      g_string_append_printf (text, "%s%s ", mirrored ? "-" : "",
                              source.list->entries[source.index]->name);
    }
  return ac_test_intern (g_strchomp (text->str));
}

static void
test_animations (void)
{
  g_autoptr (AcCharacter) gem = read_racer (ac_test_addon (
      "zip", RACER
      "Gem/GEMSA0=@patch|Gem/GEMSB0=@patch|Gem/GEMSC0E0=@patch|Gem/GEMSD0F0=@patch|Gem/GEMSJ0=@patch|"
      "Gem/GEMRANK=@patch|Gem/GEMSQ0=@patch"));
  gboolean is_missing;

  g_assert_cmpstr (frames_of (gem, "AB"), ==, "Gem/GEMSA0 Gem/GEMSB0");
  g_assert_cmpstr (frames_of (gem, "EF"), ==, "-Gem/GEMSC0E0 -Gem/GEMSD0F0");
  g_assert_cmpstr (frames_of (gem, "AJ"), ==, "Gem/GEMSA0 Gem/GEMSJ0");
  /* Nothing stands in for half an animation, nor for a frame that the face parts from the rest. */
  g_assert_cmpstr (frames_of (gem, "GJ"), ==, "");
  g_assert_cmpstr (frames_of (gem, "Q"), ==, "");

  g_assert_cmpuint (
      ac_character_find_picture (gem, &KART->characters->pictures[0], FALSE, &is_missing).index, ==,
      7);
  g_assert_null (
      ac_character_find_picture (gem, &KART->characters->pictures[1], FALSE, &is_missing).list);
  g_assert_cmpuint (ac_character_get_paint (gem, FALSE).start, ==, 160);
  g_assert_cmpuint (ac_skin_paint_read (KART, gem->list, gem->marker).start, ==, 160);
}

static void
test_settings_faces_and_voices (void)
{
  g_autoptr (AcCharacter) gem = read_racer (
      ac_test_addon ("wad", "PLAYPAL=@palette|S_SKIN=name = gem\nDSKWIN = DSYAY\n|GEMSA0=@patch"));
  g_autoptr (AcBlob) png = ac_test_content ("@png");
  g_autoptr (AcBlob) voice = ac_test_content ("@dmx 11025 32");
  g_autoptr (AcCharacter) named =
      read_racer (ac_character_set (gem, ac_skin_setting_find (KART, "name"), "gems", NULL));
  g_autoptr (AcCharacter) faced =
      read_racer (ac_character_set_graphic (named, &KART->characters->pictures[1], png, NULL));
  g_autoptr (AcCharacter) voiced =
      read_racer (ac_character_set_sound (faced, &KART->characters->sounds[1], voice, NULL));
  g_autofree char *win = KART->characters->dup_sound_lump (voiced, &KART->characters->sounds[0]);
  g_autoptr (AcReport) report = ac_test_check (voiced->list, "kart");

  g_assert_cmpstr (ac_test_names (voiced->list), ==, "PLAYPAL GEMSWANT S_SKIN GEMSA0 DSGEMLOS");
  g_assert_cmpstr (ac_test_text (voiced->list, "S_SKIN"), ==,
                   "name = gems\nDSKWIN = DSYAY\nfacewant = GEMSWANT\nDSKLOSE = DSGEMLOS\n");
  g_assert_cmpstr (win, ==, "DSYAY");
  g_assert_cmpstr (ac_test_findings (report), ==, "");
}

/* Imports a sheet of two pictures, and gives the names or else the error. */
static const char *
import_pair (const char *lumps, const char *name, const char *mime)
{
  g_autoptr (AcList) list = ac_test_addon ("zip", lumps);
  g_autoptr (AcStack) stack = ac_stack_new_over (&KART->naming, NULL, list);
  AcPictureContext context = ac_game_get_picture_context (KART, stack);
  g_autoptr (AcBlob) png = ac_test_plain_png ("aa......bb|aa......bb");
  g_autoptr (AcSheet) sheet = ac_sheet_load (&context, png, NULL, NULL);
  g_autoptr (AcSlices) slices = ac_sheet_slice (sheet, &(AcSliceOptions){ NULL }, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcSheetPlan) plan = ac_sheet_plan_new (
      KART, list, slices, &(AcSpriteTarget){ AC_SET_SKIN, name, .rotations = 1 }, NULL, &error);
  g_autoptr (AcList) after =
      plan != NULL ? ac_sheet_plan_apply (plan, &context, mime, NULL, NULL, &error) : NULL;

  return after != NULL ? ac_test_names (after) : ac_test_intern (error->message);
}

static void
test_imports_into_a_racer (void)
{
  ac_assert_contains (import_pair (RACER "Gem/GEMSA0=@patch|Gem/GEMRANK=@patch", "GJ", NULL),
                      "Gem/GEMSA0 Gem/GEMSG0.lmp Gem/GEMSJ0.lmp Gem/GEMRANK");
  ac_assert_contains (import_pair (RACER "Gem/GEMRANK=@patch", "", NULL),
                      "Gem/S_SKIN Gem/PLAYA0.lmp Gem/PLAYB0.lmp Gem/GEMRANK");
  ac_assert_contains (import_pair (RACER "Gem/GEMSA0=@patch", "WALK", NULL), "are called GEMS");
  ac_assert_contains (import_pair (RACER "Gem/GEMSA0=@patch", "Q", NULL), "is the frames Q");
  ac_assert_contains (import_pair (RACER "Gem/GEMSA0=@patch", "AB", "image/png"),
                      "only Doom pictures");
}

static void
test_templates (void)
{
  for (const AcTemplate *next = KART->templates; next->id != NULL; next++)
    {
      g_autoptr (AcList) list =
          ac_template_build_named (next, next->name != NULL ? "Al" : NULL, NULL);
      g_autoptr (AcReport) report = ac_test_check (list, "kart");
      g_autoptr (AcCharacter) racer = next->name != NULL ? read_racer (ac_list_ref (list)) : NULL;
      gboolean is_missing;

      g_assert_cmpstr (ac_test_findings (report), ==, "");
      g_assert_cmpstr (ac_game_detect (list, next->file_name)->id, ==, "kart");
      for (guint i = 0; racer != NULL && i < racer->animations->len; i++)
        g_assert_cmpstr (frames_of (racer, ac_character_animation_at (racer, i)->name), !=, "");
      for (guint i = 0; racer != NULL && KART->characters->pictures[i].label != NULL; i++)
        g_assert_nonnull (
            ac_character_find_picture (racer, &KART->characters->pictures[i], FALSE, &is_missing)
                .list);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/kart/animations", test_animations);
  g_test_add_func ("/kart/settings-faces-and-voices", test_settings_faces_and_voices);
  g_test_add_func ("/kart/imports-into-a-racer", test_imports_into_a_racer);
  g_test_add_func ("/kart/templates", test_templates);
  return g_test_run ();
}
