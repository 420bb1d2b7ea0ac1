#include "features/text/ls-text-hover.h"

#include "features/text/ls-name-sample.h"
#include "features/text/ls-text-card.h"
#include "model/ac-name.h"
#include "widgets/ls-template.h"

#define REST_MS 350

struct _LsTextHover
{
  GObject parent_instance;

  LsTextView *view;
  LsTab *tab;
  LsTextCard *card;
  GtkEventControllerMotion *over_text, *over_card;
  double x, y;
  guint rest;
  GCancellable *loading;
  AcSpan shown; /* the name that the card is about */
};

G_DEFINE_FINAL_TYPE (LsTextHover, ls_text_hover, G_TYPE_OBJECT)

typedef struct
{
  LsTextHover *owner;
  LsTextQuestion question;
  gboolean is_asked;

  AcHover *hover;
  char *origin;
  LsNameSample *sample;
} Answer;

static char *
dup_origin (LsContext *context, const AcHover *hover)
{
  g_autofree char *lump = NULL;

  if (hover->lump.list == NULL)
    return g_strdup (hover->kind);
  lump = ac_name_to_display (hover->lump.list->entries[hover->lump.index]->name);
  return g_strdup_printf (
      hover->lump.list == context->list ? "%s · %s" : _ ("%s · %s, in the game or another add-on"),
      hover->kind, lump);
}

static gboolean
find_answer (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Answer *answer = data;
  g_autoptr (AcDraft) draft = ls_text_question_new_draft (&answer->question, context);

  answer->hover = ac_draft_get_hover (draft, answer->question.at);
  if (answer->hover != NULL)
    {
      answer->origin = dup_origin (context, answer->hover);
      answer->sample = ls_name_sample_load (context, draft, answer->hover, cancellable);
    }
  return TRUE;
}

static void
on_answered (LsTab *tab, gpointer data)
{
  Answer *answer = data;
  LsTextHover *self = answer->owner;
  const AcHover *hover = answer->hover;

  ls_text_card_hide (self->card);
  if (hover == NULL && answer->is_asked)
    ls_tab_toast (tab, "%s", _ ("Nothing is known about what is here"));
  if (hover == NULL)
    return;

  ls_text_card_add_label (self->card, hover->signature, "monospace");
  if (hover->about != NULL && hover->about[0] != '\0')
    ls_text_card_add_label (self->card, hover->about, "body");
  if (answer->sample != NULL)
    ls_text_card_add (self->card, ls_name_sample_new_widget (g_steal_pointer (&answer->sample), tab,
                                                             answer->is_asked));
  ls_text_card_add_label (self->card, answer->origin, "dim-label");
  self->shown = (AcSpan){ answer->question.start + hover->span.start,
                          answer->question.start + hover->span.end };
  ls_text_card_show (self->card, self->shown.start);
}

static void
answer_free (gpointer data)
{
  Answer *answer = data;

  ls_text_question_clear (&answer->question);
  g_clear_pointer (&answer->hover, ac_hover_free);
  g_clear_pointer (&answer->sample, ls_name_sample_free);
  g_free (answer->origin);
  g_free (answer);
}

static void
stop (LsTextHover *self)
{
  g_clear_handle_id (&self->rest, g_source_remove);
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

/* `iter` is NULL for the cursor. */
static void
ask (LsTextHover *self, const GtkTextIter *iter)
{
  Answer answer = { self, ls_text_question_make (self->view, iter), iter == NULL };

  stop (self);
  self->loading = g_cancellable_new ();
  ls_tab_run_frame_job (self->tab, self->loading, find_answer, on_answered,
                        g_memdup2 (&answer, sizeof answer), answer_free);
}

void
ls_text_hover_explain (LsTextHover *self)
{
  ask (self, NULL);
}

gboolean
ls_text_hover_hide (LsTextHover *self)
{
  stop (self);
  return ls_text_card_hide (self->card);
}

static gboolean
pick_letter (LsTextHover *self, GtkTextIter *iter)
{
  return gtk_event_controller_motion_contains_pointer (self->over_text)
         && ls_text_view_get_id (self->view) != 0 && ls_tab_get_window (self->tab) != NULL
         && ls_text_view_pick (self->view, self->x, self->y, iter)
         && !g_unichar_isspace (gtk_text_iter_get_char (iter));
}

static gboolean
on_rested (gpointer data)
{
  LsTextHover *self = data;
  GtkTextIter iter;
  gsize at;

  self->rest = 0;
  if (gtk_event_controller_motion_contains_pointer (self->over_card)
      && gtk_widget_get_visible (GTK_WIDGET (self->card)))
    return G_SOURCE_REMOVE;
  if (!pick_letter (self, &iter))
    {
      ls_text_hover_hide (self);
      return G_SOURCE_REMOVE;
    }
  at = ls_text_buffer_get_offset (ls_text_view_get_buffer (self->view), &iter);
  if (!gtk_widget_get_visible (GTK_WIDGET (self->card)) || at < self->shown.start
      || at >= self->shown.end)
    ask (self, &iter);
  return G_SOURCE_REMOVE;
}

static void
wait_for_rest (LsTextHover *self)
{
  stop (self);
  self->rest = g_timeout_add (REST_MS, on_rested, self);
}

/* GTK also reports a pointer that has not moved, when what lies under it has. */
static void
on_motion (LsTextHover *self, double x, double y)
{
  if (x == self->x && y == self->y)
    return;
  self->x = x;
  self->y = y;
  wait_for_rest (self);
}

static GtkEventControllerMotion *
watch_pointer (LsTextHover *self, gpointer widget)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();

  ls_follow (motion, "leave", wait_for_rest, self);
  gtk_widget_add_controller (widget, motion);
  return GTK_EVENT_CONTROLLER_MOTION (motion);
}

LsTextHover *
ls_text_hover_new (LsTextView *view, LsTab *tab)
{
  LsTextHover *self = g_object_new (LS_TYPE_TEXT_HOVER, NULL);

  self->view = view;
  self->tab = tab;
  self->card = ls_text_card_new (view, LS_CARD_ABOVE, "hover");
  self->over_text = watch_pointer (self, view);
  self->over_card = watch_pointer (self, self->card);
  ls_follow (self->over_text, "motion", on_motion, self);
  ls_follow (ls_text_view_get_buffer (view), "cursor-moved", ls_text_hover_hide, self);
  ls_follow (ls_text_view_get_buffer (view), "changed", ls_text_hover_hide, self);
  ls_follow (view, "unmap", ls_text_hover_hide, self);
  return self;
}

static void
ls_text_hover_dispose (GObject *object)
{
  stop (LS_TEXT_HOVER (object));
  G_OBJECT_CLASS (ls_text_hover_parent_class)->dispose (object);
}

static void
ls_text_hover_class_init (LsTextHoverClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_text_hover_dispose;
}

static void
ls_text_hover_init (LsTextHover *self)
{
}
