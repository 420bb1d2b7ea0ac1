/* Plays the states of the object or state whose definition holds the cursor, beside it. */
#pragma once

#include "features/text/ls-text-view.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXT_STATES (ls_text_states_get_type ())
G_DECLARE_FINAL_TYPE (LsTextStates, ls_text_states, LS, TEXT_STATES, GObject)

LsTextStates *ls_text_states_new (LsTextView *view, LsTab *tab);
