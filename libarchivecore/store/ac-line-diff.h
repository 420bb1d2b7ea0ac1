#pragma once

#include "model/ac-base.h"

/* The lines that differ, with three of context, as the hunks of a unified diff. The lines' bytes
 * are kept as they are. Empty if the texts are the same. */
GString *ac_line_diff (GBytes *old, GBytes *new);
/* As ac_line_diff(), as text that is fit to show, without carriage returns. A NULL blob is an empty
 * text. NULL if either is not text or cannot be read. Blocks. */
GString *ac_line_diff_blobs (AcBlob *old, AcBlob *new);
