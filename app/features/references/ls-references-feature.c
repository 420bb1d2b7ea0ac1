/* Which lumps name which. */
#include "features/references/ls-references-line.h"
#include "features/references/ls-references-panel.h"
#include "shell/ls-feature.h"

static gboolean
has_index (LsTab *tab)
{
  return ls_tab_get_context (tab)->game->indexing != NULL;
}

static void
show_references (LsTab *tab)
{
  ls_references_panel_show_current (LS_REFERENCES_PANEL (ls_tab_show_panel (tab, "references")));
}

static const LsAction actions[] = {
  { "references", N_ ("Show _Uses"), "F8", LS_MENU_FIND, LS_NEEDS_LUMP, show_references,
    .enabled = has_index },
  { NULL },
};

static const LsPage pages[] = {
  { "references-line", N_ ("Uses"), LS_PLACE_FOOT, ls_references_line_new },
  { "references", N_ ("Uses"), LS_PLACE_BOTTOM, ls_references_panel_new },
  { NULL },
};

const LsFeature ls_references_feature = {
  .actions = actions,
  .pages = pages,
};
