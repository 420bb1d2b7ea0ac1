/* Loads the add-ons that a tab's archive names in REQUIRES.txt under it. */
#include "game/ac-requirements.h"
#include "shell/ls-latest-job.h"
#include "shell/ls-tab-private.h"

typedef struct
{
  AcStack *stack;
} Loading;

static gpointer
prepare (gpointer owner)
{
  LsTab *self = owner;
  Loading *loading = g_new (Loading, 1);

  loading->stack = ls_base_dup_stack (self->base, self->context->location);
  return loading;
}

static void
run (LsContext *context, gpointer job, GCancellable *cancellable)
{
  Loading *loading = job;
  g_autoptr (AcStack) below = loading->stack;

  loading->stack =
      ac_stack_dup_with_required (below, context->list, context->location, cancellable);
}

static void
show (gpointer owner, gpointer job)
{
  ls_tab_set_base (owner, ((Loading *) job)->stack);
}

static void
free_job (gpointer job)
{
  ac_stack_unref (((Loading *) job)->stack);
  g_free (job);
}

static AcBlob *
find_list (LsContext *context)
{
  guint index = context != NULL ? ac_requirements_find (context->list) : AC_NONE;

  return index != AC_NONE ? context->list->entries[index]->blob : NULL;
}

void
ls_tab_follow_required (LsTab *self, LsContext *before)
{
  static const LsLatestJob kind = { prepare, run, show, free_job };
  AcBlob *now = find_list (self->context);

  if (self->parent != NULL
      || (now == find_list (before)
          && (now == NULL || g_strcmp0 (before->location, self->context->location) == 0)))
    return;
  ls_latest_job_cancel (self);
  ls_latest_job_request (&kind, self, self);
}
