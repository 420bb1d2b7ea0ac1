#pragma once

#include <adwaita.h>

/* Makes the bin's width independent of its height. A GtkStack asks how wide a page must be at the
 * height that it has, which boxes and wrapping labels answer by trying hundreds of layouts. */
void ls_bin_lay_out_width_first (AdwBin *bin);

/* Once, at start-up: stops a view's smooth scrolling as it is hidden. GTK would end it twice. */
void ls_guard_scrolling (void);
