/* The picture viewer, thumbnails and picture dialogs. */
#include "ac-test-picture.h"
#include "ls-test.h"
#include "shell/ls-thumbnail-cache.h"
#include "shell/ls-thumbnail.h"
#include "widgets/ls-canvas.h"

#define ART "aaaa|abba|abba|a..a"

static void
open_archive (gboolean with_palette)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  if (with_palette)
    ac_test_append_palette (&list);
  ac_test_append (&list, "Graphics/ONE", ac_test_patch (ART, 2, 0));
  ac_test_append (&list, "Graphics/TWO.png", ac_test_plain_png ("ce|.e"));
  ac_test_append (&list, "Flats/FLOOR", ac_blob_new_copy ("abba", 4));
  ac_test_append (&list, "BROKEN.png", ac_test_blob ("\x89PNG\r\n\x1A\nand no more"));
  ls_test_open (ac_test_save (list, "mod.pk3"));
}

static const char *
describe (const char *name)
{
  return ac_test_describe_lump (ls_test_list (), name);
}

static GtkWidget *
canvas (void)
{
  return ls_test_find_type (NULL, LS_TYPE_CANVAS);
}

static guint
count_colour (GtkWidget *widget, guint32 colour)
{
  g_autoptr (cairo_surface_t) surface = ls_test_render (widget);
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (surface);
  guint count = 0;

  for (int i = 0;
       i < cairo_image_surface_get_width (surface) * cairo_image_surface_get_height (surface); i++)
    count += pixels[i] == (0xFF000000 | colour);
  return count;
}

static guint
count_index (GtkWidget *widget, gsize index)
{
  return count_colour (widget, ac_rgb (ac_test_picture_palette () + index * 3));
}

static void
choose (const char *id, guint position)
{
  gtk_drop_down_set_selected (ls_test_find_id (NULL, id), position);
  ls_test_idle ();
}

static void
set_number (const char *id, int value)
{
  gtk_spin_button_set_value (ls_test_find_id (NULL, id), value);
  ls_test_idle ();
}

static void
accept_dialog (void)
{
  g_signal_emit_by_name (ls_test_find_id (NULL, "accept"), "clicked");
  ls_test_idle ();
}

static void
test_crisp_zoom (void)
{
  open_archive (TRUE);
  ls_test_select ("Graphics/ONE");
  g_assert_cmpuint (count_index (canvas (), 'b'), ==, 4 * 8 * 8);

  ls_test_click (canvas (), gtk_widget_get_width (canvas ()) / 2 + 3,
                 gtk_widget_get_height (canvas ()) / 2 + 3, 1);
  g_assert_nonnull (ls_test_find_text (NULL, "2, 2 · Index 98"));
  ls_test_keys ("plus");
  g_assert_cmpuint (count_index (canvas (), 'b'), ==, 4 * 12 * 12);

  ls_test_select ("Flats/FLOOR");
  g_assert_cmpuint (count_index (canvas (), 'b'), >,
                    gtk_widget_get_width (canvas ()) * gtk_widget_get_height (canvas ()) / 3);

  ls_test_select ("BROKEN.png");
  g_assert_nonnull (ls_test_find_text (NULL, "The PNG is damaged"));
}

static void
test_without_palette (void)
{
  open_archive (FALSE);
  ls_test_select ("Graphics/ONE");
  g_assert_cmpuint (count_colour (canvas (), 'b' * 0x010101), ==, 4 * 8 * 8);

  ls_test_action ("convert-pictures");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "palette"));
  g_assert_false (gtk_widget_get_sensitive (ls_test_find_id (NULL, "accept")));
  ls_test_press ("Cancel");
}

static void
test_drag_and_nudge (void)
{
  open_archive (TRUE);
  ls_test_select ("Graphics/ONE");
  choose ("backdrop", 1);

  int x = gtk_widget_get_width (canvas ()) / 2, y = gtk_widget_get_height (canvas ()) / 2 - 16;

  ls_test_drag (canvas (), x, y, canvas (), x + 5 * 8, y - 3 * 8);
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, ART " -3,3");

  ls_test_keys ("Left Left shift+Down");
  ls_test_wait (g_str_equal (describe ("Graphics/ONE"), ART " -1,-5"));
  ls_test_idle ();

  /* Undo takes back a change that is still waiting for its pause. */
  gtk_spin_button_set_value (ls_test_find_id (NULL, "left"), 40);
  ls_test_action ("undo");
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, ART " -1,-5");
  g_assert_cmpint (gtk_spin_button_get_value_as_int (ls_test_find_id (NULL, "left")), ==, -1);

  /* It also belongs to its own lump, once another is selected. */
  gtk_spin_button_set_value (ls_test_find_id (NULL, "left"), 7);
  ls_test_select ("Graphics/TWO.png");
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, ART " 7,-5");
  g_assert_cmpstr (describe ("Graphics/TWO.png"), ==, "ce|.e");
}

static void
test_offsets_of_many (void)
{
  open_archive (TRUE);
  ls_test_select_many ("Graphics/ONE", "Graphics/TWO.png", NULL);
  ls_tab_show_viewer (ls_test_tab (), "picture");
  ls_test_idle ();
  set_number ("top", 5);
  ls_test_wait (g_str_equal (describe ("Graphics/TWO.png"), "ce|.e 0,5"));
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, ART " 2,5");

  ls_test_action ("offsets");
  choose ("mode", 1);
  set_number ("left", 10);
  ls_test_press ("Apply");
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, ART " 12,5");
  g_assert_cmpstr (describe ("Graphics/TWO.png"), ==, "ce|.e 10,5");

  ls_test_select ("Graphics/ONE");
  ls_test_action ("copy-offsets");
  ls_test_select ("Graphics/TWO.png");
  ls_test_action ("paste-offsets");
  ls_test_wait (g_str_equal (describe ("Graphics/TWO.png"), "ce|.e 12,5"));
}

static void
test_convert_and_import (void)
{
  g_autoptr (AcBlob) png = ac_test_plain_png ("z");

  open_archive (TRUE);
  ls_test_select ("Graphics/TWO.png");
  ls_test_action ("convert-pictures");
  gtk_check_button_set_active (ls_test_find_id (NULL, "use_colour"), TRUE);
  gtk_check_button_set_active (ls_test_find_id (NULL, "on_import"), TRUE);
  ls_test_idle ();
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "before"), 'c'), ==, 8 * 8);
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "after"), 'c'), ==, 0);
  ls_test_keys ("Return");
  ls_test_wait (ac_list_find_name (ls_test_list (), "Graphics/TWO.lmp") != AC_NONE);
  g_assert_cmpstr (describe ("Graphics/TWO.lmp"), ==, ".e|.e 0,0");
  ls_test_action ("undo");
  g_assert_cmpstr (describe ("Graphics/TWO.png"), ==, "ce|.e");

  ac_test_write_blob ("new.png", png);
  ls_test_select ("Graphics/ONE");
  ls_test_will_choose (ac_test_path ("new.png"), NULL);
  ls_test_action ("replace");
  g_assert_nonnull (ls_test_find_text (ls_test_find_id (NULL, "after_caption"), "offsets 2, 0"));
  ls_test_press ("Unchanged");
  g_assert_cmpstr (ls_context_get_type (ls_tab_get_context (ls_test_tab ()))->mime, ==,
                   AC_TYPE_PNG);
  ls_test_action ("undo");

  ls_test_will_choose (ac_test_path ("new.png"), NULL);
  ls_test_action ("replace");
  accept_dialog ();
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, "z 2,0");
  g_assert_cmpstr (ls_context_get_type (ls_tab_get_context (ls_test_tab ()))->mime, ==,
                   AC_TYPE_PATCH);
}

static gboolean
is_modified (void)
{
  return ac_document_is_modified (ls_tab_get_document (ls_test_tab ()));
}

static void
test_import_shows_conversion (void)
{
  g_autoptr (AcBlob) png = ac_test_plain_png ("ce|ee");

  open_archive (TRUE);
  ac_test_write_blob ("NEW.png", png);
  ls_test_select ("Graphics/ONE");
  ls_test_will_choose (ac_test_path ("NEW.png"), NULL);
  ls_test_action ("import-pictures");
  ls_test_press ("Cancel");
  g_assert_false (is_modified ());

  ls_test_will_choose (ac_test_path ("NEW.png"), NULL);
  ls_test_keys ("ctrl+shift+j");
  ls_test_wait (ls_test_dialog () != NULL);
  ls_test_idle ();
  ls_test_press ("this colour");
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "before"), 'c'), ==, 8 * 8);
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "after"), 'c'), ==, 0);
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "after"), 'e'), ==, 3 * 8 * 8);
  g_assert_false (is_modified ());
  ls_test_keys ("Return");
  ls_test_wait (is_modified ());
  g_assert_cmpstr (describe ("Graphics/NEW.lmp"), ==, ".e|ee 0,0");
  ls_test_action ("undo");
  g_assert_false (is_modified ());

  /* The preview knows where the picture will land. */
  ls_test_select ("Flats/FLOOR");
  ls_test_will_choose (ac_test_path ("NEW.png"), NULL);
  ls_test_action ("import-pictures");
  g_assert_nonnull (ls_test_find_text (ls_test_find_id (NULL, "after_caption"),
                                       ac_type_find (AC_TYPE_FLAT)->label));
}

static void
test_export (void)
{
  open_archive (TRUE);
  ls_test_select ("Graphics/ONE");
  ls_test_action ("export-pictures");
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "after"), 'b'), ==, 4 * 8 * 8);
  choose ("target", 2);
  ls_test_will_choose (ac_test_path ("out.png"), NULL);
  accept_dialog ();
  ac_assert_contains (ac_test_output ("pngcheck", "out.png", NULL), "4x4, 32-bit RGB+alpha");
  g_assert_false (is_modified ());

  ls_test_select ("PLAYPAL");
  g_assert_cmpuint (count_index (ls_test_find_id (NULL, "swatches"), 77), >, 0);
  ls_test_will_choose (ac_test_path ("out.gpl"), NULL);
  ls_test_action ("export-palette");
  g_assert_cmpstr (ac_test_output ("tail", "-n", "1", "out.gpl", NULL), ==,
                   "255 249  12\tIndex 255\n");
}

static void
click_middle (int shift)
{
  ls_test_click (canvas (), gtk_widget_get_width (canvas ()) / 2 + shift,
                 gtk_widget_get_height (canvas ()) / 2, 1);
}

static void
test_batch_edits (void)
{
  open_archive (TRUE);
  ls_test_select ("Graphics/");
  ls_test_action ("edit-pictures::flip");
  ls_test_action ("remap-colours");
  click_middle (0);
  g_assert_cmpint (gtk_spin_button_get_value_as_int (ls_test_find_id (NULL, "from_last")), ==, 'b');
  click_middle (2);
  g_assert_nonnull (ls_test_find_text (ls_test_find_id (NULL, "before_caption"), "Index 98"));
  set_number ("from_first", 96);
  set_number ("from_last", 111);
  set_number ("to_first", 64);
  set_number ("to_last", 79);
  accept_dialog ();
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, "A..A|ABBA|ABBA|AAAA 2,0");
  g_assert_cmpstr (describe ("Graphics/TWO.png"), ==, ".E|CE");
  ls_test_action ("undo");
  ls_test_action ("undo");
  g_assert_cmpstr (describe ("Graphics/ONE"), ==, ART " 2,0");
}

static void
test_thumbnails (void)
{
  open_archive (TRUE);
  ls_test_select ("Graphics/");

  GtkWidget *first = ls_test_find_type (ls_tab_get_viewer (ls_test_tab ()), LS_TYPE_THUMBNAIL);

  ls_test_wait (count_index (first, 'b') == 4 * 3 * 3);
  ls_test_action ("edit-pictures::rotate-left");
  ls_test_click (first, 10, 10, 1);
  g_assert_cmpstr (ls_tab_get_context (ls_test_tab ())->entry->name, ==, "Graphics/ONE");

  /* Without the palette, the same lumps turn grey. */
  ls_test_select ("PLAYPAL");
  ls_test_action ("delete");
  ls_test_select ("Graphics/");
  ls_test_keys ("ctrl+3");
  ls_test_wait (
      count_colour (ls_test_find_type (ls_test_window (), GTK_TYPE_GRID_VIEW), 'b' * 0x010101)
      >= 4 * 3 * 3);
}

static void
test_cache_is_capped (void)
{
  g_autoptr (AcPicture) picture = ac_picture_new_rgba (80, 80, NULL);
  g_autoptr (GdkTexture) texture = ls_texture_new (picture);
  GdkTexture *found;

  for (guint64 serial = 1; serial <= 2000; serial++)
    {
      ls_thumbnail_cache_add (&(LsThumbnailKey){ serial }, texture);
      g_assert_true (ls_thumbnail_cache_find (&(LsThumbnailKey){ 1 }, &found));
    }
  g_assert_false (ls_thumbnail_cache_find (&(LsThumbnailKey){ 2 }, &found));
  g_assert_cmpuint (ls_thumbnail_cache_get_size (), <=, LS_THUMBNAIL_CACHE_BYTES);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/pictures/crisp-zoom", test_crisp_zoom);
  ls_test_add ("/pictures/without-palette", test_without_palette);
  ls_test_add ("/pictures/drag-and-nudge", test_drag_and_nudge);
  ls_test_add ("/pictures/offsets-of-many", test_offsets_of_many);
  ls_test_add ("/pictures/convert-and-import", test_convert_and_import);
  ls_test_add ("/pictures/import-shows-conversion", test_import_shows_conversion);
  ls_test_add ("/pictures/export", test_export);
  ls_test_add ("/pictures/batch-edits", test_batch_edits);
  ls_test_add ("/pictures/thumbnails", test_thumbnails);
  ls_test_add ("/pictures/cache-is-capped", test_cache_is_capped);
  return ls_test_run ();
}
