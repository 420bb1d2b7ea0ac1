/* Finding one's way: the command palette and the manual. */
#include "features/help/ls-help.h"

static void
show_manual (LsWindow *window)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *address = ls_manual_prepare (window, &error);

  if (address != NULL)
    gtk_show_uri (GTK_WINDOW (window), address, GDK_CURRENT_TIME);
  else
    ls_show_error (window, _ ("Could Not Open the Manual"), error);
}

static const LsAction actions[] = {
  { "commands", N_ ("Find a Co_mmand…"), "<Control>k", LS_MENU_SAVE,
    .activate_window = ls_show_commands },
  { "all-tools", N_ ("Find a Tool…"), .activate = ls_show_all_tools },
  { "help", N_ ("_Help"), "F1", LS_MENU_HELP, .activate_window = show_manual },
  { 0 },
};

const LsFeature ls_help_feature = { .actions = actions };
