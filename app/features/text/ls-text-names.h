/* The commands that follow or rename a name in a text, and the search for one in all texts. */
#pragma once

#include "features/text/ls-text-question.h"
#include "shell/ls-tab.h"

/* These take over the question. */
void ls_go_to_definition (LsTab *tab, LsTextQuestion question);
void ls_rename_symbol (LsTab *tab, LsTextQuestion question);

void ls_go_to_symbol (LsTab *tab);
