/* What .lumporder must say after a save, when another program may have saved too. */
#pragma once

#include "model/ac-list.h"

/* `list` has its entries' files in `files`, and was edited from `opened`; `now` is what the folder
 * holds. Sets `*order` to the new .lumporder, or to NULL if none need be written. Fails with
 * AC_ERROR_CHANGED if the two programs' orders cannot both be kept. */
gboolean ac_folder_plan_order (const char *root, AcList *list, GPtrArray *files, AcList *opened,
                               AcList *now, AcBlob **order, GError **error);
