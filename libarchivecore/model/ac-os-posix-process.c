#include "model/ac-os-process.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* Above the descriptors that a shell script can name. */
#define LIFELINE_FD 19

struct AcProcessGroup
{
  GSubprocess *leader;
  pid_t id;
  /* A pipe whose other end all of them inherit, so it hangs up with the last. A signal alone cannot
   * tell: it also finds the dead that nobody has reaped, or a stranger with the same number. */
  int lifeline;
};

static void
start_group (gpointer unused)
{
  pid_t id = setsid ();

  /* GSubprocess forgets the number as soon as the leader exits. */
  if (write (LIFELINE_FD, &id, sizeof id) != sizeof id)
    _exit (127);
}

AcProcessGroup *
ac_process_group_spawn (const char *const *argv, const char *directory, const char *output,
                        GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);
  AcProcessGroup self = { 0 };
  int ends[2];

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return NULL;

  g_subprocess_launcher_set_stdout_file_path (launcher, output);
  if (directory != NULL)
    g_subprocess_launcher_set_cwd (launcher, directory);
  g_subprocess_launcher_take_fd (launcher, ends[1], LIFELINE_FD);
  g_subprocess_launcher_set_child_setup (launcher, start_group, NULL, NULL);
  self.leader = g_subprocess_launcher_spawnv (launcher, argv, error);
  g_subprocess_launcher_close (launcher);
  if (self.leader == NULL)
    {
      close (ends[0]);
      return NULL;
    }

  self.lifeline = ends[0];
  if (read (self.lifeline, &self.id, sizeof self.id) != sizeof self.id)
    self.id = 0;
  return g_memdup2 (&self, sizeof self);
}

void
ac_process_group_free (AcProcessGroup *self)
{
  g_object_unref (self->leader);
  close (self->lifeline);
  g_free (self);
}

int
ac_process_group_wait (AcProcessGroup *self, char **crash)
{
  g_subprocess_wait (self->leader, NULL, NULL);
  if (!g_subprocess_get_if_signaled (self->leader))
    return g_subprocess_get_exit_status (self->leader);
  *crash = g_strdup (g_strsignal (g_subprocess_get_term_sig (self->leader)));
  return -1;
}

gboolean
ac_process_group_is_running (AcProcessGroup *self)
{
  struct pollfd hangup = { .fd = self->lifeline, .events = POLLIN };

  return g_subprocess_get_identifier (self->leader) != NULL
         || (poll (&hangup, 1, 0) == 0 && self->id > 1 && kill (-self->id, 0) == 0);
}

void
ac_process_group_stop (AcProcessGroup *self, gboolean force)
{
  if (self->id > 1 && ac_process_group_is_running (self))
    kill (-self->id, force ? SIGKILL : SIGTERM);
}
