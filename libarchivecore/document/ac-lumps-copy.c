/* Lumps on their way into an archive, from another or from files. */
#include "document/ac-lumps.h"

#include "formats/ac-folder.h"
#include "formats/ac-sizes.h"
#include "hooks/ac-convert.h"
#include "model/ac-blob-private.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "model/ac-work.h"

static gboolean
detach_entry (guint index, gpointer user_data, GError **error)
{
  GPtrArray *entries = user_data;
  AcEntry *entry = entries->pdata[index];
  g_autoptr (AcBlob) blob = ac_blob_dup_detached (entry->blob, error);

  if (blob == NULL)
    return ac_fail_at (error, entry->name);
  entries->pdata[index] = ac_entry_new_like (entry, 0, NULL, blob);
  ac_entry_unref (entry);
  return TRUE;
}

AcList *
ac_lumps_copy (AcList *list, GArray *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  for (guint i = 0; i < selection->len; i++)
    g_ptr_array_add (entries, ac_entry_ref (list->entries[ac_selection_at (selection, i)]));
  if (!ac_work_for_each (entries->len, detach_entry, entries, cancellable, error))
    return NULL;
  return ac_list_new_like (list, g_steal_pointer (&entries));
}

GArray *
ac_lumps_select_lost (AcList *list)
{
  GArray *selection = ac_selection_new ();

  for (guint i = 0; i < list->length; i++)
    {
      g_autoptr (AcFile) file = ac_blob_dup_file (list->entries[i]->blob);

      if (file != NULL && !ac_list_is_folder_entry (list, i) && !ac_file_is_intact (file))
        g_array_append_val (selection, i);
    }
  return selection;
}

static gboolean
add_folder (GPtrArray *entries, const char *path, const char *name, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (AcList) folder = ac_folder_read (path, cancellable, error);
  g_autofree char *prefix = g_strconcat (name, "/", NULL);

  if (folder == NULL)
    return FALSE;
  g_ptr_array_add (entries, ac_entry_new (prefix, NULL));
  for (guint i = 0; i < folder->length; i++)
    {
      g_autofree char *full = g_strconcat (prefix, folder->entries[i]->name, NULL);

      g_ptr_array_add (entries, ac_entry_new (full, folder->entries[i]->blob));
    }
  return TRUE;
}

static gboolean
add_path (GPtrArray *entries, const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_path_get_basename (absolute);
  g_autoptr (AcBlob) file = NULL;
  g_autoptr (AcBlob) copy = NULL;

  if (ac_os_test (path, G_FILE_TEST_IS_DIR))
    return add_folder (entries, path, name, cancellable, error);
  /* Copied at once, so as not to hold thousands of files open. */
  file = ac_blob_open (path, error);
  copy = file != NULL ? ac_blob_dup_detached (file, error) : NULL;
  if (copy != NULL)
    g_ptr_array_add (entries, ac_entry_new (name, copy));
  return copy != NULL;
}

GPtrArray *
ac_lumps_read_files (const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  if (!ac_files_check_sizes (paths, NULL, cancellable, error))
    return NULL;
  for (; *paths != NULL; paths++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error)
        || !add_path (entries, *paths, cancellable, error))
      {
        ac_fail_at (error, *paths);
        return NULL;
      }
  return ac_work_for_each (entries->len, detach_entry, entries, cancellable, error)
             ? g_steal_pointer (&entries)
             : NULL;
}

typedef struct
{
  GPtrArray *entries;
  const char *type;
  const AcConvertOptions *options;
} Conversion;

static gboolean
convert_entry (guint index, gpointer user_data, GError **error)
{
  const Conversion *self = user_data;
  AcEntry *entry = self->entries->pdata[index];
  AcConvertOptions options = *self->options;
  const AcType *type = ac_type_find (self->type);
  g_autoptr (AcBlob) blob = NULL;
  g_autofree char *name = NULL;

  if (g_str_has_suffix (entry->name, "/"))
    return TRUE;
  if (options.name == NULL)
    options.name = entry->name;
  blob = ac_convert_blob (entry->blob, NULL, self->type, &options, error);
  if (blob == NULL)
    return ac_fail_at (error, entry->name);
  if (type != NULL && type->extension != NULL && blob != entry->blob)
    name = ac_name_with_extension (entry->name, type->extension);
  self->entries->pdata[index] = ac_entry_new_edited (entry, name, blob);
  ac_entry_unref (entry);
  return TRUE;
}

GPtrArray *
ac_lumps_convert_files (GPtrArray *entries, const char *type, const AcConvertOptions *options,
                        GError **error)
{
  g_autoptr (GPtrArray) converted = ac_entries_new ();

  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (converted, ac_entry_ref (entries->pdata[i]));
  return ac_work_for_each (converted->len, convert_entry, &(Conversion){ converted, type, options },
                           options->cancellable, error)
             ? g_steal_pointer (&converted)
             : NULL;
}
