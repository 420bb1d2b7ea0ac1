/* What is dropped on the window outside a browser: files to open or import, and lumps for a tab. */
#include "features/browser/ls-browser.h"
#include "features/browser/ls-lump-actions.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "shell/ls-window-private.h"

static gboolean
on_drop_accept (LsWindow *self, GdkDrop *drop)
{
  return gdk_drop_get_drag (drop) == NULL
         && gdk_content_formats_contain_gtype (gdk_drop_get_formats (drop), GDK_TYPE_FILE_LIST);
}

static gboolean
holds_archives (GStrv paths)
{
  g_auto (GStrv) extensions = g_strsplit (ls_get_archive_extensions (), " ", -1);

  for (GStrv path = paths; *path != NULL; path++)
    for (GStrv extension = extensions; *extension != NULL; extension++)
      if (ac_name_has_extension (*path, *extension) || !ac_os_test (*path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
  return FALSE;
}

static gboolean
on_drop (LsWindow *self, const GValue *value)
{
  g_auto (GStrv) paths = ls_files_dup_paths (g_value_get_boxed (value));
  LsTab *tab = ls_window_get_tab (self);

  if (tab != NULL && !holds_archives (paths))
    ls_lumps_import_paths (tab, (const char *const *) paths, (LsSpot){ 0 });
  else
    ls_window_open_all (self, (const char *const *) paths);
  return TRUE;
}

static gboolean
on_tab_drop (LsWindow *self, AdwTabPage *page, const GValue *value)
{
  LsTab *tab = LS_TAB (adw_tab_page_get_child (page));

  if (ls_dragged_lumps_is_from (g_value_get_object (value), tab))
    return FALSE;

  ls_window_present_tab (self, tab);
  ls_lumps_paste_dragged (tab, g_value_get_object (value), (LsSpot){ 0 });
  return TRUE;
}

static void
on_tab_bar_added (LsWindow *self, AdwTabBar *tab_bar)
{
  adw_tab_bar_setup_extra_drop_target (tab_bar, GDK_ACTION_COPY, (GType[]){ LS_TYPE_DRAGGED_LUMPS },
                                       1);
  g_signal_connect_swapped (tab_bar, "extra-drag-drop", G_CALLBACK (on_tab_drop), self);
}

void
ls_browser_accept_drops (LsWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "accept", G_CALLBACK (on_drop_accept), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  g_signal_connect (self, "tab-bar-added", G_CALLBACK (on_tab_bar_added), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
