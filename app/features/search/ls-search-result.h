/* A row of the search panel: one matching line, or a lump that could not be searched. */
#pragma once

#include "script/ac-search.h"
#include "shell/ls-tab.h"

#define LS_TYPE_SEARCH_RESULT (ls_search_result_get_type ())
G_DECLARE_FINAL_TYPE (LsSearchResult, ls_search_result, LS, SEARCH_RESULT, GObject)

/* On any thread. `list` is what was searched; `match` is NULL for a hit with an error. */
LsSearchResult *ls_search_result_new (AcList *list, const AcSearchHit *hit, const AcSpan *match);
/* Shows the lump at that line, opening nested archives on the way. */
void ls_search_result_reveal (LsSearchResult *self, LsTab *tab, gboolean takes_focus);
/* Its rows are filled by the second. */
GtkListItemFactory *ls_search_result_new_factory (void);
void ls_search_result_fill_row (LsSearchResult *self, GtkListItem *item);
