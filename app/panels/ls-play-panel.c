#include "panels/ls-play-panel.h"

#include "panels/ls-problem-row.h"
#include "window/ls-feature.h"

/* Rows are added a few at a time, so that a flood of warnings does not hold the window. */
#define ROWS_AT_ONCE 15

struct _LsPlayPanel
{
  AdwBin parent_instance;

  GtkLabel *status_label;
  GtkToggleButton *output_button;
  GtkStack *stack;
  GtkWidget *messages_window;
  GtkListBox *messages;
  GtkLabel *empty_label;
  GtkWidget *output_window;
  GtkTextView *output;

  LsTab *tab;
  AcPlay *play;
  GPtrArray *counters; /* each row's label for how often its message came */
  guint fill_idle;
};

G_DEFINE_FINAL_TYPE (LsPlayPanel, ls_play_panel, ADW_TYPE_BIN)

static GPtrArray *
get_messages (LsPlayPanel *self)
{
  return ac_play_log_get_messages (ac_play_get_log (self->play));
}

static void
on_row_activated (LsPlayPanel *self, GtkListBoxRow *row)
{
  const AcPlayMessage *message = get_messages (self)->pdata[gtk_list_box_row_get_index (row)];
  LsTab *root = ls_tab_get_root (self->tab);

  if (ac_list_find_id (ls_tab_get_context (root)->list, message->id) != AC_NONE)
    ls_problems_reveal (ls_problems_for_tab (root), message->id, message->line);
  else
    ls_tab_toast (self->tab, _ ("%s is no longer in the archive"), message->name);
}

static void
add_row (LsPlayPanel *self, const AcPlayMessage *message)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (LS_RESOURCE_PATH "/ui/panels/play-row.ui");
  GtkListBoxRow *row = GTK_LIST_BOX_ROW (gtk_builder_get_object (builder, "row"));
  g_autofree char *place = message->line > 0
                               ? g_strdup_printf ("%s:%u", message->name, message->line)
                               : g_strdup (message->name);

  ls_show_severity (GTK_IMAGE (gtk_builder_get_object (builder, "icon")),
                    message->is_error ? AC_SEVERITY_ERROR : AC_SEVERITY_WARNING);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "text")), message->text);
  if (place != NULL)
    g_object_set (gtk_builder_get_object (builder, "place"), "label", place, "width-chars",
                  (int) MIN (g_utf8_strlen (place, -1), 24), "visible", TRUE, NULL);
  g_ptr_array_add (self->counters, gtk_builder_get_object (builder, "counter"));
  gtk_list_box_row_set_activatable (row, message->id != 0);
  gtk_list_box_append (self->messages, GTK_WIDGET (row));
}

static void
show_counts (LsPlayPanel *self)
{
  for (guint i = 0; i < self->counters->len; i++)
    {
      const AcPlayMessage *message = get_messages (self)->pdata[i];
      g_autofree char *text =
          message->count > 1 ? g_strdup_printf ("×%u", message->count) : g_strdup ("");

      gtk_label_set_label (self->counters->pdata[i], text);
    }
}

static gboolean
fill_rows (gpointer data)
{
  LsPlayPanel *self = data;
  GPtrArray *messages = get_messages (self);

  for (guint i = 0; i < ROWS_AT_ONCE && self->counters->len < messages->len; i++)
    add_row (self, messages->pdata[self->counters->len]);
  show_counts (self);
  if (self->counters->len == messages->len)
    self->fill_idle = 0;
  return self->fill_idle != 0;
}

static void
show_output (LsPlayPanel *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  const char *output =
      self->play != NULL ? ac_play_log_get_output (ac_play_get_log (self->play)) : "";
  g_autofree char *shown = NULL;
  GtkTextIter end;

  g_object_get (buffer, "text", &shown, NULL);
  if (g_str_equal (output, shown))
    return;
  if (!g_str_has_prefix (output, shown))
    gtk_text_buffer_set_text (buffer, "", 0);
  else
    output += strlen (shown);

  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, output, -1);
  gtk_text_buffer_place_cursor (buffer, &end);
  gtk_text_view_scroll_mark_onscreen (self->output, gtk_text_buffer_get_insert (buffer));
}

static const char *
describe_state (AcPlay *play)
{
  if (play == NULL)
    return _ ("The game has not been started");
  if (ac_play_is_running (play))
    return _ ("The game is running");
  return ac_play_get_failure (play) != NULL ? ac_play_get_failure (play) : _ ("The game has ended");
}

static void
update (LsPlayPanel *self)
{
  gboolean has_messages = self->play != NULL && get_messages (self)->len > 0;

  gtk_label_set_text (self->status_label, describe_state (self->play));
  gtk_label_set_text (self->empty_label,
                      self->play != NULL
                          ? _ ("No warnings")
                          : _ ("Press Ctrl+R to play. The game’s warnings appear here."));
  if (has_messages && self->fill_idle == 0)
    self->fill_idle = g_idle_add (fill_rows, self);

  if (gtk_toggle_button_get_active (self->output_button))
    {
      show_output (self);
      gtk_stack_set_visible_child (self->stack, self->output_window);
    }
  else
    gtk_stack_set_visible_child (self->stack, has_messages ? self->messages_window
                                                           : GTK_WIDGET (self->empty_label));
}

void
ls_play_panel_show (LsPlayPanel *self, AcPlay *play)
{
  if (play != self->play)
    {
      GtkListBoxRow *row;

      g_clear_handle_id (&self->fill_idle, g_source_remove);
      g_ptr_array_set_size (self->counters, 0);
      while ((row = gtk_list_box_get_row_at_index (self->messages, 0)) != NULL)
        gtk_list_box_remove (self->messages, GTK_WIDGET (row));
      self->play = play;
    }
  update (self);
}

GtkWidget *
ls_play_panel_new (LsTab *tab)
{
  LsPlayPanel *self = g_object_new (LS_TYPE_PLAY_PANEL, NULL);

  self->tab = tab;
  return GTK_WIDGET (self);
}

static void
ls_play_panel_dispose (GObject *object)
{
  LsPlayPanel *self = LS_PLAY_PANEL (object);

  g_clear_handle_id (&self->fill_idle, g_source_remove);
  g_clear_pointer (&self->counters, g_ptr_array_unref);
  G_OBJECT_CLASS (ls_play_panel_parent_class)->dispose (object);
}

static void
ls_play_panel_class_init (LsPlayPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_play_panel_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LS_RESOURCE_PATH "/ui/panels/play-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, status_label);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, output_button);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, messages_window);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, messages);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, empty_label);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, output_window);
  gtk_widget_class_bind_template_child (widget_class, LsPlayPanel, output);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
ls_play_panel_init (LsPlayPanel *self)
{
  self->counters = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
