/* bench-window ARCHIVE: times the real window on an archive, which it leaves unchanged. Each step
 * gives the time until the next frame shows its result, and the most processor time that the main
 * loop spent in one turn until all was idle again. */
#include "ac-init.h"
#include "browser/ls-browser-private.h"
#include "ls-test-display.h"
#include "ls-test.h"
#include "window/ls-application.h"
#include "window/ls-tab-private.h"

#define LAUNCHES 7

static const char *archive;
static const char *program;
static double turn_started, longest_turn;
static gint64 step_started, painted;
static gpointer shown_before;

static double
get_thread_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
poll_timed (GPollFD *fds, guint n_fds, int timeout)
{
  int ready;

  longest_turn = MAX (longest_turn, get_thread_ms () - turn_started);
  ready = g_poll (fds, n_fds, timeout);
  turn_started = get_thread_ms ();
  return ready;
}

static double
get_resident_mb (void)
{
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  return g_ascii_strtod (strstr (status, "VmRSS:") + strlen ("VmRSS:"), NULL) / 1024;
}

static LsContext *
get_context (void)
{
  LsTab *tab = ls_window_get_tab (ls_test_window ());

  return tab != NULL ? ls_tab_get_context (tab) : NULL;
}

static void
on_painted (void)
{
  if (painted == 0 && get_context () != shown_before)
    painted = g_get_monotonic_time ();
}

static void
begin (void)
{
  ls_test_idle ();
  g_clear_pointer (&shown_before, ls_context_unref);
  shown_before = get_context () != NULL ? ls_context_ref (get_context ()) : NULL;
  longest_turn = 0;
  painted = 0;
  turn_started = get_thread_ms ();
  step_started = g_get_monotonic_time ();
}

static void
end (const char *step)
{
  ls_test_idle ();
  if (ADW_IS_MESSAGE_DIALOG (ls_test_dialog ()))
    ls_test_answer ("accept");
  g_print ("%-22s %8.0f ms, longest turn %5.0f ms\n", step,
           (double) ((painted != 0 ? painted : g_get_monotonic_time ()) - step_started) / 1e3,
           longest_turn);
}

static void
time_action (const char *name)
{
  begin ();
  if (ls_test_is_enabled (name))
    ls_test_action (name);
  end (name);
}

static void
time_filter (const char *text)
{
  g_autofree char *step = g_strdup_printf ("filter '%s'", text);

  begin ();
  gtk_editable_set_text (GTK_EDITABLE (ls_test_tab ()->browser->filter), text);
  g_signal_emit_by_name (ls_test_tab ()->browser->filter, "search-changed");
  end (step);
}

static void
time_sort (const char *column)
{
  g_autofree char *step = g_strconcat ("sort ", column, NULL);

  begin ();
  gtk_widget_activate_action (GTK_WIDGET (ls_test_tab ()->browser), "browser.sort", "s", column);
  end (step);
}

static void
time_browsing (void)
{
  LsBrowser *browser = ls_test_tab ()->browser;

  time_action ("view-list");
  for (guint i = 1; i <= 3; i++)
    {
      begin ();
      ls_browser_go_to (browser, g_list_model_get_n_items (G_LIST_MODEL (browser->rows)) * i / 4);
      end ("jump and select");
    }
  time_filter ("a");
  time_filter ("a1");
  time_filter ("");
  time_sort ("name");
  time_sort ("type");
  time_sort ("stored");
}

static void
time_editing (void)
{
  time_action ("move-down");
  time_action ("select-all");
  time_action ("copy");
  time_action ("delete");
  time_action ("undo");
  if (ls_test_is_enabled ("move-to-folder"))
    {
      ls_test_action ("move-to-folder");
      begin ();
      ls_test_answer_text ("Moved");
      end ("move all");
      time_action ("undo");
    }
  time_action ("view-grid");
  time_action ("view-tree");
  time_action ("close");
}

static void
run_steps (void)
{
  double empty = get_resident_mb ();

  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (ls_test_window ())), "after-paint",
                    on_painted, NULL);
  g_main_context_set_poll_func (NULL, poll_timed);
  begin ();
  ls_test_open (archive);
  end ("open");
  g_print ("%-22s %8.0f MB over the empty window\n", "memory", get_resident_mb () - empty);

  time_browsing ();
  ls_test_will_choose (ac_test_path (ls_tab_get_context (ls_test_tab ())->title), NULL);
  time_action ("save-as");
  time_editing ();
}

static double
time_launch (const char *const *argv)
{
  gint64 started = g_get_monotonic_time ();

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL,
                               NULL, NULL));
  return (double) (g_get_monotonic_time () - started) / 1e3;
}

static void
compare_launches (void)
{
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *peer = g_build_filename (folder, "bench-bare", NULL);
  double ours = G_MAXDOUBLE, bare = G_MAXDOUBLE;

  for (guint i = 0; i < LAUNCHES; i++)
    {
      double one = time_launch ((const char *[]){ program, "--launch", archive, NULL });
      double other = time_launch ((const char *[]){ peer, NULL });

      ours = MIN (ours, one);
      bare = MIN (bare, other);
    }
  g_print ("%-22s %8.0f ms, %.2f times a bare window's %.0f ms\n", "launch", ours, ours / bare,
           bare);
}

static void
end_with_list (GdkFrameClock *clock, LsWindow *window)
{
  if (ls_window_get_tab (window) != NULL)
    _Exit (0);
}

static void
watch_frames (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (end_with_list),
                    window);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect (window, "realize", G_CALLBACK (watch_frames), NULL);
}

/* The editor itself, ending at the first frame that shows the archive. */
static int
launch (char **argv)
{
  LsApplication *application;

  ac_init ();
  application = ls_application_new (G_APPLICATION_NON_UNIQUE);
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  return g_application_run (G_APPLICATION (application), 2, argv);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_path_get_dirname (argv[0]);
  g_autofree char *schemas = g_build_filename (folder, "..", "..", "data", NULL);

  if (argc == 3 && g_str_equal (argv[1], "--launch"))
    return launch (argv + 1);
  if (argc != 2)
    {
      g_printerr ("Usage: bench-window ARCHIVE\n");
      return 2;
    }

  program = argv[0];
  archive = argv[--argc];
  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  ls_test_start_display ();
  compare_launches ();
  ls_test_init (&argc, &argv);
  ls_test_add ("/window", run_steps);
  return ls_test_run ();
}
