#pragma once

#include "model/ac-list.h"

/* Gives selected lumps the content of `files`, from ac_lumps_read_files(). One file for one lump
 * goes by no name; otherwise each file must be named like exactly one selected lump, but for
 * folder, extension and case. Lumps keep their names, places and ids. */
AcList *ac_lumps_replace (AcList *list, GArray *selection, GPtrArray *files, GError **error);

/* The entries of `after` that `before` lacks, or has with other content; folder entries too with
 * `folders`. */
GArray *ac_lumps_select_new (AcList *before, AcList *after, gboolean folders);
