/* Offers the library's suggestions in a text view. */
#pragma once

#include "features/text/ls-text-view.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXT_COMPLETION (ls_text_completion_get_type ())
G_DECLARE_FINAL_TYPE (LsTextCompletion, ls_text_completion, LS, TEXT_COMPLETION, GObject)

void ls_text_completion_attach (LsTextView *view, LsTab *tab);
