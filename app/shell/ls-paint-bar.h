/* The paint tools and the palette, for the picture that a viewer shows on a canvas. Each stroke
 * shows at once and becomes one undo step. */
#pragma once

#include "shell/ls-viewer.h"
#include "widgets/ls-canvas.h"

#define LS_TYPE_PAINT_BAR (ls_paint_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsPaintBar, ls_paint_bar, LS, PAINT_BAR, GtkBox)

/* All of it is lent. */
typedef struct
{
  AcId id;
  AcPicture *picture;          /* as the viewer last loaded it; NULL if it cannot be painted */
  const char *refusal;         /* why not */
  const guint8 *shown_palette; /* NULL for the picture's own */
  int x;                       /* where it lies on the canvas */
  int y;
  gboolean mirrored;
  gboolean tiled;

  /* The other pictures in which a colour can be replaced at once, as a GArray of AcId, or NULL for
   * the selection. Without a label ("All frames") there are none. */
  GArray *group;
  const char *group_label;
} LsPaintTarget;

/* Once. The bar shows, and takes the canvas's input, while `toggle` is down. */
void ls_paint_bar_attach (LsPaintBar *self, LsViewer *viewer, LsCanvas *canvas,
                          GtkToggleButton *toggle);
/* Call it each time that the layers are set, and when `toggle` changes; with NULL when the viewer
 * is cleared. Lends the surface that must stand for the picture, or NULL if none is being painted.
 */
cairo_surface_t *ls_paint_bar_set_target (LsPaintBar *self, const LsPaintTarget *target);
