/* What surrounds a tab's panes: banners, toasts, the bottom panel and the status bar. */
#include "window/ls-tab-private.h"
#include "window/ls-window-private.h"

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
  builder = gtk_builder_new_from_resource (LS_RESOURCE_PATH "/ui/window/banner.ui");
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
  else if (*(gboolean *) data || game->number == AC_GAME_NONE)
    text = NULL;
  else if (self->context->has_base_game)
    text = g_strdup_printf (_ ("Colours are missing: the files chosen for %s hold no palette."),
                            _ (game->label));
  else
    text = g_strdup_printf (
        _ ("Colours are missing: %s, which has the palette, was not found on this computer."),
        _ (game->label));

  ls_tab_set_banner (self, "palette", text, _ ("Choose _Game Files…"), "win.choose-base");
}

void
ls_tab_check_palette (LsTab *self)
{
  if (self->parent == NULL && self->stack_ready)
    ls_tab_run_job (self, NULL, NULL, find_palette, show_palette_banner, g_new0 (gboolean, 1),
                    g_free);
}

typedef struct
{
  guint n_lumps;
  guint64 size;
} Totals;

static void
add_to_totals (Totals *totals, AcList *list, guint index)
{
  totals->n_lumps += !ac_list_is_folder_entry (list, index);
  totals->size += ac_blob_peek_size (list->entries[index]->blob);
}

static gpointer
make_totals (AcList *list)
{
  Totals *totals = g_new0 (Totals, 1);

  for (guint i = 0; i < list->length; i++)
    add_to_totals (totals, list, i);
  return totals;
}

static char *
describe_totals (const Totals *totals)
{
  g_autofree char *size = g_format_size (totals->size);

  return g_strdup_printf (ngettext ("%'u lump · %s", "%'u lumps · %s", totals->n_lumps),
                          totals->n_lumps, size);
}

char *
ls_context_dup_summary (LsContext *self)
{
  Totals totals = { 0 };

  for (guint i = 0; i < self->selection->len; i++)
    add_to_totals (&totals, self->list, ac_selection_at (self->selection, i));
  return describe_totals (&totals);
}

void
ls_tab_update_count (LsTab *self)
{
  g_autofree char *text =
      describe_totals (ac_list_get_memo (self->context->list, make_totals, g_free));

  gtk_label_set_text (self->count, text);
}

void
ls_tab_add_status_widget (LsTab *self, GtkWidget *widget)
{
  gtk_box_append (self->status, widget);
}

static void
fill_visible_page (LsTab *self)
{
  AdwBin *page = ADW_BIN (gtk_stack_get_visible_child (self->panel_pages));
  const LsPanel *panel = page != NULL ? g_object_get_data (G_OBJECT (page), "panel") : NULL;

  if (panel != NULL && self->window != NULL && adw_bin_get_child (page) == NULL)
    adw_bin_set_child (page, panel->create (self));
}

static void
remember_panel_height (LsTab *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self->panel_paned))
               - gtk_paned_get_position (self->panel_paned);

  if (gtk_widget_get_mapped (gtk_paned_get_end_child (self->panel_paned)) && height > 0)
    g_settings_set_int (ls_settings_get (NULL), "panel-height", height);
}

static void
add_panel (LsTab *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (LS_RESOURCE_PATH "/ui/window/panel.ui");

  self->panel_pages = GTK_STACK (gtk_builder_get_object (builder, "pages"));
  LS_FOR_EACH_FEATURE (feature)
    for (const LsPanel *panel = feature->panels; panel != NULL && panel->id != NULL; panel++)
      {
        GtkWidget *page = adw_bin_new ();

        g_object_set_data (G_OBJECT (page), "panel", (gpointer) panel);
        gtk_stack_add_titled (self->panel_pages, page, panel->id, _ (panel->label));
      }

  gtk_paned_set_end_child (self->panel_paned,
                           GTK_WIDGET (gtk_builder_get_object (builder, "panel")));
  g_signal_connect_swapped (self->panel_pages, "notify::visible-child",
                            G_CALLBACK (fill_visible_page), self);
  g_signal_connect_swapped (self->panel_paned, "notify::position",
                            G_CALLBACK (remember_panel_height), self);
}

GtkWidget *
ls_tab_show_panel (LsTab *self, const char *id)
{
  if (self->panel_pages == NULL)
    add_panel (self);

  if (ls_tab_get_visible_panel (self) == NULL)
    {
      int room = gtk_widget_get_height (GTK_WIDGET (self->panel_paned));
      int height = g_settings_get_int (ls_settings_get (NULL), "panel-height");

      if (room == 0)
        room = gtk_widget_get_height (GTK_WIDGET (self->window)) * 3 / 4;
      if (room > 0)
        gtk_paned_set_position (self->panel_paned, MAX (room - height, room / 3));
      gtk_widget_set_visible (gtk_paned_get_end_child (self->panel_paned), TRUE);
    }

  gtk_stack_set_visible_child_name (self->panel_pages, id);
  fill_visible_page (self);
  ls_window_update_tab (self->window, self);
  return adw_bin_get_child (ADW_BIN (gtk_stack_get_visible_child (self->panel_pages)));
}

void
ls_tab_hide_panel (LsTab *self)
{
  GtkWidget *panel = gtk_paned_get_end_child (self->panel_paned);

  if (ls_tab_get_visible_panel (self) == NULL)
    return;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->panel_paned)) == panel)
    gtk_widget_grab_focus (GTK_WIDGET (self->browser));
  gtk_widget_set_visible (panel, FALSE);
  ls_window_update_tab (self->window, self);
}

const char *
ls_tab_get_visible_panel (LsTab *self)
{
  if (self->panel_pages == NULL
      || !gtk_widget_get_visible (gtk_paned_get_end_child (self->panel_paned)))
    return NULL;
  return gtk_stack_get_visible_child_name (self->panel_pages);
}
