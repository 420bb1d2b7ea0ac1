/* Models, Quake's archives, Open Location and the list of plug-ins, through the window. */
#include "ac-test-samples.h"
#include "ac-test-server.h"
#include "features/mesh/ls-mesh-canvas.h"
#include "hooks/ac-plugins.h"
#include "ls-test.h"

/* A model with no skin is blue, and its background grey. */
static double
count_model_pixels (LsMeshCanvas *canvas)
{
  cairo_surface_t *surface;
  const guint32 *pixels;
  guint count = 0;

  ls_test_wait (!ls_mesh_canvas_is_drawing (canvas));
  ls_test_idle ();
  surface = ls_test_render (canvas);
  pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  for (int i = 0;
       i < cairo_image_surface_get_width (surface) * cairo_image_surface_get_height (surface); i++)
    count += pixels[i] >> 24 == 255 && (pixels[i] & 255) > (pixels[i] >> 16 & 255) + 15;
  cairo_surface_destroy (surface);
  return count;
}

static void
test_model (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "a.txt", "text", NULL);
  LsMeshCanvas *canvas;
  GtkWidget *play;
  double at_first;

  ac_test_append (&list, "sail.md3", ac_test_md3 ());
  ls_test_open (ac_test_save (list, "a.pk3"));
  ls_test_select ("a.txt");
  g_assert_false (ls_test_is_enabled ("export-obj"));
  ls_test_select ("sail.md3");
  canvas = ls_test_find_type (NULL, LS_TYPE_MESH_CANVAS);
  at_first = count_model_pixels (canvas);
  g_assert_cmpfloat (at_first, >, 1000);

  /* Towards its edge, and back. */
  ls_test_drag (canvas, 100, 100, canvas, 180, 100);
  g_assert_cmpfloat (count_model_pixels (canvas), <, at_first * 0.7);
  ls_test_keys ("0");
  g_assert_cmpfloat (count_model_pixels (canvas), ==, at_first);
  ls_test_keys ("Left Left");
  g_assert_cmpfloat (count_model_pixels (canvas), >, at_first * 1.1);

  ls_test_keys ("0 period");
  g_assert_nonnull (ls_test_find_text (NULL, "2 of 2 · run2"));
  g_assert_cmpfloat_with_epsilon (count_model_pixels (canvas), at_first / 2, at_first / 20);

  ls_test_will_choose (ac_test_path ("sail.obj"), NULL);
  ls_test_action ("export-obj");
  ac_assert_contains (ac_test_output ("cat", "sail.obj", NULL), "v 0 1 0\n");

  /* Without waiting for the window to rest, which on a slow machine it never does. */
  play = ls_test_find_text (NULL, "Play Frames");
  g_signal_emit_by_name (play, "clicked");
  ls_test_wait (ls_test_find_text (NULL, "1 of 2 · run1") != NULL);
  g_signal_emit_by_name (play, "clicked");
}

static void
test_nested (void)
{
  g_autoptr (AcList) wad = ac_test_list ("wad2", "old", "1", "kept", "2", NULL);
  g_autoptr (AcList) pak = ac_test_list ("pak", NULL);
  g_autoptr (AcList) zip = ac_test_list ("zip", NULL);

  ac_test_append (&pak, "gfx/palette.lmp", ac_test_quake_palette ());
  ac_test_append (&pak, "textures/wall.wal", ac_test_wal ());
  ac_test_append (&pak, "gfx.wad", ac_blob_new_from_list (wad));
  ac_test_append (&zip, "pak0.pak", ac_blob_new_from_list (pak));
  ls_test_open (ac_test_save (zip, "a.zip"));

  ls_test_select ("pak0.pak/textures/wall.wal");
  g_assert_nonnull (ls_test_find_text (NULL, "16×16"));

  ls_test_select ("gfx.wad/old");
  ls_test_action ("delete");
  ls_test_keys ("ctrl+s");
  g_assert_cmpstr (ac_test_output ("lump", "ls", "a.zip", "pak0.pak/gfx.wad", NULL), ==, "kept\n");
}

static void
test_pak_with_new_folder (void)
{
  g_autoptr (AcList) pak = ac_test_list ("pak", "a.cfg", "a", "z.cfg", "z", NULL);

  ls_test_open (ac_test_save (pak, "a.pak"));
  ls_test_select ("a.cfg");
  ls_test_action ("new-folder");
  ls_test_answer_text ("maps");
  ls_test_action ("save");
  g_assert_null (ls_test_dialog ());
  g_assert_cmpstr (ac_test_text (ls_test_list (), "z.cfg"), ==, "z");
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));
}

static AcTestServer *
serve_archive (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "HELLO", "from afar", NULL);

  ac_test_save (list, "far.wad");
  return ac_test_server_new (ac_test_path (""));
}

static void
test_open_location (void)
{
  g_autoptr (AcTestServer) server = serve_archive ();

  ls_test_action ("open-location");
  ls_test_answer_text (ac_test_server_url (server, "http", "near.wad"));
  g_assert_nonnull (ls_test_find_text (NULL, "404"));
  ls_test_press ("Close");

  ls_test_action ("open-location");
  ls_test_answer_text (ac_test_server_url (server, "http", "far.wad"));
  g_assert_cmpstr (ac_test_text (ls_test_list (), "HELLO"), ==, "from afar");
}

static void
test_cancel_download (void)
{
  g_autoptr (AcTestServer) server = serve_archive ();

  ac_test_server_set_faults (server, (AcTestFaults){ .cut_after = 10, .stalls = TRUE });
  ls_window_open (ls_test_window (), ac_test_server_url (server, "http", "far.wad"), NULL, NULL,
                  NULL);
  ls_test_wait (ls_test_find_text (NULL, "Opening far.wad") != NULL
                && ac_test_server_is_stalling (server));
  ls_test_press ("Cancel");
  ls_test_wait (!ac_test_server_is_stalling (server));
  g_assert_null (ls_test_dialog ());
  g_assert_cmpuint (ls_window_get_n_tabs (ls_test_window ()), ==, 0);
}

static void
test_preferences (void)
{
  g_autofree char *folder = ac_plugins_dup_user_folder ();
  g_autofree char *path = g_build_filename (folder, "old.plugin", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, "[Plugin]\nInterface=99\n", -1, NULL));
  ac_plugins_scan ();

  ls_window_show_preferences (ls_test_window (), "plugins");
  ls_test_wait (ls_test_find_text (NULL, "interface version 99") != NULL);
  ls_test_press ("Sources");
  ls_test_wait (ls_test_find_text (NULL, "Fallback, from curl") != NULL);
}

int
main (int argc, char **argv)
{
  ac_test_forget_proxies ();
  ls_test_init (&argc, &argv);
  ls_test_add ("/hooks/model", test_model);
  ls_test_add ("/hooks/nested", test_nested);
  ls_test_add ("/hooks/open-location", test_open_location);
  ls_test_add ("/hooks/cancel-download", test_cancel_download);
  ls_test_add ("/hooks/preferences", test_preferences);
  ls_test_add ("/hooks/pak-with-new-folder", test_pak_with_new_folder);
  return ls_test_run ();
}
