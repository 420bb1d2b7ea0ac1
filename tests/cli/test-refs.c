/* `lump refs find`, and what `lump check` says of names. */
#include "ac-test-addon.h"
#include "lump-test.h"

#define REQUIRES "REQUIRES.txt=# lumpsmith requires 1\n"

static void
save (const char *name, const char *lumps)
{
  g_autoptr (AcList) list = ac_test_addon ("zip", lumps);

  ac_test_save (list, name);
}

static void
test_find (void)
{
  g_autoptr (AcTestRun) nowhere = NULL;

  save ("mod.pk3", "Lua/a.lua=freeslot 'sfx_gong'\nprint(sfx_gong, 'LOGO')|DSGONG=@ogg");
  save ("game.pk3", "Graphics/LOGO.png=@png");
  g_assert_cmpstr (
      lump ("refs", "find", "mod.pk3", "SFX_GONG"), ==,
      "defines\tsound\tmod.pk3\tLua/a.lua:1\ndefines\tsound\tmod.pk3\tDSGONG\nuses\tsound\tmod.pk3\tLua/a.lua:2\n");
  ac_assert_contains (
      lump ("refs", "find", "mod.pk3", "sfx_gong", "--kind", "sound", "--json"),
      "{\"kind\": \"sound\", \"name\": \"sfx_gong\", \"role\": \"uses\", \"file\": \"mod.pk3\", \"path\": \"Lua/a.lua\", \"line\": 2}");
  g_assert_cmpstr (lump ("refs", "find", "mod.pk3", "logo", "--base", "game.pk3"), ==,
                   "defines\tgraphic\tgame.pk3\tGraphics/LOGO.png\n");
  g_assert_cmpstr (lump ("refs", "find", "mod.pk3", "logo", "--possible"), ==,
                   "may-use\tword\tmod.pk3\tLua/a.lua:2\n");

  nowhere = ac_test_run ("lump", "refs", "find", "mod.pk3", "sfx_gong", "--kind", "state", "--json",
                         NULL);
  g_assert_cmpint (nowhere->status, ==, 1);
  g_assert_cmpstr (nowhere->out, ==, "[]\n");
  assert_refused (ac_test_run ("lump", "refs", "find", "mod.pk3", "a", "--kind", "hat", NULL),
                  "texture");
}

static void
test_findings (void)
{
  static const char script[] =
      "local n = 0\naddHook('PlayerThink', function(p)\n"
      "P_RandomByet() S_ChangeMusic('CAVE')\nP_RandomByet() n = $ + 1\nend)";
  g_autoptr (AcTestRun) run = NULL;

  ac_test_write ("a.lua", script, -1);
  run = ac_test_run ("lump", "check", "a.lua", "--json", "--fix", NULL);
  ac_assert_contains (run->out,
                      "\"line\": 3, \"name\": \"P_RandomByet\", \"suggestion\": \"P_RandomByte\"");
  ac_assert_contains (run->out, "\"line\": 4, \"name\": \"P_RandomByet\"");
  ac_assert_contains (run->err, "missing songs cannot be found");
  g_assert_null (strstr (run->out, "netgame"));
  g_assert_cmpstr (ac_test_output ("cat", "a.lua", NULL), ==, script);
  ac_assert_contains (lump ("check", "a.lua", "--netgame"), "[netgame-unsent-variable]");
}

static void
test_required_addons (void)
{
  const char *out;

  /* Each needs the other, and one lies in the game's folder of add-ons. */
  ac_test_write ("mod/Lua/a.lua", "Battle.add(Core.size)", -1);
  ac_test_write ("mod/REQUIRES.txt", "# lumpsmith requires 1\nbattle.pk3\n", -1);
  ac_test_write ("game/addons/readme", "", -1);
  save ("game/game.pk3", "PLAYPAL=@palette");
  save ("battle.pk3", "Lua/a.lua=rawset(_G, 'Battle', {})|" REQUIRES "core.pk3\nmod\n");
  save ("game/addons/core.pk3", "Lua/a.lua=rawset(_G, 'Core', {})|" REQUIRES "battle.pk3\n");
  ac_assert_contains (lump ("check", "mod/", "--base", "game/game.pk3"), "Loads in SRB2.");
  ac_assert_contains (lump ("refs", "find", "mod", "Core", "--base", "game/game.pk3"),
                      "core.pk3\tLua/a.lua:1");

  shell ("mv battle.pk3 game/addons/Old.pk3");
  out = lump ("check", "mod");
  ac_assert_contains (out, "REQUIRES.txt:2: warning: The add-on “battle.pk3” could not be opened");
  ac_assert_contains (out, "Loads in SRB2, 1 warning; names not checked.");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/refs/find", test_find);
  g_test_add_func ("/refs/findings", test_findings);
  g_test_add_func ("/refs/required-addons", test_required_addons);
  return g_test_run ();
}
