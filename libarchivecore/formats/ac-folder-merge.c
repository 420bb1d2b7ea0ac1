#include "formats/ac-folder-merge.h"

#include "formats/ac-folder-ignore.h"
#include "formats/ac-folder-order.h"
#include "formats/ac-folder.h"
#include "model/ac-folders.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static AcList *
place_in_files (AcList *list, GPtrArray *files)
{
  GPtrArray *entries = ac_entries_new ();

  for (guint i = 0; i < list->length; i++)
    g_ptr_array_add (entries, ac_folder_entry_new (list->entries[i]->name, files->pdata[i], NULL));
  return ac_list_new (&ac_format_folder, entries);
}

static gboolean
is_same_line (const AcEntry *a, const AcEntry *b)
{
  return g_str_equal (a->name, b->name)
         && g_str_equal (ac_folder_file_of (a), ac_folder_file_of (b));
}

static gboolean
has_same_lines (AcList *a, AcList *b)
{
  for (guint i = 0; i < MIN (a->length, b->length); i++)
    if (!is_same_line (a->entries[i], b->entries[i]))
      return FALSE;
  return a->length == b->length;
}

static GHashTable *
collect_files (AcList *list)
{
  GHashTable *files = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < list->length; i++)
    g_hash_table_add (files, (gpointer) ac_folder_file_of (list->entries[i]));
  return files;
}

/* Whether reading the folder with no .lumporder would give the list back. */
static gboolean
has_default_order (AcList *list)
{
  g_autoptr (GPtrArray) sorted = ac_entries_new ();

  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;
      g_autofree char *folder = ac_name_dup_folder (name);

      if (!g_str_equal (name, ac_folder_file_of (list->entries[i]))
          || ac_ignore_matches (NULL, name) || ac_list_find_name (list, name) != i
          || (*folder != '\0' && ac_list_find_name (list, folder) == AC_NONE))
        return FALSE;
      g_ptr_array_add (sorted, ac_entry_ref (list->entries[i]));
    }
  ac_order_sort (sorted);
  return list->length == 0
         || memcmp (sorted->pdata, list->entries, list->length * sizeof (gpointer)) == 0;
}

/* Whether the lines of `theirs` that `merged` has are in the same order there. */
static gboolean
keeps_order_of (AcList *merged, AcList *theirs)
{
  g_autoptr (GHashTable) files = collect_files (merged);
  guint next = 0;

  for (guint i = 0; i < theirs->length; i++)
    {
      if (!g_hash_table_contains (files, ac_folder_file_of (theirs->entries[i])))
        continue;
      while (next < merged->length && !is_same_line (merged->entries[next], theirs->entries[i]))
        next++;
      if (next++ >= merged->length)
        return FALSE;
    }
  return TRUE;
}

static gboolean
are_side_by_side (const AcEntry *a, const AcEntry *b)
{
  g_autofree char *first = ac_name_dup_folder (a->name), *second = ac_name_dup_folder (b->name);

  return g_str_equal (first, second);
}

/* Ours, without the files that they removed, and with those that they added: before the file that
 * follows in their order, or else at the end of the folder. */
static AcList *
merge (AcList *ours, AcList *opened, AcList *theirs, GError **error)
{
  g_autoptr (GHashTable) in_ours = collect_files (ours), in_opened = collect_files (opened),
                         in_theirs = collect_files (theirs);
  g_autoptr (GHashTable) before =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) added = ac_entries_new ();
  GPtrArray *staying = ac_entries_new ();
  g_autoptr (AcList) kept = NULL, merged = NULL;

  for (guint i = 0; i < theirs->length; i++)
    {
      AcEntry *entry = theirs->entries[i];
      const char *file = ac_folder_file_of (entry);
      GPtrArray *run;
      guint start = added->len;

      if (!g_hash_table_contains (in_ours, file))
        {
          if (!g_hash_table_contains (in_opened, file))
            g_ptr_array_add (added, ac_entry_ref (entry));
          continue;
        }
      while (start > 0 && are_side_by_side (added->pdata[start - 1], entry))
        start--;
      g_hash_table_insert (before, (gpointer) file, run = ac_entries_new ());
      while (start < added->len)
        g_ptr_array_add (run, g_ptr_array_steal_index (added, start));
    }
  for (guint i = 0; i < ours->length; i++)
    {
      const char *file = ac_folder_file_of (ours->entries[i]);
      GPtrArray *run = g_hash_table_lookup (before, file);

      while (run != NULL && run->len > 0)
        g_ptr_array_add (staying, g_ptr_array_steal_index (run, 0));
      if (g_hash_table_contains (in_theirs, file) || !g_hash_table_contains (in_opened, file))
        g_ptr_array_add (staying, ac_entry_ref (ours->entries[i]));
    }
  kept = ac_list_new (&ac_format_folder, staying);
  merged = ac_folders_insert (kept, added, AC_NONE);
  if (keeps_order_of (merged, theirs))
    return g_steal_pointer (&merged);
  ac_fail (error, AC_ERROR_CHANGED,
           _ ("Another program has changed the order of the folder’s lumps since it was opened"));
  return NULL;
}

gboolean
ac_folder_plan_order (const char *root, AcList *list, GPtrArray *files, AcList *opened, AcList *now,
                      AcBlob **order, GError **error)
{
  g_autoptr (AcList) ours = place_in_files (list, files);
  g_autoptr (AcList) merged = NULL;
  g_autoptr (GPtrArray) merged_files = g_ptr_array_new ();
  gboolean has_file = ac_folder_has_order_file (root);

  *order = NULL;
  if (has_same_lines (ours, opened) || (!has_file && has_default_order (ours)))
    return TRUE;
  merged = has_same_lines (now, opened) || now->length == 0 ? ac_list_ref (ours)
                                                            : merge (ours, opened, now, error);
  if (merged == NULL)
    return FALSE;
  for (guint i = 0; i < merged->length; i++)
    g_ptr_array_add (merged_files, (gpointer) ac_folder_file_of (merged->entries[i]));
  if (has_file || !has_default_order (merged))
    *order = ac_order_format (merged, merged_files);
  return TRUE;
}
