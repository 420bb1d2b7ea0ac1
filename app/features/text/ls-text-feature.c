#include "features/text/ls-symbols-panel.h"
#include "features/text/ls-text-names.h"
#include "features/text/ls-text-viewer.h"
#include "shell/ls-feature.h"

#define WARM_UP_DELAY_MS 1000

static gboolean
warm_up (gpointer data)
{
  ls_text_view_warm_up ();
  return G_SOURCE_REMOVE;
}

static void
setup_window (LsWindow *window)
{
  g_timeout_add_full (G_PRIORITY_LOW, WARM_UP_DELAY_MS, warm_up, NULL, NULL);
}

static const LsViewerInfo *const viewers[] = { &ls_text_viewer_info, NULL };

static gboolean
knows_scripts (LsTab *tab)
{
  return ls_tab_get_context (tab)->game->scripting != NULL;
}

static const LsAction actions[] = {
  { "go-to-symbol", N_ ("Go to S_ymbol…"), "<Control>t", LS_MENU_FIND, LS_NEEDS_TAB,
    ls_go_to_symbol, .enabled = knows_scripts, .wants = N_ ("not for this game") },
  { "outline", N_ ("_Outline"), "<Control>j", LS_MENU_FIND, LS_NEEDS_TAB, ls_show_outline,
    .enabled = knows_scripts, .wants = N_ ("not for this game") },
  { NULL },
};

static const LsPage pages[] = {
  { "symbols", N_ ("Symbols"), LS_PLACE_BOTTOM, ls_symbols_panel_new },
  { NULL },
};

static const LsShortcut shortcuts[] = {
  { N_ ("Text"), N_ ("Find"), "<Control>f" },
  { N_ ("Text"), N_ ("Find next"), "F3" },
  { N_ ("Text"), N_ ("Find previous"), "<Shift>F3" },
  { N_ ("Text"), N_ ("Replace"), "<Control>h" },
  { N_ ("Text"), N_ ("Go to line"), "<Control>g" },
  { N_ ("Text"), N_ ("Go to a name’s definition or lump"), "F12" },
  { N_ ("Text"), N_ ("Find references"), "<Shift>F12" },
  { N_ ("Text"), N_ ("Rename in all scripts"), "F2" },
  { N_ ("Text"), N_ ("Explain a name"), "<Control><Shift>k" },
  { N_ ("Text"), N_ ("Show a function’s parameters"), "<Control><Shift>space" },
  { N_ ("Text"), N_ ("Go to the matching bracket or end"), "<Control>percent" },
  { N_ ("Text"), N_ ("Fix the problem"), "<Alt>Return" },
  { N_ ("Text"), N_ ("Go to the next problem"), "F7" },
  { N_ ("Text"), N_ ("Complete a word"), "<Control>space" },
  { N_ ("Text"), N_ ("Toggle comment"), "<Control>slash" },
  { N_ ("Text"), N_ ("Indent"), "<Control>bracketright" },
  { N_ ("Text"), N_ ("Unindent"), "<Control>bracketleft" },
  { NULL },
};

const LsFeature ls_text_feature = { .viewers = viewers,
                                    .actions = actions,
                                    .shortcuts = shortcuts,
                                    .pages = pages,
                                    .setup_window = setup_window };
