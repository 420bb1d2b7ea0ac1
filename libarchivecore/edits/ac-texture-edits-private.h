/* What the edits of textures and of animations share. */
#pragma once

#include "edits/ac-texture-edits.h"

AcList *ac_stack_get_top (AcStack *stack);
/* A lump as text to edit; empty for AC_NONE. */
GString *ac_textures_read_text (AcList *list, guint index, GError **error);
/* `list` with that text at `index`, or in a new lump of that short name for AC_NONE. */
AcList *ac_textures_store_text (AcList *list, guint index, const char *name, const GString *text,
                                GError **error);
/* `edited`, with the archive's animations that end in the texture at `position` following its new
 * name, or its removal for NULL. Their lumps must be as they are in `stack`. */
AcList *ac_animations_follow (const AcGame *game, AcStack *stack, AcList *edited, guint position,
                              const char *name, GError **error);
void ac_animation_remove_line (GString *text, const AcAnimDef *def);
