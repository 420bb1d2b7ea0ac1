/* The queue in which a tab's edits, undo and saves take turns. */
#include "edits/ac-follow-up.h"
#include "edits/ac-name-edits.h"
#include "index/ac-references.h"
#include "model/ac-change.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-tab-saving.h"

typedef struct
{
  LsTab *tab;
  LsCall *call;
  gboolean after_save;

  /* The rest are an edit's. */
  LsEditFunc edit;
  LsEditFlags flags;
  char *label;
  char *toast;
  LsContext *asked;
  guint selection_serial;
  AcList *before;
  AcList *result;
  GPtrArray *warnings;
  AcRenameOffer offer;
  GPtrArray *notes; /* what else it changes */
} Step;

static Step *
step_new (LsTab *tab, LsCall *call)
{
  Step *step = g_rc_box_new0 (Step);

  step->tab = g_object_ref (tab);
  step->call = call;
  return step;
}

static void
clear_step (gpointer data)
{
  Step *step = data;

  ls_call_unref (step->call);
  g_clear_pointer (&step->warnings, g_ptr_array_unref);
  g_clear_pointer (&step->notes, g_ptr_array_unref);
  g_clear_pointer (&step->result, ac_list_unref);
  g_clear_pointer (&step->before, ac_list_unref);
  g_clear_pointer (&step->asked, ls_context_unref);
  g_free (step->label);
  g_free (step->toast);
  g_object_unref (step->tab);
}

static void
step_unref (gpointer step)
{
  g_rc_box_release_full (step, clear_step);
}

/* An edit's turn lasts while its job or its question holds it. */
static void
end_turn (gpointer data)
{
  g_autoptr (LsTab) root = g_object_ref (ls_tab_get_root (((Step *) data)->tab));

  clear_step (data);
  root->step_running = FALSE;
  ls_tab_run_steps (root);
}

static void
release_turn (gpointer step)
{
  g_rc_box_release_full (step, end_turn);
}

/* Unless the user has selected something else since, the selection is what the edits before this
 * one made of it. So each press of Delete takes another lump. */
static gboolean
run_edit (LsContext *now, gpointer data, GCancellable *cancellable, GError **error)
{
  Step *step = data;
  g_autoptr (LsContext) context =
      step->asked != NULL ? ls_context_new_carried (now, step->asked) : ls_context_ref (now);
  g_autoptr (AcList) edited = NULL;

  step->before = ac_list_ref (context->list);
  step->notes = g_ptr_array_new_with_free_func (g_free);
  edited = step->edit (context, step->call->data, cancellable, error);
  if (edited != NULL)
    step->result = ac_game_follow_up (context->game, step->before, edited, step->notes, error);
  if (step->result == NULL)
    return FALSE;

  if ((step->flags & LS_EDIT_REVIEW) && step->result != step->before)
    {
      step->warnings = ac_edit_dup_warnings (context->game, step->before, step->result);
      ac_edit_warn_of_lost_names (context->game, step->before, step->result, step->warnings,
                                  &step->offer, cancellable);
    }
  ls_rows_prepare (step->result, context->game);
  return TRUE;
}

/* The user may have typed, or another program saved, while the worker was at it. */
static void
commit_result (Step *step)
{
  AcDocument *document = step->tab->document;
  AcList *now = ac_document_get_list (document);
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (AcList) result = now == step->before
                                  ? ac_list_ref (step->result)
                                  : ac_list_merge (step->before, step->result, now, conflicts);

  ac_document_commit (document, now, result, step->label);
  if (conflicts->len > 0)
    ls_tab_tell_conflicts (step->tab, step->label,
                           _ ("These lumps changed while that was being done."),
                           (const char *const *) conflicts->pdata);
}

static void
commit (gpointer owner, gboolean accepted, gpointer data)
{
  Step *step = data;
  LsTab *self = step->tab;

  if (step->result != step->before)
    {
      g_autoptr (AcList) shown = NULL;

      ac_document_flush (self->document);
      shown = ac_list_ref (self->context->list);
      commit_result (step);
      if (step->flags & LS_EDIT_SELECT_NEW)
        ls_tab_select_new (self, shown);
      if (step->notes->len > 0)
        ls_tab_toast_undo (self, "%s", (const char *) step->notes->pdata[0]);
      else if (step->toast != NULL)
        ls_tab_toast_undo (self, "%s", step->toast);
    }
  ls_call_run (self, step->call);
}

static void
on_offer_answered (gpointer owner, gboolean accepted, gpointer data)
{
  const AcRenameOffer *offer = &((Step *) data)->offer;
  g_autofree char *target =
      g_strjoin ("\n", ac_name_kind_get_id (offer->kind), offer->old, offer->new, NULL);

  if (accepted)
    ls_tab_run_action (owner, "rename-name", target);
  else
    commit (owner, TRUE, data);
}

static void
ask_about_warnings (Step *step)
{
  g_autofree char *heading = g_strdup_printf (_ ("%s?"), step->label);
  g_autofree char *body =
      g_strdup_printf (_ ("This changes what %s loads:"), _ (step->tab->context->game->label));
  LsQuestion question = { .heading = heading,
                          .body = body,
                          .accept = _ ("Do It _Anyway"),
                          .destructive = TRUE,
                          .extra = ls_lines_new (step->warnings) };

  if (step->offer.kind != AC_NAME_ANY)
    {
      question.body = _ ("Whatever uses the old name would no longer find it.");
      question.accept = _ ("Rename _Everywhere…");
      question.destructive = FALSE;
      question.other = _ ("Rename _Only This");
      question.other_destructive = TRUE;
    }
  ls_ask (step->tab, &question, step->offer.kind != AC_NAME_ANY ? on_offer_answered : commit,
          g_rc_box_acquire (step), release_turn);
}

static void
on_edited (LsTab *self, gpointer data)
{
  Step *step = data;

  if (step->warnings != NULL && step->warnings->len > 0)
    ask_about_warnings (step);
  else
    commit (self, TRUE, step);
}

static void
start_edit (Step *step)
{
  ac_document_flush (step->tab->document);
  if (step->selection_serial == step->tab->selection_serial)
    g_clear_pointer (&step->asked, ls_context_unref);
  ls_tab_run_job (step->tab, step->label, NULL, run_edit, on_edited, step, release_turn);
}

void
ls_tab_run_steps (LsTab *self)
{
  g_autoptr (LsTab) root = g_object_ref (ls_tab_get_root (self));
  Step *step;

  while (!root->step_running && (step = g_queue_peek_head (&root->steps)) != NULL)
    {
      if (step->after_save && ac_document_is_saving (root->document))
        return;

      g_queue_pop_head (&root->steps);
      root->step_running = TRUE;
      if (step->edit != NULL && step->tab->window != NULL)
        {
          start_edit (step);
          break;
        }

      if (step->edit == NULL)
        ls_call_run (step->tab, step->call);
      step_unref (step);
      root->step_running = FALSE;
    }

  if (root->window != NULL)
    ls_window_update_actions (root->window);
}

static void
add_step (Step *step)
{
  LsTab *root = ls_tab_get_root (step->tab);

  g_queue_push_tail (&root->steps, step);
  ls_tab_run_steps (root);
}

void
ls_tab_edit_full (LsTab *self, const char *label, const char *toast, LsEditFlags flags,
                  LsEditFunc func, LsCall *done)
{
  Step *step = step_new (self, done);

  step->edit = func;
  step->flags = flags;
  step->label = g_strdup (label);
  step->toast = g_strdup (toast);
  step->asked = ls_context_ref (self->context);
  step->selection_serial = self->selection_serial;
  add_step (step);
}

void
ls_tab_edit (LsTab *self, const char *label, LsEditFlags flags, LsEditFunc func, LsTabFunc done,
             gpointer data, GDestroyNotify free_data)
{
  g_autofree char *toast = flags & LS_EDIT_QUIET ? NULL : g_strdup_printf (_ ("Done: %s"), label);

  ls_tab_edit_full (self, label, toast, flags, func, ls_call_new (done, data, free_data));
}

void
ls_tab_queue (LsTab *self, gboolean after_save, LsTabFunc func, gpointer data,
              GDestroyNotify free_data)
{
  Step *step = step_new (self, ls_call_new (func, data, free_data));

  step->after_save = after_save;
  add_step (step);
}

void
ls_tab_drop_steps (LsTab *self)
{
  g_queue_clear_full (&self->steps, step_unref);
}
