/* The value of a key in SOC or a skin, read by the type that the word lists give that key. */
#pragma once

#include "index/ac-mention.h"
#include "media/text/ac-slip.h"
#include "media/text/ac-soc.h"
#include "profiles/srb2/ac-srb2-constants.h"

#include <glib/gi18n-lib.h>

/* A piece of a line. */
typedef struct
{
  AcMentions *found;
  const AcSocField *field;
  const AcTerm *key; /* may be NULL for what is not read as a value */
  const char *text;  /* in field->line */
  gsize length;
} AcValue;

/* Adds the names that the value defines and uses, and its mistakes. */
void ac_value_read (AcValue self);
/* The same with another type than its key's. */
void ac_value_read_as (AcValue self, const char *type);
/* Returns whether the expression is one whose result needs no more than the built-in constants. */
gboolean ac_value_read_expression (AcValue self, gint32 *result);

/* A word of another format, as a line of its own. */
AcSocField ac_value_make_line (const AcWord *word);
AcValue ac_value_from_field (AcMentions *found, const AcSocField *field, const AcTerm *key);
AcValue ac_value_cut (AcValue self, gsize from, gsize length);
AcValue ac_value_trim (AcValue self);
AcSpan ac_value_get_span (AcValue self);
char *ac_value_dup (AcValue self);
char *ac_value_dup_upper (AcValue self);
gboolean ac_value_is (AcValue self, const char *word);
/* The constant that a bare or prefixed name stands for: "S_RING" for "ring" and "S_". */
char *ac_value_dup_constant (AcValue self, const char *prefix);

/* `message` has one %s for the value, or none. */
AcRemark *ac_value_remark (AcValue self, const char *rule, const char *message);
/* The same, with the nearest of `words` for a suggestion. */
AcRemark *ac_value_remark_near (AcValue self, const char *rule, const char *message,
                                const AcTerms *words);
AcMention *ac_value_use (AcValue self, AcNameKind kind, const char *name,
                         const AcComplaint *if_missing);

/* What follows "flag=" in a term's flags, as a number or as the table that it names. */
int ac_srb2_get_flag_number (const AcTerm *term, const char *flag, int otherwise);
const AcTerms *ac_srb2_get_flag_table (const AcGame *game, const AcTerm *term, const char *flag);
/* `key` is in capitals, and may have a number in it. `keys` may be NULL. */
const AcTerm *ac_srb2_find_soc_key (const AcTerms *keys, const char *key);
