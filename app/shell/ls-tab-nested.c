/* Archives within a tab's archive, and paths that lead into them. */
#include "document/ac-path.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-window-private.h"

typedef struct
{
  AcId id;
  AcEntry *entry;
  AcList *list;
  LsCall *opened;
} Nested;

typedef struct
{
  char *path;
  guint line;
  AcPath *found;
} Reveal;

static void
nested_free (gpointer data)
{
  Nested *nested = data;

  g_clear_pointer (&nested->entry, ac_entry_unref);
  g_clear_pointer (&nested->list, ac_list_unref);
  ls_call_unref (nested->opened);
  g_free (nested);
}

static gboolean
present_if_open (LsTab *self, Nested *nested)
{
  for (guint i = 0; i < ls_window_get_n_tabs (self->window); i++)
    {
      LsTab *tab = ls_window_get_nth_tab (self->window, i);

      if (tab->parent == self && ac_document_get_entry_id (tab->document) == nested->id)
        {
          ls_window_present_tab (self->window, tab);
          ls_call_run (tab, nested->opened);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
read_nested (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Nested *nested = data;
  guint index = ac_list_find_id (context->list, nested->id);

  if (index == AC_NONE)
    return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The lump is no longer in the archive"));

  nested->entry = ac_entry_ref (context->list->entries[index]);
  nested->list = ac_document_read_nested (context->list, index, error);
  return nested->list != NULL;
}

static void
add_nested (LsTab *self, gpointer data)
{
  Nested *nested = data;
  AcList *list = self->context->list;
  guint index = ac_list_find_id (list, nested->id);
  g_autoptr (AcDocument) document = NULL;

  if (index == AC_NONE || present_if_open (self, nested))
    return;
  if (list->entries[index]->blob != nested->entry->blob)
    {
      ls_tab_open_nested (self, nested->id, ls_call_run, ls_call_ref (nested->opened),
                          ls_call_unref);
      return;
    }

  document = ac_document_new_nested (self->document, list->entries[index], nested->list);
  ls_call_run (ls_window_add_document (self->window, document, self, NULL, NULL), nested->opened);
}

void
ls_tab_open_nested (LsTab *self, AcId id, LsTabFunc opened, gpointer data, GDestroyNotify free_data)
{
  Nested *nested = g_new0 (Nested, 1);

  nested->id = id;
  nested->opened = ls_call_new (opened, data, free_data);
  if (self->window == NULL || present_if_open (self, nested))
    nested_free (nested);
  else
    ls_tab_run_job (self, _ ("Open nested archive"), NULL, read_nested, add_nested, nested,
                    nested_free);
}

static Reveal *
reveal_new (const char *path, guint line)
{
  Reveal *reveal = g_new0 (Reveal, 1);

  reveal->path = g_strdup (path);
  reveal->line = line;
  return reveal;
}

static void
reveal_free (gpointer data)
{
  Reveal *reveal = data;

  g_free (reveal->path);
  g_clear_pointer (&reveal->found, ac_path_free);
  g_free (reveal);
}

static gboolean
find_path (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Reveal *reveal = data;
  g_autoptr (GError) first = NULL;

  /* Of several lumps with one name, the first will do. */
  reveal->found = ac_path_find (context->list, reveal->path, AC_NONE, &first);
  if (g_error_matches (first, AC_ERROR, AC_ERROR_AMBIGUOUS)
      && ac_list_find_name (context->list, reveal->path) != AC_NONE)
    reveal->found = ac_path_find (context->list, reveal->path,
                                  ac_list_find_name (context->list, reveal->path), NULL);
  if (reveal->found == NULL)
    g_propagate_error (error, g_steal_pointer (&first));
  return reveal->found != NULL;
}

static void
reveal_inside (LsTab *tab, gpointer data)
{
  Reveal *reveal = data;

  if (*reveal->path != '\0')
    ls_tab_reveal_path (tab, reveal->path, reveal->line);
}

static void
reveal_found (LsTab *self, gpointer data)
{
  Reveal *reveal = data;
  AcPath *found = reveal->found;

  /* Searches can end in any order, and the last that was asked for counts. */
  if (g_object_get_data (G_OBJECT (self), "last-reveal") != reveal)
    return;
  if (found->outer->len > 0)
    {
      AcEntry *entry =
          ((AcList *) found->outer->pdata[0])->entries[ac_selection_at (found->through, 0)];
      gsize skip = MIN (strlen (entry->name) + 1, strlen (reveal->path));

      ls_tab_open_nested (self, entry->id, reveal_inside,
                          reveal_new (reveal->path + skip, reveal->line), reveal_free);
    }
  else if (found->selection->len == 1)
    ls_tab_reveal (self, found->list->entries[ac_selection_at (found->selection, 0)]->id,
                   reveal->line);
  else if (found->list == self->context->list)
    {
      ls_window_present_tab (self->window, self);
      ls_tab_select (self, found->selection);
    }
}

void
ls_tab_reveal_path (LsTab *self, const char *path, guint line)
{
  Reveal *reveal = reveal_new (path, line);

  g_object_set_data (G_OBJECT (self), "last-reveal", reveal);
  ls_tab_run_job (self, _ ("Find lump"), NULL, find_path, reveal_found, reveal, reveal_free);
}
