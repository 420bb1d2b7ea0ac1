/* The tests' X server, and input sent through it. */
#include "ls-test-display.h"

#include "ls-test.h"

#include <gdk/x11/gdkx.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define DRAG_STEPS 8

static void
end_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

void
ls_test_start_display (void)
{
  const char *argv[] = { "Xvfb",        "-displayfd", "1",   "-screen",  "0",
                         "1400x900x24", "-nolisten",  "tcp", "-noreset", NULL };
  g_autoptr (GError) error = NULL;
  static char display[16] = ":";
  int output;

  if (display[1] != '\0')
    return;

  g_spawn_async_with_pipes (NULL, (char **) argv, NULL,
                            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD
                                | G_SPAWN_STDERR_TO_DEV_NULL,
                            end_with_parent, NULL, NULL, NULL, &output, NULL, &error);
  g_assert_no_error (error);
  for (gsize length = 1; strchr (display, '\n') == NULL; length++)
    {
      g_assert_cmpuint (length, <, sizeof display - 1);
      g_assert_cmpint (read (output, display + length, 1), ==, 1);
    }

  g_setenv ("DISPLAY", g_strchomp (display), TRUE);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("ADW_DISABLE_PORTAL", "1", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  if (gtk_get_minor_version () < 16)
    g_setenv ("GDK_DEBUG", "gl-disable", TRUE);
  else
    g_setenv ("GDK_DISABLE", "gl,vulkan", TRUE);
}

static void
on_ended (GObject *process, GAsyncResult *result, gpointer ended)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  *(gboolean *) ended = TRUE;
}

static void
run (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, &error);
  gboolean ended = FALSE;

  g_assert_no_error (error);
  g_subprocess_wait_check_async (process, NULL, on_ended, &ended);
  ls_test_wait (ended);
  gdk_display_sync (gdk_display_get_default ());
  ls_test_idle ();
}

static void xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

static void
xdotool (const char *format, ...)
{
  g_autofree char *words = NULL;
  g_autofree char *line = NULL;
  g_auto (GStrv) argv = NULL;
  va_list args;

  va_start (args, format);
  words = g_strdup_vprintf (format, args);
  va_end (args);
  line = g_strconcat ("xdotool ", words, NULL);
  argv = g_strsplit (line, " ", -1);
  run ((const char *const *) argv);
}

static gulong
get_xid (gpointer widget)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
  G_GNUC_END_IGNORE_DEPRECATIONS
}

/* There is no window manager to do it. */
static void
give_keyboard (void)
{
  GtkWindow *window =
      ls_test_dialog () != NULL ? ls_test_dialog () : GTK_WINDOW (ls_test_window ());

  ls_test_idle ();
  if (!gtk_window_is_active (window))
    xdotool ("windowfocus %lu", get_xid (window));
}

void
ls_test_keys (const char *keys)
{
  give_keyboard ();
  xdotool ("key %s", keys);
}

void
ls_test_type (const char *text)
{
  give_keyboard ();
  run ((const char *[]){ "xdotool", "type", "--", text, NULL });
}

static void
point_at (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double left, top;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x, y, &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
  xdotool ("mousemove --window %lu %d %d", get_xid (widget), (int) (x + left), (int) (y + top));
}

void
ls_test_click (gpointer widget, int x, int y, int button)
{
  give_keyboard ();
  point_at (widget, x + 1, y);
  point_at (widget, x, y);
  xdotool ("click %d", button);
}

void
ls_test_drag (gpointer from, int from_x, int from_y, gpointer to, int to_x, int to_y)
{
  g_autoptr (GtkWidget) native = g_object_ref (GTK_WIDGET (gtk_widget_get_native (from)));
  double x0, y0, x1, y1;

  give_keyboard ();
  g_assert_true (gtk_widget_translate_coordinates (from, native, from_x, from_y, &x0, &y0));
  g_assert_true (gtk_widget_translate_coordinates (to, native, to_x, to_y, &x1, &y1));

  /* GTK starts no drag within a tenth of a second of the press. */
  point_at (native, x0, y0);
  xdotool ("mousedown 1 sleep 0.15");
  for (int step = 1; step <= DRAG_STEPS; step++)
    point_at (native, x0 + (x1 - x0) * step / DRAG_STEPS, y0 + (y1 - y0) * step / DRAG_STEPS);
  xdotool ("sleep 0.05 mouseup 1 sleep 0.05");
}
