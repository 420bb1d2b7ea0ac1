/* Two lists from the whole stack: another sprite to show as a ghost, and a colour translation.
 *
 * Signals: ghost-changed (), translation-changed () */
#pragma once

#include "shell/ls-sprite-art.h"
#include "shell/ls-viewer.h"

#define LS_TYPE_SPRITE_AIDS (ls_sprite_aids_get_type ())
G_DECLARE_FINAL_TYPE (LsSpriteAids, ls_sprite_aids, LS, SPRITE_AIDS, GtkBox)

/* The ghost takes the same frame and rotation, as far as it has them. `art` is NULL once the viewer
 * is cleared. */
void ls_sprite_aids_follow (LsSpriteAids *self, LsViewer *viewer, const LsSpriteArt *art,
                            guint frame, guint column);
/* Lent; NULL for none. */
const LsLayer *ls_sprite_aids_get_ghost (LsSpriteAids *self);
/* `colours`, which is NULL for `palette` itself, in the chosen translation. Lent until the next
 * call.
 */
const guint8 *ls_sprite_aids_translate (LsSpriteAids *self, const guint8 *palette,
                                        const guint8 *colours);
