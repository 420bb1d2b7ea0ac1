/* The controls that say which sprite some pictures become. Signal: changed (). */
#pragma once

#include "edits/ac-sprite-import.h"
#include "shell/ls-context.h"

#include <gtk/gtk.h>

#define LS_TYPE_SPRITE_FORM (ls_sprite_form_get_type ())
G_DECLARE_FINAL_TYPE (LsSpriteForm, ls_sprite_form, LS, SPRITE_FORM, GtkGrid)

/* Once. Suggests the selected sprite if there is one, else one called after `file_name`. `skins` is
 * from ac_sprite_dup_skin_names(). */
void ls_sprite_form_set_up (LsSpriteForm *self, LsContext *context, GStrv skins,
                            const char *file_name);
/* Lists the sheet's tags, if it has any. With those, the name may be left empty. */
void ls_sprite_form_offer_tags (LsSpriteForm *self, const AcSheet *sheet);
/* The chosen one of those, lent by the sheet; or NULL. */
const char *ls_sprite_form_get_tag (LsSpriteForm *self, const AcSheet *sheet);
/* Takes the target's place, name and first frame. */
void ls_sprite_form_suggest (LsSpriteForm *self, const AcSpriteTarget *target);
/* Turns off the controls that an exported sheet's key makes needless. */
void ls_sprite_form_follow_key (LsSpriteForm *self, gboolean is_keyed);
/* Takes up a guess at the sheet's layout if the target is a character, which nearly always turns.
 */
void ls_sprite_form_suggest_rotations (LsSpriteForm *self, guint rotations, gboolean frames_first);
void ls_sprite_form_focus_name (LsSpriteForm *self);
/* Shows the choice to keep offsets, which matters only when frames are replaced. */
void ls_sprite_form_offer_offsets (LsSpriteForm *self, gboolean replaces);
/* Offers to declare this freeslot; NULL withdraws the offer. */
void ls_sprite_form_offer_freeslot (LsSpriteForm *self, const char *freeslot);
gboolean ls_sprite_form_get_declares (LsSpriteForm *self);
/* The target's name is lent until the form changes. */
gboolean ls_sprite_form_get_target (LsSpriteForm *self, AcSpriteTarget *target, GError **error);
const char *ls_sprite_form_get_mime (LsSpriteForm *self);
