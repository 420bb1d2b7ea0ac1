/* Browsing and editing lumps, by the keyboard and the mouse. */
#include "features/browser/ls-browser-private.h"
#include "features/browser/ls-dragged-lumps.h"
#include "ls-test.h"
#include "shell/ls-row-private.h"

static LsBrowser *
browser (void)
{
  return ls_test_find_type (ls_test_tab (), LS_TYPE_BROWSER);
}

static LsRowState
row_state (guint position)
{
  g_autoptr (LsRow) row = g_list_model_get_item (G_LIST_MODEL (browser ()->rows), position);

  return row->state;
}

/* The rows' names, with the selected ones in brackets. */
static const char *
rows (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (browser ()->rows)); i++)
    {
      LsRowState state = row_state (i);
      gboolean selected =
          gtk_selection_model_is_selected (GTK_SELECTION_MODEL (browser ()->rows), i);

      g_string_append_printf (text, selected ? "%s[%.*s]" : "%s%.*s", i > 0 ? " " : "",
                              (int) (state.node.name_end - state.node.name_start),
                              state.entry->name + state.node.name_start);
    }
  return ac_test_intern (text->str);
}

#define assert_rows(expected) g_assert_cmpstr (rows (), ==, expected)
#define assert_names(expected) g_assert_cmpstr (ac_test_names (ls_test_list ()), ==, expected)

static void
open_notes (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "Notes/", "", "Notes/c.txt", "1", "Notes/a.txt", "333", "Notes/b.txt",
                    "22", "Misc/", "", "Misc/x.txt", "x", "top.txt", "top", NULL);

  ls_test_open (ac_test_save (list, "notes.pk3"));
}

static void
click_row (guint position, int x, int button)
{
  ls_test_click (ls_browser_find_row (browser (), position), x, 12, button);
}

static void
test_views (void)
{
  open_notes ();
  assert_rows ("Notes c.txt a.txt b.txt Misc x.txt top.txt");
  click_row (2, 100, 1);
  assert_rows ("Notes c.txt [a.txt] b.txt Misc x.txt top.txt");
  g_assert_nonnull (ls_test_find_text (NULL, "Notes/a.txt"));

  ls_test_keys ("ctrl+2");
  assert_rows ("Notes/c.txt [Notes/a.txt] Notes/b.txt Misc/x.txt top.txt");
  ls_test_keys ("ctrl+1");
  ls_test_keys ("Left Left");
  assert_rows ("[Notes] Misc x.txt top.txt");
  click_row (1, 12, 1);
  assert_rows ("[Notes] Misc top.txt");
  ls_test_keys ("Right Right");
  assert_rows ("Notes [c.txt] a.txt b.txt Misc top.txt");
}

static void
test_filter (void)
{
  open_notes ();
  ls_test_type ("TXT notes");
  ls_test_keys ("Return");
  assert_rows ("[Notes/c.txt] Notes/a.txt Notes/b.txt");

  ls_test_keys ("ctrl+l");
  ls_test_type ("m*.t?t");
  ls_test_keys ("Down");
  assert_rows ("[Misc/x.txt]");
  ls_test_select ("top.txt");
  assert_rows ("Notes c.txt a.txt b.txt Misc x.txt [top.txt]");
}

/* GTK's warning, that the grid has run out of items, would be fatal here. */
static void
test_filter_scrolled_grid (void)
{
  GtkAdjustment *scroll;

  ls_test_action ("open-sample");
  ls_test_wait (ls_window_get_n_tabs (ls_test_window ()) > 0);
  ls_test_action ("view-grid");
  ls_test_select (ls_test_list ()->entries[ls_test_list ()->length - 1]->name);
  scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (browser ()->view));
  ls_test_wait (gtk_adjustment_get_value (scroll) > 0 && browser ()->follow_tick == 0);
  gtk_editable_set_text (GTK_EDITABLE (browser ()->filter), "lua");
  ls_test_wait (ls_rows_get_options (browser ()->rows)->filter != NULL);
  ls_test_wait (gtk_adjustment_get_value (scroll) == 0);
}

static void
assert_in_sight (guint position)
{
  GtkWidget *row = ls_browser_find_row (browser (), position);
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (row, browser ()->view, &bounds));
  g_assert_cmpfloat (bounds.origin.y, >=, 0);
  g_assert_cmpfloat (bounds.origin.y + bounds.size.height, <=,
                     gtk_widget_get_height (browser ()->view));
  g_assert_true (gtk_widget_is_focus (row));
  g_assert_true (
      gtk_test_accessible_has_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL));
}

static void
test_reveal (void)
{
  static const char *const names[] = { "YSKUB0", "PLAYPAL", "FLOOR0_1", "TROOA1", "MAP07" };
  graphene_rect_t bounds;

  ls_test_open (AC_TEST_FREEDOOM);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      ls_test_select (names[i]);
      assert_in_sight (ls_outline_find_selected (ls_rows_get_outline (browser ()->rows)));
    }

  /* With its neighbours. */
  ls_test_select ("TITLEPIC");
  g_assert_true (gtk_widget_compute_bounds (gtk_widget_get_focus_child (browser ()->view),
                                            browser ()->view, &bounds));
  g_assert_cmpfloat_with_epsilon (bounds.origin.y / gtk_widget_get_height (browser ()->view), 0.5,
                                  0.1);
}

static void
test_sort (void)
{
  open_notes ();
  ls_test_press ("Sort by Name");
  assert_rows ("Misc x.txt Notes a.txt b.txt c.txt top.txt");
  ls_test_press ("Sort by Size");
  ls_test_press ("Sort by Size");
  assert_rows ("Notes a.txt b.txt c.txt Misc x.txt top.txt");
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));
  ls_test_press ("Show Stored Order");
  assert_rows ("Notes c.txt a.txt b.txt Misc x.txt top.txt");
}

static void
test_repeated_keys (void)
{
  open_notes ();
  ls_test_select ("Notes/c.txt");
  /* With no turn of the main loop between them, so that the second waits for the first. */
  g_action_group_activate_action (G_ACTION_GROUP (ls_test_window ()), "move-down", NULL);
  ls_test_action ("move-down");
  assert_rows ("Notes a.txt b.txt [c.txt] Misc x.txt top.txt");
  ls_test_keys ("ctrl+u ctrl+u");
  g_action_group_activate_action (G_ACTION_GROUP (ls_test_window ()), "delete", NULL);
  ls_test_action ("delete");
  assert_rows ("Notes [b.txt] Misc x.txt top.txt");

  ls_test_press ("Undo");
  assert_rows ("Notes [a.txt] b.txt Misc x.txt top.txt");
  ls_test_keys ("ctrl+z ctrl+y ctrl+z");
  assert_rows ("Notes [c.txt] a.txt b.txt Misc x.txt top.txt");
}

static void
test_partial_range (void)
{
  open_notes ();
  ls_test_select ("Notes");
  ls_test_keys ("shift+Down");
  ls_test_keys ("Delete");
  assert_names ("Notes/ Notes/a.txt Notes/b.txt Misc/ Misc/x.txt top.txt");
}

static void
test_rename (void)
{
  open_notes ();
  ls_test_select ("Notes/a.txt");
  ls_test_keys ("F2");
  ls_test_type ("sub/d");
  ls_test_keys ("Return");
  g_assert_nonnull (ls_test_find_text (NULL, "slash"));
  ls_test_keys ("ctrl+a");
  ls_test_type ("<b>&.txt");
  ls_test_keys ("Return");
  assert_rows ("Notes c.txt [<b>&.txt] b.txt Misc x.txt top.txt");
  g_assert_true (row_state (0).changed && row_state (2).changed && !row_state (1).changed);
  ls_test_keys ("Delete");
  g_assert_nonnull (ls_test_find_text (NULL, "Deleted <b>&.txt"));

  ls_test_select ("Misc");
  ls_test_keys ("F2");
  ls_test_type ("MISC");
  ls_test_keys ("Return");
  assert_rows ("Notes c.txt b.txt [MISC] x.txt top.txt");
}

static void
test_rules (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "Textures/GREENROCK1", "a", "Textures/BLUE", "b",
                                          "Lua/a.lua", "print(1)", NULL);

  ls_test_open (ac_test_save (list, "mod.pk3"));
  g_assert_cmpstr (row_state (1).entry->name + row_state (1).ignored_start, ==, "K1");

  ls_test_select ("Textures/BLUE");
  ls_test_keys ("F2");
  ls_test_type ("GREENROCK2");
  ls_test_keys ("Return");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "GREENROC"));
  ls_test_answer ("cancel");
  g_assert_false (ac_document_is_modified (ls_tab_get_document (ls_test_tab ())));

  ls_test_select ("Lua/a.lua");
  ls_test_action ("move-to-folder");
  ls_test_answer_text ("Other");
  ls_test_answer ("accept");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "Other/a.lua"), ==, "print(1)");
}

static void
test_new (void)
{
  ls_test_action ("new-archive");
  ls_test_press ("Empty PK3");
  ls_test_action ("new-lump");
  ls_test_answer_text ("main.lua");
  assert_rows ("Lua [main.lua]");

  ls_test_action ("new-lump");
  ls_test_answer_text ("main.lua");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "taken"));
  ls_test_answer ("cancel");
  ls_test_action ("new-folder");
  ls_test_answer_text ("More");
  assert_names ("Lua/ Lua/main.lua Lua/More/");
}

static void
test_clipboard (void)
{
  g_autoptr (AcList) other = ac_test_list ("zip", "a.txt", "old", NULL);

  open_notes ();
  ls_test_select ("Misc");
  ls_test_keys ("ctrl+x");
  assert_names ("Notes/ Notes/c.txt Notes/a.txt Notes/b.txt top.txt");
  ls_test_open (ac_test_save (other, "other.pk3"));
  ls_test_keys ("ctrl+v");
  assert_names ("a.txt Misc/ Misc/x.txt");

  ls_test_open (ac_test_path ("notes.pk3"));
  ls_test_select_many ("Notes/a.txt", "Notes/b.txt", NULL);
  ls_test_action ("copy");
  ls_test_action ("close");
  ls_test_answer ("other");
  ac_test_output ("truncate", "-s", "0", "notes.pk3", NULL);
  ls_test_select ("a.txt");
  ls_test_action ("paste");
  ls_test_answer ("accept");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "a.txt"), ==, "333");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "b.txt"), ==, "22");
}

static void
test_replace_and_export (void)
{
  open_notes ();
  ls_test_select ("Notes");
  ls_test_will_choose (ac_test_write ("in/A.md", "new a", -1),
                       ac_test_write ("in/stray.txt", "?", -1), NULL);
  ls_test_action ("replace");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "stray.txt"));
  ls_test_answer ("cancel");
  ls_test_will_choose (ac_test_path ("in/A.md"), ac_test_write ("in/b.txt", "new b", -1), NULL);
  ls_test_action ("replace");

  ac_test_write ("out/Notes/a.txt", "mine", -1);
  ls_test_will_choose (ac_test_path ("out"), NULL);
  ls_test_action ("export");
  g_assert_cmpstr (ac_test_output ("cat", "out/Notes/a.txt", NULL), ==, "mine");
  ls_test_answer ("accept");
  g_assert_cmpstr (
      ac_test_output ("cat", "out/Notes/a.txt", "out/Notes/b.txt", "out/Notes/c.txt", NULL), ==,
      "new anew b1");

  ls_test_select ("top.txt");
  ls_test_will_choose (ac_test_path ("one.txt"), NULL);
  ls_test_action ("export");
  g_assert_cmpstr (ac_test_output ("cat", "one.txt", NULL), ==, "top");
}

static void
drag_row (guint from, guint to, int y)
{
  ls_test_drag (ls_browser_find_row (browser (), from), 100, 12,
                ls_browser_find_row (browser (), to), 120, y);
}

static void
test_drag (void)
{
  open_notes ();
  drag_row (3, 1, 3);
  ls_test_wait (g_str_equal (rows (), "Notes [b.txt] c.txt a.txt Misc x.txt top.txt"));
  drag_row (6, 4, 13);
  ls_test_wait (g_str_equal (rows (), "Notes b.txt c.txt a.txt Misc x.txt [top.txt]")
                && ac_list_find_name (ls_test_list (), "Misc/top.txt") != AC_NONE);
  drag_row (4, 0, 2);
  ls_test_wait (g_str_equal (rows (), "[Misc] x.txt top.txt Notes b.txt c.txt a.txt"));
}

static void
drop_file (gpointer widget, const char *path, double x, double y)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean taken = FALSE;

  g_value_take_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST),
                      gdk_file_list_new_from_array (&file, 1));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, x, y, &taken);
    }
  g_assert_true (taken);
  ls_test_idle ();
}

static void
test_files_in (void)
{
  g_autoptr (AcList) other = ac_test_list ("wad", "ONLY", "1", NULL);

  open_notes ();
  drop_file (browser ()->view, ac_test_write ("new.txt", "new", -1), 100, 26 + 3);
  assert_rows ("Notes [new.txt] c.txt a.txt b.txt Misc x.txt top.txt");
  drop_file (ls_test_window (), ac_test_write ("main.lua", "print(1)", -1), 600, 300);
  g_assert_cmpstr (ac_test_text (ls_test_list (), "Lua/main.lua"), ==, "print(1)");
  drop_file (ls_test_window (), ac_test_save (other, "other.wad"), 600, 300);
  assert_rows ("ONLY");
}

static void
on_sent (GObject *dragged, GAsyncResult *result, gpointer sent)
{
  g_assert_true (
      gdk_content_provider_write_mime_type_finish (GDK_CONTENT_PROVIDER (dragged), result, NULL));
  *(gboolean *) sent = TRUE;
}

static void
test_files_out (void)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (LsDraggedLumps) dragged = NULL;
  g_auto (GStrv) uris = NULL;
  g_autofree char *path = NULL;
  gboolean sent = FALSE;

  open_notes ();
  ls_test_select ("Notes");
  dragged = ls_dragged_lumps_new (ls_test_tab (), TRUE);
  gdk_content_provider_write_mime_type_async (GDK_CONTENT_PROVIDER (dragged), "text/uri-list",
                                              stream, G_PRIORITY_DEFAULT, NULL, on_sent, &sent);
  ls_test_wait (sent);

  g_output_stream_write (stream, "", 1, NULL, NULL);
  uris =
      g_uri_list_extract_uris (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)));
  g_assert_cmpuint (g_strv_length (uris), ==, 1);
  path = g_filename_from_uri (uris[0], NULL, NULL);
  g_assert_cmpstr (ac_test_output ("ls", path, NULL), ==, "a.txt\nb.txt\nc.txt\n");
}

static void
test_damaged_lump (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "good", "\1\2", "bad", "\3spoil", NULL);

  ac_test_output ("sed", "-i", "s/spoil/SPOIL/", ac_test_save (list, "mod.pk3"), NULL);
  ls_test_open (ac_test_path ("mod.pk3"));
  ls_test_select ("bad");
  g_assert_nonnull (ls_test_find_text (NULL, "checksum"));
  ls_test_select ("good");
  g_assert_cmpstr (G_OBJECT_TYPE_NAME (ls_tab_get_viewer (ls_test_tab ())), ==, "LsHexViewer");
}

static void
test_context_menu (void)
{
  open_notes ();
  click_row (6, 100, 3);
  ls_test_press ("Delete");
  assert_rows ("Notes c.txt a.txt b.txt Misc [x.txt]");
  ls_test_keys ("Up");
  assert_rows ("Notes c.txt a.txt b.txt [Misc] x.txt");
  ls_test_keys ("Menu");
  ls_test_press ("Move Up");
  assert_rows ("[Misc] x.txt Notes c.txt a.txt b.txt");
}

static void
test_keys_after_submenu (void)
{
  open_notes ();
  ls_test_select ("Notes/c.txt");
  ls_test_keys ("F10");
  ls_test_keys ("e");
  ls_test_keys ("c");
  g_assert_nonnull (ls_test_find_text (NULL, "Copied c.txt"));
  ls_test_keys ("ctrl+d");
  assert_rows ("Notes a.txt [c.txt] b.txt Misc x.txt top.txt");
}

static void
test_space_selects (void)
{
  open_notes ();
  ls_test_select ("Notes/a.txt");
  ls_test_keys ("space");
  assert_rows ("Notes c.txt [a.txt] b.txt Misc x.txt top.txt");
  ls_test_keys ("ctrl+Down space");
  assert_rows ("Notes c.txt a.txt [b.txt] Misc x.txt top.txt");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/browser/views", test_views);
  ls_test_add ("/browser/filter", test_filter);
  ls_test_add ("/browser/filter-scrolled-grid", test_filter_scrolled_grid);
  ls_test_add ("/browser/reveal", test_reveal);
  ls_test_add ("/browser/sort", test_sort);
  ls_test_add ("/browser/repeated-keys", test_repeated_keys);
  ls_test_add ("/browser/space-selects", test_space_selects);
  ls_test_add ("/browser/partial-range", test_partial_range);
  ls_test_add ("/browser/rename", test_rename);
  ls_test_add ("/browser/rules", test_rules);
  ls_test_add ("/browser/new", test_new);
  ls_test_add ("/browser/clipboard", test_clipboard);
  ls_test_add ("/browser/replace-and-export", test_replace_and_export);
  ls_test_add ("/browser/drag", test_drag);
  ls_test_add ("/browser/files-in", test_files_in);
  ls_test_add ("/browser/files-out", test_files_out);
  ls_test_add ("/browser/damaged-lump", test_damaged_lump);
  ls_test_add ("/browser/context-menu", test_context_menu);
  ls_test_add ("/browser/keys-after-submenu", test_keys_after_submenu);
  return ls_test_run ();
}
