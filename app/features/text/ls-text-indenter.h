/* Indents a new line by the blocks around it, and moves a line back as its "end" is typed. */
#pragma once

#include <gtksourceview/gtksource.h>

#define LS_TYPE_TEXT_INDENTER (ls_text_indenter_get_type ())
/* For an LsTextView. */
G_DECLARE_FINAL_TYPE (LsTextIndenter, ls_text_indenter, LS, TEXT_INDENTER, GObject)
