/* Adding entries so that each folder stays in one piece, since the game stops reading a folder
 * at the first entry that is not in it. Folder names compare in any case, as they do there. */
#pragma once

#include "model/ac-list.h"

/* See ac_lumps_find_place() and ac_lumps_insert(). */
guint ac_folders_find_place (AcList *list, const char *name);
AcList *ac_folders_insert (AcList *list, GPtrArray *entries, guint position);
