/* Looking into maps, the Levels page, and replacing in maps, through the window. */
#include "ac-test-addon.h"
#include "ac-test-map.h"
#include "features/levels/ls-level-row.h"
#include "ls-test.h"
#include "shell/ls-map-canvas.h"

#define HEADERS \
  "# Mine\r\nLevel 1\r\nLevelName = Lake # wet\r\nAct = 2\r\n\r\nLevel 2\r\nLevelName = Cave\r\n"

static const char *
save_pack (const char *file, const char *first, const char *second)
{
  g_autoptr (AcList) list =
      ac_test_addon ("zip", "PLAYPAL=@palette|SOC/levels.soc=" HEADERS "|Flats/GRASS=@raw 4096 1");

  ac_test_append (&list, "Maps/MAP01.wad", ac_test_map_blob ("MAP01", first));
  ac_test_append (&list, "Maps/MAP02.wad", ac_test_map_blob ("MAP02", second));
  return ac_test_save (list, file);
}

static LsMapCanvas *
find_canvas (void)
{
  LsMapCanvas *canvas;

  ls_test_wait ((canvas = ls_test_find_type (NULL, LS_TYPE_MAP_CANVAS)) != NULL
                && ls_map_canvas_is_drawn (canvas));
  return canvas;
}

static void
click_at (double x, double y)
{
  const AcMapScene *scene = ls_map_canvas_get_scene (find_canvas ());

  ls_test_click (find_canvas (), (int) (scene->width / 2.0 + (x - scene->x) * scene->zoom),
                 (int) (scene->height / 2.0 - (y - scene->y) * scene->zoom), 1);
}

static guint
count_pixels (guint32 colour)
{
  cairo_surface_t *surface;
  const guint32 *pixels;
  guint count = 0;

  find_canvas ();
  ls_test_idle ();
  surface = ls_test_render (find_canvas ());
  pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  for (int i =
           cairo_image_surface_get_stride (surface) / 4 * cairo_image_surface_get_height (surface);
       i-- > 0;)
    count += (pixels[i] & 0xffffff) == colour;
  cairo_surface_destroy (surface);
  return count;
}

static void
test_click (void)
{
  guint32 background;
  guint n_empty;

  ls_test_open (save_pack ("mod.pk3", "things=1,300 wall=<b>", ""));
  ls_test_select ("Maps/MAP01.wad");
  background = ac_map_get_background (ls_map_canvas_get_scene (find_canvas ())->dark);
  n_empty = count_pixels (background);
  gtk_check_button_set_active (ls_test_find_id (NULL, "floors"), TRUE);
  ls_test_idle ();
  g_assert_cmpuint (count_pixels (background), <, n_empty - 10000);

  click_at (160, 256);
  g_assert_nonnull (ls_test_find_text (NULL, "Thing 1"));
  g_assert_nonnull (ls_test_find_text (NULL, "MT_RING"));
  click_at (256, 100);
  g_assert_nonnull (ls_test_find_text (NULL, "Sector 0"));
  click_at (0, 100);
  g_assert_nonnull (ls_test_find_text (NULL, "Linedef 0"));
  g_assert_nonnull (ls_test_find_text (NULL, "<b>"));
  g_assert_cmpuint (count_pixels (AC_MAP_SELECTED_COLOUR), >, 100);
  ls_test_keys ("Escape");
  g_assert_null (ls_test_find_text (NULL, "Linedef 0"));
  g_assert_cmpuint (count_pixels (AC_MAP_SELECTED_COLOUR), ==, 0);
}

static void
test_finding (void)
{
  ls_test_open (save_pack ("mod.pk3", "", "special=100 heights=96,64"));
  ls_test_wait (ls_test_is_enabled ("next-problem"));
  while (ls_test_find_text (NULL, "Linedef 4") == NULL)
    ls_test_action ("next-problem");
  g_assert_cmpfloat (ls_map_canvas_get_scene (find_canvas ())->x, ==, 1024);
  g_assert_cmpuint (count_pixels (AC_MAP_SELECTED_COLOUR), >, 50);
}

static void
test_table (void)
{
  g_autoptr (AcList) wad = ac_test_map ("MAP01", "floor=MUD");

  ls_test_open (ac_test_save (wad, "map.wad"));
  ls_test_select ("SECTORS");
  g_assert_nonnull (ls_test_find_text (NULL, "heightceiling  texturefloor"));
  ls_test_click (ls_test_find_text (NULL, "256  MUD "), 20, 5, 1);
  ls_test_keys ("Return");
  g_assert_nonnull (ls_test_find_text (NULL, "Sector 0"));
}

static void
test_compare (void)
{
  ls_test_open (save_pack ("new.pk3", "things=1,300 wall=MOSS", ""));
  ls_test_will_choose (save_pack ("old.pk3", "", ""), NULL);
  ls_test_action ("compare");
  ls_test_wait (ls_test_find_text (ls_test_dialog (), "Changed: 4 lines") != NULL);
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "Added: 1 thing"));
  g_assert_cmpuint (count_pixels (ac_map_fate_get_colour (
                        AC_MAP_CHANGED, ls_map_canvas_get_scene (find_canvas ())->dark)),
                    >, 100);
  ls_test_keys ("Escape");
  ls_test_wait (ls_test_dialog () == NULL);
}

static const char *
get_first_map (GtkWidget *page)
{
  AcId id = ls_level_row_get_id (ls_test_find_type (page, LS_TYPE_LEVEL_ROW));

  return ls_test_list ()->entries[ac_list_find_id (ls_test_list (), id)]->name;
}

static void
test_page (void)
{
  GtkWidget *page;

  ls_test_open (save_pack ("mod.pk3", "", "things=300"));
  ls_test_action ("levels");
  page = ls_tab_show_panel (ls_test_tab (), "levels");
  ls_test_wait (ls_test_find_text (page, "warning") != NULL);
  ls_test_wait (gtk_picture_get_paintable (ls_test_find_type (page, GTK_TYPE_PICTURE)) != NULL);
  g_assert_cmpstr (get_first_map (page), ==, "Maps/MAP01.wad");
  ls_test_press ("Title");
  g_assert_cmpstr (get_first_map (page), ==, "Maps/MAP02.wad");

  ls_test_click (ls_test_find_text (page, "Lake"), 20, 10, 1);
  g_assert_cmpstr (ls_tab_get_context (ls_test_tab ())->entry->name, ==, "Maps/MAP01.wad");
  ls_test_keys ("F2");
  ls_test_type ("Bay");
  g_assert_nonnull (ls_test_find_text (page, "line 3: LevelName changes from “Lake” to “Bay”"));
  g_assert_cmpstr (ac_test_text (ls_test_list (), "SOC/levels.soc"), ==, HEADERS);
  ls_test_keys ("Tab x Return");
  g_assert_nonnull (ls_test_find_text (page, "An act is a number"));
  ls_test_keys ("Escape");
  g_assert_cmpstr (
      ac_test_text (ls_test_list (), "SOC/levels.soc"), ==,
      "# Mine\r\nLevel 1\r\nLevelName = Bay # wet\r\nAct = 2\r\n\r\nLevel 2\r\nLevelName = Cave\r\n");
  g_assert_cmpstr (get_first_map (page), ==, "Maps/MAP01.wad");
  ls_test_action ("undo");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "SOC/levels.soc"), ==, HEADERS);
  g_assert_nonnull (ls_test_find_text (page, "Lake"));

  /* Saving takes in what is being typed. */
  ls_test_click (ls_test_find_text (page, "Cave"), 20, 10, 1);
  ls_test_keys ("Return");
  ls_test_type ("Pit");
  ls_test_action ("save");
  ac_assert_contains (ac_test_output ("unzip", "-p", "mod.pk3", "SOC/levels.soc", NULL),
                      "= Pit\r\n");
}

static gboolean
has_map (const char *name, const char *settings)
{
  g_autofree char *path = g_strdup_printf ("Maps/%s.wad", name);
  g_autoptr (AcBlob) wanted = ac_test_map_blob (name, settings);

  return ac_blob_equal (ls_test_list ()->entries[ac_list_find_name (ls_test_list (), path)]->blob,
                        wanted);
}

static void
test_replace (void)
{
  ls_test_open (save_pack ("mod.pk3", "wall=OLD", "udmf floor=OLD"));
  ls_test_select ("Maps/MAP02.wad");
  ls_test_action ("replace-in-maps");
  gtk_editable_set_text (ls_test_find_id (NULL, "old"), "old");
  gtk_editable_set_text (ls_test_find_id (NULL, "new"), "much too long");
  ls_test_idle ();
  g_assert_nonnull (ls_test_find_text (NULL, "5 places in 2 maps"));
  g_assert_nonnull (ls_test_find_text (NULL, "MAP01 · Lake Zone 2: 4"));
  g_assert_false (
      adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (ls_test_dialog ()), "accept"));
  gtk_editable_set_text (ls_test_find_id (NULL, "new"), "new");
  ls_test_answer ("accept");
  g_assert_true (has_map ("MAP01", "wall=NEW") && has_map ("MAP02", "udmf floor=NEW"));
  ls_test_action ("undo");
  g_assert_true (has_map ("MAP01", "wall=OLD") && has_map ("MAP02", "udmf floor=OLD"));

  ls_test_select ("Maps/MAP02.wad");
  ls_test_action ("replace-given-in-maps::thing 1");
  gtk_editable_set_text (ls_test_find_id (NULL, "new"), "33");
  gtk_check_button_set_active (ls_test_find_id (NULL, "only_selected"), TRUE);
  ls_test_idle ();
  ls_test_answer ("accept");
  g_assert_true (has_map ("MAP01", "wall=OLD") && has_map ("MAP02", "udmf floor=OLD things=33"));
}

static void
test_build_nodes (void)
{
  ls_test_open (save_pack ("mod.pk3", "back-side=-1", ""));
  ls_test_wait (ls_test_is_enabled ("fix-all"));
  ls_test_action ("problems");
  ls_test_press ("Build Nodes");
  ls_test_wait (!ls_test_is_enabled ("fix-all"));
  g_assert_false (has_map ("MAP01", "back-side=-1"));
  ls_test_action ("undo");
  g_assert_true (has_map ("MAP01", "back-side=-1"));

  ls_test_select ("Maps/MAP01.wad");
  ls_test_action ("build-nodes");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "Maps/MAP01.wad"));
  ls_test_answer ("accept");
  ls_test_wait (!ls_test_is_enabled ("fix-all"));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/levels/click", test_click);
  ls_test_add ("/levels/finding", test_finding);
  ls_test_add ("/levels/table", test_table);
  ls_test_add ("/levels/compare", test_compare);
  ls_test_add ("/levels/page", test_page);
  ls_test_add ("/levels/replace", test_replace);
  ls_test_add ("/levels/build-nodes", test_build_nodes);
  return ls_test_run ();
}
