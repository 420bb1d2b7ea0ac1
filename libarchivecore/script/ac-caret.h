/* What a place in a script lies in. */
#pragma once

#include "game/ac-language.h"

typedef struct
{
  gboolean in_comment;
  gboolean in_string;
  /* The word around it, or the inside of the string, as offsets into the text. */
  gsize start;
  gsize end;
  char previous[32]; /* the word before that, over brackets and '=': "dofile", "Patch" */
  gboolean is_first; /* only blanks come before it on its line */
} AcCaret;

/* `text` is the script from its start, at least to the end of the word at `at`. */
AcCaret ac_caret_read (const AcLanguage *language, const char *text, gsize at);
