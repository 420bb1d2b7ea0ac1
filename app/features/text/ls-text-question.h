/* A place in the text that a view shows, for a worker to ask the library about. */
#pragma once

#include "features/text/ls-text-view.h"
#include "script/ac-draft.h"
#include "shell/ls-context.h"

typedef struct
{
  AcId id;
  const AcLanguage *language;
  GBytes *text;
  gsize at;
  gsize start; /* where `text` lies in the lump: 0, unless that is too large to ask about whole */
} LsTextQuestion;

/* `iter` is NULL for the cursor. */
LsTextQuestion ls_text_question_make (LsTextView *view, const GtkTextIter *iter);
void ls_text_question_clear (LsTextQuestion *self);
AcDraft *ls_text_question_new_draft (const LsTextQuestion *self, LsContext *context);
/* Whether the view still shows that text. */
gboolean ls_text_question_holds (const LsTextQuestion *self, LsTextView *view);
