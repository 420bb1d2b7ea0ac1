#include "features/compare/ls-report.h"

#include "index/ac-conflicts.h"
#include "model/ac-name.h"
#include "store/ac-compare.h"
#include "store/ac-duplicates.h"

#include <glib/gi18n.h>

/* A row names this many of its other lumps. */
#define MOST_NAMED 6

static void
list_free (gpointer list)
{
  if (list != NULL)
    ac_list_unref (list);
}

static void
row_clear (gpointer data)
{
  LsReportRow *row = data;

  g_free (row->title);
  g_free (row->detail);
}

LsReport *
ls_report_new (LsReportKind kind)
{
  LsReport *self = g_atomic_rc_box_new0 (LsReport);

  self->kind = kind;
  self->lists = g_ptr_array_new_with_free_func (list_free);
  self->titles = g_ptr_array_new_with_free_func (g_free);
  self->rows = g_array_new (FALSE, FALSE, sizeof (LsReportRow));
  g_array_set_clear_func (self->rows, row_clear);
  return self;
}

void
ls_report_add_archive (LsReport *self, AcList *list, const char *title)
{
  g_ptr_array_add (self->lists, list != NULL ? ac_list_ref (list) : NULL);
  g_ptr_array_add (self->titles, g_strdup (title));
}

LsReport *
ls_report_new_like (const LsReport *self)
{
  LsReport *copy = ls_report_new (self->kind);

  for (guint i = 0; i < self->lists->len; i++)
    ls_report_add_archive (copy, self->lists->pdata[i], self->titles->pdata[i]);
  return copy;
}

LsReport *
ls_report_ref (LsReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
report_clear (gpointer data)
{
  LsReport *self = data;

  g_clear_pointer (&self->context, ls_context_unref);
  g_clear_pointer (&self->differences, g_array_unref);
  g_ptr_array_unref (self->lists);
  g_ptr_array_unref (self->titles);
  g_array_unref (self->rows);
  g_free (self->summary);
}

void
ls_report_unref (LsReport *self)
{
  g_atomic_rc_box_release_full (self, report_clear);
}

static AcList *
layer_at (const LsReport *self, guint layer)
{
  return self->lists->pdata[layer] != NULL ? self->lists->pdata[layer] : self->context->list;
}

static LsSide
side_of (const LsReport *self, AcLumpRef ref)
{
  return (LsSide){ ref.index != AC_NONE ? layer_at (self, ref.layer) : NULL, ref.index,
                   self->titles->pdata[ref.layer] };
}

static char *
dup_name (LsSide side)
{
  return side.list != NULL ? ac_name_to_display (side.list->entries[side.index]->name) : NULL;
}

static gboolean
fill_comparison (LsReport *self, GCancellable *cancellable, GError **error)
{
  static const char *const tags[][2] = {
    [AC_ADDED] = { N_ ("Added"), "success" },       [AC_REMOVED] = { N_ ("Removed"), "error" },
    [AC_CHANGED] = { N_ ("Changed"), "accent" },    [AC_RENAMED] = { N_ ("Renamed"), "warning" },
    [AC_REORDERED] = { N_ ("Moved"), "dim-label" },
  };
  guint count;

  self->differences = ac_compare (layer_at (self, 0), layer_at (self, 1), cancellable, error);
  if (self->differences == NULL)
    return FALSE;
  count = self->differences->len;
  for (guint i = 0; i < count; i++)
    {
      const AcDifference *difference = &g_array_index (self->differences, AcDifference, i);
      LsSide old = side_of (self, (AcLumpRef){ 0, difference->old_index }),
             new = side_of (self, (AcLumpRef){ 1, difference->new_index });
      LsReportRow row = { _ (tags[difference->kind][0]),
                          tags[difference->kind][1],
                          dup_name (new.list != NULL ? new : old),
                          NULL,
                          { old, new } };
      g_autofree char *old_name = difference->kind == AC_RENAMED ? dup_name (old) : NULL;

      if (old_name != NULL)
        row.detail = g_strdup_printf (_ ("Was %s"), old_name);
      g_array_append_val (self->rows, row);
    }
  self->summary =
      self->kind == LS_REPORT_SAVED
          ? g_strdup_printf (
              ngettext ("%'u change since the last save", "%'u changes since the last save", count),
              count)
          : g_strdup_printf (ngettext ("%'u difference from %s", "%'u differences from %s", count),
                             count, (char *) self->titles->pdata[0]);
  return TRUE;
}

/* The names of `refs`, but for the one at `skipped`. */
static char *
name_others (const LsReport *self, GArray *refs, guint skipped)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (refs->len, MOST_NAMED); i++)
    {
      AcLumpRef ref = ac_lump_ref_at (refs, i);
      g_autofree char *name = dup_name (side_of (self, ref));

      if (i == skipped)
        continue;
      g_string_append_printf (
          text, text->len > 0 ? ", %s" : "%s",
          self->kind == LS_REPORT_CONFLICTS ? (char *) self->titles->pdata[ref.layer] : name);
      if (self->kind == LS_REPORT_DUPLICATES && self->lists->pdata[ref.layer] != NULL)
        g_string_append_printf (text, " (%s)", (char *) self->titles->pdata[ref.layer]);
    }
  return g_string_free (g_string_append (text, refs->len > MOST_NAMED ? "…" : ""), FALSE);
}

static gboolean
fill_duplicates (LsReport *self, AcList *const *layers, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) duplicates =
      ac_find_duplicates (layers, self->lists->len, self->lists->len - 1, cancellable, error);
  g_autofree char *total_size = NULL;
  guint64 total = 0;

  if (duplicates == NULL)
    return FALSE;
  for (guint i = 0; i < duplicates->len; i++)
    {
      const AcDuplicate *duplicate = duplicates->pdata[i];
      LsSide first = side_of (self, ac_lump_ref_at (duplicate->copies, 0)),
             second = side_of (self, ac_lump_ref_at (duplicate->copies, 1));
      g_autofree char *wasted = g_format_size (duplicate->wasted),
                      *others = name_others (self, duplicate->copies, 1);
      LsReportRow row = { g_intern_string (wasted),
                          "dim-label",
                          dup_name (second),
                          g_strdup_printf (_ ("Same as %s"), others),
                          { first, second } };

      g_array_append_val (self->rows, row);
      total += duplicate->wasted;
    }
  total_size = g_format_size (total);
  self->summary = g_strdup_printf (
      ngettext ("%u repeated lump wastes %s", "%u repeated lumps waste %s", duplicates->len),
      duplicates->len, total_size);
  return TRUE;
}

static gboolean
fill_conflicts (LsReport *self, AcList *const *layers, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) conflicts =
      ac_find_conflicts (self->context->game, layers, self->lists->len, cancellable, error);

  if (conflicts == NULL)
    return FALSE;
  for (guint i = 0; i < conflicts->len; i++)
    {
      const AcConflict *conflict = conflicts->pdata[i];
      guint last = conflict->namesakes->len - 1;
      LsSide loser = side_of (self, ac_lump_ref_at (conflict->namesakes, last - 1)),
             winner = side_of (self, ac_lump_ref_at (conflict->namesakes, last));
      g_autofree char *others = name_others (self, conflict->namesakes, last);
      LsReportRow row = { _ ("Others"),
                          "dim-label",
                          ac_name_to_display (conflict->name),
                          g_strdup_printf (_ ("%s wins over %s"), winner.archive, others),
                          { loser, winner } };

      for (guint k = 0; k <= last; k++)
        if (self->lists->pdata[ac_lump_ref_at (conflict->namesakes, k).layer] == NULL)
          {
            row.tag = k == last ? _ ("Wins") : _ ("Loses");
            row.style = k == last ? "success" : "error";
            row.sides[0] =
                k == last ? loser : side_of (self, ac_lump_ref_at (conflict->namesakes, k));
          }
      g_array_append_val (self->rows, row);
    }
  self->summary = g_strdup_printf (
      ngettext ("%u name in conflict", "%u names in conflict", conflicts->len), conflicts->len);
  return TRUE;
}

gboolean
ls_report_fill (LsContext *context, LsReport *self, GCancellable *cancellable, GError **error)
{
  g_autofree AcList **layers = g_new (AcList *, self->lists->len);

  self->context = ls_context_ref (context);
  for (guint i = 0; i < self->lists->len; i++)
    layers[i] = layer_at (self, i);
  if (self->kind == LS_REPORT_DUPLICATES)
    return fill_duplicates (self, layers, cancellable, error);
  if (self->kind == LS_REPORT_CONFLICTS)
    return fill_conflicts (self, layers, cancellable, error);
  return fill_comparison (self, cancellable, error);
}
