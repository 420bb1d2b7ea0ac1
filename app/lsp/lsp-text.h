/* A text whose places are given as the protocol has them: lines from 0, and UTF-16 code units. A
 * byte that is not UTF-8 counts as one unit, and a byte-order mark as none, as editors have it. */
#pragma once

#include "model/ac-blob.h"

typedef struct
{
  GBytes *bytes;
  const char *data;
  gsize size;
  GArray *lines; /* gsize: where each starts */
} LspText;

typedef struct
{
  guint line;
  guint character;
} LspPosition;

/* Lent by the blob. One that cannot be read is empty. */
const LspText *lsp_text_get (AcBlob *blob);
/* A place past the end of its line, or of the text, is that end. */
gsize lsp_text_find_offset (const LspText *self, LspPosition position);
/* For offset 0, `self` may be NULL. */
LspPosition lsp_text_find_position (const LspText *self, gsize offset);
