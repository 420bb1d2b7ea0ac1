#include "shell/ls-pending-edit.h"

void
ls_pending_edit_flush (LsPendingEdit *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->numbers) && self->numbers[i] != NULL; i++)
    gtk_spin_button_update (self->numbers[i]);
  self->commit (self->owner);
}

void
ls_pending_edit_watch (LsPendingEdit *self, LsTab *tab)
{
  GClosure *closure = g_cclosure_new_swap (G_CALLBACK (ls_pending_edit_flush), self, NULL);

  g_object_watch_closure (self->owner, closure);
  g_signal_connect_closure (ls_tab_get_document (tab), "flush", closure, FALSE);
}

gboolean
ls_pending_edit_stop (LsPendingEdit *self)
{
  gboolean was_waiting = self->timer != 0;

  g_clear_handle_id (&self->timer, g_source_remove);
  return was_waiting;
}

void
ls_pending_edit_wait (LsPendingEdit *self, guint pause_ms, guint longest_ms)
{
  gint64 now = g_get_monotonic_time () / 1000;

  if (!ls_pending_edit_stop (self))
    self->due = now + longest_ms;
  self->timer =
      g_timeout_add_once (CLAMP (self->due - now, 0, pause_ms), self->commit, self->owner);
}
