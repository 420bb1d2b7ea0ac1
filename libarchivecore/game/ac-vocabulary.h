/* The names that a game has built in, read from its profile's text files when first asked for.
 *
 * A line "[table] flags" starts a table, "#" starts a comment, and any other line is a term, whose
 * columns are divided by "|". A table in a later folder replaces one of that name, and may borrow
 * from those that it replaces: a line "= name name…" stands for those terms whole, and a term with
 * no description takes that of its namesake. */
#pragma once

#include "model/ac-base.h"

/* No column is NULL. */
typedef struct
{
  const char *name;
  union
  {
    const char *type;
    const char *value; /* of a constant */
  };
  const char *flags;      /* words divided by spaces */
  const char *parameters; /* "(x:fixed, player:player_t?)" */
  const char *about;
} AcTerm;

typedef struct AcTerms
{
  const char *name;
  const char *flags;
  const AcTerm *terms;
  guint length;
  GHashTable *by_name;
  const struct AcTerms *replaced; /* or NULL */
  gpointer digest;
} AcTerms;

typedef struct AcVocabulary
{
  const char *const *folders; /* of resources, each ending in "/"; then NULL */
  GHashTable *tables;         /* leave NULL */
} AcVocabulary;

/* These three take NULL for what they search, and give it when there is no such name. */
const AcTerms *ac_vocabulary_get (AcVocabulary *self, const char *table);
const AcTerm *ac_terms_find (const AcTerms *self, const char *name);
const AcTerm *ac_terms_find_any_case (const AcTerms *self, const char *name);
/* In the tables that this one replaces, the latest first; or NULL. */
const AcTerm *ac_terms_find_replaced (const AcTerms *self, const char *name);

/* What `make` works out from the table, the first time that it is asked. A table has room for one
 * such thing, which is never freed. */
gconstpointer ac_vocabulary_digest (AcVocabulary *self, const char *table,
                                    gpointer (*make) (AcVocabulary *self, const AcTerms *terms));

/* What follows "flag=" in `flags`; "" for the flag alone; NULL if it is not there. The result ends
 * at a space. */
const char *ac_flags_find (const char *flags, const char *flag);
/* `term` is an AcTerm or AcTerms, or NULL. */
#define ac_term_has(term, flag) ((term) != NULL && ac_flags_find ((term)->flags, (flag)) != NULL)
/* Puts the type of a function's parameter, counted from 0, into `type`; "" if it has none. */
void ac_term_get_parameter_type (const AcTerm *self, guint number, char type[32]);
