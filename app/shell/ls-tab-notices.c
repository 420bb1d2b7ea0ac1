/* What a tab tells the user: toasts and banners. */
#include "model/ac-name.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-tab-saving.h"
#include "shell/ls-window-private.h"

void
ls_tab_toast_action (LsTab *self, const char *text, const char *button, const char *action)
{
  if (self->window != NULL)
    ls_window_show_toast (self->window, text, button, action);
}

void
ls_tab_toast (LsTab *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  ls_tab_toast_action (self, text, NULL, NULL);
}

void
ls_tab_toast_undo (LsTab *self, const char *format, ...)
{
  LsTab *front = self->window != NULL ? ls_window_get_tab (self->window) : NULL;
  /* The button acts on the tab in front. */
  gboolean offer = front != NULL && ls_tab_get_root (front) == ls_tab_get_root (self);
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  ls_tab_toast_action (self, text, offer ? _ ("_Undo") : NULL, offer ? "win.undo" : NULL);
}

void
ls_tab_tell_conflicts (LsTab *self, const char *heading, const char *reason,
                       const char *const *conflicts)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *body = g_strdup_printf (
      _ ("%s\n\nYour versions are kept, and Undo shows the others. Where a lump is gone, or cannot be told from others of its name, your content is a lump of its own, and a rename, move or deletion is left out. Check them before you save."),
      reason);

  for (guint i = 0; conflicts[i] != NULL; i++)
    g_ptr_array_add (names, ac_name_to_display (conflicts[i]));
  ls_tell (self, heading, body, names);
}

static void
dismiss_banner (GtkWidget *banner)
{
  gtk_widget_set_visible (banner, FALSE);
}

void
ls_tab_set_banner (LsTab *self, const char *id, const char *text, const char *button,
                   const char *action)
{
  GtkWidget *banner = g_object_get_data (G_OBJECT (self->banners), id);
  g_autoptr (GtkBuilder) builder = NULL;
  g_autofree char *valid = NULL;

  /* One that the user has dismissed stays away until it has something else to say. */
  if (banner != NULL && g_strcmp0 (g_object_get_data (G_OBJECT (banner), "text"), text) == 0)
    return;
  if (banner != NULL)
    gtk_box_remove (self->banners, banner);
  g_object_set_data (G_OBJECT (self->banners), id, NULL);
  if (text == NULL)
    return;

  valid = g_utf8_make_valid (text, -1);
  builder = gtk_builder_new_from_resource (LS_UI ("shell/banner.ui"));
  banner = GTK_WIDGET (gtk_builder_get_object (builder, "banner"));
  g_object_set (gtk_builder_get_object (builder, "text"), "label", valid, NULL);
  if (button != NULL)
    g_object_set (gtk_builder_get_object (builder, "button"), "label", button, "action-name",
                  action, "visible", TRUE, NULL);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "close"), "clicked",
                            G_CALLBACK (dismiss_banner), banner);

  g_object_set_data_full (G_OBJECT (banner), "text", g_strdup (text), g_free);
  g_object_set_data (G_OBJECT (self->banners), id, banner);
  gtk_box_append (self->banners, banner);
}

static gboolean
find_palette (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  *(gboolean *) data = ac_stack_get_palette (context->stack, NULL) != NULL;
  return TRUE;
}

static void
show_palette_banner (LsTab *self, gpointer data)
{
  const AcGame *game = self->context->game;
  const char *problem = ls_base_get_problem (self->base);
  g_autofree char *text = NULL;

  if (problem != NULL)
    text = g_strdup_printf (_ ("Some of the game’s files could not be opened. %s"), problem);
  else if (*(gboolean *) data || game->install == NULL)
    text = NULL;
  else if (self->context->has_base_game)
    text = g_strdup_printf (_ ("Colours are missing: the files chosen for %s hold no palette."),
                            _ (game->label));
  else
    text = g_strdup_printf (
        _ ("Colours are missing: %s, which has the palette, was not found on this computer."),
        _ (game->label));

  ls_tab_set_banner (self, "palette", text, _ ("Choose _Game Files…"), "win.choose-base");
  ls_tab_show_lock (self);
}

void
ls_tab_check_palette (LsTab *self)
{
  if (self->parent == NULL && self->stack_ready)
    ls_tab_run_job (self, NULL, NULL, find_palette, show_palette_banner, g_new0 (gboolean, 1),
                    g_free);
}
