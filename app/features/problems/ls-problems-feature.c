/* The checker in the window, and what each lump is to the game. */
#include "features/problems/ls-problems-panel.h"
#include "features/problems/ls-problems.h"
#include "features/problems/ls-verdict.h"
#include "game/ac-requirements.h"
#include "index/ac-explain.h"
#include "shell/ls-feature.h"

static const AcReport *
get_report (LsTab *tab)
{
  return ls_problems_get_report (ls_problems_for_tab (tab));
}

static void
show_problems (LsTab *tab)
{
  gtk_widget_grab_focus (ls_tab_show_panel (tab, "problems"));
}

static void
toggle_problems (LsTab *tab)
{
  if (g_strcmp0 (ls_tab_get_visible_panel (tab), "problems") == 0)
    ls_tab_hide_panel (tab);
  else
    show_problems (tab);
}

static gboolean
has_findings (LsTab *tab)
{
  return get_report (tab) != NULL && get_report (tab)->findings->len > 0;
}

static void
next_problem (LsTab *tab)
{
  ls_problems_step (ls_problems_for_tab (tab), 1);
}

static void
previous_problem (LsTab *tab)
{
  ls_problems_step (ls_problems_for_tab (tab), -1);
}

static gboolean
has_fixes (LsTab *tab)
{
  return get_report (tab) != NULL && get_report (tab)->n_fixable > 0;
}

static void
fix_all (LsTab *tab)
{
  ls_problems_fix (ls_problems_for_tab (tab), NULL, NULL);
}

static gboolean
has_modifier (LsTab *tab)
{
  return get_report (tab) != NULL && get_report (tab)->modifier != AC_NONE;
}

static void
show_modifier (LsTab *tab)
{
  const AcReport *report = get_report (tab);

  ls_tab_reveal (ls_tab_get_root (tab), report->list->entries[report->modifier]->id, 0);
}

static AcList *
add_required (LsContext *context, gpointer paths, GCancellable *cancellable, GError **error)
{
  return ac_requirements_add (context->list, paths, error);
}

/* The list is a text, so that is where a name is taken out or moved. */
static void
show_required (LsTab *tab, gpointer data)
{
  AcList *list = ls_tab_get_context (tab)->list;
  guint index = ac_requirements_find (list);

  if (index != AC_NONE)
    ls_tab_reveal (tab, list->entries[index]->id, 0);
}

static void
on_required_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  ls_tab_edit (tab, _ ("Require add-ons"), LS_EDIT_DEFAULT, add_required, show_required,
               g_strdupv ((GStrv) paths), (GDestroyNotify) g_strfreev);
}

static gboolean
can_require (LsTab *tab)
{
  return ls_tab_get_context (tab)->game->indexing != NULL;
}

static void
require_addons (LsTab *tab)
{
  LsChooser chooser = {
    LS_CHOOSE_FILES, _ ("Add-ons That This One Needs"), "archive",
    _ ("_Require"),  .filter = _ ("Archives"),          .extensions = ls_get_archive_extensions ()
  };

  ls_choose (ls_tab_get_root (tab), &chooser, on_required_chosen, NULL, NULL);
}

static void
announce (LsTab *tab, const char *done)
{
  ls_problems_announce (ls_problems_for_tab (tab), done);
}

static void
setup_tab (LsTab *tab)
{
  ls_tab_add_status_widget (tab, ls_verdict_new (tab));
}

static char *
describe (LsContext *context)
{
  if (context->entry == NULL)
    return NULL;
  /* Under a nested archive lies its own parent, which it does not replace. */
  return ac_game_explain_lump (context->game, context->list, context->index,
                               context->list->depth == 0 ? context->base : NULL);
}

static const LsAction actions[] = {
  { "problems", N_ ("_Problems"), "<Control><Shift>p", LS_MENU_VIEW, .activate = toggle_problems },
  { "show-problems", N_ ("Show Problems"), NULL, LS_MENU_NONE, .activate = show_problems },
  { "next-problem", N_ ("N_ext Problem"), "<Control>F7", LS_MENU_VIEW, .activate = next_problem,
    .enabled = has_findings, .wants = N_ ("there are no problems") },
  { "previous-problem", N_ ("Previ_ous Problem"), "<Control><Shift>F7", LS_MENU_VIEW,
    .activate = previous_problem, .enabled = has_findings, .wants = N_ ("there are no problems") },
  { "fix-all", N_ ("F_ix All Problems"), NULL, LS_MENU_ARCHIVE, .activate = fix_all,
    .enabled = has_fixes, .wants = N_ ("nothing has a safe fix") },
  { "show-modifier", N_ ("Show What _Modifies the Game"), NULL, LS_MENU_ARCHIVE,
    .activate = show_modifier, .enabled = has_modifier, .wants = N_ ("nothing modifies the game") },
  { "require-addons", N_ ("Re_quire Add-ons…"), NULL, LS_MENU_ARCHIVE, .activate = require_addons,
    .enabled = can_require, .wants = N_ ("not for this game") },
  { "announce-problems", N_ ("Check and Count Problems"), .activate_with = announce },
  { NULL },
};

static const LsShortcut shortcuts[] = {
  { N_ ("Problems"), N_ ("Go to the lump, or open or close the group"), "Return" },
  { N_ ("Problems"), N_ ("Fix the problem or group, or take the suggestion"), "<Control>Return" },
  { NULL },
};

const LsFeature ls_problems_feature = {
  .actions = actions,
  .shortcuts = shortcuts,
  .pages =
      (const LsPage[]){ { "problems", N_ ("Problems"), LS_PLACE_BOTTOM, ls_problems_panel_new },
                        { NULL } },
  .setup_tab = setup_tab,
  .describe = describe,
};
