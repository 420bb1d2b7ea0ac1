/* What a context holds, in words. */
#include "shell/ls-context.h"

#include "model/ac-name.h"

#include <glib/gi18n.h>

typedef struct
{
  guint n_lumps;
  guint64 size;
} Totals;

static void
add_to_totals (Totals *totals, AcList *list, guint index)
{
  totals->n_lumps += !ac_list_is_folder_entry (list, index);
  totals->size += ac_blob_peek_size (list->entries[index]->blob);
}

static gpointer
make_totals (AcList *list)
{
  Totals *totals = g_new0 (Totals, 1);

  for (guint i = 0; i < list->length; i++)
    add_to_totals (totals, list, i);
  return totals;
}

static char *
describe_totals (const Totals *totals)
{
  g_autofree char *size = g_format_size (totals->size);

  return g_strdup_printf (ngettext ("%'u lump · %s", "%'u lumps · %s", totals->n_lumps),
                          totals->n_lumps, size);
}

char *
ls_context_dup_summary (LsContext *self)
{
  Totals totals = { 0 };

  for (guint i = 0; i < self->selection->len; i++)
    add_to_totals (&totals, self->list, ac_selection_at (self->selection, i));
  return describe_totals (&totals);
}

char *
ls_context_dup_list_summary (LsContext *self)
{
  return describe_totals (ac_list_get_memo (self->list, make_totals, g_free));
}

char *
ls_context_dup_subject (LsContext *self)
{
  guint count = 0;

  if (self->entry != NULL)
    return ac_name_to_display (ac_list_has_folders (self->list) ? ac_name_base (self->entry->name)
                                                                : self->entry->name);
  if (ls_context_get_lone_folder (self) != NULL)
    return ac_name_to_display (ac_name_base (self->roots[0]));

  for (guint i = 0; i < self->selection->len; i++)
    count += !ac_list_is_folder_entry (self->list, ac_selection_at (self->selection, i));
  return g_strdup_printf (ngettext ("%'u lump", "%'u lumps", count), count);
}
