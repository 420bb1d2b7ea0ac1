/* Changing definitions in a text with // comments, so that it still looks as its author left it. */
#pragma once

#include "media/text/ac-text.h"

/* "\r\n" if the first line ends so, else "\n". */
const char *ac_text_get_line_end (const GString *text);
/* The blanks that the line with byte `at` starts with. */
char *ac_text_dup_indent (const GString *text, gsize at);
/* Whether only blanks lie between the start of the line and byte `at`. */
gboolean ac_text_starts_line (const GString *text, gsize at);
/* If the span has its lines to itself, but for a // comment, this makes it those lines, up to the
 * last one's line end. */
gboolean ac_text_take_lines (const GString *text, AcSpan *span);

/* Keeps a word of one letter apart from a comment, which the game would take for more of it. */
void ac_text_replace (GString *text, AcSpan span, const char *word);
/* Its lines go too, if it has them to itself; else the blanks before it. */
void ac_text_remove (GString *text, AcSpan span);
/* Puts `item` after `before`: on a line of its own, indented alike, if that one is. */
void ac_text_insert_after (GString *text, AcSpan before, const char *item);
/* Each takes its comment along. `first` lies before `second`. */
void ac_text_swap (GString *text, AcSpan first, AcSpan second);
/* Adds lines at the end of what the game reads, after an empty line if `apart`, and ends them. */
void ac_text_append (GString *text, const char *lines, gboolean apart);
