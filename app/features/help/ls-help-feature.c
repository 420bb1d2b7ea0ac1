/* Finding one's way: the command palette and the manual. */
#include "features/help/ls-help.h"

static const LsAction actions[] = {
  { "commands", N_ ("Find a Co_mmand…"), "<Control>k", LS_MENU_SAVE,
    .activate_window = ls_show_commands },
  { "all-tools", N_ ("Find a Tool…"), .activate = ls_show_all_tools },
  { "help", N_ ("_Help"), "F1", LS_MENU_HELP, .activate_window = ls_show_manual },
  { 0 },
};

const LsFeature ls_help_feature = { .actions = actions };
