#include "shell/ls-preview-load.h"

#include "shell/ls-window-private.h"

/* From a set of viewers to the one picked. Replaced and never changed, since workers read it. */
static GHashTable *choices;

LsPreviewLoad *
ls_preview_load_new (LsPreview *pane, LsContext *context, const char *wanted, gboolean use_choices)
{
  LsPreviewLoad *load = g_new0 (LsPreviewLoad, 1);

  load->pane = pane;
  load->context = ls_context_ref (context);
  load->wanted = g_strdup (wanted);
  load->choices = use_choices && choices != NULL ? g_hash_table_ref (choices) : NULL;
  load->claimers = g_ptr_array_new ();
  return load;
}

void
ls_preview_load_free (gpointer load)
{
  LsPreviewLoad *self = load;

  if (self->content != NULL && self->info->free_content != NULL)
    self->info->free_content (self->content);
  g_clear_error (&self->error);
  g_ptr_array_unref (self->claimers);
  g_clear_pointer (&self->choices, g_hash_table_unref);
  g_free (self->wanted);
  ls_context_unref (self->context);
  g_free (self);
}

static char *
name_set (GPtrArray *claimers)
{
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < claimers->len; i++)
    g_string_append_printf (name, "%s ", ((const LsViewerInfo *) claimers->pdata[i])->id);
  return g_string_free (name, FALSE);
}

void
ls_preview_remember_choice (GPtrArray *claimers, const LsViewerInfo *chosen)
{
  g_autoptr (GHashTable) old = choices;
  GHashTableIter iter;
  gpointer set, info;

  choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (old != NULL)
    for (g_hash_table_iter_init (&iter, old); g_hash_table_iter_next (&iter, &set, &info);)
      g_hash_table_insert (choices, g_strdup (set), info);
  g_hash_table_insert (choices, name_set (claimers), (gpointer) chosen);
}

static void
collect_claims (LsPreviewLoad *load)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (int));

  LS_FOR_EACH_FEATURE (feature)
    for (const LsViewerInfo *const *info = feature->viewers; info != NULL && *info != NULL; info++)
      {
        int claim = (*info)->claim (load->context);
        guint place = 0;

        if (claim <= LS_CLAIM_NONE)
          continue;
        while (place < claims->len && g_array_index (claims, int, place) >= claim)
          place++;
        g_array_insert_val (claims, place, claim);
        g_ptr_array_insert (load->claimers, (int) place, (gpointer) *info);
      }
}

static const LsViewerInfo *
pick (LsPreviewLoad *load)
{
  g_autofree char *set = name_set (load->claimers);
  const LsViewerInfo *chosen =
      load->choices != NULL ? g_hash_table_lookup (load->choices, set) : NULL;

  for (guint i = 0; i < load->claimers->len; i++)
    if (g_strcmp0 (((const LsViewerInfo *) load->claimers->pdata[i])->id, load->wanted) == 0)
      return load->claimers->pdata[i];

  return chosen != NULL || load->claimers->len == 0 ? chosen : load->claimers->pdata[0];
}

gboolean
ls_preview_load_run (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  LsPreviewLoad *load = data;

  load->type = ls_context_get_type (load->context);
  collect_claims (load);
  load->info = pick (load);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (load->info != NULL && load->info->load != NULL)
    load->content = load->info->load (load->context, cancellable, &load->error);
  return TRUE;
}
