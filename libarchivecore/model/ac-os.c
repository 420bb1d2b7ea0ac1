/* The part of ac-os.h that is the same on every system. */
#include "model/ac-os-private.h"

#include <glib/gi18n-lib.h>

#define SIBLING_SUFFIX ".lumpsmith-tmp"
#define COPY_BUFFER_SIZE (256 << 10)
#define LONGEST_LOCK_WAIT_MS 2000
#define LONGEST_SAVE_WAIT_MS 30000

gboolean
ac_os_fail_short (GError **error)
{
  return ac_fail (error, AC_ERROR_CHANGED, _ ("Another program has cut the file short"));
}

gboolean
ac_stamp_is_same_file (const AcStamp *a, const AcStamp *b)
{
  /* Some systems forget the device of a file that was renamed while open. */
  return a->inode == b->inode && (a->device == b->device || a->device == 0 || b->device == 0);
}

gboolean
ac_stamp_equal (const AcStamp *a, const AcStamp *b)
{
  return ac_stamp_is_same_file (a, b) && a->size == b->size && a->modified_ns == b->modified_ns
         && a->changed_ns == b->changed_ns;
}

gboolean
ac_stamp_is_folder (const AcStamp *stamp)
{
  return (stamp->mode & MODE_KIND) == MODE_FOLDER;
}

gboolean
ac_stamp_is_file (const AcStamp *stamp)
{
  return (stamp->mode & MODE_KIND) == MODE_FILE;
}

gboolean
ac_stamp_is_link (const AcStamp *stamp)
{
  return (stamp->mode & MODE_KIND) == MODE_LINK;
}

char *
ac_os_dup_sibling_path (const char *target, int slot)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *name = g_path_get_basename (target);

  /* A long name must leave room for the rest, and still differ from its neighbours'. */
  if (strlen (name) > 200)
    return g_strdup_printf ("%s/.%08x.%d" SIBLING_SUFFIX, folder, g_str_hash (name), slot);
  return g_strdup_printf ("%s/.%s.%d" SIBLING_SUFFIX, folder, name, slot);
}

gboolean
ac_os_is_sibling_name (const char *name)
{
  return name[0] == '.' && g_str_has_suffix (name, SIBLING_SUFFIX);
}

void
ac_os_clear_siblings (const char *target)
{
  for (int slot = 0; slot < SIBLING_SLOTS; slot++)
    {
      g_autofree char *path = ac_os_dup_sibling_path (target, slot);

      ac_os_remove_if_unlocked (path);
    }
}

gboolean
ac_os_copy_by_hand (int from, guint64 from_offset, int to, guint64 to_offset, guint64 size,
                    GError **error)
{
  g_autofree guint8 *buffer = g_malloc (MIN (size, COPY_BUFFER_SIZE));

  for (guint64 done = 0; done < size; done += COPY_BUFFER_SIZE)
    {
      gsize count = MIN (size - done, COPY_BUFFER_SIZE);

      if (!ac_os_read_at (from, buffer, count, from_offset + done, error)
          || !ac_os_write_at (to, buffer, count, to_offset + done, error))
        return FALSE;
    }
  return TRUE;
}

int
ac_os_lock_parent (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fd = ac_os_open_folder (folder, NULL);

  /* A turn is short. A longer lock is another program's, perhaps one that waits for us. */
  for (int waited = 0; fd >= 0 && waited < LONGEST_LOCK_WAIT_MS && !ac_os_try_lock (fd); waited++)
    g_usleep (1000);
  return fd;
}

gboolean
ac_os_lock_folder (const char *path, gboolean to_write, int *fd, GCancellable *cancellable,
                   GError **error)
{
  int patience = to_write ? LONGEST_SAVE_WAIT_MS : LONGEST_LOCK_WAIT_MS;

  *fd = ac_os_open_folder (path, error);
  if (*fd < 0)
    return FALSE;
  for (; patience > 0 && !g_cancellable_is_cancelled (cancellable); patience--)
    {
      if (to_write ? ac_os_try_lock (*fd) : ac_os_try_shared_lock (*fd))
        return TRUE;
      g_usleep (1000);
    }
  ac_os_close (*fd, NULL);
  *fd = -1;
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                         _ ("Another program keeps the folder locked"));
  return FALSE;
}
