#include "features/search/ls-search-panel.h"
#include "features/text/ls-text-viewer.h"
#include "shell/ls-feature.h"

static void
open_panel (LsTab *tab, gboolean to_replace)
{
  LsViewer *viewer = ls_tab_get_viewer (tab);
  g_autofree char *selected =
      LS_IS_TEXT_VIEWER (viewer) ? ls_text_viewer_dup_selection (LS_TEXT_VIEWER (viewer)) : NULL;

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

static const LsPanel panels[] = { { "search", N_ ("Search"), ls_search_panel_new }, { NULL } };

const LsFeature ls_search_feature = { .actions = actions, .panels = panels };
