/* Finding and replacing in one lump. It works on the whole lump's bytes, in a worker. */
#pragma once

#include "features/text/ls-text-view.h"
#include "shell/ls-tab.h"

#define LS_TYPE_FIND_BAR (ls_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsFindBar, ls_find_bar, LS, FIND_BAR, AdwBin)

void ls_find_bar_attach (LsFindBar *self, LsTextView *view, LsTab *tab);
/* `text` (may be NULL) becomes what to look for. */
void ls_find_bar_open (LsFindBar *self, const char *text, gboolean to_replace);
/* Selects the next match, or with -1 the one before. */
void ls_find_bar_step (LsFindBar *self, int direction);
