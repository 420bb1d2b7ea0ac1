/* The frames of an animated texture or flat, ready to play on a canvas. */
#pragma once

#include "index/ac-animations.h"
#include "shell/ls-context.h"
#include "widgets/ls-canvas.h"

typedef struct
{
  GPtrArray *surfaces; /* cairo_surface_t, or NULL for a frame that cannot be drawn */
  guint start;         /* the frame that shows first */
  guint tics;
  char *caption; /* "GFALL1 to GFALL4 · 4 frames" */

  LsCanvas *canvas; /* while it plays */
  guint timer;
  guint frame;
} LsAnimation;

/* It starts at the frame in that place, if it has one there. For a worker. */
LsAnimation *ls_animation_load (LsContext *context, const AcAnimation *animation,
                                AcTexturePlace start, GCancellable *cancellable);
/* Before the canvas goes. */
void ls_animation_free (LsAnimation *self);

/* Shows the first frame and, if the button is down, the others in their turn. */
void ls_animation_show (LsAnimation *self, LsCanvas *canvas, GtkToggleButton *play);
