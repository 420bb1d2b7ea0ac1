/* The main window. Signals: tab-changed (), when another tab, or none, comes forward;
 * tab-bar-added (AdwTabBar *bar), once, with the second tab; and quitting (), when the user asks to
 * close it, while all its tabs are still there. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_WINDOW (ls_window_get_type ())
G_DECLARE_FINAL_TYPE (LsWindow, ls_window, LS, WINDOW, AdwApplicationWindow)

LsWindow *ls_window_new (GtkApplication *application);

/* The tab in front, or NULL on the start page. */
LsTab *ls_window_get_tab (LsWindow *self);
guint ls_window_get_n_tabs (LsWindow *self);
LsTab *ls_window_get_nth_tab (LsWindow *self, guint position);

/* Opens a file, folder or URL in a tab, or brings its tab forward, and passes that tab to `opened`
 * (may be NULL). A failure is shown. */
void ls_window_open (LsWindow *self, const char *location, LsTabFunc opened, gpointer data,
                     GDestroyNotify free_data);
/* A tab for an archive that has no file yet. `name`, such as "mymod.pk3", is its title and what
 * Save suggests. `game` may be NULL, to detect it. */
LsTab *ls_window_add_list (LsWindow *self, AcList *list, const char *name, const AcGame *game);

/* Adds a widget to the header bar, between the game chooser and the menu. It shows with a tab. */
void ls_window_add_header_widget (LsWindow *self, GtkWidget *widget);
/* Plain text. */
void ls_window_toast (LsWindow *self, const char *text);
/* Asks each action again whether it is enabled. Changes of tab, list and selection do so already.
 */
void ls_window_update_actions (LsWindow *self);
/* Opens the preferences at the page with this name; NULL for the first. */
void ls_window_show_preferences (LsWindow *self, const char *page);
