/* The line numbers of an LsTextBuffer, which are not those of its rows. */
#pragma once

#include <gtksourceview/gtksource.h>

#define LS_TYPE_TEXT_GUTTER (ls_text_gutter_get_type ())
G_DECLARE_FINAL_TYPE (LsTextGutter, ls_text_gutter, LS, TEXT_GUTTER, GtkSourceGutterRendererText)

void ls_text_gutter_attach (GtkSourceView *view);
