/* Finding lumps in bytes whose directory is lost. */
#pragma once

#include "model/ac-list.h"

/* Adds entries LOST0000, LOST0001… that cover `start` to `end` of the blob. Pictures and sounds
 * whose structure tells their length become lumps of their own; so does each gap between them. */
gboolean ac_carve_lumps (AcBlob *blob, guint64 start, guint64 end, GPtrArray *entries,
                         GError **error);
