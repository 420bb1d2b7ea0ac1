/* A program's surroundings on Windows: names, errors, the console and the usual folders. */
#include "model/ac-os-win32.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <io.h>
#include <shlobj.h>

#define LONGEST_PATH 32768

const gboolean ac_os_is_windows = TRUE;

char *
strsep (char **text, const char *separators)
{
  char *start = *text, *end = start != NULL ? strpbrk (start, separators) : NULL;

  if (end != NULL)
    *end++ = '\0';
  *text = end;
  return start;
}

void *
memmem (const void *data, size_t size, const void *part, size_t part_size)
{
  const char *at = data, *end = at + size;

  for (; part_size > 0 && (size_t) (end - at) >= part_size; at++)
    {
      at = memchr (at, *(const char *) part, end - at - part_size + 1);
      if (at == NULL || memcmp (at, part, part_size) == 0)
        return (void *) at;
    }
  return part_size == 0 ? (void *) data : NULL;
}

gboolean
ac_win32_fail (DWORD code, GError **error)
{
  /* In the C library's words, which are shorter, where it has some. */
  static const struct
  {
    DWORD code;
    int number;
  } known[] = {
    { ERROR_FILE_NOT_FOUND, ENOENT }, { ERROR_PATH_NOT_FOUND, ENOENT },
    { ERROR_INVALID_NAME, ENOENT },   { ERROR_ACCESS_DENIED, EACCES },
    { ERROR_FILE_EXISTS, EEXIST },    { ERROR_ALREADY_EXISTS, EEXIST },
    { ERROR_DISK_FULL, ENOSPC },      { ERROR_HANDLE_DISK_FULL, ENOSPC },
    { ERROR_DIRECTORY, ENOTDIR },     { ERROR_DIR_NOT_EMPTY, ENOTEMPTY },
    { ERROR_WRITE_PROTECT, EROFS },   { ERROR_BUSY, EBUSY },
  };
  g_autofree char *message = NULL;
  GIOErrorEnum kind = G_IO_ERROR_FAILED;

  if (code == ERROR_SHARING_VIOLATION)
    {
      kind = G_IO_ERROR_BUSY;
      message = g_strdup (_ (
          "Another program has the file open. If the game is running with it, quit the game and try again"));
    }
  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    if (known[i].code == code)
      {
        kind = g_io_error_from_errno (known[i].number);
        message = g_strdup (g_strerror (known[i].number));
      }
  if (message == NULL)
    message = g_win32_error_message ((int) code);
  g_set_error_literal (error, G_IO_ERROR, kind, message);
  return FALSE;
}

/* Names */

WCHAR *
ac_win32_widen (const char *text)
{
  WCHAR *wide = g_new (WCHAR, strlen (text) + 1), *out = wide;

  for (const guchar *at = (const guchar *) text; *at != '\0';)
    {
      gboolean is_surrogate = at[0] == 0xED && at[1] >> 5 == 5 && at[2] >> 6 == 2;
      gunichar c = is_surrogate ? g_utf8_get_char ((const char *) at)
                                : g_utf8_get_char_validated ((const char *) at, -1);

      at += c > 0x10FFFF ? 1 : g_utf8_skip[*at];
      if (c > 0xFFFF && c <= 0x10FFFF)
        *out++ = 0xD7C0 + (c >> 10);
      *out++ = c > 0x10FFFF ? 0xFFFD : c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c;
    }
  *out = 0;
  return wide;
}

char *
ac_win32_narrow (const WCHAR *text)
{
  GString *narrow = g_string_new (NULL);

  for (const WCHAR *at = text; *at != 0; at++)
    if (IS_SURROGATE_PAIR (at[0], at[1]))
      {
        g_string_append_unichar (narrow, ((at[0] - 0xD7C0) << 10) + (at[1] & 0x3FF));
        at++;
      }
    else
      g_string_append_unichar (narrow, *at);
  return g_string_free (narrow, FALSE);
}

char *
ac_os_make_absolute (const char *path)
{
  g_autofree WCHAR *wide = ac_win32_widen (path[0] != '\0' ? path : ".");
  DWORD size = GetFullPathNameW (wide, 0, NULL, NULL);
  g_autofree WCHAR *full = g_new0 (WCHAR, size + 1);
  g_autofree char *text = NULL;
  char *absolute, *end;
  const char *below_root;

  GetFullPathNameW (wide, size, full, NULL);
  text = g_strdelimit (ac_win32_narrow (size > 0 ? full : wide), "\\", '/');
  absolute = g_str_has_prefix (text, "//?/UNC/") ? g_strconcat ("//", text + 8, NULL)
             : g_str_has_prefix (text, "//?/") && text[4] != '\0' && text[5] == ':'
                 ? g_strdup (text + 4)
                 : g_strdup (text);
  below_root = g_path_skip_root (absolute);
  for (end = strchr (absolute, '\0'); below_root != NULL && end > below_root && end[-1] == '/';)
    *--end = '\0';
  return absolute;
}

WCHAR *
ac_win32_widen_path (const char *path)
{
  g_autofree char *absolute = ac_os_make_absolute (path);
  gboolean is_device = g_str_has_prefix (absolute, "//./") || g_str_has_prefix (absolute, "//?/");
  g_autofree char *full = path[0] == '\0' ? g_strdup ("")
                          : is_device     ? g_strdup (absolute)
                          : g_str_has_prefix (absolute, "//")
                              ? g_strconcat ("//?/UNC", absolute + 1, NULL)
                              : g_strconcat ("//?/", absolute, NULL);

  return ac_win32_widen (g_strdelimit (full, "/", '\\'));
}

gboolean
ac_os_split_command (const char *text, GStrv *words, GError **error)
{
  g_autoptr (GString) escaped = g_string_new (NULL);
  char quote = '\0';

  for (const char *at = text; *at != '\0'; at++)
    {
      /* An apostrophe within a word is part of somebody's name. */
      gboolean is_plain = *at == '\'' && quote == '\0' && at > text && at[-1] != ' ';

      if (is_plain || (*at == '\\' && quote != '\''))
        g_string_append_c (escaped, '\\');
      else if (*at == quote)
        quote = '\0';
      else if (quote == '\0' && (*at == '"' || *at == '\''))
        quote = *at;
      g_string_append_c (escaped, *at);
    }
  return g_shell_parse_argv (escaped->str, NULL, words, error);
}

char *
ac_os_quote (const char *word)
{
  return strpbrk (word, " '#") != NULL ? g_strconcat ("\"", word, "\"", NULL) : g_strdup (word);
}

/* Folders */

char *
ac_os_dup_library_path (void)
{
  static const WCHAR here = 0;
  g_autofree WCHAR *path = g_new (WCHAR, LONGEST_PATH);
  HMODULE module;

  return GetModuleHandleExW (GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS
                                 | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                             &here, &module)
                 && GetModuleFileNameW (module, path, LONGEST_PATH) > 0
             ? ac_win32_narrow (path)
             : NULL;
}

char *
ac_os_dup_installed (const char *configured)
{
  g_autofree char *library = ac_os_dup_library_path (), *folder = g_path_get_dirname (library);

  return g_build_filename (folder, configured, NULL);
}

static char *
dup_known_folder (int id)
{
  WCHAR path[MAX_PATH];

  return SHGetFolderPathW (NULL, id, NULL, 0, path) == S_OK ? ac_win32_narrow (path) : NULL;
}

static void
add_matches (GPtrArray *found, const char *place, const GRegex *pattern)
{
  g_autoptr (GDir) dir = place != NULL ? g_dir_open (place, 0, NULL) : NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_regex_match (pattern, name, 0, NULL))
      g_ptr_array_add (found, g_build_filename (place, name, NULL));
}

/* The numbers in the first dotted version that a path has, each at one width. */
static char *
dup_version_key (const char *path)
{
  g_auto (GStrv) parts = g_regex_split_simple ("(\\d+)\\.(\\d+)\\.?(\\d*)", path, 0, 0);

  return g_strv_length (parts) < 4 ? g_strdup ("")
                                   : g_strdup_printf ("%8s%8s%8s", parts[1], parts[2], parts[3]);
}

/* Of "SRB2 v2.2.9" and "SRB2 v2.2.15", the later is wanted. */
static int
compare_backwards (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = dup_version_key (*(char *const *) a);
  g_autofree char *second = dup_version_key (*(char *const *) b);

  return strcmp (second, first);
}

GPtrArray *
ac_os_find_unpacked (const char *pattern, const char *const *also)
{
  static const int known[] = { CSIDL_DESKTOPDIRECTORY, CSIDL_PERSONAL, CSIDL_PROGRAM_FILES,
                               CSIDL_PROGRAM_FILESX86, CSIDL_LOCAL_APPDATA };
  static const char *const below[] = { "", "Games", "Programs" };
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (places, g_strdup (g_get_home_dir ()));
  g_ptr_array_add (places, g_strdup (g_get_user_special_dir (G_USER_DIRECTORY_DOWNLOAD)));
  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    g_ptr_array_add (places, dup_known_folder (known[i]));
  for (; *also != NULL; also++)
    g_ptr_array_add (places, g_canonicalize_filename (*also, NULL));
  for (char root[] = "C:\\"; root[0] <= 'Z'; root[0]++)
    if (GetDriveTypeA (root) == DRIVE_FIXED)
      g_ptr_array_add (places, g_strdup (root));

  for (guint i = 0; i < places->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (below) && places->pdata[i] != NULL; j++)
      {
        g_autofree char *place = g_build_path ("\\", places->pdata[i], below[j], NULL);

        add_matches (found, place, regex);
      }
  /* "Extract All" puts a ZIP's own folder inside one that is named after the ZIP. */
  for (guint i = 0, count = found->len; i < count; i++)
    add_matches (found, found->pdata[i], regex);
  g_ptr_array_sort (found, compare_backwards);
  return found;
}

/* Starting */

static UINT old_code_page;

static void
restore_console (void)
{
  (void) fflush (stdout);
  SetConsoleOutputCP (old_code_page);
}

static void
set_up_console (void)
{
  HANDLE output = GetStdHandle (STD_OUTPUT_HANDLE);
  DWORD mode;

  old_code_page = GetConsoleOutputCP ();
  if (old_code_page != 0 && SetConsoleOutputCP (CP_UTF8))
    atexit (restore_console);
  if (GetConsoleMode (output, &mode))
    {
      SetConsoleMode (output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
      /* Unbuffered, a character's bytes would reach the console one by one. */
      (void) setvbuf (stdout, NULL, _IOFBF, BUFSIZ * 16);
    }
}

GStrv
ac_os_start_program (char **argv)
{
  g_autofree char *local = dup_known_folder (CSIDL_LOCAL_APPDATA);

  for (int fd = 0; fd <= 2; fd++)
    _setmode (fd, _O_BINARY);
  set_up_console ();
  /* The current folder may be that of a download, which must not supply libraries. */
  SetDllDirectoryW (L"");
  /* GLib's own choice is Internet Explorer's cache. It remembers its first answer. */
  if (local != NULL && g_getenv ("XDG_CACHE_HOME") == NULL)
    {
      g_setenv ("XDG_CACHE_HOME", local, TRUE);
      g_get_user_cache_dir ();
      g_unsetenv ("XDG_CACHE_HOME");
    }
  return g_win32_get_command_line ();
}

void
ac_os_end_if_unread (int number)
{
  if ((number == EPIPE || number == EINVAL)
      && GetFileType (GetStdHandle (STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE)
    _exit (2);
}

gboolean
ac_os_is_terminal (int fd)
{
  DWORD mode;

  return GetConsoleMode ((HANDLE) _get_osfhandle (fd), &mode);
}

gboolean
ac_os_prefers_dark (void)
{
  DWORD is_light = TRUE, size = sizeof is_light;

  RegGetValueA (HKEY_CURRENT_USER,
                "Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize",
                "AppsUseLightTheme", RRF_RT_REG_DWORD, NULL, &is_light, &size);
  return !is_light;
}

/* The heap gives large buffers back by itself. */
void
ac_os_keep_freed_memory (void)
{
}

void
ac_os_keep_heap_small (void)
{
}

void
ac_os_release_memory (void)
{
  HeapCompact (GetProcessHeap (), 0);
}

/* There is no such signal. */
gboolean
ac_os_hold_pipe_signal (void)
{
  return FALSE;
}

void
ac_os_release_pipe_signal (gboolean was_held)
{
}
