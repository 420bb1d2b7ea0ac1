#include "features/text/ls-text-indenter.h"

#include "features/text/ls-text-view.h"
#include "script/ac-nesting.h"

/* "elseif" is the longest word that moves its line. */
#define LONGEST_WORD 6

struct _LsTextIndenter
{
  GObject parent_instance;
};

static void indenter_init (GtkSourceIndenterInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LsTextIndenter, ls_text_indenter, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_INDENTER, indenter_init))

/* The blanks that start the line of `iter`. */
static void
find_blanks (const GtkTextIter *iter, GtkTextIter *start, GtkTextIter *end)
{
  *start = *iter;
  gtk_text_iter_set_line_offset (start, 0);
  for (*end = *start; gtk_text_iter_get_char (end) == ' ' || gtk_text_iter_get_char (end) == '\t';)
    gtk_text_iter_forward_char (end);
}

static gboolean
is_trigger (GtkSourceIndenter *self, GtkSourceView *view, const GtkTextIter *place,
            GdkModifierType held, guint key)
{
  GtkTextIter start, word;
  int typed;

  if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return !(held & GDK_SHIFT_MASK);

  find_blanks (place, &start, &word);
  typed = gtk_text_iter_get_offset (place) - gtk_text_iter_get_offset (&word);
  return key < 0x80 && g_ascii_isgraph (key) && typed >= 0 && typed <= LONGEST_WORD
         && gtk_text_iter_ends_line (place);
}

/* What the line at `at` should start with, if the text ended at `end`. */
static char *
dup_indent (LsTextView *view, gsize at, gsize end)
{
  g_autoptr (GBytes) text =
      g_bytes_new_from_bytes (ls_text_buffer_get_bytes (ls_text_view_get_buffer (view)), 0, end);

  return ac_nesting_dup_indent (ls_text_view_get_language (view), text, at,
                                ls_text_view_get_indent_step (view));
}

static char *
dup_blanks_above (const GtkTextIter *iter)
{
  GtkTextIter above = *iter, start, end;

  gtk_text_iter_backward_line (&above);
  find_blanks (&above, &start, &end);
  return gtk_text_iter_get_slice (&start, &end);
}

/* NULL leaves the line as it is. */
static char *
choose_blanks (LsTextView *view, const GtkTextIter *iter)
{
  LsTextBuffer *buffer = ls_text_view_get_buffer (view);
  gsize at = ls_text_buffer_get_offset (buffer, iter);
  g_autofree char *before = NULL, *now = NULL;

  if (gtk_text_iter_starts_line (iter))
    return dup_indent (view, at, g_bytes_get_size (ls_text_buffer_get_bytes (buffer)))
               ?: dup_blanks_above (iter);

  /* Only a letter that makes a difference moves a line, which the user may have indented by hand.
   */
  before = dup_indent (view, at - 1, at - 1);
  now = dup_indent (view, at, at);
  return g_strcmp0 (before, now) != 0 ? g_steal_pointer (&now) : NULL;
}

static void
indent (GtkSourceIndenter *self, GtkSourceView *view, GtkTextIter *iter)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (iter);
  g_autofree char *blanks = choose_blanks (LS_TEXT_VIEW (view), iter);
  GtkTextIter start, end;

  if (blanks == NULL)
    return;
  find_blanks (iter, &start, &end);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, blanks, -1);
  *iter = ls_text_view_get_cursor (LS_TEXT_VIEW (view));
}

static void
indenter_init (GtkSourceIndenterInterface *iface)
{
  iface->is_trigger = is_trigger;
  iface->indent = indent;
}

static void
ls_text_indenter_class_init (LsTextIndenterClass *klass)
{
}

static void
ls_text_indenter_init (LsTextIndenter *self)
{
}
