/* What to look for in a text: plain text or a regular expression. A match never spans lines. A text
 * that is valid UTF-8 is matched by characters, and any other by bytes. Usable from any thread. */
#pragma once

#include "media/text/ac-text.h"

typedef struct AcPattern AcPattern;

typedef enum
{
  AC_PATTERN_REGEX = 1 << 0, /* Perl's syntax */
  AC_PATTERN_MATCH_CASE = 1 << 1,
  AC_PATTERN_WHOLE_WORDS = 1 << 2,
} AcPatternFlags;

/* `text` is bytes. A faulty expression is AC_ERROR_INVALID. */
AcPattern *ac_pattern_new (const char *text, AcPatternFlags flags, GError **error);
void ac_pattern_unref (AcPattern *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPattern, ac_pattern_unref)

/* A GArray of AcSpan, in order: the first `most` matches, or with `by_line` only the first of each
 * line. An expression that takes too many steps on some line is AC_ERROR_LIMIT. */
GArray *ac_pattern_find (AcPattern *self, GBytes *text, gboolean by_line, guint most,
                         GCancellable *cancellable, GError **error);

/* The text with every match replaced, or only the one that is `only` (may be NULL). Adds their
 * number to `*count`. For a regular expression the replacement may hold \0 to \9, \t, and \n for
 * the line's own ending. */
GBytes *ac_pattern_replace (AcPattern *self, GBytes *text, const char *replacement,
                            const AcSpan *only, guint *count, GCancellable *cancellable,
                            GError **error);
