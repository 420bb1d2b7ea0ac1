/* Underlines the checker's findings in a text view, and says in a line what the nearest one is. */
#pragma once

#include "features/text/ls-text-view.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXT_FINDINGS (ls_text_findings_get_type ())
G_DECLARE_FINAL_TYPE (LsTextFindings, ls_text_findings, LS, TEXT_FINDINGS, AdwBin)

void ls_text_findings_attach (LsTextFindings *self, LsTextView *view, LsTab *tab);
/* Checks the archive with the text in the view, if that is in one of the game's languages. */
void ls_text_findings_update (LsTextFindings *self);
/* Mends the finding whose message shows, if there is a way. */
void ls_text_findings_fix (LsTextFindings *self);
/* Moves the cursor to the next finding. */
void ls_text_findings_go_to_next (LsTextFindings *self);
