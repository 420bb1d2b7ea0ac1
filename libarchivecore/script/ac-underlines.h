/* The findings on a text that is being typed. */
#pragma once

#include "check/ac-check.h"

#define AC_MAX_UNDERLINES 50

typedef struct
{
  AcSpan span; /* never empty, unless the text is */
  char *message;
  gboolean is_error;
} AcUnderline;

/* A GArray of AcUnderline in the order of the text: what a check would say about places in the lump
 * at `index` if it held `text`. A Lua script that nothing runs yet still gets its syntax error.
 * Blocks, and fails only if cancelled. */
GArray *ac_underlines_find (AcList *list, guint index, GBytes *text, const AcCheckOptions *options,
                            GCancellable *cancellable, GError **error);
