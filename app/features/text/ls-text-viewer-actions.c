/* The text editor's commands, and their keys. */
#include "features/text/ls-text-viewer-private.h"

#include "features/text/ls-text-completion.h"
#include "model/ac-name.h"
#include "script/ac-draft.h"

#define LONGEST_SOUGHT_SELECTION 200

char *
ls_text_viewer_dup_selection (LsViewer *viewer)
{
  LsTextViewer *self = LS_TEXT_VIEWER (viewer);
  GtkTextIter start, end;

  if (!gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self->buffer), &start, &end)
      || gtk_text_iter_get_line (&start) != gtk_text_iter_get_line (&end)
      || gtk_text_iter_get_offset (&end) - gtk_text_iter_get_offset (&start)
             > LONGEST_SOUGHT_SELECTION)
    return NULL;
  return gtk_text_iter_get_slice (&start, &end);
}

typedef struct
{
  const AcLanguage *language;
  GBytes *text;
  gsize at;

  /* Its lump, and then what it leads to: a lump of this archive, or else something to say. */
  AcId id;
  guint line_number;
  char *message;
} Link;

static gboolean
find_link (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Link *link = data;
  g_autoptr (GError) failure = NULL;
  g_autofree char *name = NULL;
  g_autoptr (AcDraft) draft =
      ac_draft_new (context->game, context->stack, link->id, link->language, link->text);
  g_autoptr (GArray) places = ac_draft_find_definitions (draft, link->at, &failure);
  AcLocation target = places != NULL ? *ac_location_at (places, 0) : (AcLocation){ NULL };

  if (places == NULL)
    link->message = g_strdup (failure->message);
  else if (target.list == context->list || target.list == NULL)
    {
      link->id = target.list != NULL ? target.list->entries[target.index]->id : link->id;
      link->line_number = target.span.line;
    }
  else
    {
      name = ac_name_to_display (target.list->entries[target.index]->name);
      link->message = g_strdup_printf (_ ("That is %s, in the game or another add-on"), name);
    }
  return TRUE;
}

static void
on_link_found (LsTab *tab, gpointer data)
{
  Link *link = data;

  if (link->message != NULL)
    ls_tab_toast (tab, "%s", link->message);
  else
    ls_tab_reveal (tab, link->id, link->line_number);
}

static void
link_free (gpointer data)
{
  Link *link = data;

  g_bytes_unref (link->text);
  g_free (link->message);
  g_free (link);
}

static void
follow_link (LsTextViewer *self, const GtkTextIter *place)
{
  LsTab *tab = ls_viewer_get_tab (LS_VIEWER (self));
  Link *link = g_new (Link, 1);

  *link = (Link){ ls_text_view_get_language (self->view), .id = self->id };
  link->text = ls_text_completion_dup_text (place, &link->at);
  ac_document_flush (ls_tab_get_document (tab));
  ls_tab_run_job (tab, NULL, NULL, find_link, on_link_found, link, link_free);
}

static void
on_pressed (GtkGesture *gesture, int n_presses, double x, double y, LsTextViewer *self)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  GtkTextIter place;

  if (!(held & GDK_CONTROL_MASK) || !ls_text_view_pick (self->view, x, y, &place))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self->buffer), &place);
  follow_link (self, &place);
}

static void
follow (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkTextIter cursor = ls_text_view_get_cursor (LS_TEXT_VIEWER (widget)->view);

  follow_link (LS_TEXT_VIEWER (widget), &cursor);
}

static void
find (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsTextViewer *self = LS_TEXT_VIEWER (widget);
  /* While the bar has the focus, the selection is its own match. */
  gboolean in_bar =
      (gtk_widget_get_state_flags (GTK_WIDGET (self->find_bar)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
  g_autofree char *selected = in_bar ? NULL : ls_text_viewer_dup_selection (LS_VIEWER (self));

  ls_find_bar_open (self->find_bar, selected, g_str_equal (action, "text.replace"));
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_find_bar_step (LS_TEXT_VIEWER (widget)->find_bar,
                    g_str_equal (action, "text.find-next") ? 1 : -1);
}

static void
ask_for_line (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_menu_button_popup (LS_TEXT_VIEWER (widget)->position);
}

static void
next_problem (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_text_findings_go_to_next (LS_TEXT_VIEWER (widget)->findings);
}

static void
edit_lines (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsTextView *view = LS_TEXT_VIEWER (widget)->view;

  if (g_str_equal (action, "text.toggle-comment"))
    ls_text_view_edit_lines (view, LS_TOGGLE_COMMENT);
  else
    ls_text_view_edit_lines (view, g_str_equal (action, "text.indent") ? LS_INDENT : LS_UNINDENT);
}

static void
complete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsTextView *view = LS_TEXT_VIEWER (widget)->view;

  gtk_widget_grab_focus (GTK_WIDGET (view));
  gtk_source_completion_show (gtk_source_view_get_completion (GTK_SOURCE_VIEW (view)));
}

static const struct
{
  const char *name;
  GtkWidgetActionActivateFunc activate;
  const char *keys;
} actions[] = {
  { "text.find", find, "<Control>f" },
  { "text.replace", find, "<Control>h" },
  { "text.find-next", step, "F3" },
  { "text.find-previous", step, "<Shift>F3" },
  { "text.go-to-line", ask_for_line, "<Control>g" },
  { "text.follow", follow, "F12" },
  { "text.next-problem", next_problem, "F7" },
  { "text.toggle-comment", edit_lines, "<Control>slash" },
  { "text.indent", edit_lines, "<Control>bracketright" },
  { "text.unindent", edit_lines, "<Control>bracketleft" },
  { "text.complete", complete, "<Control>space" },
};

void
ls_text_viewer_install_actions (GtkWidgetClass *widget_class)
{
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, NULL, actions[i].activate);
}

static gboolean
close_find_bar (GtkWidget *view, GVariant *arguments, gpointer find_bar)
{
  return gtk_widget_get_visible (find_bar)
         && gtk_widget_activate_action (find_bar, "find.close", NULL);
}

/* With several lines selected, Tab is the same as the commands that indent. */
static gboolean
on_tab (GtkWidget *widget, GVariant *arguments, gpointer action)
{
  LsTextViewer *self = LS_TEXT_VIEWER (widget);
  GtkTextIter start, end;

  return gtk_widget_is_focus (GTK_WIDGET (self->view))
         && gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self->buffer), &start, &end)
         && gtk_text_iter_get_line (&start) != gtk_text_iter_get_line (&end)
         && gtk_widget_activate_action (widget, action, NULL);
}

static void
add_shortcut (GtkEventController *controller, const char *keys, GtkShortcutAction *action)
{
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), action));
}

void
ls_text_viewer_add_controllers (LsTextViewer *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkEventController *escape = gtk_shortcut_controller_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  /* Before the text view, which has uses of its own for some of these. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    add_shortcut (keys, actions[i].keys, gtk_named_action_new (actions[i].name));
  add_shortcut (keys, "Tab", gtk_callback_action_new (on_tab, "text.indent", NULL));
  add_shortcut (keys, "<Shift>Tab", gtk_callback_action_new (on_tab, "text.unindent", NULL));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  add_shortcut (escape, "Escape", gtk_callback_action_new (close_find_bar, self->find_bar, NULL));
  gtk_widget_add_controller (GTK_WIDGET (self), escape);

  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self->view), click);
}
