#pragma once

#include "shell/ls-tab.h"

void ls_offsets_dialog_open (LsTab *tab);
void ls_remap_dialog_open (LsTab *tab);
