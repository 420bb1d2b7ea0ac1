/* Edits to the start of each selected line. Each gives the new text, and moves the selection along
 * with the bytes. A line that the selection only touches with its end is left out, and so is a
 * blank one. */
#pragma once

#include "media/text/ac-text.h"

#define AC_INDENT_WIDTH 4

/* Comments the lines out with the first of `signs`, or brings them back if they all are comments.
 * With `after_indent` the sign follows the indentation that the lines share. */
GBytes *ac_lines_toggle_comment (GBytes *text, AcSpan *selection, const char *const *signs,
                                 gboolean after_indent);
/* By a tab, or by AC_INDENT_WIDTH spaces. */
GBytes *ac_lines_indent (GBytes *text, AcSpan *selection, gboolean with_spaces);
/* By a tab, or by up to AC_INDENT_WIDTH spaces. */
GBytes *ac_lines_unindent (GBytes *text, AcSpan *selection);
