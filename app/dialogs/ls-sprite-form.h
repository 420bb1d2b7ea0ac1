/* The controls that say which sprite some pictures become. Signal: changed (). */
#pragma once

#include "games/ac-sprite-import.h"
#include "window/ls-context.h"

#include <gtk/gtk.h>

#define LS_TYPE_SPRITE_FORM (ls_sprite_form_get_type ())
G_DECLARE_FINAL_TYPE (LsSpriteForm, ls_sprite_form, LS, SPRITE_FORM, GtkGrid)

/* Once. Suggests the selected sprite if there is one, else one called after `file_name`. `skins` is
 * from ac_sprite_dup_skin_names(). */
void ls_sprite_form_set_up (LsSpriteForm *self, LsContext *context, GStrv skins,
                            const char *file_name);
/* The target's name is lent until the form changes. */
gboolean ls_sprite_form_get_target (LsSpriteForm *self, AcSpriteTarget *target, GError **error);
gboolean ls_sprite_form_get_centred (LsSpriteForm *self);
const char *ls_sprite_form_get_mime (LsSpriteForm *self);
