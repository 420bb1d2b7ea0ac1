/* A text lump's bytes, of which the buffer holds one part as shown text. An ordinary script is a
 * single part. All offsets are bytes of the whole lump.
 *
 * Signals:
 *   edited ()  the user changed the text
 *   loaded ()  other text or another part was put in the buffer */
#pragma once

#include "media/text/ac-lines.h"

#include <gtksourceview/gtksource.h>

#define LS_TYPE_TEXT_BUFFER (ls_text_buffer_get_type ())
G_DECLARE_FINAL_TYPE (LsTextBuffer, ls_text_buffer, LS, TEXT_BUFFER, GtkSourceBuffer)

/* A text and its parts, as a worker prepares them. */
typedef struct
{
  GBytes *bytes;
  GArray *parts;
} LsText;

/* Takes over `bytes`. */
LsText *ls_text_new (GBytes *bytes);
void ls_text_free (gpointer text);

/* Shows another lump's text, with the cursor at `cursor`. */
void ls_text_buffer_load (LsTextBuffer *self, LsText *text, gsize cursor);
/* Shows a new version of the text, with the cursor after what differs. */
void ls_text_buffer_update (LsTextBuffer *self, LsText *text);
/* Replaces the whole text, as an edit by the user. */
void ls_text_buffer_edit (LsTextBuffer *self, LsText *text);
/* The user's edit of the part in the buffer. `selection` counts from the start of that part. */
void ls_text_buffer_edit_part (LsTextBuffer *self, GBytes *part, AcSpan selection);
/* The whole text. Lent until the next edit, and the same pointer until then. */
GBytes *ls_text_buffer_get_bytes (LsTextBuffer *self);
/* What ended the first line when the lump was loaded. */
const char *ls_text_buffer_get_line_end (LsTextBuffer *self);

/* The part in the buffer; `number` and `count` may be NULL. */
AcSpan ls_text_buffer_get_part (LsTextBuffer *self, guint *number, guint *count);
void ls_text_buffer_show_part (LsTextBuffer *self, guint number);

gsize ls_text_buffer_get_offset (LsTextBuffer *self, const GtkTextIter *iter);
/* The nearest place that the buffer holds. */
GtkTextIter ls_text_buffer_get_iter (LsTextBuffer *self, gsize offset);
/* The selection, or the cursor as an empty span. */
AcSpan ls_text_buffer_get_selection (LsTextBuffer *self);
/* These turn to the part that holds the place. */
void ls_text_buffer_select (LsTextBuffer *self, gsize start, gsize end);
void ls_text_buffer_go_to_line (LsTextBuffer *self, guint line);
/* Applies the tag to what the buffer holds of these spans, which are in ascending order. */
void ls_text_buffer_tag (LsTextBuffer *self, GtkTextTag *tag, const AcSpan *spans, guint count);
void ls_text_buffer_untag (LsTextBuffer *self, GtkTextTag *tag);

/* The lump's line number for one of the buffer's rows, and whether the row continues that line. */
guint ls_text_buffer_get_line (LsTextBuffer *self, guint row, gboolean *continues);
