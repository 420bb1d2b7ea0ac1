/* An item of the browser's list model: a lump, or a folder or block of lumps. A row belongs to its
 * place in the view, so that filtering and sorting create no widgets.
 * Signal: changed (), when it shows another lump, or its name, content, type or mark is different.
 */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_ROW (ls_row_get_type ())
G_DECLARE_FINAL_TYPE (LsRow, ls_row, LS, ROW, GObject)

/* The lump; for a folder or block, its first entry. */
AcEntry *ls_row_get_entry (LsRow *self);
LsMark ls_row_get_mark (LsRow *self);
/* The icon for a type, which may be NULL. */
const char *ls_type_get_icon_name (const AcType *type);
