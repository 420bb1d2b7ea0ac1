#include "ac-test-sketch.h"
#include "edits/ac-conversion.h"
#include "game/ac-sections.h"

static AcConversion *
plan (const char *game, AcList *list, const char *format)
{
  g_autoptr (AcList) like = ac_test_sketch (format, "");
  g_autoptr (GError) error = NULL;
  AcConversion *conversion = ac_conversion_plan (ac_game_find (game), list, like, NULL, &error);

  g_assert_no_error (error);
  g_assert_true ((conversion->result == NULL) == (ac_conversion_count_obstacles (conversion) > 0));
  return conversion;
}

/* The new names, or else the first obstacle. Interned. */
static const char *
convert (const char *game, const char *from, const char *names, const char *to)
{
  g_autoptr (AcList) list = ac_test_sketch (from, names);
  g_autoptr (AcConversion) conversion = plan (game, list, to);
  g_autofree char *obstacle =
      conversion->result == NULL ? ac_step_describe (conversion->steps->pdata[0]) : NULL;

  return obstacle != NULL ? ac_test_intern (obstacle) : ac_test_names (conversion->result);
}

static const char *
to_pk3 (const char *names)
{
  return convert ("srb2", "wad", names, "zip");
}

static const char *
to_wad (const char *names)
{
  return convert ("srb2", "zip", names, "wad");
}

static void
test_to_pk3 (void)
{
  g_assert_cmpstr (
      to_pk3 (
          "LUA_B MAINCFG LUA_A S_START POSSA1:p S_END F_START F1_START ROCK:f F1_END F_END MAP01:m"),
      ==,
      "Lua/ Lua/LUA_B.lua Lua/LUA_A.lua SOC/ SOC/MAINCFG.soc Sprites/ Sprites/POSSA1 Flats/ Flats/ROCK Maps/ Maps/MAP01.wad");
  g_assert_cmpstr (
      to_pk3 ("DSA:s O_A:s TITLE:p V1.0 SH_WAVE"), ==,
      "Sounds/ Sounds/DSA Music/ Music/O_A Graphics/ Graphics/TITLE V1.0.txt Shaders/ Shaders/sh_wave");
  g_assert_cmpstr (
      to_pk3 ("LUA_A LUA_A LUA_B DSA:s DSA:s DSB:s"), ==,
      "Lua/ Lua/LUA_A.lua Lua/LUA_A-2.lua Lua/LUA_B.lua Sounds/ Sounds/DSA Sounds/DSB Sounds/2/ Sounds/2/DSA");
  ac_assert_contains (to_pk3 ("A/B"), "A/B: A file’s name cannot hold a slash");
  ac_assert_contains (to_pk3 ("S_SKIN/ STNDA1:p STNDA1:p"), "cannot hold a slash");
  ac_assert_contains (to_pk3 ("ABCD\\0 ABCD+0"), "same name as ABCD\\0");
}

static void
test_to_wad (void)
{
  g_assert_cmpstr (
      to_wad (
          "Lua/ Lua/player_a.lua Lua/player_b.lua SOC/levels.soc Textures/GREENROCK.png:p README.txt Textures/b/WALL:p Maps/x/MAPA0.wad:w"),
      ==,
      "LUA_PLAY LUA_0001 SOC_LEVE TX_START GREENROC WALL TX_END README MAPA0 TEXTMAP ZNODES ENDMAP");
  g_assert_cmpstr (to_wad ("Textures/ROCK:p Flats/ROCK:f"), ==,
                   "TX_START ROCK TX_END F_START ROCK F_END");
}

static void
test_obstacles (void)
{
  g_autoptr (AcList) loader = ac_test_list ("zip", "Lua/a.lua", "dofile('b.lua')", NULL);
  g_autoptr (AcConversion) conversion = plan ("srb2", loader, "wad");

  g_assert_cmpuint (conversion->counts[AC_STEP_NO_EQUIVALENT], ==, 1);
  ac_assert_contains (
      to_wad ("Textures/GREENROCK1:p Textures/greenrock2:p"),
      "Textures/greenrock2 → greenroc: It would get the same name as Textures/GREENROCK1");
  ac_assert_contains (to_wad ("init.lua"), "init.lua: A WAD has no init.lua");
  ac_assert_contains (to_wad ("LongSprites/ROBOT/0:p"), "LongSprites/ROBOT/0: A WAD cannot");
  ac_assert_contains (to_wad ("Graphics/LONG_GRAPHIC:p"), "Graphics/LONG_GRAPHIC: Scripts ask");
  ac_assert_contains (to_wad ("Maps/MAP01.wad:w Maps/MAP01.dbs"), "same name as Maps/MAP01.wad");
  ac_assert_contains (to_wad ("Maps/MAP01.wad"), "Maps/MAP01.wad");
  ac_assert_contains (to_wad ("Levels/MAP01.wad:w"), "outside Maps/");
  ac_assert_contains (to_wad ("F_START.txt"), "marks a block");
}

static void
test_skins (void)
{
  g_autoptr (AcList) custom =
      ac_test_sketch ("wad", "S_START S_SKIN STNDA1:p MYANA1:p POSSA1:p S_END");
  g_autoptr (AcConversion) conversion = NULL;

  g_assert_cmpstr (
      to_pk3 ("S_SKIN STNDA1:p DSA:s S_SUPER:e STNDA1:p S_SKIN STNDA1:p"), ==,
      "Skins/ Skins/skin/ Skins/skin/S_SKIN Skins/skin/STNDA1 Skins/skin/Super/ Skins/skin/Super/S_SUPER Skins/skin/Super/STNDA1 Skins/skin/S_END "
      "Skins/skin-2/ Skins/skin-2/S_SKIN Skins/skin-2/STNDA1 Skins/skin-2/S_END Sounds/ Sounds/DSA");
  g_assert_cmpstr (
      to_wad (
          "Sprites/POSSA1:p Sprites/a/S_SKIN Sprites/a/STNDA1:p Sprites/a/S_END Sprites/POSSB1:p"),
      ==, "S_START POSSA1 POSSB1 S_END S_SKIN STNDA1 S_END");

  ac_test_append (&custom, "LUA_A", ac_test_blob ("freeslot('SPR2_MYAN')"));
  conversion = plan ("srb2", custom, "zip");
  ac_assert_contains (
      ac_test_names (conversion->result),
      "Sprites/POSSA1 Skins/ Skins/skin/ Skins/skin/S_SKIN Skins/skin/STNDA1 Skins/skin/MYANA1");
}

static void
test_textures_joined (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "TEXTURES.a", "one // no newline", "TEXTURES.b", "two\r\n", NULL);
  g_autoptr (AcConversion) conversion = plan ("srb2", list, "wad");

  g_assert_cmpstr (ac_test_names (conversion->result), ==, "TEXTURES");
  g_assert_cmpstr (ac_test_text (conversion->result, "TEXTURES"), ==, "one // no newline\ntwo\r\n");
  g_assert_cmpuint (conversion->counts[AC_STEP_NOTED], ==, 1);
}

static void
test_other_formats (void)
{
  g_autofree char *long_name = g_strnfill (56, 'x');

  g_assert_cmpstr (convert ("quake", "pak", "gfx/a.lmp maps/e1m1.bsp gfx/b.lmp", "zip"), ==,
                   "gfx/a.lmp maps/e1m1.bsp gfx/b.lmp");
  g_assert_cmpstr (convert ("quake", "zip", "gfx/ gfx/a.lmp", "pak"), ==, "gfx/a.lmp");
  g_assert_cmpstr (convert ("quake", "pak", "textures/a_rather_long_name.mip", "wad2"), ==,
                   "a_rather_long_n");
  ac_assert_contains (convert ("quake", "zip", long_name, "pak"), "at most 55 bytes");
  ac_assert_contains (convert ("quake", "pak", "a/wall.mip b/wall.mip", "wad2"),
                      "same name as a/wall.mip");
}

/* What the game makes of a WAD: each section's lumps, with their content, in order. */
static char *
dup_meaning (AcList *wad, AcSection section)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < wad->length; i++)
    if (ac_sections_get (wad, i) == section && !ac_sections_is_marker (wad, i))
      {
        g_autoptr (GBytes) bytes = ac_blob_read (wad->entries[i]->blob, NULL);

        g_string_append_printf (text, "%s=%x ", wad->entries[i]->name, g_bytes_hash (bytes));
      }
  return g_string_free (text, FALSE);
}

static void
assert_round_trip (const char *game, AcList *wad, AcSection first_section)
{
  g_autoptr (AcConversion) there = plan (game, wad, "zip");
  g_autoptr (AcList) pk3 = ac_test_open (ac_test_save (there->result, "there.pk3"));
  g_autoptr (AcConversion) back = plan (game, pk3, "wad");

  for (AcSection section = first_section; section <= AC_SECTION_MAPS; section++)
    {
      g_autofree char *before = dup_meaning (wad, section);
      g_autofree char *after = dup_meaning (back->result, section);

      g_assert_cmpstr (after, ==, before);
    }
  for (guint i = 0; i < wad->length; i++)
    if (ac_sections_get (wad, i) == AC_SECTION_NONE)
      g_assert_true (ac_blob_equal (ac_test_find_lump (wad, wad->entries[i]->name),
                                    ac_test_find_lump (back->result, wad->entries[i]->name)));
}

static void
test_random_round_trips (void)
{
  static const char *const pieces[] = {
    "LUA_#",
    "SOC_#",
    "S_START #AA1:p #A\\1:p S_END",
    "TX_START T#:p TX_END",
    "FF_START F#:f FF_END",
    "P_START P#:p P_END",
    "DS#:s",
    "G.#:p",
    "MAP@:m",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint round = 0; round < 40; round++)
    {
      g_autoptr (GString) names = g_string_new ("README");
      g_autoptr (AcList) wad = NULL;

      for (guint i = 1; i <= 12; i++)
        {
          g_autofree char *number = g_strdup_printf ("%03u", i);

          g_string_append_printf (names, " %s",
                                  pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
          g_string_replace (names, "#", number, 0);
          g_string_replace (names, "@", number + 1, 0);
        }
      wad = ac_test_sketch ("wad", names->str);
      assert_round_trip ("srb2", wad, AC_SECTION_LUA);
    }
}

static void
test_freedoom_round_trip (void)
{
  g_autoptr (AcList) wad = ac_test_open (AC_TEST_FREEDOOM);

  assert_round_trip ("doom", wad, AC_SECTION_SPRITES);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/conversion/to-pk3", test_to_pk3);
  g_test_add_func ("/conversion/to-wad", test_to_wad);
  g_test_add_func ("/conversion/obstacles", test_obstacles);
  g_test_add_func ("/conversion/skins", test_skins);
  g_test_add_func ("/conversion/textures-joined", test_textures_joined);
  g_test_add_func ("/conversion/other-formats", test_other_formats);
  g_test_add_func ("/conversion/random-round-trips", test_random_round_trips);
  g_test_add_func ("/conversion/freedoom-round-trip", test_freedoom_round_trip);
  return g_test_run ();
}
