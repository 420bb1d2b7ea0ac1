#include "play/ac-play.h"

#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "model/ac-name.h"
#include "model/ac-os-process.h"
#include "model/ac-os.h"
#include "play/ac-command.h"
#include "play/ac-play-profile.h"
#include "play/ac-scratch.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define POLL_SIZE (32 << 10)

struct AcPlay
{
  char *folder;
  AcProcessGroup *processes;
  /* The game writes to a file rather than a pipe, so that it neither waits for the editor nor dies
   * with it. */
  int output;
  guint64 position;
  AcPlayLog *log;
  gboolean ended;
  gboolean stopped;
  char *failure;
};

void
ac_play_free (AcPlay *self)
{
  g_clear_pointer (&self->processes, ac_process_group_free);
  if (self->output >= 0)
    ac_os_close (self->output, NULL);
  g_clear_pointer (&self->log, ac_play_log_free);
  g_clear_pointer (&self->folder, ac_scratch_free);
  g_free (self->failure);
  g_free (self);
}

void
ac_launch_add (AcLaunch *self, const char *argument)
{
  g_ptr_array_add (self->argv, g_strdup (argument));
}

void
ac_launch_add_path (AcLaunch *self, const char *path)
{
  g_ptr_array_add (self->argv, g_canonicalize_filename (path, NULL));
}

const char *
ac_launch_add_copy (AcLaunch *self, AcList *list, const char *title, GError **error)
{
  gboolean is_wad = list->format == &ac_format_wad;
  GPtrArray *entries = ac_entries_new ();
  g_autoptr (AcList) plain = NULL;
  /* Two add-ons may have one name. */
  g_autofree char *folder = g_strdup_printf ("%s/%u", self->scratch, ++self->n_copies);
  char *path = ac_scratch_make_path (folder, title, is_wad ? "wad" : "pk3");

  /* No game reads inside a wrapper. */
  for (guint i = 0; i < list->length; i++)
    g_ptr_array_add (entries, ac_entry_ref (list->entries[i]));
  plain = ac_list_new (is_wad ? &ac_format_wad : &ac_format_zip, entries);
  plain->variant = is_wad ? list->variant : 0;

  g_ptr_array_add (self->argv, path);
  g_mkdir (folder, 0700);
  return ac_storage_write (plain, path, AC_LEVEL_FAST, self->cancellable, error) ? path : NULL;
}

gboolean
ac_launch_add_archive (AcLaunch *self, AcList *list, const char *path, GError **error)
{
  if (list != NULL
      && (list->wrapper != NULL
          || !((list->format == &ac_format_zip && ac_name_has_extension (path, "pk3"))
               || (list->format == &ac_format_wad && ac_name_has_extension (path, "wad")))))
    {
      g_autofree char *title = g_path_get_basename (path);

      return ac_launch_add_copy (self, list, title, error) != NULL;
    }

  ac_launch_add_path (self, path);
  return TRUE;
}

/* A sandboxed game sees only the files that it is told of. */
static void
share_with_flatpak (GPtrArray *argv, guint first_file)
{
  g_autoptr (GPtrArray) grants = g_ptr_array_new ();

  if (first_file < 2 || !g_str_equal (ac_location_base (argv->pdata[0]), "flatpak")
      || !g_str_equal (argv->pdata[1], "run"))
    return;

  for (guint i = first_file; i < argv->len; i++)
    if (g_path_is_absolute (argv->pdata[i]) && ac_os_test (argv->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_add (grants, g_strdup_printf ("--filesystem=%s:ro", (char *) argv->pdata[i]));
  for (guint i = 0; i < grants->len; i++)
    g_ptr_array_insert (argv, 2 + (int) i, grants->pdata[i]);
}

static gboolean
spawn (AcPlay *self, AcLaunch *launch, GError **error)
{
  g_autofree char *output = g_build_filename (self->folder, "output.txt", NULL);

  g_ptr_array_add (launch->argv, NULL);
  self->processes = ac_process_group_spawn ((const char *const *) launch->argv->pdata,
                                            launch->directory, output, error);
  if (self->processes != NULL)
    self->output = ac_os_open_read (output, error);
  return self->output >= 0;
}

/* The name comes from the archive, and the game must not take it for an option or a command. */
static gboolean
check_map (const char *map, GError **error)
{
  if (map == NULL || g_regex_match_simple ("^\\w+\\z", map, G_REGEX_RAW, 0))
    return TRUE;

  ac_fail (error, AC_ERROR_INVALID,
           _ ("The game can start only at a map whose name is letters and digits"));
  return ac_fail_at (error, map);
}

AcPlay *
ac_play_start (AcList *list, const AcPlayOptions *options, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (AcPlay) self = g_memdup2 (&(AcPlay){ .output = -1 }, sizeof *self);
  g_auto (GStrv) command = ac_command_parse (options->command, error);
  g_auto (GStrv) own =
      command != NULL
          ? ac_command_parse_arguments (options->arguments != NULL ? options->arguments : "", error)
          : NULL;
  g_autoptr (GPtrArray) argv = g_ptr_array_new_with_free_func (g_free);
  AcLaunch launch = { options, list, argv, .cancellable = cancellable };
  gboolean started = FALSE;

  if (own == NULL || !check_map (options->map, error)
      || (launch.scratch = self->folder = ac_scratch_new (AC_SCRATCH_PLAY, error)) == NULL)
    return NULL;

  for (guint i = 0; command[i] != NULL; i++)
    ac_launch_add (&launch, command[i]);
  if (options->game->play->add_arguments (&launch, error))
    {
      share_with_flatpak (argv, g_strv_length (command));
      for (guint i = 0; own[i] != NULL; i++)
        ac_launch_add (&launch, own[i]);
      self->log = ac_play_log_new (options->game, list, launch.copy);
      started = spawn (self, &launch, error);
    }
  g_free (launch.directory);
  return started ? g_steal_pointer (&self) : NULL;
}

static void
finish (AcPlay *self)
{
  g_autofree char *crash = NULL;
  int status = ac_process_group_wait (self->processes, &crash);

  if (self->stopped || status == 0)
    self->failure = NULL;
  else if (crash != NULL)
    self->failure = g_strdup_printf (_ ("The game crashed: %s"), crash);
  else
    self->failure = g_strdup_printf (_ ("The game quit with an error (status %d)"), status);

  self->ended = TRUE;
  ac_play_log_finish (self->log, self->failure != NULL);
}

gboolean
ac_play_poll (AcPlay *self)
{
  /* Asked before reading, so that nothing is printed between the last read and the end. */
  gboolean exited = !ac_process_group_is_running (self->processes);
  char data[POLL_SIZE];
  AcStamp stamp;
  gsize got = 0;

  if (self->ended)
    return FALSE;

  if (ac_os_stamp (self->output, &stamp, NULL) && stamp.size > self->position)
    got = MIN (stamp.size - self->position, sizeof data);
  if (!ac_os_read_at (self->output, data, got, self->position, NULL))
    got = 0;
  self->position += got;
  ac_play_log_feed (self->log, data, got);
  if (exited && got < POLL_SIZE)
    finish (self);
  return got > 0 || self->ended;
}

AcPlayLog *
ac_play_get_log (AcPlay *self)
{
  return self->log;
}

gboolean
ac_play_is_running (AcPlay *self)
{
  return !self->ended;
}

const char *
ac_play_get_failure (AcPlay *self)
{
  return self->failure;
}

void
ac_play_stop (AcPlay *self)
{
  /* A game that ignored the first request, as in an endless Lua loop, is not asked twice. */
  ac_process_group_stop (self->processes, self->stopped);
  self->stopped = TRUE;
}
