#pragma once

#include "shell/ls-feature.h"

void ls_show_commands (LsWindow *window);
void ls_show_all_tools (LsTab *tab);
/* Writes the manual into the cache, and returns the address that opens it at the page about what
 * the window shows. */
char *ls_manual_prepare (LsWindow *window, GError **error);
