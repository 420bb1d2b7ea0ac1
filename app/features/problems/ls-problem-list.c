#include "features/problems/ls-problem-list.h"

#include "widgets/ls-pacer.h"

/* A group of more findings than this starts closed, unless it is the only one. */
#define MAX_OPEN_AT_FIRST 8
#define ROWS_A_FRAME 6
/* Wrapped text makes scrolling slow, so past this many of a group, messages get one line. */
#define MAX_IN_FULL 40

G_DEFINE_FINAL_TYPE (LsProblem, ls_problem, G_TYPE_OBJECT)

static void
ls_problem_class_init (LsProblemClass *klass)
{
  g_signal_new ("changed", LS_TYPE_PROBLEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ls_problem_init (LsProblem *self)
{
}

typedef enum
{
  GROUP_UNSEEN,
  GROUP_OPEN,
  GROUP_CLOSED
} GroupState;

typedef struct
{
  const AcFinding *finding; /* a heading's first */
  guint n_findings;
  guint n_fixable;
  gboolean is_open;
  gboolean is_brief;
  LsProblem *item; /* made when first asked for */
} Row;

struct _LsProblemList
{
  GObject parent_instance;

  AcReport *report;
  GArray *rows;
  GHashTable *groups; /* a rule -> its GroupState */
  LsPacer pacer;
  GtkWidget *view; /* owns the list */
};

#define ROW(rows, i) (&g_array_index ((rows), Row, (i)))

static guint
count_more (const AcFinding *finding)
{
  guint count = 0;

  while ((finding = finding->next) != NULL)
    count++;
  return count;
}

static void
copy_counts (LsProblem *item, const Row *row)
{
  item->n_fixable = row->n_fixable;
  item->n_findings = row->n_findings;
  item->is_open = row->is_open;
}

static LsProblem *
item_new (const AcReport *report, const Row *row)
{
  LsProblem *item = g_object_new (LS_TYPE_PROBLEM, NULL);

  item->rule = row->finding->rule;
  copy_counts (item, row);
  if (row->n_findings == 0)
    {
      item->is_brief = row->is_brief;
      item->report = report;
      item->finding = row->finding;
      item->n_more = count_more (row->finding);
    }
  return item;
}

static GType
get_item_type (GListModel *model)
{
  return LS_TYPE_PROBLEM;
}

static guint
get_n_items (GListModel *model)
{
  return LS_PROBLEM_LIST (model)->rows->len - LS_PROBLEM_LIST (model)->pacer.held;
}

static gpointer
get_item (GListModel *model, guint position)
{
  LsProblemList *self = LS_PROBLEM_LIST (model);
  GArray *rows = self->rows;

  if (position >= get_n_items (model))
    return NULL;
  if (position >= self->pacer.start)
    position += self->pacer.held;
  if (ROW (rows, position)->item == NULL)
    ROW (rows, position)->item = item_new (self->report, ROW (rows, position));
  return g_object_ref (ROW (rows, position)->item);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (LsProblemList, ls_problem_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
clear_row (gpointer data)
{
  g_autoptr (LsProblem) item = ((Row *) data)->item;

  if (item != NULL)
    {
      item->report = NULL;
      item->finding = NULL;
    }
}

static GArray *
rows_new (void)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, clear_row);
  return rows;
}

/* Adds the group that starts at the report's finding `first`, and returns its size. */
static guint
add_group (LsProblemList *self, guint first)
{
  const AcReport *report = self->report;
  Row heading = { .finding = ac_report_at (report, first) };
  GroupState state = GPOINTER_TO_UINT (g_hash_table_lookup (self->groups, heading.finding->rule));

  for (guint i = first;
       i < report->findings->len && ac_report_at (report, i)->rule == heading.finding->rule; i++)
    {
      heading.n_findings++;
      heading.n_fixable += ac_report_at (report, i)->fix != NULL;
    }
  if (state == GROUP_UNSEEN)
    state = heading.n_findings <= MAX_OPEN_AT_FIRST || heading.n_findings == report->findings->len
                ? GROUP_OPEN
                : GROUP_CLOSED;
  g_hash_table_insert (self->groups, (gpointer) heading.finding->rule, GUINT_TO_POINTER (state));
  heading.is_open = state == GROUP_OPEN;
  g_array_append_val (self->rows, heading);

  for (guint i = 0; heading.is_open && i < heading.n_findings; i++)
    {
      Row row = { .finding = ac_report_at (report, first + i), .is_brief = i >= MAX_IN_FULL };

      row.n_fixable = row.finding->fix != NULL;
      g_array_append_val (self->rows, row);
    }
  return heading.n_findings;
}

static gboolean
findings_look_alike (const AcFinding *a, const AcFinding *b)
{
  return a->id == b->id && a->span.line == b->span.line && (a->fix == NULL) == (b->fix == NULL)
         && g_str_equal (a->path, b->path) && g_str_equal (a->message, b->message)
         && count_more (a) == count_more (b) && a->element.kind == b->element.kind
         && a->element.number == b->element.number
         && ac_finding_can_take_suggestion (a) == ac_finding_can_take_suggestion (b);
}

/* Hands the old row's item on, if the new row is the same. A heading is updated in place, so that
 * it keeps the keyboard focus as it opens and closes. */
static gboolean
carry_over (LsProblemList *self, Row *old, Row *row)
{
  gboolean is_heading = row->n_findings > 0;

  if (old->finding->rule != row->finding->rule || (old->n_findings > 0) != is_heading
      || (!is_heading && !findings_look_alike (old->finding, row->finding)))
    return FALSE;

  row->item = g_steal_pointer (&old->item);
  if (is_heading && row->item != NULL)
    {
      copy_counts (row->item, row);
      g_signal_emit_by_name (row->item, "changed");
    }
  else if (row->item != NULL)
    {
      row->item->report = self->report;
      row->item->finding = row->finding;
    }
  return TRUE;
}

void
ls_problem_list_set_report (LsProblemList *self, const AcReport *report)
{
  g_autoptr (AcReport) old_report = self->report;
  g_autoptr (GArray) old = self->rows;
  guint head = 0, tail = 0, shorter, added;

  g_array_remove_range (old, self->pacer.start, self->pacer.held);
  self->report = report != NULL ? ac_report_ref ((AcReport *) report) : NULL;
  self->rows = rows_new ();
  for (guint i = 0; report != NULL && i < report->findings->len;)
    i += add_group (self, i);

  shorter = MIN (old->len, self->rows->len);
  while (head < shorter && carry_over (self, ROW (old, head), ROW (self->rows, head)))
    head++;
  while (head + tail < shorter
         && carry_over (self, ROW (old, old->len - 1 - tail),
                        ROW (self->rows, self->rows->len - 1 - tail)))
    tail++;

  added =
      ls_pacer_hold (&self->pacer, self->view, head, self->rows->len - head - tail, ROWS_A_FRAME);
  if (added > 0 || head + tail < old->len)
    g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail, added);
}

void
ls_problem_list_toggle (LsProblemList *self, const AcRule *rule)
{
  GroupState state = GPOINTER_TO_UINT (g_hash_table_lookup (self->groups, rule));

  g_hash_table_insert (self->groups, (gpointer) rule,
                       GUINT_TO_POINTER (state == GROUP_OPEN ? GROUP_CLOSED : GROUP_OPEN));
  ls_problem_list_set_report (self, self->report);
}

LsProblemList *
ls_problem_list_new (GtkWidget *view)
{
  LsProblemList *self = g_object_new (LS_TYPE_PROBLEM_LIST, NULL);

  self->view = view;
  self->pacer = (LsPacer){ self, ROWS_A_FRAME };
  return self;
}

static void
ls_problem_list_finalize (GObject *object)
{
  LsProblemList *self = LS_PROBLEM_LIST (object);

  g_array_unref (self->rows);
  g_hash_table_unref (self->groups);
  g_clear_pointer (&self->report, ac_report_unref);
  G_OBJECT_CLASS (ls_problem_list_parent_class)->finalize (object);
}

static void
ls_problem_list_class_init (LsProblemListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_problem_list_finalize;
}

static void
ls_problem_list_init (LsProblemList *self)
{
  self->rows = rows_new ();
  self->groups = g_hash_table_new (NULL, NULL);
}
