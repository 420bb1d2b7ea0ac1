/* Keeps the buffer and the lump in step. */
#include "features/text/ls-text-viewer-private.h"

#include "features/text/ls-text-completion.h"
#include "index/ac-includes.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

G_DEFINE_FINAL_TYPE (LsTextViewer, ls_text_viewer, LS_TYPE_VIEWER)

static int
claim (LsContext *context)
{
  const AcType *type = ls_context_get_type (context);

  if (type == NULL || context->selection->len != 1
      || ac_list_is_folder_entry (context->list, context->index))
    return LS_CLAIM_NONE;
  if (type->kind == AC_KIND_MARKER
      || ac_game_is_text (context->game, context->list, context->index))
    return LS_CLAIM_NORMAL;
  return type->kind == AC_KIND_DATA ? LS_CLAIM_FALLBACK - 1 : LS_CLAIM_NONE;
}

typedef struct
{
  LsText *text;
  const char *charset;
  const AcLanguage *language;
} Content;

static void
content_free (gpointer data)
{
  ls_text_free (((Content *) data)->text);
  g_free (data);
}

/* A game reads its scripts as bytes, so only plain text is shown decoded. */
static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (context->entry->blob, error);
  gboolean is_plain = ac_language_find (context->list, context->index)->number == AC_LANGUAGE_PLAIN;
  Content *content;

  if (bytes == NULL)
    return NULL;
  content = g_new0 (Content, 1);
  content->language = ac_game_find_language (context->game, context->list, context->index);
  content->text =
      ls_text_new (is_plain ? ac_text_decode (bytes, &content->charset) : g_bytes_ref (bytes));
  return content;
}

const LsViewerInfo ls_text_viewer_info = {
  .id = "text",
  .label = N_ ("Text"),
  .get_type = ls_text_viewer_get_type,
  .claim = claim,
  .load = load,
  .free_content = content_free,
};

static AcDocument *
get_document (LsTextViewer *self)
{
  return ls_tab_get_document (ls_viewer_get_tab (LS_VIEWER (self)));
}

static void
remember_committed (LsTextViewer *self, AcBlob *blob)
{
  g_clear_pointer (&self->committed, g_bytes_unref);
  self->committed = g_bytes_ref (ls_text_buffer_get_bytes (self->buffer));
  self->serial = ac_blob_get_serial (blob);
}

static void
commit_to (LsTextViewer *self, AcList *list, guint index)
{
  GBytes *text = ls_text_buffer_get_bytes (self->buffer);
  g_autoptr (GBytes) stored = ac_text_encode (text, self->charset, NULL);
  /* Pasted bytes that UTF-16 cannot hold are kept by storing the text as it is shown. */
  g_autoptr (AcBlob) blob = ac_blob_new (stored != NULL ? stored : text);
  g_autoptr (AcList) edited = ac_list_with_blob (list, index, blob);
  g_autofree char *name = ac_name_to_display (ac_name_base (list->entries[index]->name));
  g_autofree char *label = g_strdup_printf (_ ("Typing in %s"), name);

  remember_committed (self, blob);
  self->is_committing = TRUE;
  ac_document_commit (get_document (self), list, edited, label);
  self->is_committing = FALSE;
}

/* Typing is never dropped: if something else has changed the lump meanwhile, the typing is the
 * later step, and undoing it brings that change back. */
static void
commit (gpointer owner)
{
  LsTextViewer *self = owner;
  g_autoptr (AcList) list = NULL;
  guint index;

  if (!ls_pending_edit_stop (&self->typing))
    return;

  list = ac_list_ref (ac_document_get_list (get_document (self)));
  index = ac_list_find_id (list, self->id);
  if (index == AC_NONE)
    return;

  if (!g_bytes_equal (self->committed, ls_text_buffer_get_bytes (self->buffer)))
    commit_to (self, list, index);
  else if (ac_blob_get_serial (list->entries[index]->blob) != self->serial)
    ls_viewer_reload (LS_VIEWER (self));
}

static void
check_soon (LsTextViewer *self)
{
  ls_text_findings_update (self->findings);
}

static void
on_edited (LsTextViewer *self)
{
  if (self->id == 0)
    return;

  /* Each undo step holds a copy of the text, so a large one waits longer. */
  if (g_bytes_get_size (self->committed) > 4 * AC_TEXT_PART_SIZE)
    ls_pending_edit_wait (&self->typing, 4000, 10000);
  else
    ls_pending_edit_wait (&self->typing, 700, 3000);
}

/* After an undo the buffer is out of date until show(), and typing in it would undo the undo. */
static void
on_list_changed (LsTextViewer *self)
{
  AcList *list = ac_document_get_list (get_document (self));
  guint index = self->id != 0 ? ac_list_find_id (list, self->id) : AC_NONE;

  if (self->id == 0 || self->is_committing)
    return;

  gtk_text_view_set_editable (
      GTK_TEXT_VIEW (self->view),
      index != AC_NONE
          && (self->typing.timer != 0
              || ac_blob_get_serial (list->entries[index]->blob) == self->serial));
  check_soon (self);
}

static void
show_position (LsTextViewer *self)
{
  GtkTextIter cursor = ls_text_view_get_cursor (self->view);
  gboolean continues;
  guint line = ls_text_buffer_get_line (self->buffer, gtk_text_iter_get_line (&cursor), &continues);
  g_autofree char *text =
      continues ? g_strdup_printf (_ ("Line %u"), line)
                : g_strdup_printf (
                    _ ("Line %u, Column %u"), line,
                    gtk_source_view_get_visual_column (GTK_SOURCE_VIEW (self->view), &cursor) + 1);

  gtk_label_set_text (self->position_label, text);
}

static void
on_part_chosen (LsTextViewer *self)
{
  guint chosen = (guint) gtk_adjustment_get_value (self->part_number) - 1, number;

  ls_text_buffer_get_part (self->buffer, &number, NULL);
  if (chosen == number)
    return;

  ls_text_buffer_show_part (self->buffer, chosen);
  ls_text_view_show_cursor (self->view);
}

static void
show_part (LsTextViewer *self)
{
  guint number, count;
  g_autofree char *text = NULL;

  ls_text_buffer_get_part (self->buffer, &number, &count);
  text = g_strdup_printf (_ ("of %u"), count);
  gtk_label_set_text (self->part_label, text);
  gtk_adjustment_configure (self->part_number, number + 1, 1, count, 1, 10, 0);
  gtk_widget_set_visible (self->pager, count > 1);
}

/* Scrolling on past either end of a part turns to its neighbour. */
static void
on_edge_overshot (LsTextViewer *self, GtkPositionType edge)
{
  guint number, count;
  AcSpan part = ls_text_buffer_get_part (self->buffer, &number, &count);

  if (edge == GTK_POS_BOTTOM && number + 1 < count)
    ls_text_buffer_show_part (self->buffer, number + 1);
  else if (edge == GTK_POS_TOP && number > 0)
    {
      GtkTextIter end;

      ls_text_buffer_select (self->buffer, part.start - 1, part.start - 1);
      gtk_text_buffer_get_end_iter (GTK_TEXT_BUFFER (self->buffer), &end);
      gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self->buffer), &end);
    }
  else
    return;
  ls_text_view_show_cursor (self->view);
}

static void
leave_lump (LsTextViewer *self)
{
  gsize cursor;

  if (self->id == 0)
    return;

  commit (self);
  cursor = ls_text_buffer_get_selection (self->buffer).start;
  if (cursor > 0)
    g_hash_table_insert (self->cursors, g_memdup2 (&self->id, sizeof self->id),
                         GSIZE_TO_POINTER (cursor));
  else
    g_hash_table_remove (self->cursors, &self->id);

  self->id = 0;
  ls_text_view_set_lump (self->view, 0, ls_text_view_get_language (self->view));
  check_soon (self);
}

static void
show_language (LsTextViewer *self, const AcLanguage *language)
{
  const char *ending = ls_text_buffer_get_line_end (self->buffer);
  g_autofree char *details = g_strjoin (" · ", _ (language->label),
                                        ending[0] == '\n'   ? "LF"
                                        : ending[1] == '\n' ? "CRLF"
                                                            : "CR",
                                        self->charset, NULL);

  ls_text_view_set_lump (self->view, self->id, language);
  ls_viewer_set_details (LS_VIEWER (self), details);
  ls_text_viewer_enable_actions (self);
}

static void
ls_text_viewer_show (LsViewer *viewer, LsContext *context, gpointer data, gboolean again)
{
  Content *content = data;
  LsTextViewer *self = LS_TEXT_VIEWER (viewer);
  AcEntry *entry = context->entry;
  gboolean is_other_lump = entry->id != self->id;
  gboolean is_other_text =
      is_other_lump
      || (self->typing.timer == 0 && ac_blob_get_serial (entry->blob) != self->serial);

  if (is_other_lump)
    {
      leave_lump (self);
      ls_text_buffer_load (self->buffer, content->text,
                           GPOINTER_TO_SIZE (g_hash_table_lookup (self->cursors, &entry->id)));
      self->id = entry->id;
    }
  else if (is_other_text)
    ls_text_buffer_update (self->buffer, content->text);

  if (is_other_text)
    {
      self->charset = content->charset;
      remember_committed (self, entry->blob);
      ls_text_view_show_cursor (self->view);
    }
  show_language (self, content->language);
  content_free (content);
  if (is_other_text)
    on_list_changed (self);
}

static void
ls_text_viewer_clear (LsViewer *viewer)
{
  LsTextViewer *self = LS_TEXT_VIEWER (viewer);
  LsText *nothing = ls_text_new (g_bytes_new (NULL, 0));

  leave_lump (self);
  ls_text_buffer_load (self->buffer, nothing, 0);
  ls_text_free (nothing);
  g_clear_pointer (&self->committed, g_bytes_unref);
}

static void
ls_text_viewer_go_to_line (LsViewer *viewer, guint line)
{
  LsTextViewer *self = LS_TEXT_VIEWER (viewer);

  ls_text_buffer_go_to_line (self->buffer, line);
  ls_text_view_centre_cursor (self->view);
}

/* The cursor is on the span's line. If the text has changed since, the span lies elsewhere. */
static void
ls_text_viewer_go_to_place (LsViewer *viewer, AcSpan span, AcElement element)
{
  LsTextBuffer *buffer = LS_TEXT_VIEWER (viewer)->buffer;
  gsize size, start = ls_text_buffer_get_selection (buffer).start;
  const char *data = ac_text_get_data (ls_text_buffer_get_bytes (buffer), &size);

  if (span.start >= start && span.end >= span.start
      && span.end <= ac_lines_find_end (data, size, start))
    ls_text_buffer_select (buffer, span.start, span.end);
}

static AcSpan
ls_text_viewer_get_cursor (LsViewer *viewer)
{
  LsTextViewer *self = LS_TEXT_VIEWER (viewer);
  GtkTextIter cursor = ls_text_view_get_cursor (self->view);
  gsize offset = ls_text_buffer_get_offset (self->buffer, &cursor);
  gboolean continues;

  return (AcSpan){ offset, offset,
                   ls_text_buffer_get_line (self->buffer, gtk_text_iter_get_line (&cursor),
                                            &continues) };
}

static gboolean
ls_text_viewer_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (LS_TEXT_VIEWER (widget)->view));
}

static void
ls_text_viewer_activate (LsViewer *viewer)
{
  gtk_widget_grab_focus (GTK_WIDGET (viewer));
}

static void
on_line_entered (LsTextViewer *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->line_entry)));
  guint64 line;

  if (!g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &line, NULL))
    {
      gtk_widget_error_bell (GTK_WIDGET (self->line_entry));
      return;
    }

  gtk_menu_button_popdown (self->position);
  /* Typing may go on before the popover has faded. */
  ls_text_viewer_activate (LS_VIEWER (self));
  ls_text_viewer_go_to_line (LS_VIEWER (self), (guint) line);
}

static void
on_line_popover_closed (LsTextViewer *self)
{
  gtk_editable_set_text (self->line_entry, "");
  ls_text_viewer_activate (LS_VIEWER (self));
}

static void
ls_text_viewer_constructed (GObject *object)
{
  LsTextViewer *self = LS_TEXT_VIEWER (object);
  LsTab *tab;

  G_OBJECT_CLASS (ls_text_viewer_parent_class)->constructed (object);
  tab = ls_viewer_get_tab (LS_VIEWER (self));
  self->buffer = ls_text_view_get_buffer (self->view);

  ls_find_bar_attach (self->find_bar, self->view, tab);
  ls_text_findings_attach (self->findings, self->view, tab);
  ls_text_completion_attach (self->view, tab);
  self->states = ls_text_states_new (self->view, tab);
  self->nesting = ls_text_nesting_new (self->view, tab);
  self->hover = ls_text_hover_new (self->view, tab);
  ls_text_viewer_add_controllers (self);

  ls_follow (self->buffer, "edited", on_edited, self);
  ls_follow (self->buffer, "loaded", show_part, self);
  ls_follow (self->buffer, "cursor-moved", show_position, self);
  self->typing = (LsPendingEdit){ self, commit };
  ls_pending_edit_watch (&self->typing, tab);
  ls_follow (tab, "list-changed", on_list_changed, self);
  ls_follow (tab, "stack-changed", check_soon, self);
}

/* A job that is still running may hold a reference. */
static void
dismiss (gpointer helper)
{
  g_object_run_dispose (helper);
  g_object_unref (helper);
}

static void
ls_text_viewer_dispose (GObject *object)
{
  LsTextViewer *self = LS_TEXT_VIEWER (object);

  ls_pending_edit_stop (&self->typing);
  g_clear_pointer (&self->committed, g_bytes_unref);
  g_clear_pointer (&self->hover, dismiss);
  g_clear_pointer (&self->nesting, dismiss);
  g_clear_pointer (&self->states, dismiss);
  g_clear_pointer (&self->cursors, g_hash_table_unref);
  G_OBJECT_CLASS (ls_text_viewer_parent_class)->dispose (object);
}

static void
ls_text_viewer_class_init (LsTextViewerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  LsViewerClass *viewer_class = LS_VIEWER_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = ls_text_viewer_constructed;
  G_OBJECT_CLASS (klass)->dispose = ls_text_viewer_dispose;
  viewer_class->show = ls_text_viewer_show;
  viewer_class->clear = ls_text_viewer_clear;
  viewer_class->dup_selected_text = ls_text_viewer_dup_selection;
  viewer_class->go_to_line = ls_text_viewer_go_to_line;
  viewer_class->go_to_place = ls_text_viewer_go_to_place;
  viewer_class->get_cursor = ls_text_viewer_get_cursor;
  widget_class->grab_focus = ls_text_viewer_grab_focus;
  viewer_class->activate = ls_text_viewer_activate;

  gtk_source_init ();
  g_type_ensure (LS_TYPE_FIND_BAR);
  g_type_ensure (LS_TYPE_TEXT_FINDINGS);
  g_type_ensure (LS_TYPE_TEXT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("text/ls-text-viewer.ui"));
  ls_bind_children (widget_class, LsTextViewer, view, find_bar, findings, position, position_label,
                    line_entry, pager, part_label, part_number);
  ls_bind_callbacks (widget_class, on_edge_overshot, on_part_chosen, on_line_entered,
                     on_line_popover_closed);
  ls_text_viewer_install_actions (widget_class);
}

static void
ls_text_viewer_init (LsTextViewer *self)
{
  self->cursors = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
