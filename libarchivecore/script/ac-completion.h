/* What the user may be about to type in a script. */
#pragma once

#include "game/ac-language.h"

#define AC_MAX_SUGGESTIONS 200

typedef struct
{
  char *text;
  const char *kind; /* translated: "hook" */
} AcSuggestion;

/* Blocks: reads what ac_suggest() needs from each layer, so that it then does not. */
void ac_suggest_prepare (AcStack *stack);
/* A GArray of AcSuggestion, best first, for the place at the end of `before`, which is UTF-8 and
 * starts where the script does. Each would replace its last `*typed` bytes. Unless `asked`, there
 * are none before enough of a word is typed. `stack` may be NULL. */
GArray *ac_suggest (AcStack *stack, const AcLanguage *language, const char *before, gboolean asked,
                    gsize *typed);
