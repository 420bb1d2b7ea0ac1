#include "features/text/ls-text-buffer.h"

#include "media/text/ac-shown-text.h"

/* Tagging is slow, and a text with more odd bytes than this is not being read for them. */
#define MOST_MARKED_BYTES 500

struct _LsTextBuffer
{
  GtkSourceBuffer parent_instance;

  GBytes *bytes;
  GArray *parts;
  guint part;
  gboolean is_stale; /* `bytes` lacks the latest edits */
  gboolean is_loading;
  /* Without any, numbering a row needs no look at the text, however often it changes. */
  gboolean may_have_breaks;
  const char *line_end; /* as loaded, for when the user has deleted every one */
  GtkTextTag *byte_tag;

  /* These are NULL from each edit until they are needed. */
  char *shown;
  GArray *continued_rows;
};

G_DEFINE_FINAL_TYPE (LsTextBuffer, ls_text_buffer, GTK_SOURCE_TYPE_BUFFER)

static guint edited_signal, loaded_signal;

LsText *
ls_text_new (GBytes *bytes)
{
  return g_memdup2 (&(LsText){ bytes, ac_lines_split (bytes) }, sizeof (LsText));
}

void
ls_text_free (gpointer text)
{
  LsText *self = text;

  g_bytes_unref (self->bytes);
  g_array_unref (self->parts);
  g_free (self);
}

static const char *
get_shown (LsTextBuffer *self)
{
  GtkTextIter start, end;

  if (self->shown == NULL)
    {
      gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
      self->shown = gtk_text_iter_get_slice (&start, &end);
    }
  return self->shown;
}

GBytes *
ls_text_buffer_get_bytes (LsTextBuffer *self)
{
  if (self->is_stale)
    {
      g_autoptr (GBytes) old = self->bytes;

      self->bytes = ac_lines_replace_part (old, self->parts, self->part, get_shown (self));
      self->is_stale = FALSE;
    }
  return self->bytes;
}

/* Typing moves neither the start of the part nor its first line. */
static AcSpan
peek_part (LsTextBuffer *self)
{
  return g_array_index (self->parts, AcSpan, self->part);
}

AcSpan
ls_text_buffer_get_part (LsTextBuffer *self, guint *number, guint *count)
{
  if (number != NULL)
    *number = self->part;
  if (count != NULL)
    *count = self->parts->len;
  ls_text_buffer_get_bytes (self);
  return peek_part (self);
}

static void
mark_odd_bytes (LsTextBuffer *self, const char *shown, int offset)
{
  guint marked = 0;

  for (const char *at = shown; *at != '\0' && marked < MOST_MARKED_BYTES;
       at = g_utf8_next_char (at), offset++)
    if ((guint8) *at >= 0x80 && ac_shown_text_get_byte (g_utf8_get_char (at)) >= 0)
      {
        GtkTextIter start, end;

        gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), &start, offset);
        gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), &end, offset + 1);
        gtk_text_buffer_apply_tag (GTK_TEXT_BUFFER (self), self->byte_tag, &start, &end);
        marked++;
      }
}

static gboolean
splits_character (const char *text, gsize at)
{
  return (text[at] & 0xC0) == 0x80 || (at > 0 && text[at - 1] == '\r');
}

/* A selection never lapses here: X11 reports that late, and GTK would then drop the next one. */
static void
replace_characters (GtkTextBuffer *buffer, int offset, int count, const char *text, int length)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
  gtk_text_buffer_insert (buffer, &start, text, length);
  end = start;
  gtk_text_iter_forward_chars (&end, count);
  if (gtk_text_buffer_get_has_selection (buffer))
    {
      GtkTextIter first, last;

      gtk_text_buffer_get_bounds (buffer, &first, &last);
      gtk_text_buffer_select_range (buffer, &first, &last);
    }
  gtk_text_buffer_delete (buffer, &start, &end);
}

/* Changes only what differs, so that the view stays where it is. */
static void
patch_text (LsTextBuffer *self, const char *shown)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  const char *old = get_shown (self);
  gsize old_size = strlen (old), size = strlen (shown), head, tail;
  g_autoptr (GBytes) before = g_bytes_new_static (old, old_size);
  g_autoptr (GBytes) after = g_bytes_new_static (shown, size);

  ac_text_compare (before, after, &head, &tail);
  while (head > 0 && splits_character (shown, head))
    head--;
  while (tail > 0
         && (splits_character (shown, size - tail) || splits_character (old, old_size - tail)))
    tail--;

  replace_characters (buffer, (int) g_utf8_strlen (old, (gssize) head),
                      (int) g_utf8_strlen (old + head, (gssize) (old_size - tail - head)),
                      shown + head, (int) (size - tail - head));
}

static void
fill (LsTextBuffer *self, guint number, gboolean in_place)
{
  AcSpan part = g_array_index (self->parts, AcSpan, number);
  gsize size;
  g_autofree char *shown = ac_shown_text_decode (ac_text_get_data (self->bytes, &size) + part.start,
                                                 part.end - part.start);

  self->is_loading = TRUE;
  self->may_have_breaks = strstr (shown, AC_SOFT_BREAK) != NULL;
  if (in_place && number == self->part)
    patch_text (self, shown);
  else
    gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self), shown, -1);
  self->part = number;
  self->is_loading = FALSE;

  mark_odd_bytes (self, shown, 0);
  g_signal_emit (self, loaded_signal, 0);
}

static guint
find_part (LsTextBuffer *self, gsize offset)
{
  guint number = 0;

  while (number + 1 < self->parts->len && g_array_index (self->parts, AcSpan, number).end <= offset)
    number++;
  return number;
}

static void
take_text (LsTextBuffer *self, LsText *text, gsize cursor, gboolean in_place)
{
  g_autoptr (GBytes) old_bytes = self->bytes;
  g_autoptr (GArray) old_parts = self->parts;
  guint number;

  self->bytes = g_bytes_ref (text->bytes);
  self->parts = g_array_copy (text->parts);
  self->is_stale = FALSE;

  number = find_part (self, cursor);
  in_place &= number == self->part;
  self->part = number;
  fill (self, number, in_place);
  ls_text_buffer_select (self, cursor, cursor);
}

void
ls_text_buffer_load (LsTextBuffer *self, LsText *text, gsize cursor)
{
  gsize size;
  const char *data = ac_text_get_data (text->bytes, &size);

  self->line_end = ac_lines_get_ending (data, MIN (size, AC_TEXT_PART_SIZE), 0);
  take_text (self, text, cursor, FALSE);
}

void
ls_text_buffer_update (LsTextBuffer *self, LsText *text)
{
  gsize size = g_bytes_get_size (text->bytes), head, tail;

  ac_text_compare (ls_text_buffer_get_bytes (self), text->bytes, &head, &tail);
  if (head == size && size == g_bytes_get_size (self->bytes))
    return;

  /* A change all over the text is best seen from its start. */
  take_text (self, text, size - tail - head < AC_LONGEST_ROW ? size - tail : head, TRUE);
}

void
ls_text_buffer_edit (LsTextBuffer *self, LsText *text)
{
  ls_text_buffer_update (self, text);
  g_signal_emit (self, edited_signal, 0);
}

void
ls_text_buffer_edit_part (LsTextBuffer *self, GBytes *part, AcSpan selection)
{
  gsize size, start = peek_part (self).start;
  const char *data = ac_text_get_data (part, &size);
  g_autofree char *shown = ac_shown_text_decode (data, size);
  g_autoptr (GBytes) old = ls_text_buffer_get_bytes (self);

  self->bytes = ac_lines_replace_part (old, self->parts, self->part, shown);
  fill (self, self->part, TRUE);
  ls_text_buffer_select (self, start + selection.start, start + selection.end);
  g_signal_emit (self, edited_signal, 0);
}

void
ls_text_buffer_show_part (LsTextBuffer *self, guint number)
{
  if (number == self->part || number >= self->parts->len)
    return;

  ls_text_buffer_get_bytes (self);
  fill (self, number, FALSE);
  ls_text_buffer_select (self, peek_part (self).start, peek_part (self).start);
}

gsize
ls_text_buffer_get_offset (LsTextBuffer *self, const GtkTextIter *iter)
{
  AcTextWalk walk = { get_shown (self), peek_part (self).start };

  return ac_text_walk_to_character (&walk, gtk_text_iter_get_offset (iter));
}

AcSpan
ls_text_buffer_get_selection (LsTextBuffer *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return (AcSpan){ ls_text_buffer_get_offset (self, &start), ls_text_buffer_get_offset (self, &end),
                   ls_text_buffer_get_line (self, gtk_text_iter_get_line (&start), NULL) };
}

static void
walk_over (LsTextBuffer *self, AcTextWalk *walk, AcSpan span, GtkTextIter *start, GtkTextIter *end)
{
  int first = (int) ac_text_walk_to_byte (walk, span.start);
  AcTextWalk further = *walk;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), start, first);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), end,
                                      (int) ac_text_walk_to_byte (&further, span.end));
}

GtkTextIter
ls_text_buffer_get_iter (LsTextBuffer *self, gsize offset)
{
  AcTextWalk walk = { get_shown (self), peek_part (self).start };
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), &iter,
                                      (int) ac_text_walk_to_byte (&walk, offset));
  return iter;
}

void
ls_text_buffer_select (LsTextBuffer *self, gsize start, gsize end)
{
  AcSpan part = ls_text_buffer_get_part (self, NULL, NULL);
  GtkTextIter first, last;

  if ((start < part.start || start >= part.end) && find_part (self, start) != self->part)
    fill (self, find_part (self, start), FALSE);

  walk_over (self, &(AcTextWalk){ get_shown (self), peek_part (self).start },
             (AcSpan){ start, end }, &first, &last);
  /* Never between a CR and its LF. */
  if (start == end && gtk_text_iter_get_char (&first) == '\n' && !gtk_text_iter_ends_line (&first))
    {
      gtk_text_iter_forward_char (&first);
      last = first;
    }
  gtk_text_buffer_select_range (GTK_TEXT_BUFFER (self), &first, &last);
}

void
ls_text_buffer_go_to_line (LsTextBuffer *self, guint line)
{
  GBytes *bytes = ls_text_buffer_get_bytes (self);
  gsize offset = ac_lines_locate (bytes, self->parts, line);

  ls_text_buffer_select (self, offset, offset);
}

void
ls_text_buffer_tag (LsTextBuffer *self, GtkTextTag *tag, const AcSpan *spans, guint count)
{
  AcSpan part = ls_text_buffer_get_part (self, NULL, NULL);
  AcTextWalk walk = { get_shown (self), part.start };

  for (guint i = 0; i < count && spans[i].start < part.end; i++)
    if (spans[i].end > part.start)
      {
        GtkTextIter start, end;

        walk_over (self, &walk, spans[i], &start, &end);
        gtk_text_buffer_apply_tag (GTK_TEXT_BUFFER (self), tag, &start, &end);
      }
}

void
ls_text_buffer_untag (LsTextBuffer *self, GtkTextTag *tag)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  gtk_text_buffer_remove_tag (GTK_TEXT_BUFFER (self), tag, &start, &end);
}

static GArray *
find_continued_rows (LsTextBuffer *self)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));
  const char *shown = self->may_have_breaks ? get_shown (self) : "";
  gsize size = strlen (shown), counted = 0;
  guint row = 0;

  for (const char *at = shown; (at = strstr (at, AC_SOFT_BREAK)) != NULL; at++)
    {
      row += ac_lines_count (shown, size, counted, at - shown) + 1;
      counted = at - shown;
      g_array_append_val (rows, row);
    }
  return rows;
}

guint
ls_text_buffer_get_line (LsTextBuffer *self, guint row, gboolean *continues)
{
  gsize size, start = peek_part (self).start;
  guint before = 0;

  if (self->continued_rows == NULL)
    self->continued_rows = find_continued_rows (self);
  while (before < self->continued_rows->len
         && g_array_index (self->continued_rows, guint, before) <= row)
    before++;

  if (continues != NULL && row == 0)
    *continues =
        start > 0 && strchr ("\r\n", ac_text_get_data (self->bytes, &size)[start - 1]) == NULL;
  else if (continues != NULL)
    *continues = before > 0 && g_array_index (self->continued_rows, guint, before - 1) == row;
  return peek_part (self).line + row - before;
}

/* More than the buffer can take in at once goes into the bytes, which are then split anew. */
static void
insert_as_bytes (LsTextBuffer *self, GtkTextIter *place, const char *shown)
{
  gsize offset = ls_text_buffer_get_offset (self, place), size, end;
  const char *data = ac_text_get_data (ls_text_buffer_get_bytes (self), &size);
  GString *result = g_string_new_len (data, (gssize) offset);
  LsText *text;

  ac_shown_text_encode (result, shown, -1);
  end = result->len;
  text = ls_text_new (
      ac_text_take_string (g_string_append_len (result, data + offset, (gssize) (size - offset))));
  take_text (self, text, end, FALSE);
  ls_text_free (text);

  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (self), place,
                                    gtk_text_buffer_get_insert (GTK_TEXT_BUFFER (self)));
  g_signal_emit (self, edited_signal, 0);
}

const char *
ls_text_buffer_get_line_end (LsTextBuffer *self)
{
  return self->line_end;
}

static const char *
choose_line_end (LsTextBuffer *self, const GtkTextIter *place)
{
  gsize size;
  const char *data = ac_text_get_data (ls_text_buffer_get_bytes (self), &size);

  if (ac_lines_find_end (data, size, 0) == size)
    return self->line_end;
  return ac_lines_get_ending (data, size, ls_text_buffer_get_offset (self, place));
}

static void
ls_text_buffer_insert_text (GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int length)
{
  LsTextBuffer *self = LS_TEXT_BUFFER (buffer);
  GtkTextBufferClass *parent = GTK_TEXT_BUFFER_CLASS (ls_text_buffer_parent_class);
  gboolean ends_lines = ac_lines_find_end (text, length, 0) < (gsize) length;
  int offset = gtk_text_iter_get_offset (place);
  g_autofree char *shown = NULL;

  if (self->is_loading)
    {
      parent->insert_text (buffer, place, text, length);
      return;
    }

  shown = ac_shown_text_adopt (text, length, ends_lines ? choose_line_end (self, place) : "");
  if (strlen (shown) > AC_TEXT_PART_SIZE)
    {
      insert_as_bytes (self, place, shown);
      /* Later handlers would look for the text before `place`, which is now in another part. */
      g_signal_stop_emission_by_name (buffer, "insert-text");
    }
  else if (shown[0] != '\0')
    {
      self->may_have_breaks |= strstr (shown, AC_SOFT_BREAK) != NULL;
      parent->insert_text (buffer, place, shown, (int) strlen (shown));
      mark_odd_bytes (self, shown, offset);
    }
}

static void
ls_text_buffer_changed (GtkTextBuffer *buffer)
{
  LsTextBuffer *self = LS_TEXT_BUFFER (buffer);

  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->continued_rows, g_array_unref);
  self->is_stale |= !self->is_loading;

  GTK_TEXT_BUFFER_CLASS (ls_text_buffer_parent_class)->changed (buffer);
  if (!self->is_loading)
    g_signal_emit (self, edited_signal, 0);
}

static void
ls_text_buffer_constructed (GObject *object)
{
  LsTextBuffer *self = LS_TEXT_BUFFER (object);

  G_OBJECT_CLASS (ls_text_buffer_parent_class)->constructed (object);
  /* Typing goes into the archive's history. */
  gtk_text_buffer_set_enable_undo (GTK_TEXT_BUFFER (self), FALSE);
  self->byte_tag = gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self), NULL, "background",
                                               "rgba(145,65,172,0.25)", NULL);
}

static void
ls_text_buffer_finalize (GObject *object)
{
  LsTextBuffer *self = LS_TEXT_BUFFER (object);

  g_bytes_unref (self->bytes);
  g_array_unref (self->parts);
  g_free (self->shown);
  g_clear_pointer (&self->continued_rows, g_array_unref);
  G_OBJECT_CLASS (ls_text_buffer_parent_class)->finalize (object);
}

static void
ls_text_buffer_class_init (LsTextBufferClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = ls_text_buffer_constructed;
  G_OBJECT_CLASS (klass)->finalize = ls_text_buffer_finalize;
  GTK_TEXT_BUFFER_CLASS (klass)->insert_text = ls_text_buffer_insert_text;
  GTK_TEXT_BUFFER_CLASS (klass)->changed = ls_text_buffer_changed;

  edited_signal = g_signal_new ("edited", LS_TYPE_TEXT_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  loaded_signal = g_signal_new ("loaded", LS_TYPE_TEXT_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
ls_text_buffer_init (LsTextBuffer *self)
{
  self->bytes = g_bytes_new (NULL, 0);
  self->parts = ac_lines_split (self->bytes);
  self->line_end = "\n";
}
