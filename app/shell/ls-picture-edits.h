/* The library's picture operations as undo steps of a tab. Each works on the selection. */
#pragma once

#include "media/picture/ac-picture-batch.h"
#include "shell/ls-tab.h"

/* Lends the context's stack. */
AcPictureContext ls_context_get_pictures (LsContext *context);
/* The first picture among a few dozen lumps spread over the selection, or AC_NONE. For workers. */
guint ls_context_sample_pictures (LsContext *context);
/* The selected pictures. Reads their first bytes, so it is for workers; NULL if cancelled. */
GArray *ls_context_select_pictures (LsContext *context, GCancellable *cancellable, GError **error);

void ls_pictures_apply (LsTab *tab, const AcPictureOperation *operation);

/* For the lumps in a GArray of AcId; NULL means the selection. */
void ls_pictures_apply_to_lumps (LsTab *tab, GArray *ids, const AcPictureOperation *operation);

typedef void (*LsEndedFunc) (gpointer owner, gboolean changed);

/* Without a toast, and for the lumps in a GArray of AcId. `ended` runs whatever the outcome, and
 * `owner`, an object, is kept until then. */
void ls_pictures_align_lumps (LsTab *tab, GArray *ids, AcAlign how, AcOffsets given,
                              LsEndedFunc ended, gpointer owner);

typedef void (*LsOffsetsFunc) (gpointer owner, AcOffsets offsets);

/* Offsets cross the clipboard as text: "24, 38". `owner` is a widget. */
void ls_offsets_copy (gpointer owner, AcOffsets offsets);
void ls_offsets_paste (gpointer owner, LsOffsetsFunc pasted);
