/* A sprite as a table: a row for each frame and a column for each rotation. It belongs in a
 * GtkScrolledWindow that scrolls only up and down.
 *
 * Signals:
 *   picked (guint frame, guint column)   by a click or the arrow keys; answer with _set_current()
 *   opened ()                            Enter or a double click on the current cell */
#pragma once

#include "shell/ls-sprite-art.h"

#define LS_TYPE_SPRITE_GRID (ls_sprite_grid_get_type ())
G_DECLARE_FINAL_TYPE (LsSpriteGrid, ls_sprite_grid, LS, SPRITE_GRID, GtkWidget)

/* `art` may be NULL. So may `palette`, which is copied, for the pictures' own colours. */
void ls_sprite_grid_set_art (LsSpriteGrid *self, LsSpriteArt *art, const guint8 *palette);
void ls_sprite_grid_set_current (LsSpriteGrid *self, guint frame, guint column, gboolean scroll);
