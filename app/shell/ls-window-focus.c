/* Gives the focus back after a menu. GTK 4.8 leaves it in a closed submenu, where no key works, and
 * later releases move it to the menu's button, away from the lumps. */
#include "shell/ls-window-private.h"

#define GUARD_KEY "focus-guard"

typedef struct
{
  GWeakRef before;
  gboolean is_away;
} Guard;

static gboolean
is_within (GtkWidget *widget, GType type)
{
  return gtk_widget_get_ancestor (widget, type) != NULL;
}

static gboolean
give_back (gpointer window)
{
  Guard *guard = g_object_get_data (window, GUARD_KEY);
  g_autoptr (GtkWidget) before = g_weak_ref_get (&guard->before);
  GtkWidget *focus = gtk_widget_get_mapped (window) ? gtk_window_get_focus (window) : NULL;

  if (focus == NULL || !guard->is_away
      || (is_within (focus, GTK_TYPE_POPOVER) && gtk_widget_get_mapped (focus)))
    return G_SOURCE_REMOVE;

  guard->is_away = FALSE;
  gtk_window_set_focus (window, NULL);
  if (before != NULL && gtk_widget_get_mapped (before))
    gtk_widget_grab_focus (before);
  else if (ls_window_get_tab (window) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (ls_window_get_tab (window)));
  return G_SOURCE_REMOVE;
}

void
ls_window_check_focus (LsWindow *self)
{
  Guard *guard = g_object_get_data (G_OBJECT (self), GUARD_KEY);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus == NULL)
    return;

  guard->is_away = is_within (focus, GTK_TYPE_POPOVER)
                   || (guard->is_away && is_within (focus, GTK_TYPE_MENU_BUTTON));
  if (guard->is_away)
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, give_back, g_object_ref (self), g_object_unref);
  else
    g_weak_ref_set (&guard->before, focus);
}

static void
guard_free (gpointer guard)
{
  g_weak_ref_clear (&((Guard *) guard)->before);
  g_free (guard);
}

void
ls_window_guard_focus (LsWindow *self)
{
  g_object_set_data_full (G_OBJECT (self), GUARD_KEY, g_new0 (Guard, 1), guard_free);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (ls_window_check_focus), NULL);
}
