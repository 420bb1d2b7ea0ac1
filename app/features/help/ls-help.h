#pragma once

#include "shell/ls-feature.h"

void ls_show_commands (LsWindow *window);
void ls_show_all_tools (LsTab *tab);
/* Opens the manual at the page about what the window shows. */
void ls_show_manual (LsWindow *window);
