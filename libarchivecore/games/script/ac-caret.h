/* What a place in a line of a script lies in. */
#pragma once

#include "games/script/ac-language.h"

typedef struct
{
  gboolean in_comment;
  gboolean in_string;
  /* The word around it, or the inside of the string, as offsets into the line. */
  gsize start;
  gsize end;
  char previous[32]; /* the word before that, over brackets and '=': "dofile", "Patch" */
  gboolean is_first; /* only blanks come before it */
} AcCaret;

/* Looks at this line alone, which has no line end. */
AcCaret ac_caret_read (const AcLanguage *language, const char *line, gsize at);
/* Whether the word before it is one of these, in any case. */
gboolean ac_caret_follows (const AcCaret *self, const char *word, ...) G_GNUC_NULL_TERMINATED;
