/* Saving into a folder, file by file. */
#include "formats/ac-folder.h"

#include "formats/ac-file-names.h"
#include "formats/ac-folder-ignore.h"
#include "formats/ac-folder-order.h"
#include "model/ac-blob-private.h"
#include "model/ac-change.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *file;
  AcBlob *blob;
  const AcEntry *old; /* what it replaces, or NULL */
  AcOutput *output;
  AcStamp stamp;
  AcFile *written; /* once it is in place */
} Write;

typedef struct
{
  char *root;
  AcList *list;
  GPtrArray *files;   /* by index in `list` */
  GArray *writes;     /* of Write */
  GPtrArray *leaving; /* entries whose file or folder is removed */
  GPtrArray *made;    /* folders that this save created, outermost first */
  GPtrArray *spares;  /* the files of the first writes, which last only as long as the save */
  AcBlob *order;
  GCancellable *cancellable;
} Save;

static void
write_clear (gpointer data)
{
  g_clear_pointer (&((Write *) data)->output, ac_output_free);
  g_clear_pointer (&((Write *) data)->written, ac_file_unref);
}

static void
save_clear (Save *self)
{
  g_array_unref (self->writes);
  for (guint i = self->made->len; i > 0; i--)
    ac_os_remove (self->made->pdata[i - 1], NULL);
  g_ptr_array_unref (self->made);
  g_ptr_array_unref (self->spares);
  g_ptr_array_unref (self->leaving);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->order, ac_blob_unref);
  g_free (self->root);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Save, save_clear)

static char *
path_of (const Save *self, const char *file)
{
  return g_strconcat (self->root, "/", file, NULL);
}

static gboolean
is_folder (const char *file)
{
  return g_str_has_suffix (file, "/");
}

static const char *
file_of (const AcEntry *entry)
{
  const char *file = ac_folder_entry_get_file (entry);

  return file != NULL ? file : entry->name;
}

static void
plan_files (Save *self, AcList *opened)
{
  AcList *list = self->list;
  g_autofree const char **fixed = g_new0 (const char *, list->length + 1);
  g_autoptr (GHashTable) on_disk = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < opened->length; i++)
    g_hash_table_insert (on_disk, (gpointer) file_of (opened->entries[i]), opened->entries[i]);
  for (guint i = 0; i < list->length; i++)
    {
      guint index = ac_list_find_key (opened, ac_list_get_key (list, i));
      const char *file = index != AC_NONE ? file_of (opened->entries[index]) : NULL;

      /* A .lumporder may list one file twice; each lump then gets its own. */
      if (file != NULL && (g_hash_table_add (used, (gpointer) file) || is_folder (file)))
        fixed[i] = file;
    }

  self->files = ac_file_names_assign (list, fixed);
  for (guint i = 0; i < list->length; i++)
    {
      Write write = { self->files->pdata[i], list->entries[i]->blob };

      write.old = g_hash_table_lookup (on_disk, write.file);
      g_hash_table_add (used, (gpointer) write.file);
      if (!is_folder (write.file)
          && (write.old == NULL || !ac_blob_is_same_file (write.old->blob, write.blob)))
        g_array_append_val (self->writes, write);
    }
  for (guint i = 0; i < opened->length; i++)
    if (g_hash_table_add (used, (gpointer) file_of (opened->entries[i])))
      g_ptr_array_add (self->leaving, opened->entries[i]);
}

/* Where lumps trade names, a file is replaced before its content has reached its new name. That
 * content gets a visible file of its own first, so that a kill in between loses nothing. */
static void
plan_spares (Save *self)
{
  g_autoptr (GHashTable) sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) spares = g_array_new (FALSE, FALSE, sizeof (Write));

  for (guint i = self->writes->len; i > 0; i--)
    {
      const Write *write = &g_array_index (self->writes, Write, i - 1);
      g_autoptr (AcFile) source = ac_blob_dup_file (write->blob);
      g_autofree char *path = path_of (self, write->file);

      if (write->old != NULL && g_hash_table_contains (sources, path))
        {
          char *file = g_strdup_printf ("%s.%04x.kept", write->file, g_random_int () & 0xffff);

          g_ptr_array_add (self->spares, file);
          g_array_append_vals (spares, &(Write){ file, write->old->blob }, 1);
        }
      if (source != NULL)
        g_hash_table_add (sources, g_strdup (source->path));
    }
  g_array_prepend_vals (self->writes, spares->data, spares->len);
}

static void
remove_spares (const Save *self)
{
  for (guint i = 0; i < self->spares->len; i++)
    {
      g_autofree char *path = path_of (self, self->spares->pdata[i]);

      ac_os_remove (path, NULL);
    }
}

/* Whether reading the folder with no .lumporder would give the list back. */
static gboolean
has_default_order (Save *self, AcIgnore *ignore)
{
  g_autoptr (GPtrArray) sorted = ac_entries_new ();
  AcList *list = self->list;

  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;
      g_autofree char *folder = ac_name_dup_folder (name);

      if (!g_str_equal (name, self->files->pdata[i]) || ac_ignore_matches (ignore, name)
          || ac_list_find_name (list, name) != i
          || (*folder != '\0' && ac_list_find_name (list, folder) == AC_NONE))
        return FALSE;
      g_ptr_array_add (sorted, ac_entry_ref (list->entries[i]));
    }
  ac_order_sort (sorted);
  return list->length == 0
         || memcmp (sorted->pdata, list->entries, list->length * sizeof (gpointer)) == 0;
}

static gboolean
plan_order (Save *self, GError **error)
{
  g_autoptr (AcIgnore) ignore = ac_ignore_load (self->root, error);
  g_autoptr (GBytes) old = NULL;
  g_autoptr (GBytes) fresh = NULL;
  g_autofree char *path = path_of (self, AC_ORDER_FILE);

  if (ignore == NULL || !ac_folder_read_own_file (self->root, AC_ORDER_FILE, &old, error))
    return FALSE;
  if (old == NULL && has_default_order (self, ignore))
    return TRUE;
  self->order = ac_order_format (self->list, self->files);
  fresh = ac_blob_read (self->order, NULL);
  if (old != NULL && g_bytes_equal (old, fresh))
    return TRUE;

  /* The user never asked for this file, so a stranger's project must not aim it at another. */
  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return ac_fail (
               error, AC_ERROR_INVALID,
               _ ("It is a symbolic link, and Lumpsmith writes it only as a file of the folder’s own"))
           || ac_fail_at (error, AC_ORDER_FILE);
  g_array_append_vals (self->writes, &(Write){ AC_ORDER_FILE, self->order }, 1);
  return TRUE;
}

/* That the file is as it was read, or for NULL, that there is none. */
static gboolean
check_unchanged (const Save *self, const char *file, const AcEntry *old, GError **error)
{
  g_autofree char *path = path_of (self, file);
  g_autoptr (AcFile) expected = old != NULL ? ac_blob_dup_file (old->blob) : NULL;
  AcStamp stamp = { 0 };

  /* A link to nothing counts as there, or a new lump would be written wherever it points. */
  if (is_folder (file) || g_str_equal (file, AC_ORDER_FILE)
      || (!ac_os_stamp_path (path, &stamp, NULL)
          && (old != NULL || !g_file_test (path, G_FILE_TEST_IS_SYMLINK))))
    return TRUE;
  if (old == NULL)
    ac_fail (error, AC_ERROR_CHANGED, _ ("The folder already has something else of this name"));
  else if (expected == NULL || !ac_file_matches (expected, &stamp))
    ac_fail (error, AC_ERROR_CHANGED, _ ("Another program has changed the file"));
  else
    return TRUE;
  return ac_fail_at (error, file);
}

static gboolean
check_all_unchanged (const Save *self, GError **error)
{
  for (guint i = 0; i < self->writes->len; i++)
    {
      const Write *write = &g_array_index (self->writes, Write, i);

      if (!check_unchanged (self, write->file, write->old, error))
        return FALSE;
    }
  for (guint i = 0; i < self->leaving->len; i++)
    if (!check_unchanged (self, file_of (self->leaving->pdata[i]), self->leaving->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
make_folders (Save *self, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->files->len; i++)
    {
      const char *file = self->files->pdata[i];

      for (const char *slash = strchr (file, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
        {
          char *folder = g_strndup (file, slash - file);
          g_autofree char *path = path_of (self, folder);

          if (!g_hash_table_add (seen, folder) || g_file_test (path, G_FILE_TEST_IS_DIR))
            continue;
          if (!ac_os_make_folders (path, 0777, error))
            return ac_fail_at (error, file);
          g_ptr_array_add (self->made, g_steal_pointer (&path));
        }
    }
  return TRUE;
}

static gboolean
prepare_write (guint index, gpointer user_data, GError **error)
{
  const Save *self = user_data;
  Write *write = &g_array_index (self->writes, Write, index);
  g_autofree char *path = path_of (self, write->file);

  write->output = ac_output_new_file (path, error);
  return (write->output != NULL
          && ac_output_write_blob (write->output, write->blob, self->cancellable, error)
          && ac_output_seal (write->output, FALSE, error)
          && ac_output_get_stamp (write->output, &write->stamp, error))
         || ac_fail_at (error, write->file);
}

static gboolean
keep_entries (GHashTable *going, AcEntry *const *entries, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    {
      AcList *nested = ac_blob_get_list (entries[i]->blob);
      g_autoptr (AcFile) file = ac_blob_dup_file (entries[i]->blob);

      /* An edited nested archive may still read its other lumps from the file that it replaces. */
      if ((nested != NULL && !keep_entries (going, nested->entries, nested->length, error))
          || (file != NULL && g_hash_table_contains (going, file->path) && ac_file_is_intact (file)
              && !ac_blob_detach (entries[i]->blob, error)))
        return ac_fail_at (error, entries[i]->name);
    }
  return TRUE;
}

/* Keeps readable every blob, the history's too, whose file is about to go. */
static gboolean
keep_displaced (const Save *self, GPtrArray *others, GError **error)
{
  g_autoptr (GHashTable) going = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->writes->len; i++)
    g_hash_table_add (going, path_of (self, g_array_index (self->writes, Write, i).file));
  for (guint i = 0; i < self->leaving->len; i++)
    g_hash_table_add (going, path_of (self, file_of (self->leaving->pdata[i])));

  return others == NULL || keep_entries (going, (AcEntry **) others->pdata, others->len, error);
}

static gboolean
commit_writes (Save *self, GError **error)
{
  g_autoptr (GHashTable) synced = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->writes->len; i++)
    {
      Write *write = &g_array_index (self->writes, Write, i);
      g_autofree char *path = path_of (self, write->file);

      if (!ac_output_commit (write->output, error))
        return ac_fail_at (error, write->file);
      write->written = ac_file_new (-1, path, &write->stamp);
      ac_file_note_renamed (write->written);
    }
  /* The new files must last before the old ones of renamed lumps go. */
  for (guint i = 0; i < self->writes->len; i++)
    {
      g_autofree char *path = path_of (self, g_array_index (self->writes, Write, i).file);

      if (g_hash_table_add (synced, ac_name_dup_folder (path)))
        ac_os_sync_parent (path);
    }
  g_ptr_array_set_size (self->made, 0);
  return TRUE;
}

static int
longest_first (gconstpointer a, gconstpointer b)
{
  return (int) strlen (file_of (*(AcEntry *const *) b))
         - (int) strlen (file_of (*(AcEntry *const *) a));
}

/* The outermost linked folder on the way to `file` in which nothing stays, or NULL. What it leads
 * to may serve other projects, so deleting or renaming it takes away only the link. */
static char *
find_leaving_link (const Save *self, GHashTable *in_use, const char *file)
{
  for (const char *slash = strchr (file, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (file, slash - file);
      g_autofree char *path = path_of (self, folder);

      if (!g_hash_table_contains (in_use, folder) && g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static gboolean
remove_leaving_links (const Save *self, GError **error)
{
  g_autoptr (GHashTable) in_use = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->files->len && self->leaving->len > 0; i++)
    {
      const char *file = self->files->pdata[i];

      for (const char *slash = strchr (file, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
        g_hash_table_add (in_use, g_strndup (file, slash - file));
    }

  for (guint i = 0; i < self->leaving->len; i++)
    {
      const char *file = file_of (self->leaving->pdata[i]);
      g_autofree char *link = find_leaving_link (self, in_use, file);

      if (link != NULL && !ac_os_remove (link, error))
        return ac_fail_at (error, file);
    }
  return TRUE;
}

static gboolean
remove_leaving (Save *self, GError **error)
{
  g_autoptr (GHashTable) kept = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->files->len; i++)
    g_hash_table_add (kept, self->files->pdata[i]);
  g_ptr_array_sort (self->leaving, longest_first);
  for (guint i = 0; i < self->leaving->len; i++)
    {
      const char *file = file_of (self->leaving->pdata[i]);
      g_autofree char *path = path_of (self, file), *folder = ac_name_dup_folder (file);

      /* A folder that still holds something, such as a hidden file, stays. */
      if (!ac_os_remove (path, is_folder (file) ? NULL : error) && !is_folder (file))
        return ac_fail_at (error, file);
      while (*folder != '\0' && !g_hash_table_contains (kept, folder))
        {
          g_autofree char *parent = path_of (self, folder);

          if (!ac_os_remove (parent, NULL))
            break;
          folder[ac_name_base (folder) - folder] = '\0';
        }
    }
  return TRUE;
}

static void
rebind_written (const Save *self)
{
  for (guint i = self->spares->len; i < self->writes->len; i++)
    {
      const Write *write = &g_array_index (self->writes, Write, i);
      g_autoptr (AcBlob) written = ac_blob_new_for_file (write->written, write->stamp.size);

      ac_blob_rebind (write->blob, written);
    }
}

gboolean
ac_folder_save (AcList *list, AcList *opened, const char *root, GPtrArray *wanted,
                GCancellable *cancellable, GError **error)
{
  g_auto (Save) self = {
    .root = ac_os_resolve (root),
    .list = list,
    .writes = g_array_new (FALSE, FALSE, sizeof (Write)),
    .leaving = g_ptr_array_new (),
    .made = g_ptr_array_new_with_free_func (g_free),
    .spares = g_ptr_array_new_with_free_func (g_free),
    .cancellable = cancellable,
  };

  g_array_set_clear_func (self.writes, write_clear);
  plan_files (&self, opened);
  plan_spares (&self);
  if (!plan_order (&self, error) || !check_all_unchanged (&self, error)
      || !make_folders (&self, error)
      || !ac_work_for_each (self.writes->len, prepare_write, &self, cancellable, error)
      || !check_all_unchanged (&self, error) || !keep_displaced (&self, wanted, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error) || !commit_writes (&self, error)
      || !remove_leaving_links (&self, error) || !remove_leaving (&self, error))
    return FALSE;
  remove_spares (&self);
  rebind_written (&self);
  return TRUE;
}
