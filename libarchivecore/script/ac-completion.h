/* What the user may be about to type in a script. */
#pragma once

#include "game/ac-language.h"
#include "media/text/ac-soc.h"

#define AC_MAX_SUGGESTIONS 200

typedef struct
{
  char *text;
  const char *kind; /* translated: "hook" */
} AcSuggestion;

/* A game's own names. In each list every word is followed by one space. */
typedef struct AcWordLists
{
  const char *lua_functions;
  const char *lua_members; /* "hud.add" */
  const char *lua_globals;
  const char *lua_hooks;
  const char *lua_keywords;
  const char *actions;
  const char *soc_headers;
  const char *const *soc_keys;      /* by kind of block; NULL where there are none */
  const char *const *language_keys; /* by AcLanguageId */
} AcWordLists;

/* Blocks: reads what ac_suggest() needs from each layer, so that it then does not. */
void ac_suggest_prepare (AcStack *stack);
/* A GArray of AcSuggestion, best first, for the place at the end of `before`, which is UTF-8 and
 * starts where the script does. Each would replace its last `*typed` bytes. Unless `asked`, there
 * are none before enough of a word is typed. `stack` may be NULL. */
GArray *ac_suggest (const AcGame *game, AcStack *stack, const AcLanguage *language,
                    const char *before, gboolean asked, gsize *typed);
