/* What the dialogs that cut a sheet share: reading it, and marking its pictures. */
#pragma once

#include "media/picture/ac-sheet.h"
#include "shell/ls-context.h"
#include "widgets/ls-canvas.h"

/* The file at `path` or, for NULL, the current lump. `name` is set to what it is called. Blocks. */
AcSheet *ls_sheet_read (LsContext *context, const char *path, char **name,
                        GCancellable *cancellable, GError **error);
/* For a canvas's "draw-overlay": outlines a picture, and writes `tag` in it if that fits. */
void ls_sheet_mark (LsCanvas *canvas, cairo_t *cr, AcArea cell, const char *tag, gboolean is_taken);
