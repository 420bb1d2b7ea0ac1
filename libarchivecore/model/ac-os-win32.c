/* Open files on Windows. */
#include "model/ac-os-win32.h"

#include <glib/gi18n-lib.h>

/* Locks here bar reading, so ours is on a byte that no file reaches. */
#define LOCKED_BYTE ((guint64) 1 << 62)
#define LARGEST_TRANSFER ((gsize) 16 << 20)
/* FileRenameInfoEx, with FILE_RENAME_FLAG_REPLACE_IF_EXISTS and FILE_RENAME_FLAG_POSIX_SEMANTICS.
 */
#define RENAME_INFO_EX ((FILE_INFO_BY_HANDLE_CLASS) 22)
#define RENAME_OVER_OPEN_FILE 3
#define KEPT_ATTRIBUTES \
  (FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED)

/* What a descriptor stands for. */
typedef struct
{
  GRWLock lock; /* over the next three, which change when the file is let go */
  HANDLE handle;
  gboolean is_copy; /* of the file that had to be let go, */
  AcStamp stamp;    /* whose state this was */
  char *folder;     /* the path, if it is a folder */
  HANDLE folder_lock;
} Open;

static GMutex mutex;
static GHashTable *descriptors;

/* Takes a handle straight from the call that gave it. */
static int
adopt (HANDLE handle, GError **error)
{
  static int last = 2;
  Open *file;
  int fd;

  if (!ac_win32_check (handle != INVALID_HANDLE_VALUE, error))
    return -1;
  file = g_new0 (Open, 1);
  g_rw_lock_init (&file->lock);
  file->handle = handle;

  g_mutex_lock (&mutex);
  if (descriptors == NULL)
    descriptors = g_hash_table_new (NULL, NULL);
  do
    fd = last = last < G_MAXINT ? last + 1 : 3;
  while (g_hash_table_contains (descriptors, GINT_TO_POINTER (fd)));
  g_hash_table_insert (descriptors, GINT_TO_POINTER (fd), file);
  g_mutex_unlock (&mutex);
  return fd;
}

static Open *
find (int fd)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  return g_hash_table_lookup (descriptors, GINT_TO_POINTER (fd));
}

gboolean
ac_os_close (int fd, GError **error)
{
  g_autofree Open *file = find (fd);

  g_mutex_lock (&mutex);
  g_hash_table_remove (descriptors, GINT_TO_POINTER (fd));
  g_mutex_unlock (&mutex);
  if (file->folder_lock != NULL)
    CloseHandle (file->folder_lock);
  g_free (file->folder);
  g_rw_lock_clear (&file->lock);
  return ac_win32_check (CloseHandle (file->handle), error);
}

gboolean
ac_os_stamp (int fd, AcStamp *stamp, GError **error)
{
  Open *file = find (fd);
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&file->lock);

  *stamp = file->stamp;
  return file->is_copy || ac_win32_stamp (file->handle, stamp, error);
}

/* Opening */

int
ac_os_open_read (const char *path, GError **error)
{
  return adopt (ac_win32_open_existing (path, GENERIC_READ, TRUE), error);
}

int
ac_os_open_write (const char *path, GError **error)
{
  return adopt (ac_win32_open (path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, 0), error);
}

int
ac_os_open_scratch (GError **error)
{
  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *path = g_strconcat (g_get_tmp_dir (), "/lumpsmith-", unique, NULL);
  int fd = adopt (ac_win32_open (path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                 FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE),
                  error);

  if (fd < 0)
    ac_fail_at (error, g_get_tmp_dir ());
  return fd;
}

void
ac_os_remove_if_unlocked (const char *path)
{
  int fd = adopt (ac_win32_open_existing (path, GENERIC_READ | DELETE, FALSE), NULL);
  FILE_DISPOSITION_INFO gone = { TRUE };

  if (fd < 0)
    return;
  /* By its handle, as the name may be another file's by now. */
  if (ac_os_try_lock (fd))
    {
      AcStamp held, named;

      if (ac_os_stamp (fd, &held, NULL) && ac_win32_stamp_path (path, FALSE, &named, NULL)
          && ac_stamp_is_same_file (&held, &named))
        SetFileInformationByHandle (find (fd)->handle, FileDispositionInfo, &gone, sizeof gone);
    }
  ac_os_close (fd, NULL);
}

/* Some file systems have no access lists, which does not stop a save. */
static void
copy_access_list (const char *from, const char *to)
{
  g_autofree WCHAR *source = ac_win32_widen_path (from), *target = ac_win32_widen_path (to);
  g_autofree void *list = NULL;
  DWORD size = 0;

  GetFileSecurityW (source, DACL_SECURITY_INFORMATION, NULL, 0, &size);
  list = g_malloc (size);
  if (size > 0 && GetFileSecurityW (source, DACL_SECURITY_INFORMATION, list, size, &size))
    SetFileSecurityW (target, DACL_SECURITY_INFORMATION, list);
}

int
ac_os_open_sibling (const char *target, char **sibling_path, GError **error)
{
  AcStamp stamp;
  gboolean exists = ac_os_stamp_path (target, &stamp, NULL);
  DWORD attributes = exists ? stamp.owner & KEPT_ATTRIBUTES : 0;

  if (exists && !ac_stamp_is_file (&stamp))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, g_strerror (EISDIR));
      return -1;
    }
  if (exists && !ac_os_can_write (target))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY, _ ("The file is read-only"));
      return -1;
    }

  ac_os_clear_siblings (target);
  for (int slot = 0; slot < SIBLING_SLOTS; slot++)
    {
      g_autofree char *path = ac_os_dup_sibling_path (target, slot);
      HANDLE handle = ac_win32_open (path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, attributes);
      DWORD code = GetLastError ();
      int fd = adopt (handle, NULL);

      if (fd >= 0 && ac_os_try_lock (fd) && ac_os_test (path, G_FILE_TEST_EXISTS))
        {
          if (exists)
            copy_access_list (target, path);
          *sibling_path = g_steal_pointer (&path);
          return fd;
        }
      if (fd >= 0)
        ac_os_close (fd, NULL);
      /* A deleted file that is still open somewhere keeps its name, and denies access. */
      else if (code != ERROR_FILE_EXISTS
               && (code != ERROR_ACCESS_DENIED || slot == SIBLING_SLOTS - 1))
        {
          ac_win32_fail (code, error);
          return -1;
        }
    }
  ac_win32_fail (ERROR_BUSY, error);
  return -1;
}

static HANDLE
duplicate (HANDLE handle)
{
  HANDLE self = GetCurrentProcess (), copy;

  return DuplicateHandle (self, handle, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
             ? copy
             : INVALID_HANDLE_VALUE;
}

int
ac_os_dup (int fd, GError **error)
{
  int copy = adopt (duplicate (find (fd)->handle), error);

  if (copy >= 0)
    find (copy)->folder = g_strdup (find (fd)->folder);
  return copy;
}

int
ac_os_dup_to_read (int fd, GError **error)
{
  return adopt (ReOpenFile (find (fd)->handle, GENERIC_READ, SHARE_ALL, 0), error);
}

/* Reading and writing */

static OVERLAPPED
at_offset (guint64 offset)
{
  return (OVERLAPPED){ .Offset = (DWORD) offset, .OffsetHigh = (DWORD) (offset >> 32) };
}

gboolean
ac_os_read_at (int fd, gpointer data, gsize size, guint64 offset, GError **error)
{
  Open *file = find (fd);
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&file->lock);
  DWORD count;

  for (gsize done = 0; done < size; done += count)
    {
      OVERLAPPED at = at_offset (offset + done);

      if (!ReadFile (file->handle, (char *) data + done, MIN (size - done, LARGEST_TRANSFER),
                     &count, &at))
        return GetLastError () == ERROR_HANDLE_EOF ? ac_os_fail_short (error)
                                                   : ac_win32_fail (GetLastError (), error);
      if (count == 0)
        return ac_os_fail_short (error);
    }
  return TRUE;
}

gboolean
ac_os_write_at (int fd, gconstpointer data, gsize size, guint64 offset, GError **error)
{
  HANDLE handle = find (fd)->handle;
  DWORD count;

  for (gsize done = 0; done < size; done += count)
    {
      OVERLAPPED at = at_offset (offset + done);

      if (!WriteFile (handle, (const char *) data + done, MIN (size - done, LARGEST_TRANSFER),
                      &count, &at))
        return ac_win32_fail (GetLastError (), error);
      if (count == 0)
        return ac_win32_fail (ERROR_DISK_FULL, error);
    }
  return TRUE;
}

gboolean
ac_os_copy (int from, guint64 from_offset, int to, guint64 to_offset, guint64 size, GError **error)
{
  return ac_os_copy_by_hand (from, from_offset, to, to_offset, size, error);
}

gboolean
ac_os_truncate (int fd, guint64 size, GError **error)
{
  FILE_END_OF_FILE_INFO end = { .EndOfFile.QuadPart = (LONGLONG) size };

  return ac_win32_check (
      SetFileInformationByHandle (find (fd)->handle, FileEndOfFileInfo, &end, sizeof end), error);
}

gboolean
ac_os_sync (int fd, GError **error)
{
  HANDLE handle = find (fd)->handle;
  FILETIME written;

  /* Otherwise the date may move once more, when the handle is closed. */
  if (GetFileTime (handle, NULL, NULL, &written))
    SetFileTime (handle, NULL, NULL, &written);
  return ac_win32_check (FlushFileBuffers (handle), error);
}

/* Replacing */

static gboolean
is_open_on (const Open *file, const AcStamp *stamp)
{
  AcStamp own;

  /* The number alone does not tell files apart on ReFS, or on a share that gives none. */
  return !file->is_copy && ac_win32_stamp (file->handle, &own, NULL)
         && ac_stamp_equal (&own, stamp);
}

static gboolean
fail_changed (GError **error)
{
  return ac_fail (error, AC_ERROR_CHANGED, _ ("Another program has changed the file"));
}

/* Turns our descriptors of a file to `copy`, unless that is -1, and says whether there are any. */
static gboolean
turn_descriptors (const AcStamp *stamp, int copy)
{
  HANDLE handle = copy >= 0 ? find (copy)->handle : NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gboolean found = FALSE;
  GHashTableIter iter;
  Open *file;

  for (g_hash_table_iter_init (&iter, descriptors);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &file);)
    if (is_open_on (file, stamp))
      {
        g_autoptr (GRWLockWriterLocker) writer = g_rw_lock_writer_locker_new (&file->lock);

        found = TRUE;
        if (handle == NULL)
          break;
        CloseHandle (file->handle);
        file->handle = duplicate (handle);
        file->stamp = *stamp;
        file->is_copy = TRUE;
      }
  return found;
}

/* Only NTFS replaces a file that is open. Elsewhere, what still reads the old one gets a copy. */
static gboolean
let_go (const char *path, GError **error)
{
  AcStamp stamp, after;
  int old, copy;
  gboolean ok;

  if (!ac_os_stamp_path (path, &stamp, NULL) || descriptors == NULL
      || !turn_descriptors (&stamp, -1))
    return TRUE;
  old = ac_os_open_read (path, error);
  copy = old >= 0 ? ac_os_open_scratch (error) : -1;
  ok = copy >= 0 && ac_os_copy (old, 0, copy, 0, stamp.size, error)
       && ac_os_stamp (old, &after, error)
       && (ac_stamp_equal (&stamp, &after) || fail_changed (error));
  if (old >= 0)
    ac_os_close (old, NULL);
  if (ok)
    turn_descriptors (&stamp, copy);
  if (copy >= 0)
    ac_os_close (copy, NULL);
  return ok;
}

static gboolean
rename_over_open_file (const char *from, const WCHAR *to)
{
  gsize length = wcslen (to) * sizeof *to, size = sizeof (FILE_RENAME_INFO) + length;
  g_autofree FILE_RENAME_INFO *info = g_malloc0 (size);
  HANDLE handle = ac_win32_open_existing (from, DELETE, FALSE);
  gboolean ok;

  if (handle == INVALID_HANDLE_VALUE)
    return FALSE;
  /* This is the low byte of Flags, which the headers do not declare. */
  info->ReplaceIfExists = RENAME_OVER_OPEN_FILE;
  info->FileNameLength = length;
  memcpy (info->FileName, to, length);
  ok = SetFileInformationByHandle (handle, RENAME_INFO_EX, info, size);
  CloseHandle (handle);
  return ok;
}

/* Whether a program has it open in a way that forbids moving it, as fopen() does. */
static gboolean
is_pinned (const char *path)
{
  HANDLE handle = ac_win32_open_existing (path, DELETE, FALSE);

  if (handle == INVALID_HANDLE_VALUE)
    return GetLastError () == ERROR_SHARING_VIOLATION;
  CloseHandle (handle);
  return FALSE;
}

static gboolean
was_written_since (const char *path, const AcStamp *before)
{
  AcStamp now = { 0 };

  ac_os_stamp_path (path, &now, NULL);
  return now.size != before->size || now.modified_ns != before->modified_ns;
}

/* ReplaceFileW() would not do: it takes several steps, and can fail with the file gone. */
gboolean
ac_os_rename (const char *from, const char *to, GError **error)
{
  g_autofree WCHAR *source = ac_win32_widen_path (from), *target = ac_win32_widen_path (to);
  DWORD code, waited = 0;
  AcStamp before = { 0 };

  ac_os_stamp_path (to, &before, NULL);
  do
    {
      /* The program that we waited for may have been saving it. */
      if (waited > 0 && was_written_since (to, &before))
        return fail_changed (error);
      if (rename_over_open_file (from, target))
        return TRUE;
      code = ERROR_SHARING_VIOLATION;
      if (is_pinned (from) || is_pinned (to))
        continue;
      if (!let_go (to, error))
        return FALSE;
      if (MoveFileExW (source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return TRUE;
      code = GetLastError ();
    }
  while (ac_win32_wait_for_holder (code, &waited));
  /* A file that is open anywhere else is refused as if for want of permission. */
  if (code == ERROR_ACCESS_DENIED && ac_os_test (to, G_FILE_TEST_IS_REGULAR)
      && ac_os_can_write (to))
    code = ERROR_SHARING_VIOLATION;
  return ac_win32_fail (code, error);
}

/* Locks */

/* A folder cannot be locked, so a byte of one shared file stands in for it. */
static gboolean
try_lock (int fd, DWORD flags)
{
  Open *file = find (fd);
  OVERLAPPED at = at_offset (LOCKED_BYTE);
  HANDLE handle = file->handle;
  AcStamp stamp;

  if (file->folder != NULL && ac_os_stamp (fd, &stamp, NULL))
    {
      g_autofree char *path = g_build_filename (g_get_tmp_dir (), "lumpsmith.locks", NULL);

      if (file->folder_lock == NULL)
        file->folder_lock = ac_win32_open (path, GENERIC_READ, OPEN_ALWAYS, 0);
      handle = file->folder_lock;
      at = at_offset ((stamp.inode ^ stamp.device << 29) % LOCKED_BYTE);
    }
  return LockFileEx (handle, flags | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &at)
         || GetLastError () != ERROR_LOCK_VIOLATION;
}

gboolean
ac_os_try_lock (int fd)
{
  return try_lock (fd, LOCKFILE_EXCLUSIVE_LOCK);
}

gboolean
ac_os_try_shared_lock (int fd)
{
  return try_lock (fd, 0);
}

void
ac_os_unlock (int fd)
{
  OVERLAPPED at = at_offset (LOCKED_BYTE);

  UnlockFileEx (find (fd)->handle, 0, 1, 0, &at);
}

/* Each user has a temporary folder of their own, so the owner is not in doubt. */
int
ac_os_lock_own_folder (const char *path)
{
  int fd = ac_os_test (path, G_FILE_TEST_IS_SYMLINK) ? -1 : ac_os_open_folder (path, NULL);

  if (fd < 0 || ac_os_try_lock (fd))
    return fd;
  ac_os_close (fd, NULL);
  return -1;
}

/* Folders */

int
ac_os_open_folder (const char *path, GError **error)
{
  int fd = adopt (ac_win32_open_existing (path, FILE_READ_ATTRIBUTES, TRUE), error);
  AcStamp stamp;

  if (fd < 0)
    return -1;
  find (fd)->folder = ac_os_make_absolute (path);
  if (ac_os_stamp (fd, &stamp, error)
      && (ac_stamp_is_folder (&stamp) || ac_win32_fail (ERROR_DIRECTORY, error)))
    return fd;
  ac_os_close (fd, NULL);
  return -1;
}

static char *
dup_path_in (int folder, const char *name)
{
  return g_build_path ("/", find (folder)->folder, name, NULL);
}

int
ac_os_enter_folder (int folder, const char *name, GError **error)
{
  g_autofree char *path = dup_path_in (folder, name);
  AcStamp stamp;

  if (!ac_win32_make_folder (path, error) || !ac_win32_stamp_path (path, FALSE, &stamp, error))
    return -1;
  if (ac_stamp_is_folder (&stamp))
    return ac_os_open_folder (path, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                       _ ("A file or a symbolic link stands where its folder should be"));
  return -1;
}

int
ac_os_create_in (int folder, const char *name, GError **error)
{
  g_autofree char *path = dup_path_in (folder, name);
  HANDLE handle = ac_win32_open (path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT);

  /* That is the answer where a folder has the name. */
  if (handle == INVALID_HANDLE_VALUE && GetLastError () == ERROR_ACCESS_DENIED)
    SetLastError (ac_os_test (path, G_FILE_TEST_EXISTS) ? ERROR_FILE_EXISTS : ERROR_ACCESS_DENIED);
  return adopt (handle, error);
}

void
ac_os_remove_in (int folder, const char *name)
{
  g_autofree char *path = dup_path_in (folder, name);

  ac_os_remove (path, NULL);
}

gboolean
ac_os_rename_in (int folder, const char *from, const char *to, GError **error)
{
  g_autofree char *source = dup_path_in (folder, from), *target = dup_path_in (folder, to);

  return ac_os_rename (source, target, error);
}
