/* Lines of a text, each ended by LF, CR LF or CR, and the parts that a large text is edited in. */
#pragma once

#include "media/text/ac-text.h"

/* A part ends at whichever it reaches first. A text of up to twice both is one part. */
#define AC_TEXT_PART_SIZE ((gsize) 256 << 10)
#define AC_TEXT_PART_LINES 6000

/* The line ends that lie wholly between the two offsets. */
guint ac_lines_count (const char *data, gsize size, gsize from, gsize to);
/* These give the bounds of the line that holds `at`, and the start of the next one. */
gsize ac_lines_find_start (const char *data, gsize at);
gsize ac_lines_find_end (const char *data, gsize size, gsize at);
gsize ac_lines_find_next (const char *data, gsize size, gsize at);
/* What ends the line that holds `at`; for the last line, the one before; else "\n". Static. */
const char *ac_lines_get_ending (const char *data, gsize size, gsize at);

/* A GArray of AcSpan, at least one, that covers the text. Parts end with a line where they can. */
GArray *ac_lines_split (GBytes *text);
/* The text with what the shown text stands for in place of one part. Brings `parts` up to date. */
GBytes *ac_lines_replace_part (GBytes *text, GArray *parts, guint number, const char *shown);
/* The offset of a line from 1, or of the last line if there are fewer. */
gsize ac_lines_locate (GBytes *text, GArray *parts, guint line);

/* Where two texts differ: the number of bytes they share at the start, and then at the end. */
void ac_text_compare (GBytes *a, GBytes *b, gsize *head, gsize *tail);
