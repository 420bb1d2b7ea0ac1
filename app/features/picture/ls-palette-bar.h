/* Changes the colours that are picked among a palette's swatches. Each change is an undo step. */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_PALETTE_BAR (ls_palette_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsPaletteBar, ls_palette_bar, LS, PALETTE_BAR, GtkBox)

/* The range is of palette `number` in the lump `id`, and `colour` is that of `last`. */
void ls_palette_bar_set_target (LsPaletteBar *self, AcId id, guint number, guint8 first,
                                guint8 last, const guint8 *colour);
