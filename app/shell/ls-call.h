/* A callback with its data, for handing on. */
#pragma once

#include "shell/ls-tab.h"

typedef struct
{
  LsTabFunc func;
  gpointer data;
  GDestroyNotify free_data;
} LsCall;

LsCall *ls_call_new (LsTabFunc func, gpointer data, GDestroyNotify free_data);
LsCall *ls_call_ref (LsCall *self);
void ls_call_unref (gpointer self);
/* Itself an LsTabFunc. */
void ls_call_run (LsTab *tab, gpointer call);
