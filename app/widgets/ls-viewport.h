/* The input that pans and zooms a widget: a drag with any button, the arrow keys, the wheel, a
 * pinch, and + - 0. */
#pragma once

#include <gtk/gtk.h>

/* A click that slips by less than this is no drag. */
#define LS_DRAG_THRESHOLD 4

typedef struct
{
  /* The content follows the pointer by that many pixels. */
  void (*pan) (gpointer widget, double dx, double dy);
  /* About that point of the widget. A touchpad gives parts of a step, and negative ones zoom out.
   */
  void (*zoom) (gpointer widget, double steps, double x, double y);
  void (*fit) (gpointer widget);
  /* An arrow key counts as a drag of this many pixels: negative to look that way. */
  int key_step;
} LsViewport;

/* Controllers that the widget gets afterwards see the input first. */
void ls_viewport_attach (gpointer widget, const LsViewport *viewport);
/* Gives the widget a controller, whose signal calls `handler` with the widget first. Returns it. */
gpointer ls_add_controller (gpointer widget, gpointer controller, const char *signal,
                            GCallback handler);
/* Which way an arrow key points, with y running down. FALSE for other keys. */
gboolean ls_key_get_direction (guint key, int *dx, int *dy);
