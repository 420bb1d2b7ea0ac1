#include "features/text/ls-find-bar.h"

#include "shell/ls-feature.h"
#include "widgets/ls-search-field.h"

#define PAUSE_MS 120
#define MOST_MATCHES 1000000
/* Those around the selection: tagging takes the main thread's time. */
#define MOST_TAGGED 400

typedef enum
{
  MOVE_NONE,
  MOVE_NEAREST,
  MOVE_NEXT,
  MOVE_PREVIOUS,
} Move;

struct _LsFindBar
{
  AdwBin parent_instance;

  LsSearchField *field;
  GtkLabel *count;
  GtkToggleButton *replacing;
  GtkWidget *replacement;

  LsTextView *view;
  LsTextBuffer *buffer;
  LsTab *tab;
  GtkTextTag *tag;
  GtkTextTag *current_tag; /* a selection without the focus is hard to see */
  guint pause;
  GCancellable *searching;
  GArray *matches; /* NULL while they are out of date */
  Move move;       /* to make once they are known */
};

G_DEFINE_FINAL_TYPE (LsFindBar, ls_find_bar, ADW_TYPE_BIN)

typedef struct
{
  LsFindBar *bar;
  AcPattern *pattern;
  GBytes *text;
  GArray *matches;
  GError *error;

  /* For a replacement. */
  char *replacement;
  gboolean all;
  AcSpan selection;
  guint count;
  LsText *result;
} Job;

static void
show_status (LsFindBar *self, const char *text, const GError *error)
{
  gtk_label_set_text (self->count, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->count), error != NULL ? error->message : NULL);
}

static void
remove_tags (LsFindBar *self)
{
  ls_text_buffer_untag (self->buffer, self->tag);
  ls_text_buffer_untag (self->buffer, self->current_tag);
}

/* NULL if there is nothing to look for. */
static Job *
job_new (LsFindBar *self)
{
  g_autoptr (GError) error = NULL;
  Job job = { .pattern = ls_search_field_dup_pattern (self->field, &error) };

  if (job.pattern == NULL)
    {
      show_status (self, error != NULL ? _ ("Faulty expression") : "", error);
      remove_tags (self);
      return NULL;
    }

  job.bar = g_object_ref (self);
  job.text = g_bytes_ref (ls_text_buffer_get_bytes (self->buffer));
  return g_memdup2 (&job, sizeof job);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->bar);
  ac_pattern_unref (job->pattern);
  g_bytes_unref (job->text);
  g_clear_pointer (&job->matches, g_array_unref);
  g_clear_error (&job->error);
  g_clear_pointer (&job->result, ls_text_free);
  g_free (job->replacement);
  g_free (job);
}

/* The number of matches that start before `offset`. */
static guint
count_before (GArray *matches, gsize offset)
{
  guint low = 0, high = matches->len;

  while (low < high)
    if (g_array_index (matches, AcSpan, (low + high) / 2).start < offset)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static gboolean
is_match (GArray *matches, guint number, AcSpan span)
{
  return number < matches->len && g_array_index (matches, AcSpan, number).start == span.start
         && g_array_index (matches, AcSpan, number).end == span.end;
}

static void
show_matches (LsFindBar *self)
{
  AcSpan selection = ls_text_buffer_get_selection (self->buffer);
  guint total = self->matches->len, number = count_before (self->matches, selection.start);
  guint first = number - MIN (number, MOST_TAGGED / 4);
  g_autofree char *text = NULL;

  remove_tags (self);
  if (total > first)
    ls_text_buffer_tag (self->buffer, self->tag, &g_array_index (self->matches, AcSpan, first),
                        MIN (total - first, MOST_TAGGED));
  /* The highlighter adds its own tags later, and they would colour the text. */
  gtk_text_tag_set_priority (
      self->current_tag,
      gtk_text_tag_table_get_size (gtk_text_buffer_get_tag_table (GTK_TEXT_BUFFER (self->buffer)))
          - 1);
  if (is_match (self->matches, number, selection))
    ls_text_buffer_tag (self->buffer, self->current_tag, &selection, 1);

  if (total == 0)
    text = g_strdup (_ ("No matches"));
  else if (total == MOST_MATCHES)
    text = g_strdup_printf (_ ("The first %'u matches"), total);
  else if (is_match (self->matches, number, selection))
    text = g_strdup_printf (_ ("%'u of %'u"), number + 1, total);
  else
    text = g_strdup_printf (ngettext ("%'u match", "%'u matches", total), total);
  show_status (self, text, NULL);
}

static void
make_move (LsFindBar *self)
{
  AcSpan selection = ls_text_buffer_get_selection (self->buffer), match;
  guint total = self->matches->len, number = count_before (self->matches, selection.start);
  Move move = self->move;

  self->move = MOVE_NONE;
  if (move != MOVE_NONE && total > 0)
    {
      if (move == MOVE_PREVIOUS)
        number += total - 1;
      else if (move == MOVE_NEXT && is_match (self->matches, number, selection))
        number++;

      match = g_array_index (self->matches, AcSpan, number % total);
      ls_text_buffer_select (self->buffer, match.start, match.end);
      ls_text_view_show_cursor (self->view);
    }

  /* Turning to another part has asked for a new search. */
  if (self->matches != NULL)
    show_matches (self);
}

static gboolean
run_search (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->matches =
      ac_pattern_find (job->pattern, job->text, FALSE, MOST_MATCHES, cancellable, &job->error);
  return TRUE;
}

static void
on_searched (LsTab *tab, gpointer data)
{
  Job *job = data;

  job->bar->matches = g_steal_pointer (&job->matches);
  if (job->error != NULL)
    show_status (job->bar, _ ("Too complex"), job->error);
  else
    make_move (job->bar);
}

static void
forget_matches (LsFindBar *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  g_clear_pointer (&self->matches, g_array_unref);
}

static void
search (LsFindBar *self)
{
  Job *job = job_new (self);

  forget_matches (self);
  if (job == NULL)
    return;

  self->searching = g_cancellable_new ();
  ls_tab_run_job (self->tab, NULL, self->searching, run_search, on_searched, job, job_free);
}

static gboolean
on_pause (gpointer data)
{
  LsFindBar *self = data;

  self->pause = 0;
  search (self);
  return G_SOURCE_REMOVE;
}

static void
on_text_changed (LsFindBar *self)
{
  forget_matches (self);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    self->pause = g_timeout_add (PAUSE_MS, on_pause, self);
}

static void
on_pattern_changed (LsFindBar *self)
{
  self->move = MOVE_NEAREST;
  search (self);
}

void
ls_find_bar_step (LsFindBar *self, int direction)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  self->move = direction > 0 ? MOVE_NEXT : MOVE_PREVIOUS;
  if (self->matches != NULL)
    make_move (self);
  else
    search (self);
}

static void
on_activate (LsFindBar *self)
{
  ls_find_bar_step (self, 1);
}

static gboolean
run_replacement (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  GBytes *result =
      ac_pattern_replace (job->pattern, job->text, job->replacement,
                          job->all ? NULL : &job->selection, &job->count, cancellable, error);

  job->result = result != NULL ? ls_text_new (result) : NULL;
  return result != NULL;
}

static void
on_replaced (LsTab *tab, gpointer data)
{
  Job *job = data;
  LsFindBar *self = job->bar;
  gsize end =
      job->selection.end + g_bytes_get_size (job->result->bytes) - g_bytes_get_size (job->text);

  if (job->text != ls_text_buffer_get_bytes (self->buffer)
      || !gtk_text_view_get_editable (GTK_TEXT_VIEW (self->view)))
    {
      ls_tab_toast (tab, "%s", _ ("The text changed meanwhile, so nothing was replaced"));
      return;
    }

  if (job->count > 0)
    {
      /* It is an undo step of its own. */
      ac_document_flush (ls_tab_get_document (tab));
      ls_text_buffer_edit (self->buffer, job->result);
      ac_document_flush (ls_tab_get_document (tab));
    }
  if (job->all && job->count > 0)
    ls_tab_toast_undo (tab, ngettext ("Replaced %'u match", "Replaced %'u matches", job->count),
                       job->count);
  if (job->all)
    return;

  if (job->count > 0)
    ls_text_buffer_select (self->buffer, end, end);
  ls_find_bar_step (self, 1);
}

static void
replace (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsFindBar *self = LS_FIND_BAR (widget);
  Job *job = job_new (self);

  if (job == NULL)
    return;

  job->replacement = ls_editable_dup_bytes (self->replacement);
  job->all = g_str_equal (action, "find.replace-all");
  job->selection = ls_text_buffer_get_selection (self->buffer);
  ls_tab_run_job (self->tab, _ ("Replace"), NULL, run_replacement, on_replaced, job, job_free);
}

static void
on_replacement_activate (LsFindBar *self)
{
  replace (GTK_WIDGET (self), "find.replace", NULL);
}

static void
close_bar (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsFindBar *self = LS_FIND_BAR (widget);

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (widget, FALSE);
  forget_matches (self);
  self->move = MOVE_NONE;
  remove_tags (self);
}

void
ls_find_bar_open (LsFindBar *self, const char *text, gboolean to_replace)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_toggle_button_set_active (self->replacing, to_replace);
  ls_search_field_start (self->field, text);
  search (self);
}

void
ls_find_bar_attach (LsFindBar *self, LsTextView *view, LsTab *tab)
{
  self->view = view;
  self->buffer = ls_text_view_get_buffer (view);
  self->tab = tab;
  self->tag = gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), "match", "background",
                                          "rgba(246,211,45,0.25)", NULL);
  self->current_tag = gtk_text_buffer_create_tag (
      GTK_TEXT_BUFFER (self->buffer), NULL, "background", "#ffa348", "foreground", "#241f31", NULL);

  ls_follow (self->buffer, "edited", on_text_changed, self);
  ls_follow (self->buffer, "loaded", on_text_changed, self);
  ls_follow (tab, "closed", forget_matches, self);
}

static void
ls_find_bar_dispose (GObject *object)
{
  forget_matches (LS_FIND_BAR (object));
  G_OBJECT_CLASS (ls_find_bar_parent_class)->dispose (object);
}

static void
ls_find_bar_class_init (LsFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_find_bar_dispose;

  g_type_ensure (LS_TYPE_SEARCH_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("text/ls-find-bar.ui"));
  ls_bind_children (widget_class, LsFindBar, field, count, replacing, replacement);
  ls_bind_callbacks (widget_class, on_pattern_changed, on_activate, on_replacement_activate);

  gtk_widget_class_install_action (widget_class, "find.replace", NULL, replace);
  gtk_widget_class_install_action (widget_class, "find.replace-all", NULL, replace);
  gtk_widget_class_install_action (widget_class, "find.close", NULL, close_bar);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "find.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK,
                                       "text.find-previous", NULL);
}

static void
ls_find_bar_init (LsFindBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
