/* Input through the X server's test extension, with no program in between to set the pace. */
#include "ls-test-random.h"

#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <gdk/x11/gdkx.h>
#include <gmodule.h>

#define REPEAT_DELAY_MS 200
#define REPEAT_INTERVAL_MS 33

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static Display *display;
static int (*fake_key) (Display *, unsigned code, Bool down, unsigned long delay);
static int (*fake_button) (Display *, unsigned button, Bool down, unsigned long delay);
static int (*fake_motion) (Display *, int screen, int x, int y, unsigned long delay);

/* With no window manager GTK moves a dragged window itself, off the screen or after it is gone. */
void
ls_test_input_pin_windows (void)
{
  Display *own = XOpenDisplay (NULL);
  Window root = DefaultRootWindow (own);
  Window manager = XCreateSimpleWindow (own, root, 0, 0, 1, 1, 0, 0, 0);
  Atom check = XInternAtom (own, "_NET_SUPPORTING_WM_CHECK", False);
  Atom moving = XInternAtom (own, "_NET_WM_MOVERESIZE", False);

  XChangeProperty (own, root, check, XA_WINDOW, 32, PropModeReplace, (guchar *) &manager, 1);
  XChangeProperty (own, manager, check, XA_WINDOW, 32, PropModeReplace, (guchar *) &manager, 1);
  XChangeProperty (own, root, XInternAtom (own, "_NET_SUPPORTED", False), XA_ATOM, 32,
                   PropModeReplace, (guchar *) &moving, 1);
  XSetCloseDownMode (own, RetainPermanent);
  XCloseDisplay (own);
}

void
ls_test_input_init (void)
{
  /* xdotool brings the library, but not its header. */
  GModule *module = g_module_open ("libXtst.so.6", G_MODULE_BIND_LOCAL);

  g_assert_nonnull (module);
  g_assert_true (g_module_symbol (module, "XTestFakeKeyEvent", (gpointer *) &fake_key));
  g_assert_true (g_module_symbol (module, "XTestFakeButtonEvent", (gpointer *) &fake_button));
  g_assert_true (g_module_symbol (module, "XTestFakeMotionEvent", (gpointer *) &fake_motion));
  display = gdk_x11_display_get_xdisplay (gdk_display_get_default ());
  XkbSetAutoRepeatRate (display, XkbUseCoreKbd, REPEAT_DELAY_MS, REPEAT_INTERVAL_MS);
}

static Window
get_xid (gpointer widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

void
ls_test_input_focus (GtkWindow *window)
{
  if (gtk_window_is_active (window) || !gtk_widget_get_mapped (GTK_WIDGET (window)))
    return;

  gdk_x11_display_error_trap_push (gdk_display_get_default ());
  XRaiseWindow (display, get_xid (window));
  XSetInputFocus (display, get_xid (window), RevertToPointerRoot, CurrentTime);
  gdk_x11_display_error_trap_pop_ignored (gdk_display_get_default ());
}

static void
send_key (guint keyval, gboolean down)
{
  KeyCode code = XKeysymToKeycode (display, keyval);

  if (code != 0)
    fake_key (display, code, down, CurrentTime);
}

void
ls_test_input_key (guint keyval, GdkModifierType modifiers, gboolean down)
{
  KeyCode code = XKeysymToKeycode (display, keyval);

  if (code != 0 && XkbKeycodeToKeysym (display, code, 0, 0) != keyval)
    modifiers |= GDK_SHIFT_MASK;

  if (!down)
    send_key (keyval, FALSE);
  if (modifiers & GDK_CONTROL_MASK)
    send_key (GDK_KEY_Control_L, down);
  if (modifiers & GDK_SHIFT_MASK)
    send_key (GDK_KEY_Shift_L, down);
  if (modifiers & GDK_ALT_MASK)
    send_key (GDK_KEY_Alt_L, down);
  if (down)
    send_key (keyval, TRUE);
}

graphene_point_t
ls_test_input_locate (GtkWidget *widget, double across, double down)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double x = 0, y = 0, left, top;
  int screen_x, screen_y;
  Window child;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native),
                                    across * gtk_widget_get_width (widget),
                                    down * gtk_widget_get_height (widget), &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
  XTranslateCoordinates (display, get_xid (widget), DefaultRootWindow (display), (int) (x + left),
                         (int) (y + top), &screen_x, &screen_y, &child);
  return GRAPHENE_POINT_INIT ((float) screen_x, (float) screen_y);
}

void
ls_test_input_bring_back (GtkWidget *window)
{
  if (gtk_widget_get_mapped (window))
    XMoveWindow (display, get_xid (window), 0, 0);
}

void
ls_test_input_move (graphene_point_t point)
{
  fake_motion (display, -1, (int) point.x, (int) point.y, CurrentTime);
}

void
ls_test_input_button (guint button, gboolean down)
{
  fake_button (display, button, down, CurrentTime);
}

G_GNUC_END_IGNORE_DEPRECATIONS
