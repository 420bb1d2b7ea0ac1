/* Telling of the pixel under the pointer. `palette` is the game's, or NULL. */
#pragma once

#include "widgets/ls-canvas.h"

/* Its index and colour in words. */
char *ls_describe_pixel (const AcPicture *picture, guint x, guint y, const guint8 *palette);

/* Shows that in a corner of the canvas, which is the child of a GtkOverlay, for a picture that lies
 * at `x`, `y`; or no longer, for NULL. */
void ls_canvas_note_pixels (LsCanvas *canvas, AcPicture *picture, int x, int y,
                            const guint8 *palette);
