/* The source view of an LsTextBuffer: colours, indentation and comments for a language. */
#pragma once

#include "features/text/ls-text-buffer.h"
#include "game/ac-language.h"

#define LS_TYPE_TEXT_VIEW (ls_text_view_get_type ())
G_DECLARE_FINAL_TYPE (LsTextView, ls_text_view, LS, TEXT_VIEW, GtkSourceView)

LsTextBuffer *ls_text_view_get_buffer (LsTextView *self);
/* NULL until it is set. */
const AcLanguage *ls_text_view_get_language (LsTextView *self);
/* Says which lump the buffer holds; 0 for none. Takes the way of indenting from its text. */
void ls_text_view_set_lump (LsTextView *self, AcId id, const AcLanguage *language);
AcId ls_text_view_get_id (LsTextView *self);
/* Whether that is a script or definition, and small enough to be read whole after each key. */
gboolean ls_text_view_has_script (LsTextView *self);
/* The blanks of one level. */
const char *ls_text_view_get_indent_step (LsTextView *self);

GtkTextIter ls_text_view_get_cursor (LsTextView *self);
/* The character at a point of the widget; FALSE if there is none. */
gboolean ls_text_view_pick (LsTextView *self, double x, double y, GtkTextIter *iter);
/* Scrolls the cursor to the middle, unless it can be seen already. */
void ls_text_view_show_cursor (LsTextView *self);
/* Scrolls the cursor to the middle, even if it can be seen. */
void ls_text_view_centre_cursor (LsTextView *self);

typedef enum
{
  LS_TOGGLE_COMMENT,
  LS_INDENT,
  LS_UNINDENT,
} LsLineEdit;

/* Edits the selected lines, or the cursor's. */
void ls_text_view_edit_lines (LsTextView *self, LsLineEdit edit);

/* Reads the list of languages, which the first text would otherwise wait for. */
void ls_text_view_warm_up (void);
