/* One texture, composed, whose patches are moved by dragging, with the arrow keys or by number. A
 * move shows at once, and becomes one undo step when the drag ends or after a pause. */
#pragma once

#include "media/picture/ac-texture.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXTURE_EDITOR (ls_texture_editor_get_type ())
G_DECLARE_FINAL_TYPE (LsTextureEditor, ls_texture_editor, LS, TEXTURE_EDITOR, GtkBox)

/* `texture`, which is copied, is the one at `number` in the lump; NULL shows nothing. */
void ls_texture_editor_set_texture (LsTextureEditor *self, LsTab *tab, AcId lump, guint number,
                                    const AcTextureDef *texture);
