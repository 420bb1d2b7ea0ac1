/* File names for lumps: inside the folder, distinct even where letter case is ignored, and
 * allowed on Windows. */
#pragma once

#include "model/ac-list.h"

/* Each entry's relative path, ending in '/' for a folder entry (owned strings). An entry that has
 * a path in `fixed` (may be NULL, or hold NULLs) keeps it. */
GPtrArray *ac_file_names_assign (AcList *list, const char *const *fixed);
/* The same for all paths that some file system takes for one. `length` may be -1. */
char *ac_file_name_fold (const char *path, gssize length);
