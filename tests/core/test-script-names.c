/* Languages, completion and links. */
#include "ac-test.h"
#include "script/ac-completion.h"
#include "script/ac-link.h"

static AcStack *
make_stack (void)
{
  g_autoptr (AcList) base =
      ac_test_list ("zip", "Lua/base.lua", "", "Sounds/DSJUMP", "sound", NULL);
  g_autoptr (AcList) mod = ac_test_list (
      "zip", "Lua/main.lua", "\nfreeslot('MT_GEM', 'SPR_GEMS', 'sfx_ding', 'SPR_NONE')",
      "Lua/lib/util.lua", "", "SOC/main", "Freeslot\nS_GEM_IDLE\n", "TEXTURES.txt", "",
      "Sprites/GEMSA0.png", "picture", "Sounds/DSDING.ogg", "sound", "Music/O_CAVE.ogg", "song",
      "Patches/BRICK1.png", "picture", "Graphics/GEM_ICON_BIG.png", "picture", NULL);
  AcStack *stack = ac_stack_new (&ac_game_find ("srb2")->naming);

  ac_stack_push (stack, base);
  ac_stack_push (stack, mod);
  return stack;
}

static const AcLanguage *
language_of (const char *name)
{
  g_autoptr (AcList) list = ac_test_list ("zip", name, "", NULL);

  return ac_language_find (list, 0);
}

static void
test_languages (void)
{
  static const char *const names[][2] = {
    { "Lua/notes.txt", "srb2-lua" },     { "init.lua", "srb2-lua" },
    { "soc/main", "srb2-soc" },          { "Skins/a/S_SKIN.txt", "srb2-skin" },
    { "TEXTURES.gfz", "srb2-textures" }, { "ANIMDEFS", "srb2-animdefs" },
    { "MUSICDEF", "srb2-musicdef" },     { "SPR_BOSS", "srb2-sprtinfo" },
    { "Maps/TEXTMAP", "udmf" },          { "README.md", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (language_of (names[i][0])->id, ==, names[i][1]);
}

static void
test_completion (void)
{
  static const char *const cases[][3] = {
    { "a.lua", "p_spawnmobj", "P_SpawnMobj P_SpawnMobjFromMobj " },
    { "a.lua", "x = SpawnGhost", "P_SpawnGhostMobj " },
    { "a.lua", "addHook(\"MobjD", "MobjDamage MobjDeath " },
    { "a.lua", "dofile '", "main.lua lib/util.lua " },
    { "a.lua", "v.cachePatch('GEM", "GEM_ICON_BIG " },
    { "a.lua", "s = 'a'..MT_", "MT_GEM " },
    { "a.lua", "f(sfx_", "sfx_ding sfx_jump " },
    { "a.lua", "x = SPR_", "SPR_GEMS SPR_NONE " },
    { "a.lua", "hud.en", "hud.enable hud.enabled " },
    { "a.lua", "mo.sta", "" },
    { "a.lua", "-- P_Spawn", "" },
    { "a.lua", "print('P_Spawn", "" },
    { "a.lua", "--[[ a\nP_Spawn", "" },
    { "a.lua", "/* a\nP_Spawn", "" },
    { "a.lua", "s = [[ a\nP_Spawn", "" },
    { "a.lua", "/* it's\n*/ x = SpawnGhost", "P_SpawnGhostMobj " },
    { "a.lua", "x = 1.5 y = 'a\nx = SpawnGhost", "P_SpawnGhostMobj " },
    { "a.lua", "else", "" },
    { "a.soc", "Level 1\r\n# a\r\nLevelN", "LevelName " },
    { "a.soc", "Level 1\nAct = 1\n\nLev", "Level " },
    { "a.soc", "Object MT_GEM\nSpawnState = S_G", "S_GEM_IDLE " },
    { "a.soc", "State S_GEM_IDLE\nAction = A_Loo", "A_Look A_LookForBetter " },
    { "a.soc", "Level 1\nMusic = CA", "CAVE " },
    { "S_SKIN", "prefc", "prefcolor " },
    { "TEXTURES", "\tPatch \"BR", "BRICK1 " },
  };
  g_autoptr (AcStack) stack = make_stack ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gsize typed;
      g_autoptr (GArray) suggestions = ac_suggest (
          ac_game_get_default (), stack, language_of (cases[i][0]), cases[i][1], FALSE, &typed);
      g_autoptr (GString) found = g_string_new (NULL);

      for (guint k = 0; k < suggestions->len; k++)
        g_string_append_printf (found, "%s ", g_array_index (suggestions, AcSuggestion, k).text);
      g_assert_cmpstr (found->str, ==, cases[i][2]);
    }
}

static void
test_links (void)
{
  /* The place clicked is two bytes before the line's end. */
  static const char *const cases[][3] = {
    { "a.lua", "dofile('lib/util')", "Lua/lib/util.lua:0" },
    { "a.lua", "x = SPR_GEMS", "Sprites/GEMSA0.png:0" },
    { "a.lua", "freeslot 'sfx_ding'", "Sounds/DSDING.ogg:0" },
    { "a.lua", "x = sfx_jump", "Sounds/DSJUMP:0" },
    { "a.lua", "x = MT_GEM", "Lua/main.lua:2" },
    { "a.lua", "v.cachePatch \"GEM_ICON_BIG\"", "Graphics/GEM_ICON_BIG.png:0" },
    { "a.soc", "Music = cave", "Music/O_CAVE.ogg:0" },
    { "a.soc", "SpriteName = GEMS", "Sprites/GEMSA0.png:0" },
    { "TEXTURES", "Patch BRICK1", "Patches/BRICK1.png:0" },
    { "a.lua", "x = BRICK1", "“BRICK1” names no lump or freeslot" },
  };
  g_autoptr (AcStack) stack = make_stack ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *found = NULL;
      AcLink link;

      if (ac_link_find (ac_game_get_default (), stack, language_of (cases[i][0]), cases[i][1],
                        strlen (cases[i][1]) - 2, &link, &error))
        found = g_strdup_printf ("%s:%u", link.list->entries[link.index]->name, link.line);
      g_assert_cmpstr (found != NULL ? found : error->message, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/script-names/languages", test_languages);
  g_test_add_func ("/script-names/completion", test_completion);
  g_test_add_func ("/script-names/links", test_links);
  return g_test_run ();
}
