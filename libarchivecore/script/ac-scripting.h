/* What a profile tells an editor of its text formats, and what it is written against. */
#pragma once

#include "index/ac-index.h"
#include "script/ac-caret.h"
#include "script/ac-states.h"

/* One request for suggestions. */
typedef struct
{
  AcDraft *draft;
  const AcGame *game;
  const AcLanguage *language;
  const char *text; /* ends with a NUL */
  gsize size;
  gsize at;
  AcCaret caret;

  /* For the profile to set. */
  const AcSymbols *own; /* the text's names, if it has just read them */
  gboolean is_welcome;  /* so few things fit here that the list opens before a letter is typed */
  gboolean wants_own_lumps; /* and none from the layers under the add-on */
  const char *unwritten;    /* a prefix that names go without here, or NULL */

  GArray *found[2]; /* those that start with what is typed, and those that hold it */
  GHashTable *seen;
} AcCompletion;

/* Each function may run on any thread. */
typedef struct AcScripting
{
  /* Adds the names in a text. `reader` is the index's for its lump, or NULL. */
  void (*read) (const AcGame *game, AcSymbols *found, const AcLanguage *language,
                const AcMentionReader *reader, GBytes *text);
  /* Offers what fits at the place, best first. */
  void (*complete) (AcCompletion *completion);
  /* Fails if the game could not use `name` in place of the global or freeslot. */
  gboolean (*check_name) (const AcGame *game, const AcSymbol *symbol, const char *name,
                          GError **error);
  /* Adds an AcStateDef for each state and object in a text, with its strings in `pool`. */
  void (*read_states) (const AcGame *game, GArray *found, GStringChunk *pool,
                       const AcLanguage *language, GBytes *text);
  char memo_keys[16]; /* their addresses, by language and with the game, key what a blob keeps */
} AcScripting;

/* Each takes only what fits the letters typed, and nothing twice. */
void ac_completion_offer (AcCompletion *self, const AcSymbol *symbol);
void ac_completion_offer_word (AcCompletion *self, const char *word, AcSymbolStyle style);
/* Those of a table (may be NULL) that start with `prefix`, but none that is out of date. */
void ac_completion_offer_terms (AcCompletion *self, const AcTerms *terms, const char *prefix,
                                AcNameKind kind, AcSymbolStyle style);
/* What the stack's texts declare of a kind, starting with `prefix`; and then its lumps. */
void ac_completion_offer_names (AcCompletion *self, AcNameKind kind, const char *prefix);
/* The fields that scripts give `owner`, which counts only in this text if it `is_loose`. For NULL,
 * all fields. Returns whether there are any, whatever is typed. */
gboolean ac_completion_offer_fields (AcCompletion *self, const char *owner, gboolean is_loose);
