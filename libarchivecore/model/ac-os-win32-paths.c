/* Files and folders on Windows, by their paths. */
#include "model/ac-os-win32.h"

#include <shellapi.h>

/* How long a virus scanner or an indexer may keep a file from being replaced. */
#define LONGEST_HOLD_MS 1500
#define TICKS_BEFORE_1970 116444736000000000

HANDLE
ac_win32_open (const char *path, DWORD access, DWORD how, DWORD flags)
{
  WCHAR *wide = ac_win32_widen_path (path);
  HANDLE handle = CreateFileW (wide, access, SHARE_ALL, NULL, how, flags, NULL);
  DWORD code = GetLastError ();

  g_free (wide);
  SetLastError (code);
  return handle;
}

HANDLE
ac_win32_open_existing (const char *path, DWORD access, gboolean follow)
{
  return ac_win32_open (path, access, OPEN_EXISTING,
                        FILE_FLAG_BACKUP_SEMANTICS | (follow ? 0 : FILE_FLAG_OPEN_REPARSE_POINT));
}

static gint64
to_nanoseconds (LARGE_INTEGER ticks)
{
  return (gint64) (((guint64) ticks.QuadPart - TICKS_BEFORE_1970) * 100);
}

/* A junction counts. A file that OneDrive keeps is a reparse point too, but no link. */
static gboolean
is_link (HANDLE handle)
{
  FILE_ATTRIBUTE_TAG_INFO info;

  return GetFileInformationByHandleEx (handle, FileAttributeTagInfo, &info, sizeof info)
         && IsReparseTagNameSurrogate (info.ReparseTag);
}

gboolean
ac_win32_stamp (HANDLE handle, AcStamp *stamp, GError **error)
{
  BY_HANDLE_FILE_INFORMATION info;
  FILE_BASIC_INFO basic;

  if (!GetFileInformationByHandle (handle, &info)
      || !GetFileInformationByHandleEx (handle, FileBasicInfo, &basic, sizeof basic))
    return ac_win32_fail (GetLastError (), error);
  *stamp = (AcStamp){
    .device = info.dwVolumeSerialNumber,
    .inode = (guint64) info.nFileIndexHigh << 32 | info.nFileIndexLow,
    .size = (guint64) info.nFileSizeHigh << 32 | info.nFileSizeLow,
    .modified_ns = to_nanoseconds (basic.LastWriteTime),
    .changed_ns = to_nanoseconds (basic.ChangeTime),
    .mode = info.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666,
    .links = info.nNumberOfLinks,
    /* Backup programs change these, which moves the change time as a new owner would. */
    .owner = info.dwFileAttributes,
  };
  if (info.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && is_link (handle))
    stamp->mode |= MODE_LINK;
  else if (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
    stamp->mode |= MODE_FOLDER;
  else if (GetFileType (handle) == FILE_TYPE_DISK)
    stamp->mode |= MODE_FILE;
  return TRUE;
}

gboolean
ac_win32_stamp_path (const char *path, gboolean follow, AcStamp *stamp, GError **error)
{
  HANDLE handle = ac_win32_open_existing (path, FILE_READ_ATTRIBUTES, follow);
  gboolean ok;

  if (!ac_win32_check (handle != INVALID_HANDLE_VALUE, error))
    return FALSE;
  ok = ac_win32_stamp (handle, stamp, error);
  CloseHandle (handle);
  return ok;
}

gboolean
ac_os_stamp_path (const char *path, AcStamp *stamp, GError **error)
{
  return ac_win32_stamp_path (path, TRUE, stamp, error);
}

gboolean
ac_os_test (const char *path, GFileTest test)
{
  AcStamp stamp;

  if (test & G_FILE_TEST_IS_SYMLINK && ac_win32_stamp_path (path, FALSE, &stamp, NULL)
      && ac_stamp_is_link (&stamp))
    return TRUE;
  return test != G_FILE_TEST_IS_SYMLINK && ac_win32_stamp_path (path, TRUE, &stamp, NULL)
         && (test & G_FILE_TEST_EXISTS || (test & G_FILE_TEST_IS_DIR && ac_stamp_is_folder (&stamp))
             || (test & G_FILE_TEST_IS_REGULAR && ac_stamp_is_file (&stamp))
             || (test & G_FILE_TEST_IS_EXECUTABLE
                 && g_file_test (path, G_FILE_TEST_IS_EXECUTABLE)));
}

gboolean
ac_os_can_write (const char *path)
{
  /* For a folder this is the right to add a file. One that is only in use may be free later. */
  HANDLE handle = ac_win32_open_existing (path, FILE_WRITE_DATA, TRUE);
  gboolean allowed = handle != INVALID_HANDLE_VALUE || GetLastError () == ERROR_SHARING_VIOLATION;
  AcStamp stamp;

  if (handle != INVALID_HANDLE_VALUE)
    CloseHandle (handle);
  /* A folder's read-only mark means only that Explorer has customised it. */
  return ac_os_stamp_path (path, &stamp, NULL) && allowed
         && (ac_stamp_is_folder (&stamp) || (stamp.mode & 0222) != 0);
}

void
ac_os_touch (const char *path)
{
  HANDLE handle = ac_win32_open_existing (path, FILE_WRITE_ATTRIBUTES, TRUE);
  FILETIME now;

  if (handle == INVALID_HANDLE_VALUE)
    return;
  GetSystemTimeAsFileTime (&now);
  SetFileTime (handle, NULL, &now, &now);
  CloseHandle (handle);
}

void
ac_os_sync_parent (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  HANDLE handle = ac_win32_open_existing (folder, FILE_WRITE_DATA, TRUE);

  if (handle == INVALID_HANDLE_VALUE)
    return;
  FlushFileBuffers (handle);
  CloseHandle (handle);
}

gboolean
ac_win32_wait_for_holder (DWORD code, DWORD *waited)
{
  if ((code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED) || *waited > LONGEST_HOLD_MS)
    return FALSE;
  Sleep (10 + *waited / 2);
  *waited += 10 + *waited / 2;
  return TRUE;
}

gboolean
ac_os_remove (const char *path, GError **error)
{
  g_autofree WCHAR *wide = ac_win32_widen_path (path);
  DWORD attributes = GetFileAttributesW (wide), code = GetLastError (), waited = 0;

  while (attributes != INVALID_FILE_ATTRIBUTES)
    {
      if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW (wide, attributes & ~FILE_ATTRIBUTE_READONLY);
      if (attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW (wide) : DeleteFileW (wide))
        return TRUE;
      code = GetLastError ();
      /* One who asks for no error only tidies up, and should not wait. */
      if (error == NULL || !ac_win32_wait_for_holder (code, &waited))
        break;
    }
  return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND
         || ac_win32_fail (code, error);
}

gboolean
ac_os_trash (const char *path, GError **error)
{
  /* Unlike g_file_trash(), this asks no question. It takes a list, which ends with an empty name.
   */
  g_autofree char *full = g_canonicalize_filename (path, NULL),
                  *list = g_strconcat (full, "-", NULL);
  g_autofree WCHAR *wide = ac_win32_widen (list);
  SHFILEOPSTRUCTW operation = { .wFunc = FO_DELETE,
                                .pFrom = wide,
                                .fFlags = FOF_ALLOWUNDO | FOF_NO_UI };

  wide[wcslen (wide) - 1] = 0;
  SHFileOperationW (&operation);
  return ac_os_remove (path, error);
}

static char *
dup_final_path (const char *path)
{
  HANDLE handle = ac_win32_open_existing (path, FILE_READ_ATTRIBUTES, TRUE);
  DWORD size = handle != INVALID_HANDLE_VALUE ? GetFinalPathNameByHandleW (handle, NULL, 0, 0) : 0;
  g_autofree WCHAR *wide = g_new0 (WCHAR, size + 1);
  g_autofree char *final = NULL;

  if (size > 0 && GetFinalPathNameByHandleW (handle, wide, size + 1, 0) > 0)
    final = ac_win32_narrow (wide);
  if (handle != INVALID_HANDLE_VALUE)
    CloseHandle (handle);
  return final != NULL ? ac_os_make_absolute (final) : NULL;
}

/* This also gives each name the letter case that it has on the disk. */
char *
ac_os_resolve (const char *path)
{
  g_autofree char *absolute = ac_os_make_absolute (path), *folder = NULL, *above = NULL;
  const char *below_root = g_path_skip_root (absolute);
  char *final = dup_final_path (absolute);

  if (final != NULL || below_root == NULL || *below_root == '\0')
    return final != NULL ? final : g_steal_pointer (&absolute);
  folder = g_path_get_dirname (absolute);
  above = ac_os_resolve (folder);
  return g_build_path ("/", above, strrchr (absolute, '/') + 1, NULL);
}

gboolean
ac_win32_make_folder (const char *path, GError **error)
{
  g_autofree WCHAR *wide = ac_win32_widen_path (path);

  return CreateDirectoryW (wide, NULL) || GetLastError () == ERROR_ALREADY_EXISTS
         || ac_win32_fail (GetLastError (), error);
}

gboolean
ac_os_make_folders (const char *path, int mode, GError **error)
{
  g_autofree char *absolute = ac_os_make_absolute (path), *above = g_path_get_dirname (absolute);
  const char *below_root = g_path_skip_root (absolute);

  if (ac_os_test (absolute, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (below_root == NULL || *below_root == '\0')
    return ac_win32_fail (ERROR_PATH_NOT_FOUND, error);
  return ac_os_make_folders (above, mode, error) && ac_win32_make_folder (absolute, error)
         && (ac_os_test (absolute, G_FILE_TEST_IS_DIR) || ac_win32_fail (ERROR_DIRECTORY, error));
}

gboolean
ac_os_list_folder (const char *path, AcListFolderFunc func, gpointer user_data, GError **error)
{
  g_autofree char *pattern = g_build_filename (path, "*", NULL);
  g_autofree WCHAR *wide = ac_win32_widen_path (pattern);
  WIN32_FIND_DATAW item;
  HANDLE search = FindFirstFileExW (wide, FindExInfoBasic, &item, FindExSearchNameMatch, NULL,
                                    FIND_FIRST_EX_LARGE_FETCH);
  gboolean ok = TRUE;

  /* An empty drive has not even "." in it. */
  if (search == INVALID_HANDLE_VALUE)
    return GetLastError () == ERROR_FILE_NOT_FOUND || ac_win32_fail (GetLastError (), error);
  do
    {
      g_autofree char *name = ac_win32_narrow (item.cFileName);
      g_autofree char *inner = g_build_filename (path, name, NULL);
      g_autoptr (GError) cause = NULL;
      AcStamp stamp;

      if (g_str_equal (name, ".") || g_str_equal (name, ".."))
        continue;
      /* The listing's own sizes and dates may be out of date. */
      if (ac_win32_stamp_path (inner, FALSE, &stamp, &cause))
        ok = func (name, &stamp, user_data, error);
      else if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) /* just deleted */
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          ok = FALSE;
        }
    }
  while (ok && FindNextFileW (search, &item));
  ok = ok && ac_win32_check (GetLastError () == ERROR_NO_MORE_FILES, error);
  FindClose (search);
  return ok;
}

gboolean
ac_win32_check (BOOL succeeded, GError **error)
{
  return succeeded || ac_win32_fail (GetLastError (), error);
}
