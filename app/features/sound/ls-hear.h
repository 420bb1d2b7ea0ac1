/* Playing a sound by its name, for other features. */
#pragma once

#include "shell/ls-tab.h"

/* The lump may be anywhere in the tab's stack. */
void ls_hear_sound (LsTab *tab, const char *name);
