/* One texture, composed, and its patches. They are moved by dragging, with the arrow keys or by
 * number. A change shows at once, and becomes one undo step when the drag ends or after a pause. */
#pragma once

#include "media/picture/ac-texture.h"
#include "shell/ls-tab.h"

#define LS_TYPE_TEXTURE_EDITOR (ls_texture_editor_get_type ())
G_DECLARE_FINAL_TYPE (LsTextureEditor, ls_texture_editor, LS, TEXTURE_EDITOR, GtkBox)

/* `texture`, which is copied, is the one at `number` in the lump; NULL shows nothing. */
void ls_texture_editor_set_texture (LsTextureEditor *self, LsTab *tab, AcId lump, guint number,
                                    const AcTextureDef *texture);
/* `n_styles` is from ac_textures_count_styles(). */
void ls_texture_editor_show_tools (LsTextureEditor *self, guint n_styles);

/* Changes only the rows that differ, so that an edit keeps the scrolling and the focus. */
void ls_string_list_update (GtkStringList *list, GPtrArray *strings);
