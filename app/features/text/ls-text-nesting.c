#include "features/text/ls-text-nesting.h"

#include "features/text/ls-text-card.h"
#include "features/text/ls-text-question.h"
#include "script/ac-nesting.h"
#include "shell/ls-latest-job.h"
#include "widgets/ls-template.h"

struct _LsTextNesting
{
  GObject parent_instance;

  LsTextView *view;
  LsTextBuffer *buffer;
  LsTab *tab;
  GtkTextTag *tag;
  LsTextCard *card;
  guint idle;
  gboolean wants_signature; /* from a key typed until the cursor leaves the call */
};

G_DEFINE_FINAL_TYPE (LsTextNesting, ls_text_nesting, G_TYPE_OBJECT)

typedef struct
{
  LsTextQuestion question;
  gboolean wants_signature;

  gboolean has_pair;
  AcSpan pair[2];
  AcHover *signature;
} Look;

static gpointer
prepare (gpointer owner)
{
  LsTextNesting *self = owner;

  if (self->view == NULL || !ls_text_view_has_script (self->view))
    return NULL;
  return g_memdup2 (&(Look){ ls_text_question_make (self->view, NULL), self->wants_signature },
                    sizeof (Look));
}

static void
run (LsContext *context, gpointer job, GCancellable *cancellable)
{
  Look *look = job;
  const LsTextQuestion *question = &look->question;
  g_autoptr (AcDraft) draft =
      look->wants_signature ? ls_text_question_new_draft (question, context) : NULL;

  look->has_pair =
      ac_nesting_find_match (question->language, question->text, question->at, look->pair);
  look->signature = draft != NULL ? ac_draft_get_signature (draft, question->at) : NULL;
}

static void
show_signature (LsTextNesting *self, const AcHover *signature, gsize at)
{
  GtkLabel *label = ls_text_card_add_label (self->card, signature->signature, "monospace");
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *marks[] = { pango_attr_weight_new (PANGO_WEIGHT_BOLD),
                              pango_attr_underline_new (PANGO_UNDERLINE_SINGLE) };
  AcSpan active = signature->active != AC_NONE
                      ? g_array_index (signature->parameters, AcSpan, signature->active)
                      : (AcSpan){ 0 };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      marks[i]->start_index = (guint) active.start;
      marks[i]->end_index = (guint) active.end;
      pango_attr_list_insert (attributes, marks[i]);
    }
  gtk_label_set_attributes (label, attributes);
  if (signature->about != NULL && signature->about[0] != '\0')
    ls_text_card_add_label (self->card, signature->about, "dim-label");
  ls_text_card_show (self->card, at);
}

static void
show (gpointer owner, gpointer job)
{
  LsTextNesting *self = owner;
  Look *look = job;
  gsize size, line;

  if (!ls_text_question_holds (&look->question, self->view))
    return;
  ls_text_buffer_untag (self->buffer, self->tag);
  for (guint i = 0; look->has_pair && i < 2; i++)
    ls_text_buffer_tag (self->buffer, self->tag, &look->pair[i], 1);

  if (!look->wants_signature)
    return;
  ls_text_card_hide (self->card);
  self->wants_signature &= look->signature != NULL || ls_latest_job_is_behind (self);
  line = ac_lines_find_start (ac_text_get_data (look->question.text, &size), look->question.at);
  if (self->wants_signature && look->signature != NULL)
    show_signature (self, look->signature, MAX (look->signature->span.start, line));
}

static void
look_free (gpointer job)
{
  Look *look = job;

  ls_text_question_clear (&look->question);
  g_clear_pointer (&look->signature, ac_hover_free);
  g_free (look);
}

static const LsLatestJob looking = { prepare, run, show, look_free };

static gboolean
on_idle (gpointer data)
{
  LsTextNesting *self = data;

  self->idle = 0;
  if (ls_tab_get_window (self->tab) != NULL)
    ls_latest_job_request (&looking, self, self->tab);
  return G_SOURCE_REMOVE;
}

/* One key may change the buffer several times. */
static void
look_soon (LsTextNesting *self)
{
  if (self->idle == 0 && self->view != NULL)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_idle, self, NULL);
}

void
ls_text_nesting_show_signature (LsTextNesting *self)
{
  self->wants_signature = TRUE;
  look_soon (self);
}

gboolean
ls_text_nesting_hide_signature (LsTextNesting *self)
{
  self->wants_signature = FALSE;
  return self->view != NULL && ls_text_card_hide (self->card);
}

static void
on_focus_changed (LsTextNesting *self)
{
  if (self->view != NULL && !gtk_widget_has_focus (GTK_WIDGET (self->view)))
    ls_text_nesting_hide_signature (self);
}

gboolean
ls_text_nesting_go_to_match (LsTextNesting *self)
{
  AcSpan pair[2];

  if (!ls_text_view_has_script (self->view)
      || !ac_nesting_find_match (ls_text_view_get_language (self->view),
                                 ls_text_buffer_get_bytes (self->buffer),
                                 ls_text_buffer_get_selection (self->buffer).start, pair))
    return FALSE;
  ls_text_buffer_select (self->buffer, pair[1].start, pair[1].start);
  ls_text_view_show_cursor (self->view);
  return TRUE;
}

LsTextNesting *
ls_text_nesting_new (LsTextView *view, LsTab *tab)
{
  LsTextNesting *self = g_object_new (LS_TYPE_TEXT_NESTING, NULL);

  self->view = view;
  self->buffer = ls_text_view_get_buffer (view);
  self->tab = tab;
  self->tag = gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), "partner", "background",
                                          "rgba(53,132,228,0.3)", NULL);
  self->card = ls_text_card_new (view, LS_CARD_ABOVE, "signature");
  gtk_widget_set_can_target (GTK_WIDGET (self->card), FALSE);
  ls_follow (self->buffer, "cursor-moved", look_soon, self);
  ls_follow (self->buffer, "edited", ls_text_nesting_show_signature, self);
  ls_follow (self->buffer, "loaded", ls_text_nesting_hide_signature, self);
  ls_follow (view, "notify::has-focus", on_focus_changed, self);
  return self;
}

static void
ls_text_nesting_dispose (GObject *object)
{
  LsTextNesting *self = LS_TEXT_NESTING (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  ls_latest_job_cancel (self);
  self->view = NULL;
  G_OBJECT_CLASS (ls_text_nesting_parent_class)->dispose (object);
}

static void
ls_text_nesting_class_init (LsTextNestingClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_text_nesting_dispose;
}

static void
ls_text_nesting_init (LsTextNesting *self)
{
}
