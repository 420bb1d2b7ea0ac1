/* A tab's work in the background, and the queue that keeps its edits in order. */
#include "model/ac-work.h"
#include "window/ls-tab-private.h"

typedef struct
{
  LsTab *tab;
  char *label;
  LsContext *context;
  GCancellable *cancellable;
  LsCall *call;
  GError *error;
  LsJobFunc job;

  /* An edit; with neither function, a step that only runs its call. */
  LsEditFunc edit;
  LsEditFlags flags;
  char *toast;
  gboolean after_save;
  guint selection_serial;
  AcList *result;
  GPtrArray *warnings;
} Work;

LsCall *
ls_call_new (LsTabFunc func, gpointer data, GDestroyNotify free_data)
{
  LsCall *self = g_rc_box_new (LsCall);

  *self = (LsCall){ func, data, free_data };
  return self;
}

LsCall *
ls_call_ref (LsCall *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_call (gpointer data)
{
  LsCall *self = data;

  if (self->free_data != NULL && self->data != NULL)
    self->free_data (self->data);
}

void
ls_call_unref (gpointer self)
{
  g_rc_box_release_full (self, clear_call);
}

void
ls_call_run (LsTab *tab, gpointer call)
{
  LsCall *self = call;

  if (self->func != NULL && tab->window != NULL)
    self->func (tab, self->data);
}

static Work *
work_new (LsTab *tab, const char *label, GCancellable *cancellable, LsCall *call)
{
  Work *work = g_new0 (Work, 1);

  work->tab = g_object_ref (tab);
  work->label = g_strdup (label);
  work->context = ls_context_ref (tab->context);
  work->cancellable = cancellable != NULL ? g_object_ref (cancellable) : ac_progress_new ();
  work->call = call;
  work->selection_serial = tab->selection_serial;
  return work;
}

static void
work_free (gpointer data)
{
  Work *work = data;

  ls_call_unref (work->call);
  g_clear_pointer (&work->warnings, g_ptr_array_unref);
  g_clear_pointer (&work->result, ac_list_unref);
  g_clear_error (&work->error);
  g_object_unref (work->cancellable);
  ls_context_unref (work->context);
  g_free (work->label);
  g_free (work->toast);
  g_object_unref (work->tab);
  g_free (work);
}

static gboolean
run_edit (Work *work)
{
  LsContext *context = work->context;

  work->result = work->edit (context, work->call->data, work->cancellable, &work->error);
  if (work->result == NULL)
    return FALSE;

  if ((work->flags & LS_EDIT_REVIEW) && work->result != context->list)
    work->warnings = ac_game_review_edit (context->game, context->list, work->result);
  ls_rows_prepare (work->result, context->game);
  return TRUE;
}

static void
run_in_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;
  gboolean ok = FALSE;

  if (!g_cancellable_is_cancelled (work->cancellable))
    ok = work->edit != NULL
             ? run_edit (work)
             : work->job (work->context, work->call->data, work->cancellable, &work->error);
  g_task_return_boolean (task, ok);
}

static void
start (Work *work, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, work);

  ls_progress_add (work->tab->progress, work->label, work->cancellable);
  g_task_set_task_data (task, work, NULL);
  g_task_run_in_thread (task, run_in_worker);
}

/* Whether the result is good and still wanted. Shows the error if there is one to show. */
static gboolean
finish (Work *work, GAsyncResult *result)
{
  gboolean ok = g_task_propagate_boolean (G_TASK (result), NULL);

  if (work->tab->window == NULL)
    return FALSE;

  ls_progress_remove (work->tab->progress, work->cancellable);
  if (!ok && work->error != NULL && work->label != NULL)
    {
      g_autofree char *heading = g_strdup_printf (_ ("“%s” Failed"), work->label);

      ls_show_error (work->tab, heading, work->error);
    }
  return ok && !g_cancellable_is_cancelled (work->cancellable);
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Work *work = data;

  if (finish (work, result))
    ls_call_run (work->tab, work->call);
  work_free (work);
}

void
ls_tab_run_job (LsTab *self, const char *label, GCancellable *cancellable, LsJobFunc func,
                LsTabFunc done, gpointer data, GDestroyNotify free_data)
{
  Work *work = work_new (self, label, cancellable, ls_call_new (done, data, free_data));

  work->job = func;
  if (self->window != NULL)
    start (work, on_job_done);
  else
    work_free (work);
}

static void
commit (gpointer owner, gboolean accepted, gpointer data)
{
  Work *work = data;
  LsTab *self = work->tab;

  if (work->result != work->context->list)
    {
      g_autoptr (AcList) before = NULL;

      ac_document_flush (self->document);
      before = ac_list_ref (self->context->list);
      ac_document_commit (self->document, work->context->list, work->result, work->label);
      if (work->flags & LS_EDIT_SELECT_NEW)
        ls_tab_select_new (self, before);
      if (work->toast != NULL)
        ls_tab_toast_undo (self, "%s", work->toast);
    }
  ls_call_run (self, work->call);
}

static void
end_step (gpointer data)
{
  g_autoptr (LsTab) root = g_object_ref (ls_tab_get_root (((Work *) data)->tab));

  work_free (data);
  root->step_running = FALSE;
  ls_tab_run_steps (root);
}

static void
ask_about_warnings (Work *work)
{
  g_autofree char *heading = g_strdup_printf (_ ("%s?"), work->label);
  g_autofree char *body =
      g_strdup_printf (_ ("This changes what %s loads:"), _ (work->context->game->label));
  LsQuestion question = { .heading = heading,
                          .body = body,
                          .accept = _ ("Do It _Anyway"),
                          .destructive = TRUE,
                          .extra = ls_lines_new (work->warnings) };

  ls_ask (work->tab, &question, commit, work, end_step);
}

static void
on_edit_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Work *work = data;
  gboolean ok = finish (work, result);

  if (ok && work->warnings != NULL && work->warnings->len > 0)
    {
      ask_about_warnings (work);
      return;
    }

  if (ok)
    commit (work->tab, TRUE, work);
  end_step (work);
}

/* Unless the user has selected something else since, the selection is what the edits before this
 * one made of it. So each press of Delete takes another lump. */
static void
start_edit (Work *work)
{
  LsTab *self = work->tab;
  g_autoptr (LsContext) asked = work->context;

  ac_document_flush (self->document);
  if (work->selection_serial == self->selection_serial)
    work->context = ls_context_ref (self->context);
  else
    work->context = ls_context_new_carried (self->context, asked);
  start (work, on_edit_done);
}

void
ls_tab_run_steps (LsTab *self)
{
  g_autoptr (LsTab) root = g_object_ref (ls_tab_get_root (self));
  Work *work;

  while (!root->step_running && (work = g_queue_peek_head (&root->steps)) != NULL)
    {
      if (work->after_save && ac_document_is_saving (root->document))
        return;

      g_queue_pop_head (&root->steps);
      root->step_running = TRUE;
      if (work->edit != NULL && work->tab->window != NULL)
        {
          start_edit (work);
          ls_window_update_actions (root->window);
          return;
        }

      if (work->edit == NULL)
        ls_call_run (work->tab, work->call);
      work_free (work);
      root->step_running = FALSE;
    }

  if (root->window != NULL)
    ls_window_update_actions (root->window);
}

static void
add_step (Work *work)
{
  LsTab *root = ls_tab_get_root (work->tab);

  g_queue_push_tail (&root->steps, work);
  ls_tab_run_steps (root);
}

void
ls_tab_edit_full (LsTab *self, const char *label, const char *toast, LsEditFlags flags,
                  LsEditFunc func, LsCall *done)
{
  Work *work = work_new (self, label, NULL, done);

  work->edit = func;
  work->flags = flags;
  work->toast = g_strdup (toast);
  add_step (work);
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
  Work *work = work_new (self, NULL, NULL, ls_call_new (func, data, free_data));

  work->after_save = after_save;
  add_step (work);
}

void
ls_tab_drop_steps (LsTab *self)
{
  g_queue_clear_full (&self->steps, work_free);
}

gboolean
ls_tab_is_busy (LsTab *self)
{
  return ls_progress_is_busy (self->progress) || !ls_tab_is_stack_ready (self);
}
