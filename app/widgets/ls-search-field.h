/* An entry for what to look for, with its options. Signals: changed (), activate (). */
#pragma once

#include "media/text/ac-pattern.h"

#include <adwaita.h>

#define LS_TYPE_SEARCH_FIELD (ls_search_field_get_type ())
G_DECLARE_FINAL_TYPE (LsSearchField, ls_search_field, LS, SEARCH_FIELD, GtkBox)

/* NULL, with no error, while it is empty. A faulty expression also turns the entry red. */
AcPattern *ls_search_field_dup_pattern (LsSearchField *self, GError **error);
/* Takes the focus. `text` (may be NULL) becomes what to look for, whatever the options. */
void ls_search_field_start (LsSearchField *self, const char *text);
/* What the user typed in any entry, as bytes. */
char *ls_editable_dup_bytes (gpointer editable);
