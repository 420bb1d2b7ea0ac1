#include "features/text/ls-text-states.h"

#include "features/text/ls-film.h"
#include "features/text/ls-text-card.h"
#include "features/text/ls-text-question.h"
#include "shell/ls-latest-job.h"
#include "widgets/ls-template.h"

#define PAUSE_MS 120

struct _LsTextStates
{
  GObject parent_instance;

  LsTextView *view;
  LsTab *tab;
  LsTextCard *card;
  const LsFilm *playing; /* lent by the card; or NULL */
  AcId id;               /* of the lump that it is from */
  guint pause;
};

G_DEFINE_FINAL_TYPE (LsTextStates, ls_text_states, G_TYPE_OBJECT)

typedef struct
{
  LsTextQuestion question;
  LsFilm *film;
  gsize start;
} Showing;

static gpointer
prepare (gpointer owner)
{
  LsTextStates *self = owner;

  return ls_text_view_has_script (self->view)
             ? g_memdup2 (&(Showing){ ls_text_question_make (self->view, NULL) }, sizeof (Showing))
             : NULL;
}

static void
run (LsContext *context, gpointer job, GCancellable *cancellable)
{
  Showing *showing = job;
  g_autoptr (AcDraft) draft = ls_text_question_new_draft (&showing->question, context);
  g_autoptr (AcShots) shots = ac_draft_find_shots_around (draft, showing->question.at);

  showing->film = ls_film_load (context, shots, cancellable);
  showing->start = shots != NULL ? shots->extent.start : 0;
}

static void
stop (LsTextStates *self)
{
  self->playing = NULL;
  ls_text_card_hide (self->card);
}

static void
show (gpointer owner, gpointer job)
{
  LsTextStates *self = owner;
  Showing *showing = job;

  if (!ls_text_question_holds (&showing->question, self->view))
    return;
  if (showing->film == NULL || self->playing == NULL
      || !ls_film_equal (showing->film, self->playing))
    stop (self);
  if (showing->film == NULL)
    return;
  if (self->playing == NULL)
    {
      self->playing = showing->film;
      ls_text_card_add (self->card, ls_film_new_player (g_steal_pointer (&showing->film)));
    }
  self->id = showing->question.id;
  ls_text_card_show (self->card, showing->start);
}

static void
showing_free (gpointer job)
{
  Showing *showing = job;

  ls_text_question_clear (&showing->question);
  g_clear_pointer (&showing->film, ls_film_free);
  g_free (showing);
}

static const LsLatestJob loading = { prepare, run, show, showing_free };

static gboolean
on_pause (gpointer data)
{
  LsTextStates *self = data;

  self->pause = 0;
  if (ls_tab_get_window (self->tab) != NULL)
    ls_latest_job_request (&loading, self, self->tab);
  return G_SOURCE_REMOVE;
}

static void
look_soon (LsTextStates *self)
{
  if (self->view == NULL)
    return;
  if (self->id != ls_text_view_get_id (self->view))
    stop (self);
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (PAUSE_MS, on_pause, self);
}

LsTextStates *
ls_text_states_new (LsTextView *view, LsTab *tab)
{
  LsTextStates *self = g_object_new (LS_TYPE_TEXT_STATES, NULL);

  self->view = view;
  self->tab = tab;
  self->card = ls_text_card_new (view, LS_CARD_BESIDE, "states");
  gtk_widget_set_can_target (GTK_WIDGET (self->card), FALSE);
  ls_follow (ls_text_view_get_buffer (view), "cursor-moved", look_soon, self);
  ls_follow (ls_text_view_get_buffer (view), "changed", look_soon, self);
  ls_follow (tab, "list-changed", look_soon, self);
  ls_follow (tab, "stack-changed", look_soon, self);
  return self;
}

static void
ls_text_states_dispose (GObject *object)
{
  LsTextStates *self = LS_TEXT_STATES (object);

  g_clear_handle_id (&self->pause, g_source_remove);
  ls_latest_job_cancel (self);
  self->view = NULL;
  G_OBJECT_CLASS (ls_text_states_parent_class)->dispose (object);
}

static void
ls_text_states_class_init (LsTextStatesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_text_states_dispose;
}

static void
ls_text_states_init (LsTextStates *self)
{
}
