/* What the files for Windows share. */
#pragma once

#include "model/ac-os-private.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Sets the error for one of GetLastError()'s codes, and returns FALSE. */
gboolean ac_win32_fail (DWORD code, GError **error);
/* Both let through the lone surrogates that a file's name may have. */
WCHAR *ac_win32_widen (const char *text);
char *ac_win32_narrow (const WCHAR *text);
/* In the form that has no limit on its length. */
WCHAR *ac_win32_widen_path (const char *path);

/* Takes a call's result, and fails with GetLastError(). */
gboolean ac_win32_check (BOOL succeeded, GError **error);
/* These let other programs do anything with the file meanwhile. The second opens folders too. */
HANDLE ac_win32_open (const char *path, DWORD access, DWORD how, DWORD flags);
HANDLE ac_win32_open_existing (const char *path, DWORD access, gboolean follow);
gboolean ac_win32_stamp (HANDLE handle, AcStamp *stamp, GError **error);
gboolean ac_win32_stamp_path (const char *path, gboolean follow, AcStamp *stamp, GError **error);
gboolean ac_win32_make_folder (const char *path, GError **error);
/* Pauses after a failure that may pass, for longer each time. FALSE once it is not worth it. */
gboolean ac_win32_wait_for_holder (DWORD code, DWORD *waited);
