/* The frames of one animation from one side, and a square that plays them. */
#pragma once

#include "game/ac-sprite.h"
#include "shell/ls-context.h"

#include <gtk/gtk.h>

#define LS_REEL_SIDE 128

typedef struct LsReel LsReel;

LsReel *ls_reel_new (guint tics);
/* A frame that cannot be read, or whose `source.list` is NULL, stays blank. Blocks. */
void ls_reel_add (LsReel *self, LsContext *context, AcSpriteSource source, gboolean mirrored);
/* Makes it fit the square, at no more than `most_zoom`, and returns the zoom. */
double ls_reel_fit (LsReel *self, double most_zoom);
LsReel *ls_reel_ref (LsReel *self);
void ls_reel_unref (LsReel *self);

#define LS_TYPE_REEL_VIEW (ls_reel_view_get_type ())
G_DECLARE_FINAL_TYPE (LsReelView, ls_reel_view, LS, REEL_VIEW, GtkWidget)

/* `reel` may be NULL. */
void ls_reel_view_set_reel (LsReelView *self, LsReel *reel);
/* Copies it; NULL shows the pictures as they are drawn. */
void ls_reel_view_set_palette (LsReelView *self, const guint8 *palette);
/* Shows the frame that is due at this tic of the game. */
void ls_reel_view_set_time (LsReelView *self, guint tic);
