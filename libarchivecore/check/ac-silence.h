/* A comment that silences a rule on one line of a text:
 *
 *   local x = Battle.size  -- lumpsmith: ignore lua-unknown-name
 *
 * One that stands alone on its line silences the next line. */
#pragma once

#include "model/ac-blob.h"

/* Reads the lump once, and keeps its comments on the blob. `line` counts from 1. */
gboolean ac_is_silenced (AcBlob *text, const char *rule, guint line);
