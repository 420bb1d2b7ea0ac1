/* Editing lumps and maps in other programs. Each save there is one undo step here, for as long as
 * the tab is open. */
#pragma once

#include "shell/ls-tab.h"

/* Opens the entry at `index`, or with `as_map` its map. The program is asked for unless one is
 * remembered for that kind of file; `ask` asks anyway. */
void ls_external_open (LsTab *tab, guint index, gboolean as_map, gboolean ask);
