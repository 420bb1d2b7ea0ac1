/* A palette as 16 by 16 squares. A click or the arrow keys pick an index; a drag or Shift picks a
 * range, which may run backwards.
 *
 * Signals:
 *   changed ()           the user picked something else
 *   hovered (int index)  -1 once the pointer has left */
#pragma once

#include <gtk/gtk.h>

#define LS_TYPE_SWATCHES (ls_swatches_get_type ())
G_DECLARE_FINAL_TYPE (LsSwatches, ls_swatches, LS, SWATCHES, GtkWidget)

/* Copies 256 RGB triples; NULL shows greys. */
void ls_swatches_set_palette (LsSwatches *self, const guint8 *palette);
void ls_swatches_set_range (LsSwatches *self, guint8 first, guint8 last);
void ls_swatches_get_range (LsSwatches *self, guint8 *first, guint8 *last);
/* Until a range is picked or set again. */
void ls_swatches_hide_range (LsSwatches *self);
/* Lays it out in four long rows, where only one index can be picked. */
void ls_swatches_make_strip (LsSwatches *self);

/* A bar of a skin colour's sixteen shades. `ramp` has their indices in the palette. */
GtkWidget *ls_ramp_new (const guint8 *palette, const guint8 *ramp, int width, int height);
