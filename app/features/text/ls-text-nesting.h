/* Shows what the cursor lies in: the partner of a bracket or an "end", and the signature of the
 * function whose arguments are being typed. */
#pragma once

#include "features/text/ls-text-view.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXT_NESTING (ls_text_nesting_get_type ())
G_DECLARE_FINAL_TYPE (LsTextNesting, ls_text_nesting, LS, TEXT_NESTING, GObject)

LsTextNesting *ls_text_nesting_new (LsTextView *view, LsTab *tab);
void ls_text_nesting_show_signature (LsTextNesting *self);
/* Returns whether one was showing. */
gboolean ls_text_nesting_hide_signature (LsTextNesting *self);
/* Moves the cursor to the partner; FALSE if there is none. */
gboolean ls_text_nesting_go_to_match (LsTextNesting *self);
