/* The manual, which is built into the program and read in the user's browser. */
#include "features/help/ls-help.h"

#include "shell/ls-tab-private.h"

/* By the id of a viewer or panel. */
static const char *const pages[][2] = {
  { "text", "scripts" },
  { "search", "scripts" },
  { "picture", "pictures" },
  { "thumbnails", "pictures" },
  { "palette", "painting" },
  { "sprite", "sprites" },
  { "textures", "sprites" },
  { "texture-animation", "sprites" },
  { "character", "characters" },
  { "sound", "sound" },
  { "map", "maps" },
  { "map-needs", "maps" },
  { "map-table", "maps" },
  { "levels", "levels" },
  { "problems", "checker" },
  { "mesh", "formats" },
  { "references", "references" },
  { "unused", "references" },
  { "game", "play" },
};

static const char *
find_view (LsTab *tab)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (tab->window));
  GtkWidget *viewer = GTK_WIDGET (ls_tab_get_viewer (tab));

  if (ls_tab_get_visible_panel (tab) != NULL && focus != NULL
      && gtk_widget_is_ancestor (focus, GTK_WIDGET (tab->panel_pages)))
    return ls_tab_get_visible_panel (tab);
  return viewer != NULL
             ? gtk_stack_get_visible_child_name (GTK_STACK (gtk_widget_get_parent (viewer)))
             : NULL;
}

static const char *
find_page (LsTab *tab)
{
  const char *view = tab != NULL ? find_view (tab) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    if (g_strcmp0 (pages[i][0], view) == 0)
      return pages[i][1];
  return tab != NULL ? "editor" : "README";
}

/* Desktops drop the # part of a file's address, so a second small page leads there. */
char *
ls_manual_prepare (LsWindow *window, GError **error)
{
  g_autoptr (GBytes) text = g_resources_lookup_data (LS_RESOURCE_PATH "/manual.html", 0, NULL);
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "lumpsmith-manual", NULL);
  g_autofree char *manual = g_build_filename (folder, "manual.html", NULL);
  g_autofree char *door = g_build_filename (folder, "open.html", NULL);
  g_autofree char *leading = g_strdup_printf (
      "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0; url=manual.html#%s\">",
      find_page (ls_window_get_tab (window)));

  g_mkdir_with_parents (folder, 0700);
  if (!g_file_set_contents_full (manual, g_bytes_get_data (text, NULL),
                                 (gssize) g_bytes_get_size (text), G_FILE_SET_CONTENTS_NONE, 0600,
                                 error)
      || !g_file_set_contents_full (door, leading, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
    return NULL;
  return g_filename_to_uri (door, NULL, error);
}
