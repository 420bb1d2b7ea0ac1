/* The preferences page that lists plug-ins and hooks. */
#include "hooks/ac-plugins.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

static GtkWidget *
new_row (const char *title, const char *subtitle, const char *icon, const char *tag)
{
  g_autofree char *shown_title = ac_name_to_display (title);
  g_autofree char *shown_subtitle = ac_name_to_display (subtitle != NULL ? subtitle : "");
  AdwActionRow *row = ls_action_row_new (shown_title, shown_subtitle, icon);
  GtkWidget *label = gtk_label_new (tag);

  gtk_widget_add_css_class (label, "dim-label");
  adw_action_row_add_suffix (row, label);
  return GTK_WIDGET (row);
}

static void
list_plugins (AdwPreferencesGroup *group)
{
  GPtrArray *plugins = ac_plugins_get_all ();

  for (guint i = 0; i < plugins->len; i++)
    {
      AcPlugin *plugin = plugins->pdata[i];
      const char *problem = ac_plugin_get_problem (plugin);
      g_autofree char *path = g_filename_display_name (plugin->path);
      GtkWidget *row = problem != NULL
                           ? new_row (plugin->id, problem, "ls-warning-symbolic", _ ("Skipped"))
                           : new_row (plugin->id, plugin->description, NULL, NULL);

      gtk_widget_set_tooltip_text (row, path);
      adw_preferences_group_add (group, row);
    }
}

static char *
dup_origin (const AcHook *hook)
{
  g_autofree char *plugin = hook->plugin != NULL ? ac_name_to_display (hook->plugin->id) : NULL;

  if (plugin == NULL)
    return g_strdup (_ ("Built in"));
  return g_strdup_printf (
      hook->order == AC_HOOK_BEFORE ? _ ("Before, from %s") : _ ("Fallback, from %s"), plugin);
}

/* Rows are made when their kind is first opened, as there are many. */
static void
on_kind_expanded (AdwExpanderRow *expander, GParamSpec *unused, GArray *infos)
{
  for (guint i = 0; i < infos->len; i++)
    {
      const AcHookInfo *info = &g_array_index (infos, AcHookInfo, i);
      g_autofree char *origin = dup_origin (info->hook);

      if (g_str_equal (info->kind, gtk_buildable_get_buildable_id (GTK_BUILDABLE (expander))))
        adw_expander_row_add_row (expander, new_row (info->hook->id, info->detail, NULL, origin));
    }
  g_signal_handlers_disconnect_by_func (expander, on_kind_expanded, infos);
}

static void
describe_in_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, ac_hooks_describe (), (GDestroyNotify) g_array_unref);
}

static void
on_described (GObject *source, GAsyncResult *result, gpointer data)
{
  static const char *const kinds[] = { "format", "codec", "converter", "source" };
  g_autoptr (GtkBuilder) builder = data;
  GArray *infos = g_task_propagate_pointer (G_TASK (result), NULL);
  GObject *hooks = gtk_builder_get_object (builder, "hooks");

  g_object_set_data_full (hooks, "infos", infos, (GDestroyNotify) g_array_unref);
  if (gtk_widget_get_root (GTK_WIDGET (hooks)) == NULL)
    return;

  list_plugins (ADW_PREFERENCES_GROUP (gtk_builder_get_object (builder, "plugins")));
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_signal_connect (gtk_builder_get_object (builder, kinds[i]), "notify::expanded",
                      G_CALLBACK (on_kind_expanded), infos);
  gtk_widget_set_visible (GTK_WIDGET (hooks), TRUE);
}

/* Listing loads every module, so it waits until the page is looked at. */
static void
on_page_mapped (GtkWidget *page, gpointer unused)
{
  GtkBuilder *builder = gtk_builder_new_from_resource (LS_UI ("hooks/plugin-groups.ui"));
  AdwPreferencesGroup *plugins =
      ADW_PREFERENCES_GROUP (gtk_builder_get_object (builder, "plugins"));
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_described, builder);
  g_autofree char *folder = ac_plugins_dup_user_folder ();
  g_autofree char *shown = g_filename_display_name (folder);
  g_autofree char *description =
      g_markup_printf_escaped (_ ("To add one, put it in %s and restart Lumpsmith."), shown);

  g_signal_handlers_disconnect_by_func (page, on_page_mapped, NULL);
  adw_preferences_group_set_description (plugins, description);
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), plugins);
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page),
                            ADW_PREFERENCES_GROUP (gtk_builder_get_object (builder, "hooks")));
  g_task_run_in_thread (task, describe_in_worker);
}

static void
add_preferences (AdwPreferencesWindow *window, AdwPreferencesPage *general)
{
  AdwPreferencesPage *page =
      g_object_new (ADW_TYPE_PREFERENCES_PAGE, "name", "plugins", "title", _ ("Plug-ins"),
                    "icon-name", "application-x-addon-symbolic", NULL);

  g_signal_connect (page, "map", G_CALLBACK (on_page_mapped), NULL);
  adw_preferences_window_add (window, page);
}

const LsFeature ls_hooks_feature = { .add_preferences = add_preferences };
