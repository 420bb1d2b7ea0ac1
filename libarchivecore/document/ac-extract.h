/* Lumps as files. Nothing is written outside the folder, through a link, or over another lump. */
#pragma once

#include "model/ac-list.h"

typedef struct
{
  gboolean force;      /* replace files that hold something else */
  gboolean keep_order; /* write .lumporder, so that packing the folder gives the list back */
} AcExtractOptions;

/* Writes every entry below `folder`, creating it. A lump that cannot be read does not stop the
 * others, but the call then fails and names it. `renamed` (owned strings; may be NULL) gets a
 * message for each lump whose name is not fit for a file. `files` (the same) gets each entry's
 * path relative to `folder`. Blocks. */
gboolean ac_extract (AcList *list, const char *folder, const AcExtractOptions *options,
                     GPtrArray *renamed, GPtrArray *files, GCancellable *cancellable,
                     GError **error);
