/* What each game needs of an edit's result: whole maps, songs out of their reach, its own names. */
#include "ac-test-sketch.h"
#include "document/ac-lumps.h"
#include "edits/ac-conversion.h"
#include "edits/ac-follow-up.h"
#include "edits/ac-place.h"
#include "game/ac-maps.h"
#include "index/ac-explain.h"

#define UDMF "TEXTMAP ZNODES ENDMAP"
#define BINARY "THINGS LINEDEFS SIDEDEFS VERTEXES SECTORS"
#define AT(folder, position) (&(AcTarget){ (folder), (position) })

static const AcGame *game;
static AcList *list;

static void
start (const char *game_id, const char *format, const char *names)
{
  game = ac_game_find (game_id);
  g_clear_pointer (&list, ac_list_unref);
  list = ac_test_sketch (format, names);
}

/* The names after the edit and its follow-up, or the error's message. Takes over both. */
static const char *
finish (AcList *edited, GError *failure)
{
  g_autoptr (GError) error = failure;
  g_autoptr (AcList) asked = edited;
  g_autoptr (AcList) result =
      asked != NULL ? ac_game_follow_up (game, list, asked, NULL, &error) : NULL;

  g_assert_true (result != NULL || error != NULL);
  return result != NULL ? ac_test_names (result) : ac_test_intern (error->message);
}

static const char *
import (const char *files, const AcTarget *target)
{
  g_autoptr (GPtrArray) entries = ac_test_sketch_files (files);
  GError *error = NULL;
  AcList *edited = ac_game_import (game, list, entries, target, AC_EXISTING_KEEP_BOTH, &error);

  return finish (edited, error);
}

static const char *
insert (const char *names, guint position)
{
  g_autoptr (GPtrArray) entries = ac_test_sketch_files (names);

  return finish (ac_lumps_insert (list, entries, position, NULL), NULL);
}

static const char *
rename_lump (guint index, const char *name)
{
  return finish (ac_lumps_rename (list, index, name, NULL), NULL);
}

static const char *
remove_lump (guint index)
{
  g_autoptr (GArray) selection = ac_selection_new_range (index, 1);

  return finish (ac_lumps_remove (list, selection), NULL);
}

static const char *
convert (const char *format)
{
  g_autoptr (AcList) like = ac_test_sketch (format, "");
  g_autoptr (AcConversion) conversion = ac_conversion_plan (game, list, like, NULL, NULL);

  return ac_test_names (conversion->result);
}

static void
test_songs (void)
{
  g_autoptr (GArray) first = ac_selection_new_range (0, 1);

  start ("srb2", "zip", "Maps/MAP01.wad:w Maps/MAP02.wad:w Music/O_A:s README Music/D_B:s");
  g_assert_cmpstr (convert ("wad"), ==, "O_A D_B MAP01 " UDMF " MAP02 " UDMF " README");

  start ("srb2", "wad", "A MAP01:m B");
  g_assert_cmpstr (import ("O_A.lmp:s", NULL), ==, "A O_A MAP01 " UDMF " B");
  g_assert_cmpstr (insert ("O_A:e", 3), ==, "A O_A MAP01 " UDMF " B");
  g_assert_cmpstr (rename_lump (5, "D_B"), ==, "A D_B MAP01 " UDMF);

  start ("srb2", "wad", "MAP01:m MAP01P:p O_A:s");
  g_assert_cmpstr (import ("O_B.lmp:s", NULL), ==, "MAP01 " UDMF " MAP01P O_A O_B");
  g_assert_cmpstr (remove_lump (4), ==, "O_A MAP01 " UDMF);
  g_assert_cmpstr (insert ("MAP02:m", 5), ==, "O_A MAP01 " UDMF " MAP01P MAP02 " UDMF);

  start ("srb2", "wad", "O_A:s MAP01:m");
  ac_assert_contains (finish (ac_lumps_move (list, first, NULL, NULL, AC_NONE, NULL), NULL),
                      "O_A: SRB2 would take it for part of the map");

  start ("srb2", "zip", "Lua/a.lua Maps/ Maps/MAP01:m");
  g_assert_cmpstr (
      import ("O_A.lmp:s", NULL), ==,
      "Lua/a.lua Music/ Music/O_A.lmp Maps/ Maps/MAP01 Maps/TEXTMAP Maps/ZNODES Maps/ENDMAP");

  /* Another edit leaves a song where it was, and Doom frees nothing. */
  start ("srb2", "wad", "MAP01:m O_A:s");
  g_assert_cmpstr (import ("README", NULL), ==, "MAP01 " UDMF " O_A README");
  start ("doom", "wad", "MAP01:m");
  g_assert_cmpstr (import ("D_A.lmp:s", NULL), ==, "MAP01 " UDMF " D_A");
}

static void
test_song_is_not_the_maps (void)
{
  g_autoptr (AcList) map = NULL;

  start ("srb2", "wad", "MAP01 TEXTMAP O_A:s ZNODES ENDMAP");
  map = ac_maps_export (list, ac_maps_at (list, 0), NULL);
  g_assert_cmpstr (ac_test_names (map), ==, "MAP01 " UDMF);
  g_assert_cmpstr (convert ("zip"), ==, "Maps/ Maps/MAP01.wad Music/ Music/O_A");
}

static void
test_map_of_another_name (void)
{
  start ("srb2", "wad", "MAP01 " BINARY " MAP02:m");
  g_assert_cmpstr (rename_lump (6, "OLD"), ==, "OLD " UDMF " MAP01 " BINARY);
}

static void
test_whole_maps (void)
{
  start ("doom", "wad", "MAP01 " BINARY " GL_MAP01 GL_VERT MAP02 " BINARY " README");
  g_assert_cmpstr (rename_lump (0, "MAP05"), ==,
                   "MAP05 " BINARY " GL_MAP05 GL_VERT MAP02 " BINARY " README");
  g_assert_cmpstr (remove_lump (0), ==, "MAP02 " BINARY " README");
  g_assert_cmpstr (remove_lump (8), ==, "MAP01 " BINARY " GL_MAP01 GL_VERT README");
  g_assert_cmpstr (insert ("NOTES", 10), ==,
                   "MAP01 " BINARY " GL_MAP01 GL_VERT MAP02 " BINARY " NOTES README");

  start ("doom", "wad", "CASTLE1 " BINARY " GL_LEVEL GL_VERT");
  g_assert_cmpstr (rename_lump (0, "E1M1"), ==, "E1M1 " BINARY " GL_E1M1 GL_VERT");
  start ("srb2", "wad", "MAP01:m");
  g_assert_cmpstr (insert ("MAP01P:p", 2), ==, "MAP01 " UDMF " MAP01P");
}

static void
test_keep_both (void)
{
  g_autoptr (AcList) base = ac_test_sketch ("zip", "Maps/MAP01.wad:w Maps/MAP02.wad:w");
  g_autoptr (AcStack) stack = ac_stack_new_over (&ac_game_find ("srb2")->naming, NULL, base);

  start ("srb2", "zip", "Maps/MAP01.wad:w");
  g_assert_cmpstr (import ("MAP01.wad:w", NULL), ==, "Maps/MAP01.wad Maps/MAPA0.wad");
  g_assert_cmpstr (import ("MAP01.wad:w", &(AcTarget){ NULL, AC_NONE, .base = stack }), ==,
                   "Maps/MAP01.wad Maps/MAP03.wad");
  start ("doom", "wad", "MAP01:m");
  g_assert_cmpstr (import ("MAP01.wad:w", NULL), ==, "MAP01 " UDMF " MAP02 " UDMF);

  start ("srb2", "zip", "Sprites/POSSA1:p Skins/a/S_SKIN Skins/a/STNDA1:p PLAYPAL init.lua");
  ac_assert_contains (import ("POSSA1:p", NULL), "both cannot be kept");
  ac_assert_contains (import ("STNDA1:p", NULL), "both cannot be kept");
  ac_assert_contains (import ("PLAYPAL", NULL), "both cannot be kept");
  ac_assert_contains (import ("init.lua", NULL), "both cannot be kept");

  start ("srb2", "zip", "Textures/GREENROCK:p Sounds/DSJUMP.wav:s README.txt");
  g_assert_cmpstr (
      import ("Textures/GREENROCK:p DSJUMP.lmp:s README.txt", NULL), ==,
      "Textures/GREENROCK Textures/GREENRO2 Sounds/DSJUMP.wav Sounds/DSJUMP2.lmp README.txt README-2.txt");
  start ("srb2", "wad", "DSJUMP:s TEXTURES");
  g_assert_cmpstr (import ("DSJUMP.lmp:s", NULL), ==, "DSJUMP TEXTURES DSJUMP2");
  ac_assert_contains (import ("TEXTURES.txt", NULL), "both cannot be kept");
}

static void
test_kart_skins (void)
{
  start ("kart", "wad", "S_SKIN MINEA0:p MINEB0:p ICONA0:p S_SKIN YOURA0:p");
  g_assert_cmpstr (import ("MINEC0:p", NULL), ==,
                   "S_SKIN MINEA0 MINEB0 MINEC0 ICONA0 S_SKIN YOURA0");
  g_assert_cmpstr (import ("YOURB0:p RANK:p", AT ("", 2)), ==,
                   "S_SKIN MINEA0 MINEB0 RANK ICONA0 S_SKIN YOURA0 YOURB0");

  start ("kart", "zip", "Skins/a/S_SKIN Skins/a/PLAYA0:p Skins/b/S_SKIN Skins/b/PLAYA0:p");
  ac_assert_contains (import ("PLAYB0:p", NULL), "several skins");
  g_assert_cmpstr (import ("PLAYB0:p", AT ("Skins/a/", AC_NONE)), ==,
                   "Skins/a/S_SKIN Skins/a/PLAYA0 Skins/a/PLAYB0 Skins/b/S_SKIN Skins/b/PLAYA0");
}

static void
test_kart_map_names (void)
{
  start ("kart", "zip", "SOC/a.soc Maps/MAP01.wad:w");
  ac_assert_contains (rename_lump (0, "SOC/MAP01.soc"), "would load this lump as the map MAP01");
  start ("srb2", "zip", "SOC/a.soc Maps/MAP01.wad:w");
  g_assert_cmpstr (rename_lump (0, "SOC/MAP01.soc"), ==, "SOC/MAP01.soc Maps/MAP01.wad");
}

static void
test_doom_frames (void)
{
  start ("doom", "wad", "S_START VILE\\1:p VILEA2\\8:p S_END");
  g_assert_cmpstr (convert ("zip"), ==, "Sprites/ Sprites/VILE^1 Sprites/VILEA2^8");
  start ("doom", "zip", "Sprites/VILE^1:p");
  g_assert_cmpstr (convert ("wad"), ==, "SS_START VILE\\1 SS_END");
  g_assert_cmpstr (import ("VILE+2:p", NULL), ==, "Sprites/VILE^1 Sprites/VILE^2");
  g_assert_cmpstr (rename_lump (0, "Sprites/VILE+3"), ==, "Sprites/VILE^3");
}

static void
test_doom_blocks (void)
{
  g_autoptr (AcList) base = ac_test_sketch (
      "wad", "WIMAP0:p S_START POSSA1:p S_END P_START DOOR2_1:p P_END F_START BLOOD1:f F_END");
  g_autoptr (AcStack) stack = ac_stack_new_over (&ac_game_find ("doom")->naming, NULL, base);
  g_autoptr (GPtrArray) files = NULL;
  g_autofree char *said = NULL;

  start ("doom", "wad", "README");
  g_assert_cmpstr (
      import ("BLOOD1:p DOOR2_1:p POSSA1:p WIMAP0:p", &(AcTarget){ "", 1, .base = stack }), ==,
      "README WIMAP0 FF_START BLOOD1 F_END PP_START DOOR2_1 PP_END SS_START POSSA1 SS_END");

  ac_test_output ("convert", "-size", "64x64", "xc:red", "FLOOR0_1.png", NULL);
  files = ac_lumps_read_files ((const char *const[]){ ac_test_path ("FLOOR0_1.png"), NULL }, NULL,
                               NULL);
  g_assert_cmpstr (
      finish (ac_game_import (game, list, files, NULL, AC_EXISTING_REFUSE, NULL), NULL), ==,
      "README FF_START FLOOR0_1 F_END");

  start ("doom", "wad", "POSSA1:p");
  said = ac_game_explain_lump (game, list, 0, stack);
  g_assert_cmpstr (
      said, ==,
      "Does not replace the game’s POSSA1, because it is not between SS_START and SS_END");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/follow-up/songs", test_songs);
  g_test_add_func ("/follow-up/song-is-not-the-maps", test_song_is_not_the_maps);
  g_test_add_func ("/follow-up/map-of-another-name", test_map_of_another_name);
  g_test_add_func ("/follow-up/whole-maps", test_whole_maps);
  g_test_add_func ("/follow-up/keep-both", test_keep_both);
  g_test_add_func ("/follow-up/kart-skins", test_kart_skins);
  g_test_add_func ("/follow-up/kart-map-names", test_kart_map_names);
  g_test_add_func ("/follow-up/doom-frames", test_doom_frames);
  g_test_add_func ("/follow-up/doom-blocks", test_doom_blocks);
  return g_test_run ();
}
