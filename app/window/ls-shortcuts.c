/* The shortcuts window, written from the features' tables so that it cannot fall behind them. */
#include "window/ls-window-private.h"

static const char *
get_group (const LsAction *action)
{
  switch (action->menu)
    {
    case LS_MENU_OPEN:
    case LS_MENU_SAVE:
    case LS_MENU_HELP:
      return N_ ("General");
    case LS_MENU_ARCHIVE:
      return N_ ("Archive");
    case LS_MENU_NONE:
    case LS_MENU_VIEW:
      return N_ ("View");
    case LS_MENU_HISTORY:
    case LS_MENU_LUMP_CLIPBOARD:
    case LS_MENU_LUMP_EDIT:
      return N_ ("Editing");
    default:
      return N_ ("Lumps");
    }
}

static GArray *
collect_shortcuts (void)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (LsShortcut));

  LS_FOR_EACH_ACTION (action)
    if (action->accel != NULL && action->label != NULL)
      g_array_append_vals (all, &(LsShortcut){ get_group (action), action->label, action->accel },
                           1);

  LS_FOR_EACH_FEATURE (feature)
    for (const LsShortcut *each = feature->shortcuts; each != NULL && each->label != NULL; each++)
      g_array_append_vals (all, each, 1);
  return all;
}

static void
append_markup (GString *xml, const char *format, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (xml, format, escaped);
}

static void
append_shortcut (GString *xml, const LsShortcut *shortcut)
{
  g_autoptr (GString) title = g_string_new (_ (shortcut->label));
  g_autofree char *accel = g_strndup (shortcut->accel, strcspn (shortcut->accel, "|"));

  g_string_replace (title, "_", "", 0);
  g_string_replace (title, "…", "", 0);
  append_markup (xml,
                 "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>",
                 title->str);
  append_markup (xml, "<property name='accelerator'>%s</property></object></child>", accel);
}

/* GTK 4.8 builds this window from XML only. */
void
ls_window_show_shortcuts (LsWindow *self)
{
  g_autoptr (GArray) all = collect_shortcuts ();
  g_autoptr (GHashTable) done = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) xml = g_string_new (
      "<interface><object class='GtkShortcutsWindow' id='window'>"
      "<property name='modal'>1</property><child><object class='GtkShortcutsSection'><property name='max-height'>12</property>");
  g_autoptr (GtkBuilder) builder = NULL;
  GtkWindow *window;

  for (guint i = 0; i < all->len; i++)
    {
      const char *group = g_array_index (all, LsShortcut, i).group;

      if (!g_hash_table_add (done, (gpointer) group))
        continue;
      append_markup (
          xml, "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
          _ (group));
      for (guint j = i; j < all->len; j++)
        if (g_str_equal (g_array_index (all, LsShortcut, j).group, group))
          append_shortcut (xml, &g_array_index (all, LsShortcut, j));
      g_string_append (xml, "</object></child>");
    }
  g_string_append (xml, "</object></child></object></interface>");

  builder = gtk_builder_new_from_string (xml->str, -1);
  window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  gtk_window_set_transient_for (window, GTK_WINDOW (self));
  gtk_window_set_destroy_with_parent (window, TRUE);
  gtk_window_present (window);
}
