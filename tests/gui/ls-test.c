#include "ls-test.h"

#include "ls-test-display.h"
#include "shell/ls-application.h"
#include "shell/ls-base.h"
#include "shell/ls-window-private.h"

#include <gtksourceview/gtksource.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib drops some of what it allocates at start-up on purpose, such as its first table of quarks.
 * So leaks count from the end of ls_test_init(); this runs before any library's constructor. */
__attribute__ ((section (".preinit_array"),
                used)) static void (*excuse_start_up) (void) = __lsan_disable;
#define start_counting_leaks __lsan_enable
#else
#define start_counting_leaks()
#endif

static LsApplication *application;
static LsWindow *window;
static GQueue choices = G_QUEUE_INIT;

static GStrv
choose (const LsChooser *chooser)
{
  if (g_queue_is_empty (&choices))
    g_error ("Nothing was said for the chooser “%s”", chooser->title);
  return g_queue_pop_head (&choices);
}

/* They read the environment, which the test framework is about to change. */
static void
wait_for_start_up_threads (void)
{
  g_autofree PangoFontFamily **families = NULL;
  int n_families;

  gtk_icon_theme_has_icon (gtk_icon_theme_get_for_display (gdk_display_get_default ()), "folder");
  pango_font_map_list_families (pango_cairo_font_map_get_default (), &families, &n_families);
}

void
ls_test_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  ls_test_start_display ();
  g_setenv ("SDL_AUDIODRIVER", "dummy", FALSE);
  g_unsetenv ("LUMP_BASE");

  /* Before the test framework hides the system's folders, which hold icons, image types and
   * languages. */
  g_set_prgname ("lumpsmith");
  g_free (g_content_type_guess ("x.svg", NULL, 0, NULL));
  gtk_source_language_manager_get_search_path (gtk_source_language_manager_get_default ());
  application = ls_application_new (G_APPLICATION_NON_UNIQUE, ls_all_features);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);

  wait_for_start_up_threads ();
  ac_test_init (argc, argv);
  ls_choose_set_override (choose);
  start_counting_leaks ();
}

void
ls_test_spin (gint64 since, const char *what)
{
  if (g_get_monotonic_time () - since > PATIENCE)
    g_error ("Waited in vain for %s", what);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

void
ls_test_pass_time (guint milliseconds)
{
  gint64 end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;

  gdk_display_sync (gdk_display_get_default ());
  while (g_get_monotonic_time () < end)
    ls_test_spin (end, "time to pass");
}

static gboolean
is_asking (void)
{
  return ADW_IS_MESSAGE_DIALOG (ls_test_dialog ());
}

static gboolean
is_idle (void)
{
  for (guint i = 0; i < 100 && g_main_context_iteration (NULL, FALSE); i++)
    continue;
  return window == NULL || !ls_window_is_busy (window);
}

static void
count_frame (guint *frames)
{
  (*frames)++;
}

static void
wait_for_frame (void)
{
  g_autoptr (GdkFrameClock) clock = NULL;
  guint frames = 0;
  gulong handler;

  if (window == NULL || !gtk_widget_get_mapped (GTK_WIDGET (window)))
    return;

  clock = g_object_ref (gtk_widget_get_frame_clock (GTK_WIDGET (window)));
  handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), &frames);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  ls_test_wait (frames > 0 || window == NULL);
  g_signal_handler_disconnect (clock, handler);
}

void
ls_test_idle (void)
{
  for (guint round = 0; round < 3; round++)
    {
      ls_test_wait (is_idle ());
      wait_for_frame ();
    }
  ls_test_wait (is_idle ());
}

static void
reset_settings (void)
{
  g_auto (GStrv) ids = NULL;

  g_settings_schema_source_list_schemas (g_settings_schema_source_get_default (), FALSE, &ids,
                                         NULL);
  for (guint i = 0; ids[i] != NULL; i++)
    if (g_str_has_prefix (ids[i], LUMPSMITH_APP_ID))
      {
        const char *suffix = ids[i] + strlen (LUMPSMITH_APP_ID);
        GSettings *settings = ls_settings_get (*suffix != '\0' ? suffix + 1 : NULL);
        g_autoptr (GSettingsSchema) schema = NULL;
        g_auto (GStrv) keys = NULL;

        g_object_get (settings, "settings-schema", &schema, NULL);
        keys = g_settings_schema_list_keys (schema);
        for (guint k = 0; keys[k] != NULL; k++)
          g_settings_reset (settings, keys[k]);
      }
}

void
ls_test_set_base (const char *path)
{
  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    ls_settings_set_paths ("resource-stacks", (*game)->id, (const char *[]){ path, NULL });
  ls_base_refresh (NULL);
  ls_test_idle ();
}

void
ls_test_new_window (void)
{
  g_set_weak_pointer (&window, ls_window_new (GTK_APPLICATION (application)));
  gtk_window_present (GTK_WINDOW (window));
  ls_test_idle ();
}

static void
run_test (gconstpointer test)
{
  reset_settings ();
  ls_test_set_base (NULL);
  ls_test_new_window ();

  ((GTestFunc) test) ();

  while (ls_test_dialog () != NULL)
    gtk_window_destroy (ls_test_dialog ());
  ls_test_idle ();
  g_assert_cmpuint (choices.length, ==, 0);
  gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), NULL);
  if (window != NULL)
    gtk_window_destroy (GTK_WINDOW (window));
  g_clear_weak_pointer (&window);
  ls_test_idle ();
}

void
ls_test_add (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_test);
}

int
ls_test_run (void)
{
  return g_test_run ();
}

LsWindow *
ls_test_window (void)
{
  return window;
}

LsTab *
ls_test_tab (void)
{
  LsTab *tab = ls_window_get_tab (window);

  g_assert_nonnull (tab);
  return tab;
}

AcList *
ls_test_list (void)
{
  return ls_tab_get_context (ls_test_tab ())->list;
}

static void
assert_no_message (void)
{
  if (is_asking ())
    g_error ("The window says: %s",
             adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (ls_test_dialog ())));
}

LsTab *
ls_test_open (const char *path)
{
  ls_window_open (window, path, NULL, NULL, NULL);
  ls_test_idle ();
  assert_no_message ();
  /* Most samples are too small to show their game. */
  if (ls_test_tab () != NULL && ls_tab_is_game_unknown (ls_test_tab ()))
    {
      gtk_widget_activate_action (GTK_WIDGET (window), "win.game", "s", ac_game_get_default ()->id);
      ls_test_idle ();
    }
  return ls_test_tab ();
}

void
ls_test_select (const char *path)
{
  ls_tab_reveal_path (ls_test_tab (), path, 0);
  ls_test_idle ();
  assert_no_message ();
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

void
ls_test_select_many (const char *name, ...)
{
  g_autoptr (GArray) selection = ac_selection_new ();
  va_list args;

  va_start (args, name);
  for (; name != NULL; name = va_arg (args, const char *))
    {
      guint index = ac_list_find_name (ls_test_list (), name);

      g_assert_cmpuint (index, !=, AC_NONE);
      g_array_append_val (selection, index);
    }
  va_end (args);

  g_array_sort (selection, compare_indices);
  ls_tab_select (ls_test_tab (), selection);
  ls_test_idle ();
}

gboolean
ls_test_is_enabled (const char *name)
{
  g_assert_true (g_action_group_has_action (G_ACTION_GROUP (window), name));
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), name);
}

void
ls_test_action (const char *name)
{
  g_autofree char *action = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (g_action_parse_detailed_name (name, &action, &target, NULL));
  if (!ls_test_is_enabled (action))
    g_error ("The action %s is not enabled", action);
  g_action_group_activate_action (G_ACTION_GROUP (window), action, target);
  ls_test_idle ();
}

void
ls_test_will_choose (const char *path, ...)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  va_list args;

  va_start (args, path);
  for (; path != NULL; path = va_arg (args, const char *))
    g_strv_builder_add (paths, path);
  va_end (args);
  g_queue_push_tail (&choices, g_strv_builder_end (paths));
}

GtkWindow *
ls_test_dialog (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i > 0; i--)
    {
      g_autoptr (GtkWidget) each = g_list_model_get_item (windows, i - 1);

      if (!LS_IS_WINDOW (each) && gtk_widget_get_visible (each))
        return GTK_WINDOW (each);
    }
  return NULL;
}

void
ls_test_answer (const char *response)
{
  g_autoptr (AdwMessageDialog) dialog = NULL;

  ls_test_wait (is_asking ());
  dialog = g_object_ref (ADW_MESSAGE_DIALOG (ls_test_dialog ()));
  g_assert_true (adw_message_dialog_get_response_enabled (dialog, response));
  adw_message_dialog_response (dialog, response);
  gtk_window_destroy (GTK_WINDOW (dialog));
  g_clear_object (&dialog);
  ls_test_idle ();
}

void
ls_test_answer_text (const char *text)
{
  ls_test_wait (is_asking ());
  gtk_editable_set_text (ls_test_find_type (ls_test_dialog (), GTK_TYPE_ENTRY), text);
  ls_test_answer ("accept");
}

typedef gboolean (*Matcher) (GtkWidget *widget, gconstpointer wanted);

static GtkWidget *
find_under (GtkWidget *widget, Matcher matches, gconstpointer wanted)
{
  GtkWidget *found = NULL;

  if (widget == NULL || !gtk_widget_get_visible (widget) || !gtk_widget_get_child_visible (widget))
    return NULL;
  if (matches (widget, wanted))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_under (child, matches, wanted);
  return found;
}

static GtkWidget *
find (gpointer root, Matcher matches, gconstpointer wanted)
{
  GtkWidget *found = find_under (root != NULL ? root : ls_test_dialog (), matches, wanted);

  return found == NULL && root == NULL ? find_under (GTK_WIDGET (window), matches, wanted) : found;
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

static gboolean
has_id (GtkWidget *widget, gconstpointer id)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0
         || g_str_equal (gtk_widget_get_name (widget), id);
}

static gboolean
has_text (GtkWidget *widget, gconstpointer text)
{
  const char *own = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                    : GTK_IS_INSCRIPTION (widget)
                        ? gtk_inscription_get_text (GTK_INSCRIPTION (widget))
                    : GTK_IS_EDITABLE (widget) ? gtk_editable_get_text (GTK_EDITABLE (widget))
                                               : NULL;

  return (own != NULL && strstr (own, text) != NULL)
         || g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0;
}

static GtkWidget *
find_pressable_around (GtkWidget *widget)
{
  while (widget != NULL && !GTK_IS_BUTTON (widget) && !GTK_IS_CHECK_BUTTON (widget)
         && !GTK_IS_MENU_BUTTON (widget) && !GTK_IS_LIST_BOX_ROW (widget)
         && !g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    widget = gtk_widget_get_parent (widget);
  return widget;
}

static gboolean
is_pressable_with_text (GtkWidget *widget, gconstpointer text)
{
  return has_text (widget, text) && find_pressable_around (widget) != NULL;
}

gpointer
ls_test_find_type (gpointer root, GType type)
{
  return find (root, has_type, &type);
}

gpointer
ls_test_find_id (gpointer root, const char *id)
{
  return find (root, has_id, id);
}

gpointer
ls_test_find_text (gpointer root, const char *text)
{
  return find (root, has_text, text);
}

void
ls_test_press (const char *text)
{
  g_autofree char *what = g_strdup_printf ("“%s” to press", text);
  gint64 since = g_get_monotonic_time ();
  GtkWidget *widget;

  while ((widget = find_pressable_around (find (NULL, is_pressable_with_text, text))) == NULL
         || !gtk_widget_is_sensitive (widget))
    ls_test_spin (since, what);

  /* Activating a button would wait for its animation. */
  if (GTK_IS_MENU_BUTTON (widget))
    gtk_menu_button_popup (GTK_MENU_BUTTON (widget));
  else if (GTK_IS_LIST_BOX_ROW (widget) || GTK_IS_CHECK_BUTTON (widget))
    gtk_widget_activate (widget);
  else
    g_signal_emit_by_name (widget, "clicked");
  ls_test_idle ();
}

cairo_surface_t *
ls_test_render (gpointer widget)
{
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  cairo_t *cr = cairo_create (surface);

  ls_test_idle ();
  gdk_paintable_snapshot (paintable, snapshot, width, height);
  node = gtk_snapshot_free_to_node (snapshot);
  g_assert_nonnull (node);
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}
