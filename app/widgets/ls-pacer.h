/* GTK makes widgets for far more rows than fit, all at once, which would hold the window. So a list
 * model has one of these as a member, and admits to a run of new rows a few with each frame. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  gpointer model;
  guint per_frame;

  /* The rows that the model does not admit to yet. */
  guint start;
  guint held;

  guint admitted;
  guint tick;
  gboolean has_waited;
} LsPacer;

/* Holds back `count` rows from `start`, in place of any before, by the frames of `widget`. About
 * `at_once` of them are let through: it returns how many, and the caller tells the views. */
guint ls_pacer_hold (LsPacer *self, GtkWidget *widget, guint start, guint count, guint at_once);
/* Admits to the rest now. */
void ls_pacer_release (LsPacer *self);
