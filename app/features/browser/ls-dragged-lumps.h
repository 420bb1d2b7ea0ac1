/* Lumps on their way somewhere, by the clipboard or a drag. Other programs get them as files. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_DRAGGED_LUMPS (ls_dragged_lumps_get_type ())
G_DECLARE_FINAL_TYPE (LsDraggedLumps, ls_dragged_lumps, LS, DRAGGED_LUMPS, GdkContentProvider)

/* Of the tab's selection. Only a dragged one offers files, since clipboard managers would ask for
 * them at every copy. */
LsDraggedLumps *ls_dragged_lumps_new (LsTab *tab, gboolean dragged);
/* What was selected, and where. */
LsContext *ls_dragged_lumps_get_context (LsDraggedLumps *self);
/* Whether it was picked up in that tab. */
gboolean ls_dragged_lumps_is_from (LsDraggedLumps *self, LsTab *tab);
/* Blocks, on any thread: that context's list, in which the selected lumps no longer depend on the
 * archive's file. Worked out once, and lent. */
AcList *ls_dragged_lumps_detach (LsDraggedLumps *self, GCancellable *cancellable, GError **error);
