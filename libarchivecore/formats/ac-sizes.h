/* Limits that can be told from sizes alone, before anything is copied or packed. */
#pragma once

#include "model/ac-list.h"

/* Whether these files and folders would fit an archive in `format`; for NULL, in any. */
gboolean ac_files_check_sizes (const char *const *paths, const AcFormat *format,
                               GCancellable *cancellable, GError **error);
