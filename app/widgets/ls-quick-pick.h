/* A small window that finds one thing among many by a few letters of its name. */
#pragma once

#include "model/ac-fuzzy.h"

#include <adwaita.h>

/* Plain text, which the picker frees. All but the title are optional. */
typedef struct
{
  char *title;
  char *detail;
  char *accel;
  const char *icon;
  GtkWidget *sample; /* a new widget that goes before the title */
  gboolean disabled; /* then `detail` says why */
} LsPickRow;

typedef struct
{
  const char *title; /* "Go to Lump" */
  guint count;
  AcNameAtFunc get_name; /* what is matched */
  void (*describe) (guint index, LsPickRow *row, gpointer data);
  /* Runs once the picker has closed, if `owner` is still in its window. */
  void (*picked) (gpointer owner, guint index, gpointer data);
  gboolean lists_all; /* for a list that is short enough to browse */
} LsPicks;

/* `owner` is any widget in the window. */
void ls_quick_pick (gpointer owner, const LsPicks *picks, gpointer data, GDestroyNotify free_data);
