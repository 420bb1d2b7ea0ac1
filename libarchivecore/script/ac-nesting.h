/* The brackets and blocks around a place. These go by a text's tokens alone, so they are quick and
 * hold for a half-typed script. */
#pragma once

#include "game/ac-language.h"
#include "media/text/ac-text.h"

/* If a bracket, or a word that opens or closes a block, holds `at` or ends there: gives it in
 * `pair[0]`, and its partner in `pair[1]`. An "else" leads to its "if". */
gboolean ac_nesting_find_match (const AcLanguage *language, GBytes *text, gsize at, AcSpan pair[2]);
/* The blanks that the line at `at` should start with, where `step` is one level: "\t". NULL inside
 * a long string or comment, and in a format whose lines are not indented. */
char *ac_nesting_dup_indent (const AcLanguage *language, GBytes *text, gsize at, const char *step);

typedef struct
{
  AcSpan name;    /* the last word before the bracket */
  guint argument; /* from 0 */
  gboolean is_method;
} AcOpenCall;

/* The innermost call in a Lua script among whose arguments `at` lies. */
gboolean ac_nesting_find_call (GBytes *text, gsize at, AcOpenCall *call);
