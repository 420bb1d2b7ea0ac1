/* Asks which maps to move and under which number, and shows what that would do. */
#pragma once

#include "features/map/ls-map-move.h"

/* These ask for a file first. */
void ls_move_dialog_import (LsTab *tab);
void ls_move_dialog_merge (LsTab *tab);
/* These are for the selected maps. */
void ls_move_dialog_export (LsTab *tab);
void ls_move_dialog_renumber (LsTab *tab);
