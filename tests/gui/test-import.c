/* Importing, replacing and pasting, and the questions that they ask. */
#include "ac-test-picture.h"
#include "game/ac-maps.h"
#include "ls-test.h"
#include "media/picture/ac-palette.h"

static const char *
write_file (const char *name, AcBlob *content)
{
  g_autoptr (AcBlob) blob = content;

  return ac_test_write_blob (name, blob);
}

static const char *
describe (const char *name)
{
  return ac_test_describe_lump (ls_test_list (), name);
}

static void
open_skins (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  ac_test_append_palette (&list);
  ac_test_append (&list, "Skins/Ann/S_SKIN", ac_test_blob ("name = ann\n"));
  ac_test_append (&list, "Skins/Ann/STNDA1.lmp", ac_test_patch ("a", 1, 2));
  ac_test_append (&list, "Skins/Bob/S_SKIN", ac_test_blob ("name = bob\n"));
  ac_test_append (&list, "Skins/Bob/STNDA1.lmp", ac_test_patch ("b", 3, 4));
  ls_test_open (ac_test_save (list, "skins.pk3"));
}

static void
test_which_skin (void)
{
  open_skins ();
  ls_test_will_choose (write_file ("STNDA1.png", ac_test_plain_png ("cc")),
                       write_file ("POSSA1.png", ac_test_plain_png ("e")), NULL);
  ls_test_action ("import");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "Which Skin?"));
  gtk_drop_down_set_selected (ls_test_find_type (ls_test_dialog (), GTK_TYPE_DROP_DOWN), 1);
  ls_test_answer ("accept");
  ls_test_answer ("accept");

  g_assert_cmpstr (describe ("Skins/Ann/STNDA1.lmp"), ==, "a 1,2");
  g_assert_cmpstr (describe ("Skins/Bob/STNDA1.lmp"), ==, "cc 3,4");
  g_assert_cmpstr (describe ("Sprites/POSSA1.png"), ==, "e");
  ls_test_wait (ls_test_find_text (NULL, "Replaced 1 lump and added 1") != NULL);
}

static void
test_replace_from_file (void)
{
  AcList *list;

  open_skins ();
  ac_test_output ("convert", write_file ("new.png", ac_test_plain_png ("c.")), "new.gif", NULL);
  ls_test_select ("Skins/Ann/STNDA1.lmp");
  ls_test_will_choose (ac_test_path ("new.gif"), NULL);
  ls_test_action ("replace");
  list = ls_test_list ();
  g_assert_cmpstr (describe ("Skins/Ann/STNDA1.lmp"), ==, "c. 1,2");
  g_assert_cmpstr (ac_blob_get_type (list->entries[2]->blob)->mime, ==, AC_TYPE_PATCH);

  ls_test_select ("PLAYPAL");
  ls_test_will_choose (write_file ("colours.gpl", ac_palette_export (ac_test_picture_palette (), "",
                                                                     AC_PALETTE_GIMP)),
                       NULL);
  ls_test_action ("replace");
  g_assert_cmpuint (ac_blob_get_size (ls_test_list ()->entries[0]->blob), ==, 14 * AC_PALETTE_SIZE);
}

static void
test_paste_between_palettes (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);
  guint8 palette[AC_PALETTE_SIZE];

  memcpy (palette, ac_test_picture_palette (), sizeof palette);
  memcpy (palette + (gsize) 'a' * 3, palette + (gsize) 'q' * 3, 3);
  ac_test_append (&list, "PLAYPAL", ac_blob_new_copy (palette, sizeof palette));
  ac_test_append (&list, "Patches/BANNER.lmp", ac_test_patch ("ab", 5, 6));
  ls_test_open (ac_test_save (list, "other.pk3"));
  ls_test_select ("Patches/BANNER.lmp");
  ls_test_action ("copy");

  open_skins ();
  ls_test_action ("paste");
  g_assert_cmpstr (describe ("Patches/BANNER.lmp"), ==, "qb 5,6");
  ls_test_wait (ls_test_find_text (NULL, "colours matched") != NULL);
}

static void
test_paste_a_map (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("wad", "MAP01", "", "TEXTMAP", "namespace = \"srb2\";", "ENDMAP", "", NULL);

  ls_test_open (ac_test_save (list, "level.wad"));
  ls_test_select_many ("MAP01", "TEXTMAP", "ENDMAP", NULL);
  ls_test_action ("copy");
  open_skins ();
  ls_test_action ("paste");
  ls_test_wait (ls_test_find_text (NULL, "Import Map would bring") != NULL);
  g_assert_cmpuint (ac_maps_list (ls_test_list ())->len, ==, 1);
}

static void
test_loaded_script (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "init.lua", "for _, f in ipairs({'main.lua'}) do dofile(f) end",
                    "Lua/main.lua", "print(1)", NULL);

  ls_test_open (ac_test_save (list, "mod.pk3"));
  ls_test_select ("Lua/main.lua");
  ls_test_action ("delete");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "probably loaded by init.lua"));
  ls_test_answer ("cancel");
  g_assert_cmpuint (ls_test_list ()->length, ==, 2);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/import/which-skin", test_which_skin);
  ls_test_add ("/import/replace-from-file", test_replace_from_file);
  ls_test_add ("/import/paste-between-palettes", test_paste_between_palettes);
  ls_test_add ("/import/paste-a-map", test_paste_a_map);
  ls_test_add ("/import/loaded-script", test_loaded_script);
  return ls_test_run ();
}
