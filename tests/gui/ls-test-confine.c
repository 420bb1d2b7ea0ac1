/* Random input can type any path, address or command, so the process gives up the means to use one.
 */
#include "ls-test-display.h"
#include "ls-test-random.h"
#include "shell/ls-location.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WRITING                                                                                   \
  (LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE \
   | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SYM      \
   | LANDLOCK_ACCESS_FS_REFER)

#define REFUSE(call)                                  \
  BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, (call), 0, 1), \
      BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES)

static char *own_folder;

static void
allow (int rules, const char *path, guint64 access)
{
  struct landlock_path_beneath_attr rule = { access, open (path, O_RDONLY | O_CLOEXEC) };

  g_assert_no_errno (syscall (SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0));
  close (rule.parent_fd);
}

static void
forbid_writing_elsewhere (void)
{
  struct landlock_ruleset_attr handled = { WRITING };
  int rules = (int) syscall (SYS_landlock_create_ruleset, &handled, sizeof handled, 0);

  if (rules < 0)
    return;
  allow (rules, own_folder, WRITING);
  allow (rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
  g_assert_no_errno (syscall (SYS_landlock_restrict_self, rules, 0));
  close (rules);
}

/* The shell's input ends with this process, even in a crash. */
static void
remove_at_exit (const char *folder)
{
  const char *argv[] = { "sh", "-c", "trap '' INT TERM; read -r _; rm -rf -- \"$0\"", folder,
                         NULL };
  g_autoptr (GError) error = NULL;
  int input;

  g_spawn_async_with_pipes (NULL, (char **) argv, NULL,
                            G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL
                                | G_SPAWN_STDERR_TO_DEV_NULL,
                            NULL, NULL, NULL, &input, NULL, NULL, &error);
  g_assert_no_error (error);
}

void
ls_test_confine_files (void)
{
  static const char *const variables[] = { "HOME",           "TMPDIR",
                                           "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                           "XDG_DATA_HOME",  "XDG_RUNTIME_DIR",
                                           "XDG_STATE_HOME" };

  /* Not g_get_tmp_dir(), which would remember the old one. */
  own_folder = g_build_filename (g_getenv ("TMPDIR") != NULL ? g_getenv ("TMPDIR") : "/tmp",
                                 "random-input-XXXXXX", NULL);
  g_assert_nonnull (g_mkdtemp (own_folder));
  remove_at_exit (own_folder);
  ls_test_start_display ();

  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_setenv (variables[i], own_folder, TRUE);
  g_assert_no_errno (chdir (own_folder));
  g_assert_no_errno (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  forbid_writing_elsewhere ();
}

static gboolean
leads_out (const char *text)
{
  g_autofree char *location = ls_location_parse (text);
  g_autofree char *inside = g_strconcat (own_folder, "/", NULL);

  return location != NULL && !g_str_has_prefix (location, inside);
}

static gboolean
on_response (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *extra = adw_message_dialog_get_extra_child (g_value_get_object (values));
  GtkWidget *entry = extra != NULL ? gtk_widget_get_first_child (extra) : NULL;

  if (GTK_IS_EDITABLE (entry) && leads_out (gtk_editable_get_text (GTK_EDITABLE (entry))))
    gtk_editable_set_text (GTK_EDITABLE (entry), "elsewhere");
  return TRUE;
}

void
ls_test_confine_rest (void)
{
  struct sock_filter filter[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, nr)),
    REFUSE (SYS_execve),
    REFUSE (SYS_execveat),
    REFUSE (SYS_socket),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = { G_N_ELEMENTS (filter), filter };

  g_assert_cmpint (
      syscall (SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &program), ==, 0);
  g_assert_cmpint (socket (AF_UNIX, SOCK_STREAM, 0), ==, -1);
  g_assert_false (g_spawn_command_line_sync ("true", NULL, NULL, NULL, NULL));

  g_type_class_ref (ADW_TYPE_MESSAGE_DIALOG);
  g_signal_add_emission_hook (g_signal_lookup ("response", ADW_TYPE_MESSAGE_DIALOG), 0, on_response,
                              NULL, NULL);
}
