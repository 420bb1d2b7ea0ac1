/* Rows of LsReference. Inside a tab, a click or Enter follows one. */
#pragma once

#include "features/references/ls-reference.h"

#define LS_TYPE_REFERENCE_LIST (ls_reference_list_get_type ())
G_DECLARE_FINAL_TYPE (LsReferenceList, ls_reference_list, LS, REFERENCE_LIST, AdwBin)

/* `references` may be NULL. `when_empty` shows if there are none. */
void ls_reference_list_show (LsReferenceList *self, GArray *references, const char *when_empty);
