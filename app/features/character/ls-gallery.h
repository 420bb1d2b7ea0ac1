/* A character's menu pictures and all of its animations, playing side by side. */
#pragma once

#include "features/character/ls-character.h"
#include "features/character/ls-reel.h"

#define LS_TYPE_GALLERY (ls_gallery_get_type ())
G_DECLARE_FINAL_TYPE (LsGallery, ls_gallery, LS, GALLERY, GtkBox)

/* `side` is from 0, the front, to 7. A NULL `character` empties it. */
void ls_gallery_show (LsGallery *self, LsCharacter *character, gboolean is_super, guint side);
/* As ls_reel_view_set_palette(), for all that the game repaints. */
void ls_gallery_set_palette (LsGallery *self, const guint8 *palette);
void ls_gallery_set_playing (LsGallery *self, gboolean is_playing);
/* The character standing, lent; or NULL. */
LsReel *ls_gallery_get_standing (LsGallery *self);
