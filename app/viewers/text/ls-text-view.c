#include "viewers/text/ls-text-view.h"

#include "media/text/ac-shown-text.h"
#include "viewers/text/ls-text-gutter.h"
#include "window/ls-feature.h"

#define STEADY_TIME (400 * G_TIME_SPAN_MILLISECOND)
/* How far down the view a line is put that was out of sight. */
#define CURSOR_HEIGHT 0.4
#define INDENT_SAMPLE_SIZE ((gsize) 16 << 10)

struct _LsTextView
{
  GtkSourceView parent_instance;

  const AcLanguage *language;
  guint scrolling; /* a tick callback */
  double text_height;
  gint64 steady_since;
};

G_DEFINE_FINAL_TYPE (LsTextView, ls_text_view, GTK_SOURCE_TYPE_VIEW)

LsTextBuffer *
ls_text_view_get_buffer (LsTextView *self)
{
  return LS_TEXT_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self)));
}

const AcLanguage *
ls_text_view_get_language (LsTextView *self)
{
  return self->language;
}

static GtkSourceLanguage *
find_spec (const char *id)
{
  static GtkSourceLanguageManager *manager;

  if (manager == NULL)
    {
      manager = gtk_source_language_manager_get_default ();
      gtk_source_language_manager_prepend_search_path (manager, "resource://" LS_RESOURCE_PATH
                                                                "/language-specs");
    }
  return id != NULL ? gtk_source_language_manager_get_language (manager, id) : NULL;
}

static gboolean
indents_with_spaces (GBytes *text)
{
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  gssize sample = (gssize) MIN (size, INDENT_SAMPLE_SIZE);

  return g_strstr_len (data, sample, "\n\t") == NULL && g_strstr_len (data, sample, "\n  ") != NULL;
}

void
ls_text_view_set_language (LsTextView *self, const AcLanguage *language)
{
  LsTextBuffer *buffer = ls_text_view_get_buffer (self);
  /* The game's readers of these take a tab for part of a word. */
  gboolean refuses_tabs = language->id != NULL && !language->comments_indent;

  self->language = language;
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (buffer), find_spec (language->id));
  gtk_source_view_set_insert_spaces_instead_of_tabs (
      GTK_SOURCE_VIEW (self),
      refuses_tabs || indents_with_spaces (ls_text_buffer_get_bytes (buffer)));
}

GtkTextIter
ls_text_view_get_cursor (LsTextView *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  return cursor;
}

gboolean
ls_text_view_pick (LsTextView *self, double x, double y, GtkTextIter *iter)
{
  int buffer_x, buffer_y;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, (int) x,
                                         (int) y, &buffer_x, &buffer_y);
  return gtk_text_view_get_iter_at_position (GTK_TEXT_VIEW (self), iter, NULL, buffer_x, buffer_y);
}

static gboolean
is_in_sight (GtkTextView *view, const GtkTextIter *iter)
{
  GdkRectangle visible;
  GtkTextIter top, bottom;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &top, visible.y, NULL);
  gtk_text_view_get_line_at_y (view, &bottom, visible.y + visible.height, NULL);
  return gtk_text_iter_get_line (iter) >= gtk_text_iter_get_line (&top)
         && gtk_text_iter_get_line (iter) <= gtk_text_iter_get_line (&bottom);
}

static void
scroll_to_cursor (LsTextView *self, gboolean is_first_try)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextIter cursor = ls_text_view_get_cursor (self);
  gboolean is_seen = is_in_sight (view, &cursor);
  int y;

  if (is_seen && !is_first_try)
    return;

  gtk_text_view_scroll_to_mark (view, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (view)),
                                0, !is_seen, 1, CURSOR_HEIGHT);
  /* A scroll that is put off then happens before this frame is drawn, not while it is. */
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  if (!is_seen)
    {
      /* This ends the animation, which each new height would interrupt. */
      gtk_text_view_get_line_yrange (view, &cursor, &y, NULL);
      gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)),
                                y - CURSOR_HEIGHT * gtk_widget_get_height (GTK_WIDGET (self)));
    }
}

/* The lines of a new text get their heights bit by bit, and until all have, the view drifts. */
static gboolean
keep_scrolling (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  LsTextView *self = LS_TEXT_VIEW (widget);
  double height = gtk_adjustment_get_upper (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)));
  gint64 now = gdk_frame_clock_get_frame_time (clock);

  if (height != self->text_height)
    self->steady_since = now;
  if (gtk_widget_get_height (widget) > 0 && self->steady_since == now)
    {
      scroll_to_cursor (self, self->text_height < 0);
      self->text_height = height;
    }

  if (now - self->steady_since < STEADY_TIME && gtk_widget_get_mapped (widget))
    return G_SOURCE_CONTINUE;
  self->scrolling = 0;
  return G_SOURCE_REMOVE;
}

void
ls_text_view_show_cursor (LsTextView *self)
{
  self->text_height = -1;
  if (self->scrolling == 0)
    self->scrolling = gtk_widget_add_tick_callback (GTK_WIDGET (self), keep_scrolling, NULL, NULL);
}

static gboolean
on_user_scrolled (LsTextView *self)
{
  if (self->scrolling != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->scrolling);
  self->scrolling = 0;
  return GDK_EVENT_PROPAGATE;
}

/* Comments */

static char *
dup_row (GtkTextBuffer *buffer, int row)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_line (buffer, &start, row);
  end = start;
  if (!gtk_text_iter_ends_line (&end))
    gtk_text_iter_forward_to_line_end (&end);
  return gtk_text_iter_get_slice (&start, &end);
}

/* The length of the comment sign that `text` starts with, and of a space after it; or 0. */
static int
measure_comment (const AcLanguage *language, const char *text)
{
  for (const char *const *sign = language->comments; *sign != NULL; sign++)
    if (g_str_has_prefix (text, *sign))
      return (int) strlen (*sign) + (text[strlen (*sign)] == ' ');
  return 0;
}

/* NULL for a row that takes no comment sign: a blank one, or the rest of a long line. */
static char *
dup_row_to_comment (LsTextView *self, int row, int *indent)
{
  LsTextBuffer *buffer = ls_text_view_get_buffer (self);
  g_autofree char *text = dup_row (GTK_TEXT_BUFFER (buffer), row);
  gboolean continues;

  ls_text_buffer_get_line (buffer, row, &continues);
  *indent = (int) strspn (text, " \t");
  return continues || text[*indent] == '\0' ? NULL : g_steal_pointer (&text);
}

typedef struct
{
  int row;
  int indent;
  int sign_length;
} CommentRow;

void
ls_text_view_toggle_comment (LsTextView *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CommentRow));
  g_autofree char *sign = g_strconcat (self->language->comments[0], " ", NULL);
  int column = self->language->comments_indent ? G_MAXINT : 0, last;
  gboolean all_comments = TRUE;
  GtkTextIter start, end;

  if (gtk_text_buffer_get_selection_bounds (buffer, &start, &end)
      && gtk_text_iter_starts_line (&end))
    gtk_text_iter_backward_line (&end);
  last = gtk_text_iter_get_line (&end);

  for (CommentRow row = { gtk_text_iter_get_line (&start) }; row.row <= last; row.row++)
    {
      g_autofree char *text = dup_row_to_comment (self, row.row, &row.indent);

      if (text == NULL)
        continue;
      row.sign_length = measure_comment (self->language, text + row.indent);
      all_comments &= row.sign_length > 0;
      column = MIN (column, row.indent);
      g_array_append_val (rows, row);
    }

  gtk_text_buffer_begin_user_action (buffer);
  for (guint i = 0; i < rows->len; i++)
    {
      CommentRow row = g_array_index (rows, CommentRow, i);

      gtk_text_buffer_get_iter_at_line_offset (buffer, &start, row.row,
                                               all_comments ? row.indent : column);
      end = start;
      gtk_text_iter_forward_chars (&end, row.sign_length);
      if (all_comments)
        gtk_text_buffer_delete (buffer, &start, &end);
      else
        gtk_text_buffer_insert (buffer, &start, sign, -1);
    }
  gtk_text_buffer_end_user_action (buffer);
}

/* The clipboard gets plain text, and none of the breaks that only cut a long line into rows. */
static void
copy_selection (GtkTextView *view)
{
  GtkTextIter start, end;

  if (gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (view), &start, &end))
    {
      g_autofree char *shown = gtk_text_iter_get_slice (&start, &end);
      g_auto (GStrv) rows = g_strsplit (shown, AC_SOFT_BREAK, -1);
      g_autofree char *joined = g_strjoinv ("", rows);

      gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (view)), joined);
    }
}

static void
cut_selection (GtkTextView *view)
{
  copy_selection (view);
  gtk_text_buffer_delete_selection (gtk_text_view_get_buffer (view), TRUE,
                                    gtk_text_view_get_editable (view));
}

/* The ends of the text are those of the lump, not of the part. */
static void
move_cursor (GtkTextView *view, GtkMovementStep step, int count, gboolean extend)
{
  LsTextBuffer *buffer = ls_text_view_get_buffer (LS_TEXT_VIEW (view));
  guint n_parts;

  if (step == GTK_MOVEMENT_BUFFER_ENDS && !extend)
    {
      ls_text_view_show_cursor (LS_TEXT_VIEW (view));
      ls_text_buffer_get_part (buffer, NULL, &n_parts);
      ls_text_buffer_show_part (buffer, count < 0 ? 0 : n_parts - 1);
    }
  GTK_TEXT_VIEW_CLASS (ls_text_view_parent_class)->move_cursor (view, step, count, extend);
}

static void
lay_out_again (GtkWidget *scrollbar)
{
  GtkAllocation allocation;

  gtk_widget_get_allocation (scrollbar, &allocation);
  if (gtk_widget_get_mapped (scrollbar) && allocation.width > 0)
    gtk_widget_size_allocate (scrollbar, &allocation, -1);
}

/* GtkSourceView colours lines as it draws them, which can change the text's size and move the
 * sliders. They are drawn next, with no layout in between. */
static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW (gtk_widget_get_parent (widget));

  GTK_WIDGET_CLASS (ls_text_view_parent_class)->snapshot (widget, snapshot);
  lay_out_again (gtk_scrolled_window_get_hscrollbar (scroller));
  lay_out_again (gtk_scrolled_window_get_vscrollbar (scroller));
}

static void
follow_style (LsTextView *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (ls_text_view_get_buffer (self)),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  is_dark ? "Adwaita-dark" : "Adwaita"));
}

static void
ls_text_view_constructed (GObject *object)
{
  g_autoptr (GtkTextBuffer) buffer = g_object_new (LS_TYPE_TEXT_BUFFER, NULL);

  G_OBJECT_CLASS (ls_text_view_parent_class)->constructed (object);
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (object), buffer);

  follow_style (LS_TEXT_VIEW (object));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), object, G_CONNECT_SWAPPED);
  ls_text_gutter_attach (GTK_SOURCE_VIEW (object));
}

static void
ls_text_view_class_init (LsTextViewClass *klass)
{
  GtkTextViewClass *view_class = GTK_TEXT_VIEW_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = ls_text_view_constructed;
  GTK_WIDGET_CLASS (klass)->snapshot = snapshot;
  view_class->copy_clipboard = copy_selection;
  view_class->cut_clipboard = cut_selection;
  view_class->move_cursor = move_cursor;
}

static void
ls_text_view_init (LsTextView *self)
{
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_user_scrolled), self);
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
}
