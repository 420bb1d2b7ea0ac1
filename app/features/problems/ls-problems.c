#include "features/problems/ls-problems.h"

#include "model/ac-name.h"
#include "model/ac-os.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"

struct _LsProblems
{
  GObject parent_instance;

  LsTab *tab; /* NULL once it is closed */
  AcReport *report;
  guint start_idle;
  char *news;        /* for the next report to tell, with its errors */
  gboolean is_known; /* the user has seen that, and needs only to hear of errors */
  guint cursor;      /* the finding last stepped to */
};

G_DEFINE_FINAL_TYPE (LsProblems, ls_problems, G_TYPE_OBJECT)

static guint changed_signal;

static void
mark_lumps (LsProblems *self)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LsLumpMark));

  for (guint i = 0; i < self->report->findings->len; i++)
    for (const AcFinding *finding = ac_report_at (self->report, i); finding != NULL;
         finding = finding->next)
      {
        LsLumpMark mark = { finding->id, finding->rule->severity == AC_SEVERITY_ERROR
                                             ? LS_MARK_ERROR
                                             : LS_MARK_WARNING };

        if (mark.id != 0)
          g_array_append_val (marks, mark);
      }
  ls_tab_set_marks (self->tab, (LsLumpMark *) marks->data, marks->len);
}

/* Only afterwards, so that nothing ever stands between users and saving their work. */
static void
tell_news (LsProblems *self)
{
  const AcReport *report = self->report;
  gboolean can_fix = FALSE;
  g_autofree char *news = g_steal_pointer (&self->news);
  g_autofree char *text = NULL;

  if (report->n_errors == 0 && !self->is_known)
    ls_tab_toast (self->tab, "%s", news);
  if (report->n_errors == 0)
    return;

  for (guint i = 0; i < report->n_errors; i++)
    can_fix |= ac_report_at (report, i)->fix != NULL;
  text = g_strdup_printf (ngettext ("%s, with %u error", "%s, with %u errors", report->n_errors),
                          news, report->n_errors);
  ls_tab_toast_action (self->tab, text, can_fix ? _ ("_Fix All") : _ ("_Show"),
                       can_fix ? "win.fix-all" : "win.show-problems");
}

typedef struct
{
  gboolean only_damage;
  AcReport *report;
} Check;

static gpointer
prepare_check (gpointer owner)
{
  Check *job = g_new0 (Check, 1);

  job->only_damage = ls_tab_is_game_unknown (LS_PROBLEMS (owner)->tab);
  return job;
}

static void
check (LsContext *context, gpointer data, GCancellable *cancellable)
{
  AcCheckOptions options = ls_context_get_check_options (context);
  Check *job = data;

  options.only_damage = job->only_damage;
  job->report = ac_check (context->list, &options, cancellable, NULL);
}

static void
show_report (gpointer owner, gpointer job)
{
  LsProblems *self = owner;
  AcReport **report = &((Check *) job)->report;

  if (*report == NULL)
    return;

  g_clear_pointer (&self->report, ac_report_unref);
  self->report = g_steal_pointer (report);
  mark_lumps (self);
  ls_tab_set_report (self->tab, self->report);
  g_signal_emit (self, changed_signal, 0);
  ls_window_update_actions (ls_tab_get_window (self->tab));
  if (self->news != NULL && !ls_latest_job_is_behind (self))
    tell_news (self);
}

static void
free_check (gpointer job)
{
  g_clear_pointer (&((Check *) job)->report, ac_report_unref);
  g_free (job);
}

/* A check is never cancelled: what it reads makes the next one quick. */
static void
refresh (LsProblems *self)
{
  static const LsLatestJob checking = { prepare_check, check, show_report, free_check };

  if (self->start_idle == 0)
    ls_latest_job_request (&checking, self, self->tab);
}

static gboolean
start_first_check (gpointer data)
{
  LsProblems *self = data;

  self->start_idle = 0;
  refresh (self);
  return G_SOURCE_REMOVE;
}

void
ls_problems_announce (LsProblems *self, const char *done)
{
  g_free (self->news);
  self->news = g_strdup (done);
  self->is_known = FALSE;
  refresh (self);
}

static void
on_saved (LsProblems *self)
{
  g_autofree char *done = g_strdup_printf (_ ("Saved %s"), ls_tab_get_context (self->tab)->title);

  ls_problems_announce (self, done);
  self->is_known = TRUE;
}

static void
on_closed (LsProblems *self)
{
  g_clear_handle_id (&self->start_idle, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->tab, self);
  g_clear_pointer (&self->report, ac_report_unref);
  g_clear_pointer (&self->news, g_free);
  self->tab = NULL;
}

LsProblems *
ls_problems_for_tab (LsTab *tab)
{
  LsTab *root = ls_tab_get_root (tab);
  LsProblems *self = g_object_get_data (G_OBJECT (root), "problems");

  if (self != NULL)
    return self;

  self = g_object_new (LS_TYPE_PROBLEMS, NULL);
  self->tab = root;
  g_object_set_data_full (G_OBJECT (root), "problems", self, g_object_unref);
  g_signal_connect_swapped (root, "list-changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (root, "stack-changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (root, "saved", G_CALLBACK (on_saved), self);
  g_signal_connect_swapped (root, "closed", G_CALLBACK (on_closed), self);
  /* The first check takes every core, so the list is painted before it. */
  self->start_idle = g_idle_add_full (G_PRIORITY_LOW, start_first_check, self, NULL);
  return self;
}

const AcReport *
ls_problems_get_report (LsProblems *self)
{
  return self->report;
}

void
ls_problems_reveal (LsProblems *self, const AcFinding *finding)
{
  if (self->tab != NULL && finding->id != 0)
    ls_tab_go_to_place (self->tab, finding->id, finding->span, finding->element);
}

void
ls_problems_step (LsProblems *self, int direction)
{
  guint count = self->report != NULL ? self->report->findings->len : 0;
  /* Leaving a text stores it, which may bring a new report. */
  g_autoptr (AcReport) held = count > 0 ? ac_report_ref (self->report) : NULL;
  const AcFinding *finding;

  if (count == 0)
    return;

  if (self->cursor >= count)
    self->cursor = direction > 0 ? 0 : count - 1;
  else
    self->cursor = (self->cursor + count + direction) % count;
  finding = ac_report_at (self->report, self->cursor);
  ls_problems_reveal (self, finding);
  /* The text editor tells the message of a line itself. */
  if (finding->span.line == 0)
    ls_tab_toast (self->tab, _ ("Problem %u of %u: %s"), self->cursor + 1, count,
                  ac_rule_get_title (finding->rule));
}

typedef struct
{
  const AcRule *rule;
  char *path;
  gboolean renames;
  gboolean only_damage;
} Fix;

static void
fix_free (gpointer data)
{
  Fix *fix = data;

  g_free (fix->path);
  g_free (fix);
}

static AcList *
fix_in_worker (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  AcCheckOptions options = ls_context_get_check_options (context);
  Fix *fix = data;

  options.only_damage = fix->only_damage;
  return ac_fix (context->list, &options, &(AcFixFilter){ fix->rule, fix->path }, cancellable,
                 error);
}

static void
on_saved_as (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (LsTab) tab = data;
  g_autoptr (GError) error = NULL;
  gboolean is_saved = ac_document_save_finish (AC_DOCUMENT (document), result, &error);

  if (ls_tab_get_window (tab) == NULL)
    return;
  if (is_saved)
    refresh (ls_problems_for_tab (tab));
  else
    ls_show_error (tab, _ ("Could Not Save"), error);
}

static void
on_rename_answered (gpointer tab, gboolean accepted, gpointer path)
{
  ac_document_save_async (ls_tab_get_document (tab), path, NULL, on_saved_as, g_object_ref (tab));
}

/* A file's name is no part of the history, so this fix asks, and leaves the old file alone. */
static void
offer_better_name (LsProblems *self)
{
  const char *path = self->report != NULL ? self->report->better_name : NULL;
  g_autofree char *name = NULL;
  g_autofree char *heading = NULL;
  LsQuestion question = {
    .body =
        _ ("The game reads this archive only under that extension. The old file is left as it is."),
    .accept = _ ("_Save")
  };

  if (path == NULL)
    return;

  name = g_filename_display_basename (path);
  heading = g_strdup_printf (_ ("Save as %s?"), name);
  question.heading = heading;
  if (!ac_document_can_save (ls_tab_get_document (self->tab))
      || ac_os_test (path, G_FILE_TEST_EXISTS))
    ls_tab_toast (self->tab, _ ("%s is taken or cannot be written: use Save As"), name);
  else
    ls_ask (self->tab, &question, on_rename_answered, g_strdup (path), g_free);
}

static void
on_fixed (LsTab *tab, gpointer data)
{
  if (((Fix *) data)->renames)
    offer_better_name (ls_problems_for_tab (tab));
}

void
ls_problems_fix (LsProblems *self, const AcRule *rule, const char *path)
{
  g_autofree char *label = NULL;
  Fix *fix;

  if (self->tab == NULL)
    return;

  label = rule != NULL ? g_strdup_printf (_ ("Fix “%s”"), ac_rule_get_title (rule))
                       : g_strdup (_ ("Fix all problems"));
  fix = g_new (Fix, 1);
  *fix = (Fix){ rule, g_strdup (path), rule == NULL || rule == &ac_rule_file_type_mismatch,
                ls_tab_is_game_unknown (self->tab) };
  ls_tab_edit (self->tab, label, LS_EDIT_DEFAULT, fix_in_worker, on_fixed, fix, fix_free);
}

typedef struct
{
  AcReport *report;
  const AcFinding *finding;
} Suggestion;

static void
suggestion_free (gpointer data)
{
  ac_report_unref (((Suggestion *) data)->report);
  g_free (data);
}

static AcList *
write_suggestion (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Suggestion *taken = data;

  return ac_report_take_suggestion (taken->report, taken->finding, context->list, error);
}

void
ls_problems_take_suggestion (LsProblems *self, const AcReport *report, const AcFinding *finding)
{
  g_autofree char *word = ac_name_to_display (finding->suggestion);
  g_autofree char *label = g_strdup_printf (_ ("Change to “%s”"), word);
  Suggestion *taken;

  if (self->tab == NULL)
    return;
  taken = g_new (Suggestion, 1);
  *taken = (Suggestion){ ac_report_ref ((AcReport *) report), finding };
  ls_tab_edit (self->tab, label, LS_EDIT_DEFAULT, write_suggestion, NULL, taken, suggestion_free);
}

static void
ls_problems_finalize (GObject *object)
{
  LsProblems *self = LS_PROBLEMS (object);

  g_clear_handle_id (&self->start_idle, g_source_remove);
  g_clear_pointer (&self->report, ac_report_unref);
  G_OBJECT_CLASS (ls_problems_parent_class)->finalize (object);
}

static void
ls_problems_class_init (LsProblemsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_problems_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_PROBLEMS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
ls_problems_init (LsProblems *self)
{
  self->cursor = AC_NONE;
}
