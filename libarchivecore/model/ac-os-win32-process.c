/* On Windows a group of processes is a job. */
#include "model/ac-os-process.h"
#include "model/ac-os-win32.h"

#include <glib/gi18n-lib.h>

struct AcProcessGroup
{
  HANDLE leader;
  HANDLE job;
};

/* As the C library will split it again: backslashes count double only before a quote. */
static void
append_argument (GString *line, const char *word)
{
  gboolean is_quoted = word[0] == '\0' || strpbrk (word, " \t\"&|<>^()") != NULL;
  guint backslashes = 0;

  g_string_append (line, line->len > 0 ? " " : "");
  g_string_append (line, is_quoted ? "\"" : "");
  for (const char *at = word;; at++)
    {
      if (*at == '"' || (*at == '\0' && is_quoted))
        for (guint i = 0; i < backslashes + (*at == '"'); i++)
          g_string_append_c (line, '\\');
      if (*at == '\0')
        break;
      backslashes = *at == '\\' ? backslashes + 1 : 0;
      g_string_append_c (line, *at);
    }
  g_string_append (line, is_quoted ? "\"" : "");
}

static gboolean
start (const char *const *argv, const char *directory, DWORD flags, STARTUPINFOW *startup,
       PROCESS_INFORMATION *process, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *program = g_strdelimit (g_strdup (argv[0]), "/", '\\');
  g_autofree WCHAR *folder = directory != NULL ? ac_win32_widen (directory) : NULL, *wide = NULL;

  append_argument (line, program);
  for (guint i = 1; argv[i] != NULL; i++)
    append_argument (line, argv[i]);
  wide = ac_win32_widen (line->str);
  startup->cb = sizeof *startup;
  startup->dwFlags = STARTF_USESTDHANDLES;
  return CreateProcessW (NULL, wide, NULL, NULL, TRUE, flags, NULL, folder, startup, process)
         || ac_win32_fail (GetLastError (), error) || ac_fail_at (error, argv[0]);
}

AcProcessGroup *
ac_process_group_spawn (const char *const *argv, const char *directory, const char *output,
                        GError **error)
{
  g_autofree WCHAR *path = ac_win32_widen_path (output);
  SECURITY_ATTRIBUTES inherited = { sizeof inherited, NULL, TRUE };
  HANDLE file = CreateFileW (path, GENERIC_WRITE, SHARE_ALL, &inherited, CREATE_ALWAYS, 0, NULL);
  STARTUPINFOW startup = { .hStdOutput = file, .hStdError = file };
  PROCESS_INFORMATION process;
  AcProcessGroup self;
  gboolean started;

  if (file == INVALID_HANDLE_VALUE)
    {
      ac_win32_fail (GetLastError (), error);
      return NULL;
    }
  /* It waits until it is in the job, so that whatever it starts is too. */
  started = start (argv, directory, CREATE_SUSPENDED | DETACHED_PROCESS, &startup, &process, error);
  CloseHandle (file);
  if (!started)
    return NULL;

  self = (AcProcessGroup){ process.hProcess, CreateJobObjectW (NULL, NULL) };
  AssignProcessToJobObject (self.job, self.leader);
  ResumeThread (process.hThread);
  CloseHandle (process.hThread);
  return g_memdup2 (&self, sizeof self);
}

void
ac_process_group_free (AcProcessGroup *self)
{
  CloseHandle (self->leader);
  CloseHandle (self->job);
  g_free (self);
}

static DWORD
wait_for (HANDLE process)
{
  DWORD status = 1;

  WaitForSingleObject (process, INFINITE);
  GetExitCodeProcess (process, &status);
  return status;
}

int
ac_process_group_wait (AcProcessGroup *self, char **crash)
{
  DWORD status = wait_for (self->leader);

  /* A crash leaves the exception's code as the status. */
  if (status == STATUS_DLL_NOT_FOUND)
    *crash = g_strdup (_ ("A DLL that it needs is missing from its folder"));
  else if (status >> 28 == 0xC)
    *crash = g_strdup_printf (_ ("Exception 0x%08lX"), status);
  return (int) status;
}

gboolean
ac_process_group_is_running (AcProcessGroup *self)
{
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION info;

  return WaitForSingleObject (self->leader, 0) == WAIT_TIMEOUT
         || (QueryInformationJobObject (self->job, JobObjectBasicAccountingInformation, &info,
                                        sizeof info, NULL)
             && info.ActiveProcesses > 0);
}

typedef struct
{
  HANDLE job;
  gboolean was_asked;
} Closing;

static BOOL CALLBACK
close_if_in_job (HWND window, LPARAM data)
{
  Closing *closing = (Closing *) data;
  BOOL is_inside = FALSE;
  HANDLE process;
  DWORD id = 0;

  GetWindowThreadProcessId (window, &id);
  process = OpenProcess (PROCESS_QUERY_INFORMATION, FALSE, id);
  if (process == NULL)
    return TRUE;
  if (IsProcessInJob (process, closing->job, &is_inside) && is_inside && IsWindowVisible (window))
    closing->was_asked |= PostMessageW (window, WM_CLOSE, 0, 0);
  CloseHandle (process);
  return TRUE;
}

void
ac_process_group_stop (AcProcessGroup *self, gboolean force)
{
  Closing closing = { self->job };

  /* Closing its window is the only way to ask. */
  if (!force)
    EnumWindows (close_if_in_job, (LPARAM) &closing);
  if (!closing.was_asked)
    TerminateJobObject (self->job, 1);
}

void
ac_os_become (const char *name, char **argv, GError **error)
{
  g_autofree char *file = g_strconcat (name, ".exe", NULL);
  g_auto (GStrv) words = g_strdupv (argv);
  STARTUPINFOW startup = { .hStdInput = GetStdHandle (STD_INPUT_HANDLE),
                           .hStdOutput = GetStdHandle (STD_OUTPUT_HANDLE),
                           .hStdError = GetStdHandle (STD_ERROR_HANDLE) };
  PROCESS_INFORMATION process;

  g_free (words[0]);
  words[0] = ac_os_dup_installed (file);
  if (start ((const char *const *) words, NULL, 0, &startup, &process, error))
    exit ((int) wait_for (process.hProcess));
}
