/* Lumps on their way somewhere, by the clipboard or a drag. Other programs get them as files. */
#pragma once

#include "window/ls-tab.h"

#define LS_TYPE_PARCEL (ls_parcel_get_type ())
G_DECLARE_FINAL_TYPE (LsParcel, ls_parcel, LS, PARCEL, GdkContentProvider)

/* Of the tab's selection. Only a dragged one offers files, since clipboard managers would ask for
 * them at every copy. */
LsParcel *ls_parcel_new (LsTab *tab, gboolean dragged);
/* What was selected, and where. */
LsContext *ls_parcel_get_context (LsParcel *self);
/* Whether it was picked up in that tab. */
gboolean ls_parcel_is_from (LsParcel *self, LsTab *tab);
/* Blocks, on any thread: that context's list, in which the selected lumps no longer depend on the
 * archive's file. Worked out once, and lent. */
AcList *ls_parcel_detach (LsParcel *self, GCancellable *cancellable, GError **error);
