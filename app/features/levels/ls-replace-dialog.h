/* Replacing a texture, thing type or special in maps, after showing where it is. */
#pragma once

#include "edits/ac-map-replace.h"
#include "shell/ls-tab.h"

void ls_replace_dialog_open (LsTab *tab, AcReplaceKind kind, const char *old);
