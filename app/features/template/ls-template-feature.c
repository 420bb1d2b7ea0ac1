#include "edits/ac-template.h"
#include "shell/ls-feature.h"
#include "widgets/ls-task.h"

static void
build (GTask *task, gpointer window, gpointer template, GCancellable *cancellable)
{
  GError *error = NULL;
  AcList *list = ac_template_build (template, &error);

  if (list != NULL)
    g_task_return_pointer (task, list, (GDestroyNotify) ac_list_unref);
  else
    g_task_return_error (task, error);
}

static void
on_built (GObject *window, GAsyncResult *result, gpointer data)
{
  const AcTemplate *template = ac_template_find (data, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) list = g_task_propagate_pointer (G_TASK (result), &error);
  LsTab *tab;

  if (!gtk_widget_get_visible (GTK_WIDGET (window)))
    return;
  if (list == NULL)
    {
      ls_show_error (window, _ ("Could Not Make the Add-on"), error);
      return;
    }
  tab = ls_window_add_list (LS_WINDOW (window), list, template->file_name, ac_game_get_default ());
  ls_tab_reveal_path (tab, template->first_lump, 0);
}

static void
start (LsWindow *window, const char *template)
{
  g_autoptr (GTask) task = ls_task_new (window, NULL, on_built, (gpointer) template);

  g_task_set_task_data (task, (gpointer) template, NULL);
  g_task_run_in_thread (task, build);
}

static void
start_character (LsWindow *window)
{
  start (window, "character");
}

static void
start_levels (LsWindow *window)
{
  start (window, "levels");
}

static void
start_lua (LsWindow *window)
{
  start (window, "lua");
}

static void
start_music (LsWindow *window)
{
  start (window, "music");
}

static void
start_sample (LsWindow *window)
{
  start (window, "sample");
}

static const LsTemplate templates[] = {
  { N_ ("Character"), N_ ("A playable skin with sprites to replace, and its colours"),
    "avatar-default-symbolic", start_character },
  { N_ ("Level Pack"), N_ ("A map with its header, textures and music"), "mark-location-symbolic",
    start_levels },
  { N_ ("Lua Mod"), N_ ("Scripts with hooks, a console variable and a HUD"),
    "utilities-terminal-symbolic", start_lua },
  { N_ ("Music Add-on"), N_ ("A looping song and its MUSICDEF, safe to add in a netgame"),
    "audio-x-generic-symbolic", start_music },
  { NULL },
};

static const LsAction actions[] = {
  { "open-sample", N_ ("Open the _Sample"), NULL, LS_MENU_OPEN, .activate_window = start_sample },
  { NULL },
};

const LsFeature ls_template_feature = { .actions = actions, .templates = templates };
