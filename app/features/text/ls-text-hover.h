/* Explains the name that the pointer rests on. */
#pragma once

#include "features/text/ls-text-view.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXT_HOVER (ls_text_hover_get_type ())
G_DECLARE_FINAL_TYPE (LsTextHover, ls_text_hover, LS, TEXT_HOVER, GObject)

LsTextHover *ls_text_hover_new (LsTextView *view, LsTab *tab);
/* The same for the name at the cursor. A sound plays at once. */
void ls_text_hover_explain (LsTextHover *self);
/* Returns whether it was showing. */
gboolean ls_text_hover_hide (LsTextHover *self);
