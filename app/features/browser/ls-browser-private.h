#pragma once

#include "features/browser/ls-browser.h"

struct _LsBrowser
{
  GtkBox parent_instance;

  GtkSearchEntry *filter;
  GtkWidget *header;
  GtkWidget *sorted_bar;
  GtkButton *by_name;
  GtkButton *by_type;
  GtkButton *by_size;
  GtkStack *views;
  GtkLabel *empty;
  GtkListView *list;
  GtkGridView *grid; /* NULL until it is wanted */
  GtkWidget *popover;

  LsTab *tab;
  LsRows *rows;
  GtkWidget *view; /* the list or the grid */
  GSimpleActionGroup *actions;
  gboolean reading_types;
  guint types_idle;
  guint follow_tick;
  guint follow_frames;
  gboolean centring;
  GdkFrameClock *clock;
  GtkWidget *drop_row;
};

/* Gives a view its menu, keys, clicks and dragging. */
void ls_browser_add_input (LsBrowser *self, GtkWidget *view);
void ls_browser_add_dragging (LsBrowser *self, GtkWidget *view);

/* GTK's own widget for the row at a point of the view, or at a position; or NULL. */
GtkWidget *ls_browser_pick_row (LsBrowser *self, double x, double y);
GtkWidget *ls_browser_find_row (LsBrowser *self, guint position);
/* The position of such a widget, which may be NULL; or AC_NONE. */
guint ls_browser_get_position (GtkWidget *row);
/* Makes the view's rows known to those three. */
void ls_browser_track_rows (GtkListItemFactory *factory);
/* Selects just that row, and moves the keyboard's cursor to it. */
void ls_browser_go_to (LsBrowser *self, guint position);
