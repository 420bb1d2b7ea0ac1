#include "features/text/ls-text-findings.h"

#include "features/text/ls-text-question.h"
#include "media/text/ac-shown-text.h"
#include "script/ac-underlines.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"

#define PAUSE_MS 250
/* A word that is being typed is no mistake yet. */
#define TYPING_MS 600

struct _LsTextFindings
{
  AdwBin parent_instance;

  GtkWidget *button;
  GtkImage *icon;
  GtkLabel *label;
  GtkButton *fix;

  LsTextView *view;
  LsTextBuffer *buffer;
  LsTab *tab;
  GtkTextTag *tags[2]; /* by severity */
  AcId id;
  guint pause;
  gboolean is_typing;
  LsTextQuestion checked;
  GArray *underlines; /* AcUnderline; NULL while there are none */
};

G_DEFINE_FINAL_TYPE (LsTextFindings, ls_text_findings, ADW_TYPE_BIN)

typedef struct
{
  LsTextQuestion question;
  GArray *underlines;

  /* For a fix. */
  LsTextFindings *findings;
  guint number;
  AcSpan span;
  char *replacement;
} Check;

static guint
count_underlines (LsTextFindings *self)
{
  return self->underlines != NULL ? self->underlines->len : 0;
}

static const AcUnderline *
get_underline (LsTextFindings *self, guint i)
{
  return &g_array_index (self->underlines, AcUnderline, i);
}

/* The last finding that the cursor has reached on its line, else the first there, else the first.
 */
static guint
find_shown (LsTextFindings *self)
{
  AcSpan cursor = ls_text_buffer_get_selection (self->buffer);
  guint shown = AC_NONE;

  for (guint i = 0; i < count_underlines (self); i++)
    if (get_underline (self, i)->span.line == cursor.line
        && (shown == AC_NONE || get_underline (self, i)->span.start <= cursor.start))
      shown = i;
  return shown != AC_NONE ? shown : 0;
}

static char *
dup_fix_label (const AcUnderline *underline)
{
  g_autofree char *word =
      underline->suggestion != NULL ? g_utf8_make_valid (underline->suggestion, -1) : NULL;

  if (word != NULL)
    return g_strdup_printf (_ ("Change to “%s”"), word);
  return g_strdup (underline->has_fix ? ac_rule_get_fix_label (underline->rule) : NULL);
}

static void
show_message (LsTextFindings *self)
{
  const AcUnderline *shown;
  g_autofree char *text = NULL, *fix = NULL;

  /* A bar that came and went with each key would shake the text. */
  if (self->is_typing)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), count_underlines (self) > 0);
  if (count_underlines (self) == 0)
    return;

  shown = get_underline (self, find_shown (self));
  fix = dup_fix_label (shown);
  gtk_button_set_label (self->fix, fix != NULL ? fix : "");
  gtk_widget_set_visible (GTK_WIDGET (self->fix), fix != NULL);
  text = g_strdup_printf (_ ("Line %u: %s"), shown->span.line, shown->message);
  gtk_label_set_text (self->label, text);
  gtk_widget_set_tooltip_text (self->button, text);
  gtk_image_set_from_icon_name (self->icon,
                                shown->is_error ? "ls-error-symbolic" : "ls-warning-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                              (const char *[]){ shown->is_error ? "error" : "warning", NULL });
}

static void
show_underlines (LsTextFindings *self)
{
  gsize cursor = self->is_typing ? ls_text_buffer_get_selection (self->buffer).start : G_MAXSIZE;

  for (gboolean is_error = FALSE; is_error <= TRUE; is_error++)
    {
      g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (AcSpan));

      for (guint i = 0; i < count_underlines (self); i++)
        if (get_underline (self, i)->is_error == is_error
            && (cursor < get_underline (self, i)->span.start
                || cursor > get_underline (self, i)->span.end))
          g_array_append_val (spans, get_underline (self, i)->span);
      ls_text_buffer_untag (self->buffer, self->tags[is_error]);
      if (spans->len > 0)
        ls_text_buffer_tag (self->buffer, self->tags[is_error], &g_array_index (spans, AcSpan, 0),
                            spans->len);
    }
  show_message (self);
}

static AcCheckOptions
get_options (LsContext *context)
{
  return (AcCheckOptions){ .game = context->game,
                           .base = context->base,
                           .for_netgames = context->for_netgames };
}

static gpointer
prepare_check (gpointer owner)
{
  LsTextFindings *self = owner;
  LsTextQuestion whole = { self->id, ls_text_view_get_language (self->view) };

  if (ac_list_find_id (ls_tab_get_context (self->tab)->list, self->id) == AC_NONE)
    return NULL;
  whole.text = g_bytes_ref (ls_text_buffer_get_bytes (self->buffer));
  return g_memdup2 (&(Check){ whole }, sizeof (Check));
}

static void
run_check (LsContext *context, gpointer job, GCancellable *cancellable)
{
  Check *check = job;
  AcCheckOptions options = get_options (context);

  check->underlines =
      ac_underlines_find (context->list, ac_list_find_id (context->list, check->question.id),
                          check->question.text, &options, cancellable, NULL);
}

static gboolean
is_current (LsTextFindings *self, const LsTextQuestion *question)
{
  return question->id == self->id && question->text != NULL
         && g_bytes_equal (question->text, ls_text_buffer_get_bytes (self->buffer));
}

static void
show_check (gpointer owner, gpointer job)
{
  LsTextFindings *self = owner;
  Check *check = job;

  if (!is_current (self, &check->question))
    return;
  g_clear_pointer (&self->underlines, g_array_unref);
  self->underlines = g_steal_pointer (&check->underlines);
  ls_text_question_clear (&self->checked);
  self->checked = check->question;
  check->question.text = NULL;
  show_underlines (self);
}

static void
check_free (gpointer data)
{
  Check *check = data;

  ls_text_question_clear (&check->question);
  g_clear_pointer (&check->underlines, g_array_unref);
  g_clear_object (&check->findings);
  g_free (check->replacement);
  g_free (check);
}

static const LsLatestJob checking = { prepare_check, run_check, show_check, check_free };

static gboolean
on_pause (gpointer data)
{
  LsTextFindings *self = data;
  gboolean was_checked = self->is_typing;

  self->pause = 0;
  self->is_typing = FALSE;
  if (!was_checked)
    ls_latest_job_request (&checking, self, self->tab);
  else if (is_current (self, &self->checked))
    show_underlines (self);
  return G_SOURCE_REMOVE;
}

static void
stop (LsTextFindings *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  ls_latest_job_cancel (self);
  self->is_typing = FALSE;
  g_clear_pointer (&self->underlines, g_array_unref);
  ls_text_question_clear (&self->checked);
}

/* A lump that is only passed on the way to another is not checked, nor a large one at each key. */
void
ls_text_findings_update (LsTextFindings *self)
{
  const AcLanguage *language = ls_text_view_get_language (self->view);
  AcId id = language != NULL && language->id != NULL ? ls_text_view_get_id (self->view) : 0;

  if (id != self->id)
    {
      stop (self);
      show_underlines (self);
    }
  self->id = id;
  if (self->is_typing)
    ls_latest_job_request (&checking, self, self->tab);
  else if (id != 0)
    {
      g_clear_handle_id (&self->pause, g_source_remove);
      self->pause = g_timeout_add (PAUSE_MS, on_pause, self);
    }
}

static void
on_edited (LsTextFindings *self)
{
  if (ls_text_view_has_script (self->view))
    {
      self->is_typing = TRUE;
      g_clear_handle_id (&self->pause, g_source_remove);
      self->pause = g_timeout_add (TYPING_MS, on_pause, self);
    }
  ls_text_findings_update (self);
}

static gboolean
work_out_fix (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Check *check = data;
  const AcUnderline *underline = &g_array_index (check->underlines, AcUnderline, check->number);
  AcCheckOptions options = get_options (context);
  guint index = ac_list_find_id (context->list, check->question.id);

  check->span = underline->span;
  check->replacement = g_strdup (underline->suggestion);
  if (check->replacement == NULL && index != AC_NONE)
    check->replacement = ac_underline_dup_fix (underline, context->list, index,
                                               check->question.text, &options, &check->span);
  return TRUE;
}

/* As an undo step of its own. */
static void
apply_fix (LsTab *tab, gpointer data)
{
  Check *check = data;
  LsTextFindings *self = check->findings;
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (AcTextEdit));
  gsize end;
  LsText *text;

  if (check->replacement == NULL)
    ls_tab_toast_action (tab, _ ("This fix changes more than the text"), _ ("_Problems"),
                         "win.problems");
  if (check->replacement == NULL || !is_current (self, &check->question)
      || !gtk_text_view_get_editable (GTK_TEXT_VIEW (self->view)))
    return;

  ac_document_flush (ls_tab_get_document (tab));
  g_array_append_val (edits, ((AcTextEdit){ 0, check->span, check->replacement }));
  text = ls_text_new (ac_text_edits_apply (edits, 0, check->question.text));
  ls_text_buffer_edit (self->buffer, text);
  ls_text_free (text);
  end = check->span.start + strcspn (check->replacement, "\r\n");
  ls_text_buffer_select (self->buffer, end, end);
  ls_text_view_show_cursor (self->view);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  ac_document_flush (ls_tab_get_document (tab));
}

void
ls_text_findings_fix (LsTextFindings *self)
{
  g_autofree char *label = count_underlines (self) > 0 && is_current (self, &self->checked)
                               ? dup_fix_label (get_underline (self, find_shown (self)))
                               : NULL;
  Check check = { self->checked, .number = find_shown (self) };

  if (label == NULL)
    {
      gtk_widget_error_bell (GTK_WIDGET (self->view));
      return;
    }
  g_bytes_ref (check.question.text);
  check.underlines = g_array_ref (self->underlines);
  check.findings = g_object_ref (self);
  ls_tab_run_job (self->tab, NULL, NULL, work_out_fix, apply_fix, g_memdup2 (&check, sizeof check),
                  check_free);
}

void
ls_text_findings_go_to_next (LsTextFindings *self)
{
  gsize cursor = ls_text_buffer_get_selection (self->buffer).start;
  guint next = 0;

  if (count_underlines (self) == 0)
    return;

  while (next < count_underlines (self) && get_underline (self, next)->span.start <= cursor)
    next++;
  cursor = get_underline (self, next < count_underlines (self) ? next : 0)->span.start;
  ls_text_buffer_select (self->buffer, cursor, cursor);
  ls_text_view_centre_cursor (self->view);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static char *
dup_tooltip (LsTextFindings *self, const GtkTextIter *iter)
{
  int byte = ac_shown_text_get_byte (gtk_text_iter_get_char (iter));
  gsize offset = count_underlines (self) > 0 ? ls_text_buffer_get_offset (self->buffer, iter) : 0;

  for (guint i = 0; i < count_underlines (self); i++)
    if (offset >= get_underline (self, i)->span.start && offset < get_underline (self, i)->span.end)
      return g_strdup (get_underline (self, i)->message);

  if (byte >= 0x80 && byte <= 0x8F)
    return g_strdup_printf (
        _ ("The byte %02X, a colour code in the game’s text. It is saved as it is."), byte);
  return byte >= 0 ? g_strdup_printf (_ ("The byte %02X. It is saved as it is."), byte) : NULL;
}

static gboolean
on_query_tooltip (LsTextFindings *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkTextIter iter = ls_text_view_get_cursor (self->view);
  g_autofree char *text =
      by_keyboard || ls_text_view_pick (self->view, x, y, &iter) ? dup_tooltip (self, &iter) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static GtkTextTag *
make_tag (LsTextFindings *self, const char *name, const char *color)
{
  GdkRGBA line, tint;

  gdk_rgba_parse (&line, color);
  tint = line;
  tint.alpha = 0.15F;
  return gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), name, "underline",
                                     PANGO_UNDERLINE_ERROR, "underline-rgba", &line,
                                     "background-rgba", &tint, NULL);
}

void
ls_text_findings_attach (LsTextFindings *self, LsTextView *view, LsTab *tab)
{
  self->view = view;
  self->buffer = ls_text_view_get_buffer (view);
  self->tab = tab;
  self->tags[FALSE] = make_tag (self, "warning", "#e5a50a");
  self->tags[TRUE] = make_tag (self, "error", "#ed333b");

  gtk_widget_set_has_tooltip (GTK_WIDGET (view), TRUE);
  ls_follow (view, "query-tooltip", on_query_tooltip, self);
  ls_follow (self->buffer, "edited", on_edited, self);
  ls_follow (self->buffer, "loaded", show_underlines, self);
  ls_follow (self->buffer, "cursor-moved", show_message, self);
}

static void
ls_text_findings_dispose (GObject *object)
{
  stop (LS_TEXT_FINDINGS (object));
  G_OBJECT_CLASS (ls_text_findings_parent_class)->dispose (object);
}

static void
ls_text_findings_class_init (LsTextFindingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_text_findings_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("text/ls-text-findings.ui"));
  ls_bind_children (widget_class, LsTextFindings, button, icon, label, fix);
}

static void
ls_text_findings_init (LsTextFindings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
