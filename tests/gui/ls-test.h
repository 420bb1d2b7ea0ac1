/* Drives the real window, in the test's own process, on an X server of its own. Whatever acts here
 * then waits until the window is idle, and whatever cannot be done fails the test.
 *
 *   ls_test_init (&argc, &argv);
 *   ls_test_add ("/rename/undo", test_rename_undo);
 *   return ls_test_run ();
 */
#pragma once

#include "ac-test.h"
#include "ls-features.h"

/* Sound goes to SDL's dummy driver, unless SDL_AUDIODRIVER is set before this. */
void ls_test_init (int *argc, char ***argv);
/* Each test gets a new window and default settings, with no base game. */
void ls_test_add (const char *path, GTestFunc test);
int ls_test_run (void);

/* NULL once it is closed. */
LsWindow *ls_test_window (void);
/* Makes a new window the main one. */
void ls_test_new_window (void);
/* The tab in front, and its current list. */
LsTab *ls_test_tab (void);
AcList *ls_test_list (void);

/* Puts an archive under every game's add-ons. */
void ls_test_set_base (const char *path);
LsTab *ls_test_open (const char *path);
/* A lump or folder by path, which may lead into nested archives. */
void ls_test_select (const char *path);
/* Several lumps by their full names, then NULL. */
void ls_test_select_many (const char *name, ...) G_GNUC_NULL_TERMINATED;
/* A window action, which must be enabled: "save", or "game::doom" with a string. */
void ls_test_action (const char *name);
gboolean ls_test_is_enabled (const char *name);

/* Until no job, edit, save or open is running or waiting, and a frame has been drawn. */
void ls_test_idle (void);
/* Runs the main loop until the condition holds. */
#define ls_test_wait(condition)                                \
  for (gint64 since_ = g_get_monotonic_time (); !(condition);) \
  ls_test_spin (since_, G_STRLOC ": " #condition)
void ls_test_spin (gint64 since, const char *what);
/* Runs the main loop for that long. */
void ls_test_pass_time (guint milliseconds);

/* What the next file chooser gives, then NULL: say it before the action. None cancels. */
void ls_test_will_choose (const char *path, ...);
/* The newest window over the main one, or NULL. */
GtkWindow *ls_test_dialog (void);
/* Answers the newest message dialog: "accept", "other" or "cancel". */
void ls_test_answer (const char *response);
/* Fills the entry of a dialog from ls_ask_text(), and accepts. */
void ls_test_answer_text (const char *text);

/* These look at the widgets that show under `root`; for NULL, in the newest dialog and then in the
 * main window. They give NULL if there is none. */
gpointer ls_test_find_type (gpointer root, GType type);
/* By its id in a .ui file, or its widget name. */
gpointer ls_test_find_id (gpointer root, const char *id);
/* A label or editable whose text holds `text`, or a widget whose tooltip is `text`. */
gpointer ls_test_find_text (gpointer root, const char *text);
/* Presses the button, or activates the row, around the widget that ls_test_find_text() finds. */
void ls_test_press (const char *text);

/* Real input, through xdotool, to the newest dialog or else the main window. */

/* Keys apart by spaces: "ctrl+z F2 Return". */
void ls_test_keys (const char *keys);
void ls_test_type (const char *text);
/* At a point of a widget. Button 1 is the left one. */
void ls_test_click (gpointer widget, int x, int y, int button);
void ls_test_drag (gpointer from, int from_x, int from_y, gpointer to, int to_x, int to_y);

/* A widget as it is drawn now, as ARGB32. */
cairo_surface_t *ls_test_render (gpointer widget);
