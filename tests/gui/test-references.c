/* What uses a lump and what it uses, and the edits that follow names. */
#include "ac-test-addon.h"
#include "ac-test-map.h"
#include "ls-test.h"
#include "model/ac-edit.h"

#define wait_for_text(text) ls_test_wait (ls_test_find_text (NULL, (text)) != NULL)

static void
open_pack (void)
{
  g_autoptr (AcList) game = ac_test_addon (
      "zip",
      "PLAYPAL=@palette|Flats/GRASS=@raw 4096 1|Flats/F_SKY1=@raw 4096 2|Textures/STONE=@patch 3");
  g_autoptr (AcList) lumps = ac_test_addon (
      "zip",
      "Maps/MAP02.wad|Textures/BRICK.lmp=@patch 1|Textures/SPARE.lmp=@patch 2|"
      "Sounds/DSGONG.ogg=@ogg|Lua/<a>.lua=freeslot('sfx_gong')\n"
      "local function f(mo) S_StartSound(mo, sfx_gong) return R_TextureNumForName('BRICK') end");
  g_autoptr (AcBlob) map = ac_test_map_blob ("MAP02", "wall=BRICK floor=GRASS");
  g_autoptr (AcList) pack = ac_list_with_blob (lumps, 0, map);

  ls_test_set_base (ac_test_save (game, "srb2.pk3"));
  ls_test_open (ac_test_save (pack, "pack.pk3"));
}

static const char *
current (void)
{
  const AcEntry *entry = ls_tab_get_context (ls_test_tab ())->entry;

  return entry != NULL ? entry->name : "";
}

/* With the pointer, in the middle of that word of the label. */
static void
click_link (const char *id, const char *word)
{
  GtkLabel *label = ls_test_find_id (NULL, id);
  const char *text = gtk_label_get_text (label);
  PangoRectangle place;
  int x, y;

  g_assert_nonnull (strstr (text, word));
  pango_layout_index_to_pos (gtk_label_get_layout (label), (int) (strstr (text, word) - text) + 2,
                             &place);
  gtk_label_get_layout_offsets (label, &x, &y);
  ls_test_click (label, x + PANGO_PIXELS (place.x), y + PANGO_PIXELS (place.y + place.height / 2),
                 1);
}

static void
test_links (void)
{
  open_pack ();
  ls_test_select ("Textures/SPARE.lmp");
  wait_for_text ("No map, script or definition names it");
  ls_test_select ("Textures/BRICK.lmp");
  wait_for_text ("Used by 2: MAP02, <a>.lua");

  click_link ("users_label", "<a>.lua");
  g_assert_cmpstr (current (), ==, "Lua/<a>.lua");
  wait_for_text ("Uses 2: sfx_gong, BRICK");
  click_link ("needs_label", "sfx_gong");
  g_assert_cmpstr (current (), ==, "Sounds/DSGONG.ogg");

  ls_test_select ("Maps/MAP02.wad");
  wait_for_text ("BRICK, GRASS");
  click_link ("needs_label", "GRASS");
  g_assert_cmpstr (ls_tab_get_context (ls_test_tab ())->title, ==, "srb2.pk3");
  g_assert_cmpstr (current (), ==, "Flats/GRASS");
}

static void
test_panel (void)
{
  open_pack ();
  ls_test_select ("Textures/BRICK.lmp");
  wait_for_text ("Used by 2");
  click_link ("users_label", "Used by");
  wait_for_text ("BRICK.lmp is used by");

  ls_test_click (ls_test_find_text (NULL, "Maps/MAP02.wad, linedef 0"), 5, 5, 1);
  g_assert_cmpstr (current (), ==, "Maps/MAP02.wad");
  g_assert_nonnull (ls_test_find_text (NULL, "BRICK.lmp is used by"));
  ls_test_action ("delete");
  ls_test_wait (ls_test_find_text (NULL, "Maps/MAP02.wad, linedef 0") == NULL);
  g_assert_nonnull (ls_test_find_text (NULL, "Lua/<a>.lua:2"));

  ls_test_select ("Sounds/DSGONG.ogg");
  ls_test_keys ("ctrl+F8");
  wait_for_text ("DSGONG.ogg is used by");
}

static void
rename_lump (const char *path, const char *stem)
{
  ls_test_select (path);
  ls_test_action ("rename");
  ls_test_type (stem);
  ls_test_keys ("Return");
}

static void
test_rename_is_offered (void)
{
  open_pack ();
  rename_lump ("Textures/SPARE.lmp", "EXTRA");
  g_assert_null (ls_test_dialog ());
  ls_test_action ("undo");

  rename_lump ("Textures/BRICK.lmp", "SLATE");
  wait_for_text ("The texture BRICK is used by Maps/MAP02.wad and Lua/<a>.lua.");
  ls_test_answer ("accept");
  wait_for_text ("Changes 3 lumps.");
  g_assert_nonnull (ls_test_find_text (NULL, "→ Textures/SLATE.lmp"));
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));
  ls_test_answer ("accept");
  g_assert_cmpstr (current (), ==, "Textures/SLATE.lmp");
  wait_for_text ("Used by 2: MAP02, <a>.lua");

  ls_test_action ("undo");
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));
  rename_lump ("Textures/BRICK.lmp", "SLATE");
  ls_test_answer ("other");
  g_assert_cmpstr (current (), ==, "Textures/SLATE.lmp");
  wait_for_text ("No map, script or definition names it");
}

static void
test_rename_everywhere (void)
{
  open_pack ();
  ls_test_select ("Sounds/DSGONG.ogg");
  ls_test_keys ("ctrl+F2");
  ls_test_type ("sfx_jump");
  wait_for_text ("“sfx_jump” is a name that the game itself asks for");
  g_assert_false (
      adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (ls_test_dialog ()), "accept"));

  ls_test_keys ("ctrl+a");
  ls_test_type ("sfx_bell");
  wait_for_text ("sfx_gong → sfx_bell");
  ls_test_keys ("Return");
  ls_test_wait (g_str_equal (current (), "Sounds/DSBELL.ogg"));
  g_assert_null (strstr (ac_test_text (ls_test_list (), "Lua/<a>.lua"), "gong"));
}

static void
test_deleting_tells_users (void)
{
  open_pack ();
  ls_test_select ("Sounds/DSGONG.ogg");
  ls_test_action ("delete");
  wait_for_text ("The sound sfx_gong is used by Lua/<a>.lua.");
  ls_test_answer ("cancel");
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));

  /* With its only user it may go unasked. */
  ls_test_select_many ("Sounds/DSGONG.ogg", "Lua/<a>.lua", NULL);
  ls_test_action ("delete");
  g_assert_null (ls_test_dialog ());
}

static void
test_unused (void)
{
  open_pack ();
  ls_test_action ("unused");
  wait_for_text ("Certainly unused: 1");
  ls_test_click (ls_test_find_text (ls_tab_show_panel (ls_test_tab (), "unused"), "SPARE"), 5, 5,
                 1);
  g_assert_cmpstr (current (), ==, "Textures/SPARE.lmp");

  ls_test_press ("Remove the Certain Ones…");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "Textures/SPARE.lmp"));
  ls_test_answer ("accept");
  wait_for_text ("Every texture, graphic, sprite, sound and song has a use");
  g_assert_cmpuint (ac_list_find_name (ls_test_list (), "Textures/SPARE.lmp"), ==, AC_NONE);
  ls_test_action ("undo");
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));
}

static void
test_rename_from_text (void)
{
  open_pack ();
  ls_test_select ("Lua/<a>.lua");
  ls_tab_go_to_place (ls_test_tab (), ls_tab_get_context (ls_test_tab ())->entry->id,
                      (AcSpan){ 12, 13, 1 }, (AcElement){ 0 });
  ls_test_idle ();
  ls_test_keys ("F2");
  ls_test_type ("sfx_bell");
  wait_for_text ("→ Sounds/DSBELL.ogg");
  ls_test_answer ("accept");
  g_assert_cmpuint (ac_list_find_name (ls_test_list (), "Sounds/DSBELL.ogg"), !=, AC_NONE);
}

static void
test_finding_in_map (void)
{
  open_pack ();
  ls_test_select ("Textures/BRICK.lmp");
  ls_test_action ("delete");
  ls_test_answer ("accept");
  ls_test_action ("problems");
  wait_for_text ("Maps/MAP02.wad, linedef 0");
  ls_test_click (ls_test_find_text (NULL, "Maps/MAP02.wad, linedef 0"), 5, 5, 1);
  g_assert_cmpstr (current (), ==, "Maps/MAP02.wad");
  wait_for_text ("Linedef 0");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/references/links", test_links);
  ls_test_add ("/references/panel", test_panel);
  ls_test_add ("/references/rename-is-offered", test_rename_is_offered);
  ls_test_add ("/references/rename-everywhere", test_rename_everywhere);
  ls_test_add ("/references/deleting-tells-users", test_deleting_tells_users);
  ls_test_add ("/references/unused", test_unused);
  ls_test_add ("/references/rename-from-text", test_rename_from_text);
  ls_test_add ("/references/finding-in-map", test_finding_in_map);
  return ls_test_run ();
}
