/* The command palette: every action of the window, by a few letters of its name. */
#include "features/help/ls-help.h"

#include "shell/ls-window-private.h"
#include "widgets/ls-quick-pick.h"

typedef struct
{
  char *title;
  char *menu;
  char *action;
  GVariant *target;
  char *accel;
  const char *refusal;
} Command;

static void
command_clear (gpointer data)
{
  Command *command = data;

  g_free (command->title);
  g_free (command->menu);
  g_free (command->action);
  g_free (command->accel);
  g_clear_pointer (&command->target, g_variant_unref);
}

/* Without its mnemonic; NULL for an item with no label. */
static char *
dup_label (GMenuModel *menu, int item)
{
  g_autofree char *label = NULL;
  g_autofree char *markup = NULL;
  char *text = NULL;

  if (!g_menu_model_get_item_attribute (menu, item, G_MENU_ATTRIBUTE_LABEL, "s", &label))
    return NULL;
  markup = g_markup_escape_text (label, -1);
  pango_parse_markup (markup, -1, '_', NULL, &text, NULL, NULL);
  return text;
}

static const char *
find_refusal (LsWindow *window, const char *name)
{
  LsTab *tab = ls_window_get_tab (window);

  LS_FOR_EACH_ACTION (action)
    if (g_strcmp0 (action->name, name + strlen ("win.")) == 0
        && !ls_action_is_enabled (action, tab))
      return ls_action_explain (action, tab);
  return NULL;
}

/* The menus are read rather than the actions, for the items that features add as they open. */
static void
collect (GArray *commands, LsWindow *window, GMenuModel *menu, const char *around)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autofree char *label = dup_label (menu, i);
      Command command = { 0 };

      if (section != NULL || submenu != NULL)
        collect (commands, window, section != NULL ? section : submenu,
                 label != NULL ? label : around);
      else if (g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_ACTION, "s",
                                                &command.action))
        {
          command.title = g_steal_pointer (&label);
          command.menu = g_strdup (around);
          command.target =
              g_menu_model_get_item_attribute_value (menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
          g_menu_model_get_item_attribute (menu, i, "accel", "s", &command.accel);
          command.refusal = find_refusal (window, command.action);
          g_array_append_val (commands, command);
        }
    }
}

static const char *
get_name (guint index, gpointer commands)
{
  return g_array_index ((GArray *) commands, Command, index).title;
}

static void
describe (guint index, LsPickRow *row, gpointer commands)
{
  const Command *command = &g_array_index ((GArray *) commands, Command, index);
  GdkModifierType modifiers;
  guint key;

  row->title = g_strdup (command->title);
  row->disabled = command->refusal != NULL;
  row->detail = g_strdup (row->disabled ? command->refusal : command->menu);
  if (command->accel != NULL && gtk_accelerator_parse (command->accel, &key, &modifiers))
    row->accel = gtk_accelerator_get_label (key, modifiers);
}

static void
run (gpointer window, guint index, gpointer commands)
{
  const Command *command = &g_array_index ((GArray *) commands, Command, index);

  gtk_widget_activate_action_variant (window, command->action, command->target);
}

void
ls_show_commands (LsWindow *window)
{
  GArray *commands = g_array_new (FALSE, FALSE, sizeof (Command));
  g_autoptr (GMenuModel) open = ls_menu_new_open (window);
  g_autoptr (GMenuModel) rest = ls_menu_new_main (window);
  g_autoptr (GMenuModel) games = ls_menu_new_games ();

  g_array_set_clear_func (commands, command_clear);
  collect (commands, window, open, NULL);
  collect (commands, window, rest, NULL);
  if (ls_window_get_tab (window) != NULL)
    collect (commands, window, games, _ ("Game"));
  ls_quick_pick (window, &(LsPicks){ _ ("Find a Command"), commands->len, get_name, describe, run },
                 commands, (GDestroyNotify) g_array_unref);
}
