/* A game is its profile and no more: this one exists only here. */
#include "ac-test-addon.h"
#include "ac-test-sketch.h"
#include "check/ac-check-run.h"
#include "edits/ac-game-edits.h"
#include "index/ac-conflicts.h"
#include "index/ac-game-pictures.h"
#include "index/ac-resolve.h"

static const AcRule rule_no_start = {
  "no-start", AC_SEVERITY_ERROR, AC_ABOUT_PLACES, "No START", NULL, "Nothing is called START."
};

static void
check (AcCheckRun *run)
{
  if (ac_resolve (run->options->game, run->stack, AC_NAME_LUMP, "START").list == NULL)
    ac_check_add (run, &rule_no_start, AC_NONE, "Add a START.");
}

AC_DEFINE_NAMING (pebble);

/* It loads flats and sprites by place, and takes the first flat of a name but the last of other
 * lumps. */
const AcGame pebble = {
  .id = "pebble",
  .label = "Pebble",
  .naming = AC_NAMING (pebble),
  .sections = AC_SECTION_BIT (AC_SECTION_FLATS) | AC_SECTION_BIT (AC_SECTION_SPRITES),
  .lookups = { [AC_NAME_ANY] =
                   (const AcSearch[]){ { AC_ANYWHERE, .key = AC_KEY_SHORT, .last_wins = TRUE },
                                       { 0 } },
               [AC_NAME_FLAT] =
                   (const AcSearch[]){ { AC_IN_SECTION, AC_SECTION_FLATS, AC_KEY_SHORT }, { 0 } } },
  .names = { .are_short = TRUE },
  .rules = &(const AcRuleSet){ "Pebble",
                               (const AcRule *const *const[]){
                                   (const AcRule *const[]){ &rule_no_start, NULL }, NULL },
                               .check = check },
  .edits = &(const AcGameEdits){ NULL },
};

static void
test_placement (void)
{
  g_autoptr (AcList) list = ac_test_sketch ("wad", "START");
  g_autoptr (GPtrArray) files = ac_test_sketch_files ("GRASS.lmp:f main.lua");
  g_autoptr (AcList) placed = ac_game_import (&pebble, list, files, NULL, AC_EXISTING_REFUSE, NULL);

  g_assert_cmpstr (ac_test_names (placed), ==, "START F_START GRASS F_END MAIN");
}

static void
test_lookup (void)
{
  g_autoptr (AcList) list = ac_test_sketch ("wad", "F_START MUD:f MUD:f F_END MUD");
  g_autoptr (AcStack) stack = ac_stack_new_over (&pebble.naming, NULL, list);

  g_assert_cmpuint (ac_resolve (&pebble, stack, AC_NAME_FLAT, "mud").index, ==, 1);
  g_assert_cmpuint (ac_stack_find (stack, "MUD", AC_LOOKUP_LUMP, NULL), ==, 4);
  g_assert_null (ac_resolve (&pebble, stack, AC_NAME_FLAT, "SAND").list);
}

static void
test_rule (void)
{
  g_autoptr (AcList) without = ac_test_sketch ("wad", "OTHER"),
                     with = ac_test_sketch ("wad", "START");
  g_autoptr (AcReport) bad = ac_check (without, &(AcCheckOptions){ &pebble }, NULL, NULL);
  g_autoptr (AcReport) good = ac_check (with, &(AcCheckOptions){ &pebble }, NULL, NULL);
  g_autofree char *verdict = ac_report_dup_verdict (good);

  g_assert_true (ac_report_at (bad, 0)->rule == &rule_no_start);
  g_assert_cmpstr (verdict, ==, "Loads in Pebble");
}

/* The definition in the add-on beats the base's file, for each that asks. */
static void
test_one_answer (void)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) base = ac_test_addon ("zip", "PLAYPAL=@palette|Textures/WALL.png=@png 1 8");
  g_autoptr (AcList) addon = ac_test_addon (
      "zip", "Patches/P.png=@png 2 16|TEXTURES=WallTexture WALL, 16, 4 { Patch P, 0, 0 }");
  g_autoptr (AcStack) below = ac_stack_new_over (&game->naming, NULL, base);
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, below, addon);
  g_autoptr (GPtrArray) conflicts =
      ac_find_conflicts (game, (AcList *[]){ base, addon }, 2, NULL, NULL);
  g_autoptr (AcResource) loaded = ac_game_load (game, stack, "WALL", AC_TYPE_PIXELS, NULL, NULL);
  AcDefinition winner = ac_resolve (game, stack, AC_NAME_TEXTURE, "wall");
  AcLumpRef last = ac_lump_ref_at (((AcConflict *) conflicts->pdata[0])->namesakes, 1);

  g_assert_true (winner.list == addon && winner.listed != NULL);
  g_assert_true (last.layer == winner.layer && last.index == winner.index);
  g_assert_cmpuint (((AcPicture *) loaded->object)->width, ==, 16);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/profile/placement", test_placement);
  g_test_add_func ("/profile/lookup", test_lookup);
  g_test_add_func ("/profile/rule", test_rule);
  g_test_add_func ("/profile/one-answer", test_one_answer);
  return g_test_run ();
}
