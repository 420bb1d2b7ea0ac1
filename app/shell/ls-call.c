#include "shell/ls-call.h"

LsCall *
ls_call_new (LsTabFunc func, gpointer data, GDestroyNotify free_data)
{
  LsCall *self = g_rc_box_new (LsCall);

  *self = (LsCall){ func, data, free_data };
  return self;
}

LsCall *
ls_call_ref (LsCall *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_call (gpointer data)
{
  LsCall *self = data;

  if (self->free_data != NULL && self->data != NULL)
    self->free_data (self->data);
}

void
ls_call_unref (gpointer self)
{
  g_rc_box_release_full (self, clear_call);
}

void
ls_call_run (LsTab *tab, gpointer call)
{
  LsCall *self = call;

  if (self->func != NULL && ls_tab_get_window (tab) != NULL)
    self->func (tab, self->data);
}
