/* The progress bar and Cancel button for work that lasts. It stays hidden for work that does not.
 */
#pragma once

#include <adwaita.h>

#define LS_TYPE_PROGRESS (ls_progress_get_type ())
G_DECLARE_FINAL_TYPE (LsProgress, ls_progress, LS, PROGRESS, GtkBox)

/* Work with a NULL `label` never shows. The oldest that has one does. */
void ls_progress_add (LsProgress *self, const char *label, GCancellable *cancellable);
void ls_progress_remove (LsProgress *self, GCancellable *cancellable);
void ls_progress_cancel_all (LsProgress *self);
gboolean ls_progress_is_busy (LsProgress *self);
