#include "script/ac-underlines.h"

#include "game/ac-language.h"
#include "index/ac-scripts.h"
#include "media/text/ac-lines.h"
#include "model/ac-edit.h"

static void
underline_clear (gpointer data)
{
  g_free (((AcUnderline *) data)->message);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const AcUnderline *first = a, *second = b;

  return (first->span.start > second->span.start) - (first->span.start < second->span.start);
}

/* A finding that names only a line takes in all of it. */
static void
add (GArray *underlines, GBytes *text, AcSpan span, const char *message, gboolean is_error)
{
  AcUnderline underline = { span, g_strdup (message), is_error };
  gsize size;
  const char *data = ac_text_get_data (text, &size);

  if (span.end <= span.start)
    {
      g_autoptr (GArray) parts = ac_lines_split (text);

      underline.span.start = ac_lines_locate (text, parts, span.line);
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
    add (underlines, text, lua->error.span, lua->error.message, FALSE);
}

static gboolean
add_findings (GArray *underlines, AcList *list, guint index, GBytes *text,
              const AcCheckOptions *options, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcReport) report = ac_check (list, options, cancellable, error);
  g_autoptr (GPtrArray) findings = NULL;

  if (report == NULL)
    return FALSE;

  findings = ac_report_dup_for_lump (report, list->entries[index]->id);
  for (guint i = 0; i < findings->len && underlines->len < AC_MAX_UNDERLINES; i++)
    {
      const AcFinding *finding = findings->pdata[i];

      if (finding->span.line > 0)
        add (underlines, text, finding->span, finding->message,
             finding->rule->severity == AC_SEVERITY_ERROR);
    }
  return TRUE;
}

GArray *
ac_underlines_find (AcList *list, guint index, GBytes *text, const AcCheckOptions *options,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_new (text);
  g_autoptr (AcList) draft = ac_list_with_blob (list, index, blob);
  g_autoptr (GArray) underlines = g_array_new (FALSE, FALSE, sizeof (AcUnderline));

  g_array_set_clear_func (underlines, underline_clear);
  /* The game does not load a nested archive as an add-on. */
  if (list->depth == 0
      && !add_findings (underlines, draft, index, text, options, cancellable, error))
    return NULL;

  add_unrun_error (underlines, draft, index, text, options->game);
  g_array_sort (underlines, compare_places);
  return g_steal_pointer (&underlines);
}
