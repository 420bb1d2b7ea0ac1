#include "script/ac-underlines.h"

#include "game/ac-language.h"
#include "index/ac-scripts.h"
#include "media/text/ac-lines.h"
#include "model/ac-edit.h"

static void
underline_clear (gpointer data)
{
  g_free (((AcUnderline *) data)->message);
  g_free (((AcUnderline *) data)->suggestion);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const AcUnderline *first = a, *second = b;

  return (first->span.start > second->span.start) - (first->span.start < second->span.start);
}

/* A finding that names only a line takes in all of it. */
static void
add (GArray *underlines, GBytes *text, AcUnderline underline)
{
  AcSpan span = underline.span;
  gsize size;
  const char *data = ac_text_get_data (text, &size);

  if (span.end <= span.start)
    {
      g_autoptr (GArray) parts = ac_lines_split (text);

      underline.span.start = ac_lines_locate (text, parts, MAX (span.line, 1));
      underline.span.end = ac_lines_find_next (data, size, underline.span.start);
    }
  g_array_append_val (underlines, underline);
}

static void
add_unrun_error (GArray *underlines, AcList *list, guint index, GBytes *text, const AcGame *game)
{
  const AcLua *lua;

  if (game->list_scripts == NULL || ac_language_find (list, index)->number != AC_LANGUAGE_LUA
      || game->list_scripts (list)->live_of[index] != AC_NONE)
    return;

  lua = ac_reader_get (&ac_lua_reader, list->entries[index]->blob, text);
  if (lua->error.message != NULL)
    add (underlines, text, (AcUnderline){ lua->error.span, g_strdup (lua->error.message) });
}

static void
add_findings (GArray *underlines, const AcReport *report, guint index, GBytes *text,
              gboolean with_whole)
{
  g_autoptr (GPtrArray) findings =
      ac_report_dup_for_lump (report, report->list->entries[index]->id);

  for (guint i = 0; i < findings->len && underlines->len < AC_MAX_UNDERLINES; i++)
    {
      const AcFinding *finding = findings->pdata[i];

      if (finding->span.line > 0 || with_whole)
        add (underlines, text,
             (AcUnderline){ finding->span, g_strdup (finding->message),
                            finding->rule->severity == AC_SEVERITY_ERROR, finding->rule,
                            ac_finding_dup_replacement (finding, text), finding->fix != NULL });
    }
}

/* `report` may be NULL. */
static GArray *
collect (const AcReport *report, const AcGame *game, AcList *list, guint index, GBytes *text,
         gboolean with_whole)
{
  GArray *underlines = g_array_new (FALSE, FALSE, sizeof (AcUnderline));

  g_array_set_clear_func (underlines, underline_clear);
  if (report != NULL)
    add_findings (underlines, report, index, text, with_whole);
  add_unrun_error (underlines, list, index, text, game);
  g_array_sort (underlines, compare_places);
  return underlines;
}

GArray *
ac_underlines_find (AcList *list, guint index, GBytes *text, const AcCheckOptions *options,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_new (text);
  g_autoptr (AcList) draft = ac_list_with_blob (list, index, blob);
  g_autoptr (AcReport) report = NULL;

  /* The game does not load a nested archive as an add-on. */
  if (list->depth == 0 && (report = ac_check (draft, options, cancellable, error)) == NULL)
    return NULL;
  return collect (report, options->game, draft, index, text, FALSE);
}

GArray *
ac_underlines_from_report (const AcReport *report, guint index, GBytes *text)
{
  return collect (report, report->game, report->list, index, text, TRUE);
}

static gboolean
differs_only_in_text (AcList *before, AcList *after, guint index)
{
  if (after == NULL || after->length != before->length)
    return FALSE;
  for (guint i = 0; i < before->length; i++)
    if (!g_str_equal (before->entries[i]->name, after->entries[i]->name)
        || (before->entries[i]->blob != after->entries[i]->blob) != (i == index))
      return FALSE;
  return TRUE;
}

char *
ac_underline_dup_fix (const AcUnderline *self, AcList *list, guint index, GBytes *text,
                      const AcCheckOptions *options, AcSpan *span)
{
  g_autoptr (AcBlob) blob = ac_blob_new (text);
  g_autoptr (AcList) draft = ac_list_with_blob (list, index, blob), fixed = NULL;
  AcFixFilter filter = { self->rule, list->entries[index]->name };
  g_autoptr (GBytes) after = NULL;
  gsize size, head, tail;
  const char *data = ac_text_get_data (text, &size);

  fixed = self->has_fix ? ac_fix (draft, options, &filter, NULL, NULL) : NULL;
  if (!differs_only_in_text (draft, fixed, index)
      || (after = ac_blob_read (fixed->entries[index]->blob, NULL)) == NULL)
    return NULL;

  /* Whole lines, so that no character or line end is cut in two. */
  ac_text_compare (text, after, &head, &tail);
  head = ac_lines_find_start (data, head - (head > 0 && data[head - 1] == '\r'));
  tail = size - ac_lines_find_next (data, size, size - tail);
  *span = (AcSpan){ head, size - tail, 1 + ac_lines_count (data, size, 0, head) };
  data = ac_text_get_data (after, &size);
  return g_strndup (data + head, size - tail - head);
}
