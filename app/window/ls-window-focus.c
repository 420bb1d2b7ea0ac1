/* A menu that closes from a submenu keeps the focus, and then no key works. This takes it back. */
#include "window/ls-window-private.h"

#define LAST_FOCUS_KEY "last-focus"

static gboolean
is_in_popover (GtkWidget *widget)
{
  return gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER) != NULL;
}

static gboolean
rescue_focus (gpointer window)
{
  g_autoptr (GtkWidget) last = g_weak_ref_get (g_object_get_data (window, LAST_FOCUS_KEY));
  GtkWidget *focus = gtk_widget_get_mapped (window) ? gtk_window_get_focus (window) : NULL;

  if (focus == NULL || gtk_widget_get_mapped (focus) || !is_in_popover (focus))
    return G_SOURCE_REMOVE;

  gtk_window_set_focus (window, NULL);
  if (last != NULL && gtk_widget_get_mapped (last))
    gtk_widget_grab_focus (last);
  else if (ls_window_get_tab (window) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (ls_window_get_tab (window)));
  return G_SOURCE_REMOVE;
}

void
ls_window_check_focus (LsWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus == NULL)
    return;
  if (!is_in_popover (focus))
    g_weak_ref_set (g_object_get_data (G_OBJECT (self), LAST_FOCUS_KEY), focus);
  else
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, rescue_focus, g_object_ref (self), g_object_unref);
}

static void
free_weak_ref (gpointer ref)
{
  g_weak_ref_clear (ref);
  g_free (ref);
}

void
ls_window_guard_focus (LsWindow *self)
{
  g_object_set_data_full (G_OBJECT (self), LAST_FOCUS_KEY, g_new0 (GWeakRef, 1), free_weak_ref);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (ls_window_check_focus), NULL);
}
