#include "features/text/ls-text-findings.h"

#include "media/text/ac-shown-text.h"
#include "script/ac-underlines.h"
#include "shell/ls-feature.h"

#define PAUSE_MS 250

struct _LsTextFindings
{
  AdwBin parent_instance;

  GtkWidget *button;
  GtkImage *icon;
  GtkLabel *label;

  LsTextView *view;
  LsTextBuffer *buffer;
  LsTab *tab;
  GtkTextTag *tags[2]; /* by severity */
  AcId id;
  guint pause;
  GCancellable *checking;
  GArray *underlines; /* AcUnderline; NULL while there are none */
};

G_DEFINE_FINAL_TYPE (LsTextFindings, ls_text_findings, ADW_TYPE_BIN)

typedef struct
{
  LsTextFindings *findings;
  AcId id;
  GBytes *text;
  GArray *underlines;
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

/* The finding on the cursor's line, else the first. */
static void
show_message (LsTextFindings *self)
{
  GtkTextIter cursor = ls_text_view_get_cursor (self->view);
  const AcUnderline *shown;
  g_autofree char *text = NULL;
  guint line;

  gtk_widget_set_visible (GTK_WIDGET (self), count_underlines (self) > 0);
  if (count_underlines (self) == 0)
    return;

  line = ls_text_buffer_get_line (self->buffer, gtk_text_iter_get_line (&cursor), NULL);
  shown = get_underline (self, 0);
  for (guint i = count_underlines (self); i-- > 0;)
    if (get_underline (self, i)->span.line == line)
      shown = get_underline (self, i);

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
  for (gboolean is_error = FALSE; is_error <= TRUE; is_error++)
    {
      g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (AcSpan));

      for (guint i = 0; i < count_underlines (self); i++)
        if (get_underline (self, i)->is_error == is_error)
          g_array_append_val (spans, get_underline (self, i)->span);
      ls_text_buffer_untag (self->buffer, self->tags[is_error]);
      if (spans->len > 0)
        ls_text_buffer_tag (self->buffer, self->tags[is_error], &g_array_index (spans, AcSpan, 0),
                            spans->len);
    }
  show_message (self);
}

static gboolean
run_check (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Check *check = data;
  AcCheckOptions options = { .game = context->game,
                             .base = context->base,
                             .for_netgames = context->for_netgames };

  check->underlines = ac_underlines_find (context->list, ac_list_find_id (context->list, check->id),
                                          check->text, &options, cancellable, error);
  return check->underlines != NULL;
}

static void
on_checked (LsTab *tab, gpointer data)
{
  Check *check = data;
  LsTextFindings *self = check->findings;

  g_clear_pointer (&self->underlines, g_array_unref);
  self->underlines = g_steal_pointer (&check->underlines);
  show_underlines (self);
}

static void
check_free (gpointer data)
{
  Check *check = data;

  g_object_unref (check->findings);
  g_bytes_unref (check->text);
  g_clear_pointer (&check->underlines, g_array_unref);
  g_free (check);
}

static gboolean
start_check (gpointer data)
{
  LsTextFindings *self = data;

  self->pause = 0;
  if (ac_list_find_id (ls_tab_get_context (self->tab)->list, self->id) != AC_NONE)
    {
      Check check = { g_object_ref (self), self->id,
                      g_bytes_ref (ls_text_buffer_get_bytes (self->buffer)) };

      self->checking = g_cancellable_new ();
      ls_tab_run_job (self->tab, NULL, self->checking, run_check, on_checked,
                      g_memdup2 (&check, sizeof check), check_free);
    }
  return G_SOURCE_REMOVE;
}

static void
stop (LsTextFindings *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
}

void
ls_text_findings_update (LsTextFindings *self, AcId id)
{
  stop (self);
  if (id != self->id)
    {
      g_clear_pointer (&self->underlines, g_array_unref);
      show_underlines (self);
    }

  self->id = id;
  if (id != 0)
    self->pause = g_timeout_add (PAUSE_MS, start_check, self);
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
  ls_follow (self->buffer, "loaded", show_underlines, self);
  ls_follow (self->buffer, "cursor-moved", show_message, self);
}

static void
ls_text_findings_dispose (GObject *object)
{
  LsTextFindings *self = LS_TEXT_FINDINGS (object);

  stop (self);
  g_clear_pointer (&self->underlines, g_array_unref);
  G_OBJECT_CLASS (ls_text_findings_parent_class)->dispose (object);
}

static void
ls_text_findings_class_init (LsTextFindingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_text_findings_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("text/ls-text-findings.ui"));
  ls_bind_children (widget_class, LsTextFindings, button, icon, label);
}

static void
ls_text_findings_init (LsTextFindings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
