#include "features/text/ls-text-question.h"

static GBytes *
dup_text (LsTextView *view, gsize *start)
{
  LsTextBuffer *buffer = ls_text_view_get_buffer (view);
  AcSpan part = ls_text_buffer_get_part (buffer, NULL, NULL);
  GBytes *whole = ls_text_buffer_get_bytes (buffer);

  *start = ls_text_view_has_script (view) ? 0 : part.start;
  return ls_text_view_has_script (view)
             ? g_bytes_ref (whole)
             : g_bytes_new_from_bytes (whole, part.start, part.end - part.start);
}

LsTextQuestion
ls_text_question_make (LsTextView *view, const GtkTextIter *iter)
{
  GtkTextIter cursor = ls_text_view_get_cursor (view);
  LsTextQuestion self = { ls_text_view_get_id (view), ls_text_view_get_language (view) };

  self.text = dup_text (view, &self.start);
  self.at =
      ls_text_buffer_get_offset (ls_text_view_get_buffer (view), iter != NULL ? iter : &cursor)
      - self.start;
  return self;
}

void
ls_text_question_clear (LsTextQuestion *self)
{
  g_clear_pointer (&self->text, g_bytes_unref);
}

AcDraft *
ls_text_question_new_draft (const LsTextQuestion *self, LsContext *context)
{
  return ac_draft_new (context->game, context->stack, self->id, self->language, self->text);
}

gboolean
ls_text_question_holds (const LsTextQuestion *self, LsTextView *view)
{
  gsize start;
  g_autoptr (GBytes) text = dup_text (view, &start);

  return self->id == ls_text_view_get_id (view) && start == self->start
         && (text == self->text || g_bytes_equal (text, self->text));
}
