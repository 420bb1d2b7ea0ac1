/* A change that shows at once, and becomes an undo step at a pause or when the document is flushed.
 * It is a member of its owner, which stops it when disposed. */
#pragma once

#include "shell/ls-tab.h"

typedef struct
{
  gpointer owner;
  void (*commit) (gpointer owner); /* calls ls_pending_edit_stop() */
  GtkSpinButton *numbers[2];       /* optional: what is typed there counts, entered or not */

  guint timer; /* set while it waits */
  gint64 due;
} LsPendingEdit;

/* Once the members above are set. */
void ls_pending_edit_watch (LsPendingEdit *self, LsTab *tab);
/* After each change. `longest_ms` counts from the first, since a crash loses what is pending. */
void ls_pending_edit_wait (LsPendingEdit *self, guint pause_ms, guint longest_ms);
void ls_pending_edit_flush (LsPendingEdit *self);
/* Returns whether it was waiting. */
gboolean ls_pending_edit_stop (LsPendingEdit *self);
