/* While it is down, marks the point that the shown frame turns about. Dragging the mark stores it
 * in SPRTINFO. */
#pragma once

#include "shell/ls-sprite-art.h"
#include "shell/ls-viewer.h"

#define LS_TYPE_PIVOT_BUTTON (ls_pivot_button_get_type ())
G_DECLARE_FINAL_TYPE (LsPivotButton, ls_pivot_button, LS, PIVOT_BUTTON, GtkToggleButton)

/* Once, for a canvas that fills its parent. */
void ls_pivot_button_attach (LsPivotButton *self, LsViewer *viewer, LsCanvas *canvas);
/* `art` may be NULL. The cell's picture is drawn `dx`, `dy` from where its offsets put it. */
void ls_pivot_button_follow (LsPivotButton *self, LsSpriteArt *art, guint frame, guint column,
                             int dx, int dy);
