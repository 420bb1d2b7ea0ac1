/* Building an archive from a folder project, or from any list. */
#include "document/ac-storage.h"

#include "formats/ac-folder.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"

#include <glib/gi18n-lib.h>

static gboolean
lies_at (const char *path, const char *output)
{
  return g_str_has_prefix (path, output) && strchr ("/", path[strlen (output)]) != NULL;
}

/* Where a folder project is, by one of its files; NULL if it has none. */
static char *
dup_root (AcList *list)
{
  for (guint i = 0; i < list->length; i++)
    {
      const char *relative = ac_folder_entry_get_file (list->entries[i]);
      g_autoptr (AcFile) file = relative != NULL ? ac_blob_dup_file (list->entries[i]->blob) : NULL;

      if (file != NULL && g_str_has_suffix (file->path, relative))
        return g_strndup (file->path, strlen (file->path) - strlen (relative));
    }
  return NULL;
}

static gboolean
is_output (const AcEntry *entry, const char *root, const char *output)
{
  g_autofree char *path = root != NULL && ac_folder_entry_get_file (entry) != NULL
                              ? g_strconcat (root, ac_folder_entry_get_file (entry), NULL)
                              : NULL;

  return path != NULL && lies_at (path, output);
}

/* Whether a folder entry is there only to hold the output. */
static gboolean
only_leads_to_output (AcList *list, guint index, const char *root, const char *output)
{
  const char *folder = ac_folder_entry_get_file (list->entries[index]);

  if (root == NULL || folder == NULL || !ac_list_is_folder_entry (list, index)
      || !g_str_has_prefix (output, root) || !g_str_has_prefix (output + strlen (root), folder))
    return FALSE;

  for (guint i = 0; i < list->length; i++)
    {
      const AcEntry *entry = list->entries[i];

      if (g_str_has_prefix (entry->name, folder) && !is_output (entry, root, output)
          && !(ac_list_is_folder_entry (list, i)
               && g_str_has_prefix (output + strlen (root), entry->name)))
        return FALSE;
    }
  return TRUE;
}

AcList *
ac_list_new_packed (AcList *list, const char *file_name, const char *output, GError **error)
{
  g_autoptr (AcList) kind = ac_list_new_for_file_name (file_name, error);
  g_autofree char *resolved = ac_os_resolve (output);
  g_autofree char *root = dup_root (list);
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  if (kind == NULL)
    return NULL;
  for (guint i = 0; i < list->length; i++)
    {
      if (is_output (list->entries[i], root, resolved)
          || only_leads_to_output (list, i, root, resolved))
        continue;
      if (ac_list_is_folder_entry (list, i) && !ac_list_has_folders (kind))
        {
          ac_fail (
              error, AC_ERROR_INVALID,
              _ ("A %s has no folders: convert the add-on instead, which turns them into marker blocks"),
              kind->format->label);
          return NULL;
        }
      g_ptr_array_add (entries, ac_entry_new (list->entries[i]->name, list->entries[i]->blob));
    }
  return ac_list_new_like (kind, g_steal_pointer (&entries));
}

gboolean
ac_storage_pack (AcList *list, const char *path, AcLevel level, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (AcList) packed = ac_list_new_packed (list, path, path, error);

  return packed != NULL ? ac_storage_write (packed, path, level, cancellable, error)
                        : ac_fail_at (error, path);
}
