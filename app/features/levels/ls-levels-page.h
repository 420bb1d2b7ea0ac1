/* Every map with its thumbnail, the main settings of its header and its problems. */
#pragma once

#include "shell/ls-tab.h"

GtkWidget *ls_levels_page_new (LsTab *tab);
