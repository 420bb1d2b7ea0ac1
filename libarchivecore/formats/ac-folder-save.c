/* Saving into a folder, file by file. */
#include "formats/ac-folder.h"

#include "formats/ac-file-names.h"
#include "formats/ac-folder-ignore.h"
#include "formats/ac-folder-links.h"
#include "formats/ac-folder-merge.h"
#include "formats/ac-folder-order.h"
#include "model/ac-blob-private.h"
#include "model/ac-change.h"
#include "model/ac-list-private.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

typedef struct Write
{
  const char *file;
  AcBlob *blob;
  const AcEntry *old;       /* what it replaces, or NULL */
  const struct Write *twin; /* an earlier write that serves for this one, through a link */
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
  GPtrArray *links;   /* the paths of linked folders in which nothing stays */
  AcBlob *order;
  int lock;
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
  g_ptr_array_unref (self->links);
  g_free (self->root);
  if (self->lock >= 0)
    ac_os_close (self->lock, NULL);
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

/* Where paths that differ only in case are one, each file and folder keeps the spelling it has. */
static void
keep_spellings (GPtrArray *files, AcList *opened, GHashTable *on_disk)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < opened->length; i++)
    {
      const char *file = ac_folder_file_of (opened->entries[i]);

      for (const char *end = file; *end++ != '\0';)
        if (end[-1] == '/' || *end == '\0')
          g_hash_table_insert (known, ac_file_name_fold (file, end - file),
                               g_strndup (file, end - file));
    }
  for (guint i = 0; i < files->len; i++)
    {
      char *file = files->pdata[i];

      if (g_hash_table_contains (on_disk, file))
        continue;
      for (const char *end = strchr (file, '\0'); end > file; end--)
        {
          g_autofree char *key =
              end[-1] == '/' || *end == '\0' ? ac_file_name_fold (file, end - file) : NULL;
          const char *spelled = key != NULL ? g_hash_table_lookup (known, key) : NULL;

          if (spelled == NULL)
            continue;
          files->pdata[i] = g_strconcat (spelled, end, NULL);
          g_free (file);
          break;
        }
    }
}

static void
plan_files (Save *self, AcList *opened)
{
  AcList *list = self->list;
  g_autofree const char **fixed = g_new0 (const char *, list->length + 1);
  g_autoptr (GHashTable) on_disk = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < opened->length; i++)
    g_hash_table_insert (on_disk, (gpointer) ac_folder_file_of (opened->entries[i]),
                         opened->entries[i]);
  for (guint i = 0; i < list->length; i++)
    {
      guint index = ac_list_find_key (opened, ac_list_get_key (list, i));
      const char *file = index != AC_NONE ? ac_folder_file_of (opened->entries[index]) : NULL;

      /* A .lumporder may list one file twice; each lump then gets its own. */
      if (file != NULL && (g_hash_table_add (used, (gpointer) file) || is_folder (file)))
        fixed[i] = file;
    }

  self->files = ac_file_names_assign (list, fixed);
  if (ac_os_is_windows)
    keep_spellings (self->files, opened, on_disk);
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
    if (g_hash_table_add (used, (gpointer) ac_folder_file_of (opened->entries[i])))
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

/* A file that .lumpignore names would be written, and then be no lump. */
static gboolean
check_not_ignored (const Save *self, GError **error)
{
  g_autoptr (AcIgnore) ignore = ac_ignore_load (self->root, error);

  for (guint i = self->spares->len; ignore != NULL && i < self->writes->len; i++)
    {
      const char *file = g_array_index (self->writes, Write, i).file;

      if (ac_ignore_excludes (ignore, file))
        return ac_fail (
                   error, AC_ERROR_INVALID,
                   _ (".lumpignore leaves it out: give it another name, or change .lumpignore"))
               || ac_fail_at (error, file);
    }
  return ignore != NULL;
}

static gboolean
plan_order (Save *self, AcList *opened, GError **error)
{
  g_autoptr (AcList) now = ac_folder_read_locked (self->root, self->cancellable, error);
  g_autofree char *path = path_of (self, AC_ORDER_FILE);

  if (now == NULL
      || !ac_folder_plan_order (self->root, self->list, self->files, opened, now, &self->order,
                                error))
    return FALSE;
  if (self->order == NULL)
    return TRUE;

  /* The user never asked for this file, so a stranger's project must not aim it at another. */
  if (ac_os_test (path, G_FILE_TEST_IS_SYMLINK))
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

  if (!ac_links_check (self->root, file, error))
    return FALSE;
  /* A link to nothing counts as there, or a new lump would be written wherever it points. */
  if (is_folder (file) || g_str_equal (file, AC_ORDER_FILE)
      || (!ac_os_stamp_path (path, &stamp, NULL)
          && (old != NULL || !ac_os_test (path, G_FILE_TEST_IS_SYMLINK))))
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
      g_autofree char *path = path_of (self, write->file);

      if (!check_unchanged (self, write->file, write->old, error))
        return FALSE;
      /* It may have been renamed, and would then be there twice. */
      if (write->old != NULL && !ac_os_test (path, G_FILE_TEST_EXISTS))
        return ac_fail (error, AC_ERROR_CHANGED,
                        _ ("Another program has moved or deleted the file"))
               || ac_fail_at (error, write->file);
    }
  for (guint i = 0; i < self->leaving->len; i++)
    if (!check_unchanged (self, ac_folder_file_of (self->leaving->pdata[i]),
                          self->leaving->pdata[i], error))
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

          if (!g_hash_table_add (seen, folder) || ac_os_test (path, G_FILE_TEST_IS_DIR))
            continue;
          if (!ac_links_check (self->root, folder, error))
            return FALSE;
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

  if (write->twin != NULL)
    return TRUE;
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
keep_displaced (const Save *self, GPtrArray *leaving, GPtrArray *others, GError **error)
{
  g_autoptr (GHashTable) going = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->writes->len; i++)
    g_hash_table_add (going, path_of (self, g_array_index (self->writes, Write, i).file));
  for (guint i = 0; i < leaving->len; i++)
    g_hash_table_add (going, path_of (self, ac_folder_file_of (leaving->pdata[i])));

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

      if (write->twin != NULL)
        write->stamp = write->twin->stamp;
      else if (!ac_output_commit (write->output, error))
        return ac_fail_at (error, write->file);
      write->written = ac_file_new (-1, path, &write->stamp);
      ac_file_note_renamed (write->written);
    }
  /* The new files must last before the old ones of renamed lumps go. */
  for (guint i = 0; i < self->writes->len; i++)
    {
      g_autofree char *named = path_of (self, g_array_index (self->writes, Write, i).file);
      g_autofree char *path = ac_os_resolve (named);

      if (g_hash_table_add (synced, ac_name_dup_folder (path)))
        ac_os_sync_parent (path);
    }
  for (guint i = 0; i < self->made->len; i++)
    if (g_hash_table_add (synced, ac_name_dup_folder (self->made->pdata[i])))
      ac_os_sync_parent (self->made->pdata[i]);
  g_ptr_array_set_size (self->made, 0);
  return TRUE;
}

static int
longest_first (gconstpointer a, gconstpointer b)
{
  return (int) strlen (ac_folder_file_of (*(AcEntry *const *) b))
         - (int) strlen (ac_folder_file_of (*(AcEntry *const *) a));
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

      if (!g_hash_table_contains (in_use, folder) && ac_os_test (path, G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* Also takes what lies behind them out of `leaving`. */
static void
plan_leaving_links (Save *self)
{
  g_autoptr (GPtrArray) leaving = NULL;
  g_autoptr (GHashTable) in_use = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->files->len && self->leaving->len > 0; i++)
    {
      const char *file = self->files->pdata[i];

      for (const char *slash = strchr (file, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
        g_hash_table_add (in_use, g_strndup (file, slash - file));
    }

  leaving = self->leaving;
  self->leaving = g_ptr_array_new ();
  for (guint i = 0; i < leaving->len; i++)
    {
      char *link = find_leaving_link (self, in_use, ac_folder_file_of (leaving->pdata[i]));

      if (link != NULL)
        g_ptr_array_add (self->links, link);
      else
        g_ptr_array_add (self->leaving, leaving->pdata[i]);
    }
}

static gboolean
fail_shared (const char *file, const char *other, GError **error)
{
  g_autofree char *shown = ac_name_to_display (other);

  return ac_fail (error, AC_ERROR_INVALID,
                  _ ("Through a symbolic link it is the same file as %s, which would be lost"),
                  shown)
         || ac_fail_at (error, file);
}

/* A link inside the project gives one file two names, which must agree on its fate. */
static gboolean
check_shared_files (const Save *self, GError **error)
{
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) removed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->writes->len; i++)
    {
      Write *write = &g_array_index (self->writes, Write, i);
      g_autofree char *path = path_of (self, write->file), *real = ac_os_resolve (path);
      const Write *other = g_hash_table_lookup (written, real);

      if (other != NULL && !ac_blob_equal (other->blob, write->blob))
        return fail_shared (write->file, other->file, error);
      write->twin = other;
      if (other == NULL)
        g_hash_table_insert (written, g_steal_pointer (&real), write);
    }
  for (guint i = 0; i < self->leaving->len; i++)
    {
      const char *file = ac_folder_file_of (self->leaving->pdata[i]);
      g_autofree char *path = path_of (self, file);

      if (!is_folder (file) && !ac_os_test (path, G_FILE_TEST_IS_SYMLINK))
        g_hash_table_insert (removed, ac_os_resolve (path), (gpointer) file);
    }
  for (guint i = 0; i < self->files->len && g_hash_table_size (removed) > 0; i++)
    {
      g_autofree char *path = path_of (self, self->files->pdata[i]), *real = ac_os_resolve (path);

      if (g_hash_table_contains (removed, real))
        return fail_shared (g_hash_table_lookup (removed, real), self->files->pdata[i], error);
    }
  return TRUE;
}

/* The paths of the files whose content this save has put under another name. */
static GHashTable *
find_moved (const Save *self)
{
  GHashTable *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->writes->len; i++)
    {
      g_autoptr (AcFile) source = ac_blob_dup_file (g_array_index (self->writes, Write, i).blob);

      if (source != NULL && source->stamp.size == g_array_index (self->writes, Write, i).stamp.size)
        g_hash_table_add (paths, g_strdup (source->path));
    }
  return paths;
}

static gboolean
remove_leaving (Save *self, GHashTable *moved, GError **error)
{
  g_autoptr (GHashTable) kept = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->files->len; i++)
    g_hash_table_add (kept, self->files->pdata[i]);
  for (guint i = 0; i < self->links->len; i++)
    if (!ac_os_remove (self->links->pdata[i], error))
      return ac_fail_at (error, self->links->pdata[i]);
  g_ptr_array_sort (self->leaving, longest_first);
  for (guint i = 0; i < self->leaving->len; i++)
    {
      const char *file = ac_folder_file_of (self->leaving->pdata[i]);
      g_autofree char *path = path_of (self, file), *folder = ac_name_dup_folder (file);

      /* A folder that still holds something, such as a hidden file, stays. */
      if (is_folder (file))
        ac_os_remove (path, NULL);
      else if (!(g_hash_table_contains (moved, path) ? ac_os_remove : ac_os_trash) (path, error))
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
    .links = g_ptr_array_new_with_free_func (g_free),
    .lock = -1,
    .cancellable = cancellable,
  };
  g_autoptr (GPtrArray) leaving = NULL;
  g_autoptr (GHashTable) moved = NULL;

  g_array_set_clear_func (self.writes, write_clear);
  /* Held throughout, or two programs could both pass the checks, and the second undo the first. */
  if (!ac_list_check_sizes (list, error)
      || !ac_os_lock_folder (self.root, TRUE, &self.lock, cancellable, error))
    return FALSE;
  plan_files (&self, opened);
  plan_spares (&self);
  leaving = g_ptr_array_copy (self.leaving, NULL, NULL);
  plan_leaving_links (&self);
  if (!check_not_ignored (&self, error) || !plan_order (&self, opened, error)
      || !check_all_unchanged (&self, error) || !make_folders (&self, error)
      || !check_shared_files (&self, error)
      || !ac_work_for_each (self.writes->len, prepare_write, &self, cancellable, error))
    return FALSE;

  moved = find_moved (&self);
  if (!check_all_unchanged (&self, error) || !keep_displaced (&self, leaving, wanted, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error) || !commit_writes (&self, error)
      || !remove_leaving (&self, moved, error))
    return FALSE;
  remove_spares (&self);
  rebind_written (&self);
  return TRUE;
}
