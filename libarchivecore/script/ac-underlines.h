/* The findings on a text that is being typed. */
#pragma once

#include "check/ac-check.h"

#define AC_MAX_UNDERLINES 50

typedef struct
{
  AcSpan span; /* never empty, unless the text is */
  char *message;
  gboolean is_error;
  const AcRule *rule; /* NULL for the syntax error of a script that nothing runs */
  char *suggestion;   /* what was probably meant in place of the span, or NULL */
  gboolean has_fix;   /* as `lump check --fix` would make; see ac_underline_dup_fix() */
} AcUnderline;

/* A GArray of AcUnderline in the order of the text: what a check would say about places in the lump
 * at `index` if it held `text`. A Lua script that nothing runs yet still gets its syntax error.
 * Blocks, and fails only if cancelled. */
GArray *ac_underlines_find (AcList *list, guint index, GBytes *text, const AcCheckOptions *options,
                            GCancellable *cancellable, GError **error);
/* The same from a check that is made already, of a list whose lump at `index` holds `text`. The
 * findings about that lump as a whole are on its first line. */
GArray *ac_underlines_from_report (const AcReport *report, guint index, GBytes *text);
/* What to write in place of `*span` to mend the lump's findings of the underline's rule. NULL if
 * they have no safe fix, or one that changes more than this text. Blocks. */
char *ac_underline_dup_fix (const AcUnderline *self, AcList *list, guint index, GBytes *text,
                            const AcCheckOptions *options, AcSpan *span);
