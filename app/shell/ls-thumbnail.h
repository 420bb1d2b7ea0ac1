/* A lump as a small picture, or as its type's icon. It fills itself in from a worker: those on the
 * screen first, then the others. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_THUMBNAIL (ls_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (LsThumbnail, ls_thumbnail, LS, THUMBNAIL, GtkWidget)

/* A square of `side` pixels. */
GtkWidget *ls_thumbnail_new (LsTab *tab, int side);
/* A lump of the tab's list, or NULL. This reads no lump, so it suits a list's "bind". */
void ls_thumbnail_set_entry (LsThumbnail *self, AcEntry *entry);
