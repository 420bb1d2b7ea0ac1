#include "features/search/ls-search-panel.h"
#include "shell/ls-feature.h"

static void
open_panel (LsTab *tab, gboolean to_replace)
{
  LsViewer *viewer = ls_tab_get_viewer (tab);
  LsViewerClass *klass = viewer != NULL ? LS_VIEWER_GET_CLASS (viewer) : NULL;
  g_autofree char *selected =
      klass != NULL && klass->dup_selected_text != NULL ? klass->dup_selected_text (viewer) : NULL;

  ls_search_panel_start (LS_SEARCH_PANEL (ls_tab_show_panel (tab, "search")), selected, to_replace);
}

static void
search (LsTab *tab)
{
  open_panel (tab, FALSE);
}

static void
replace (LsTab *tab)
{
  open_panel (tab, TRUE);
}

static const LsAction actions[] = {
  { "search", N_ ("_Search All Lumps"), "<Control><Shift>f", LS_MENU_FIND, LS_NEEDS_TAB, search },
  { "search-replace", N_ ("_Replace in All Lumps"), "<Control><Shift>h", LS_MENU_FIND, LS_NEEDS_TAB,
    replace },
  { NULL },
};

const LsFeature ls_search_feature = {
  .actions = actions,
  .pages = (const LsPage[]){ { "search", N_ ("Search"), LS_PLACE_BOTTOM, ls_search_panel_new },
                             { NULL } },
};
