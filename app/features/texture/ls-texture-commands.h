/* The edits of whole textures, and the questions that they ask first. */
#pragma once

#include "edits/ac-texture-edits.h"
#include "shell/ls-viewer.h"

/* An edit of the texture at `number` in the lump, to be filled in further. */
AcTextureEdit ls_texture_edit_for (AcTextureAction action, AcId lump, guint number,
                                   const AcTextureDef *texture);
/* One undo step. `ended` may be NULL; it runs whatever the outcome, and `owner` is kept till then.
 */
void ls_textures_edit (LsTab *tab, const char *label, LsEditFlags flags, const AcTextureEdit *edits,
                       guint count, void (*ended) (gpointer owner), gpointer owner);

/* Asks for what `edit` lacks, a name or a size, and passes it on. It starts from what `edit` has.
 */
void ls_texture_ask (LsViewer *viewer, const AcTextureEdit *edit,
                     void (*answered) (LsViewer *viewer, const AcTextureEdit *edit));
/* As ac_tables_set_switch(), in one undo step. */
void ls_textures_set_switch (LsTab *tab, const AcSwitch *pair);
/* Asks for the speed, and animates those definitions of the lump; for NULL, the selected lumps. */
void ls_textures_animate (LsTab *tab, AcId lump, GArray *numbers);
