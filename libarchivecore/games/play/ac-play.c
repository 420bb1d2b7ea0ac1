#include "games/play/ac-play.h"

#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "games/play/ac-command.h"
#include "games/play/ac-scratch.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

#define POLL_SIZE (32 << 10)

struct AcPlay
{
  char *folder;
  char *path;
  GSubprocess *process;
  /* The game writes to a file rather than a pipe, so that it neither waits for the editor nor dies
   * with it. */
  GInputStream *output;
  AcPlayLog *log;
  gboolean ended;
  gboolean stopped;
  char *failure;
};

void
ac_play_free (AcPlay *self)
{
  g_clear_object (&self->process);
  g_clear_object (&self->output);
  g_clear_pointer (&self->log, ac_play_log_free);
  g_clear_pointer (&self->folder, ac_scratch_free);
  g_free (self->path);
  g_free (self->failure);
  g_free (self);
}

/* A WAD stays one, and anything else becomes a PK3. The games read neither inside a wrapper. */
static gboolean
write_copy (AcPlay *self, AcList *list, const char *title, GCancellable *cancellable,
            GError **error)
{
  gboolean is_wad = list->format == &ac_format_wad;
  GPtrArray *entries = ac_entries_new ();
  g_autoptr (AcList) plain = NULL;

  for (guint i = 0; i < list->length; i++)
    g_ptr_array_add (entries, ac_entry_ref (list->entries[i]));
  plain = ac_list_new (is_wad ? &ac_format_wad : &ac_format_zip, entries);
  plain->variant = is_wad ? list->variant : 0;

  self->path = ac_scratch_make_path (self->folder, title, is_wad ? "wad" : "pk3");
  return ac_storage_write (plain, self->path, AC_LEVEL_FAST, cancellable, error);
}

static void
add (GPtrArray *argv, const char *argument)
{
  g_ptr_array_add (argv, g_strdup (argument));
}

static void
add_path (GPtrArray *argv, const char *path)
{
  g_ptr_array_add (argv, g_canonicalize_filename (path, NULL));
}

/* SRB2 loads these by itself, and quits if it is given one again. */
static gboolean
is_game_file (const char *path)
{
  static const char *const names[] = { "srb2.pk3",   "zones.pk3",       "characters.pk3",
                                       "player.dta", "music.pk3",       "music.dta",
                                       "patch.pk3",  "patch_music.pk3", "srb2.srb" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (ac_name_base (path), names[i]) == 0)
      return TRUE;
  return ac_name_has_extension (path, "kart");
}

static void
add_srb2_arguments (GPtrArray *argv, const char *path, const AcPlayOptions *options)
{
  for (guint i = 0; options->bases != NULL && options->bases[i] != NULL; i++)
    if (i > 0 && !is_game_file (options->bases[i])
        && g_file_test (options->bases[i], G_FILE_TEST_EXISTS))
      {
        add (argv, g_file_test (options->bases[i], G_FILE_TEST_IS_DIR) ? "-folder" : "-file");
        add_path (argv, options->bases[i]);
      }
  add (argv, "-file");
  add (argv, path);

  if (options->map != NULL)
    {
      add (argv, "-warp");
      g_ptr_array_add (argv, g_ascii_strup (options->map, -1));
    }
}

static void
add_doom_warp (GPtrArray *argv, const char *map)
{
  gboolean in_episode =
      g_regex_match_simple ("^E[0-9]M[0-9]+$", map, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  gboolean is_numbered =
      g_regex_match_simple ("^MAP[0-9]+$", map, G_REGEX_CASELESS | G_REGEX_RAW, 0);

  add (argv, in_episode || is_numbered ? "-warp" : "+map");
  if (in_episode)
    g_ptr_array_add (argv, g_strndup (map + 1, 1));
  add (argv, in_episode || is_numbered ? map + 3 : map);
}

static void
add_doom_arguments (GPtrArray *argv, AcList *list, const char *path, const AcPlayOptions *options)
{
  const char *program = ac_name_base (argv->pdata[0]);
  gboolean is_iwad = list->format == &ac_format_wad && list->variant == AC_WAD_IWAD;
  const char *const *bases =
      options->bases != NULL && options->bases[0] != NULL ? options->bases : NULL;

  if (is_iwad || bases != NULL)
    {
      add (argv, "-iwad");
      add_path (argv, is_iwad ? path : bases[0]);
    }
  if (!is_iwad)
    {
      /* These two take sprites and flats only from a merged WAD. */
      add (argv, g_str_has_prefix (program, "chocolate-") || g_str_has_prefix (program, "crispy-")
                     ? "-merge"
                     : "-file");
      for (guint i = 1; bases != NULL && bases[i] != NULL; i++)
        add_path (argv, bases[i]);
      add (argv, path);
    }
  if (options->map != NULL)
    add_doom_warp (argv, options->map);
}

/* A sandboxed game sees only the files that it is told of. */
static void
share_with_flatpak (GPtrArray *argv, guint first_file)
{
  g_autoptr (GPtrArray) grants = g_ptr_array_new ();

  if (first_file < 2 || !g_str_equal (ac_name_base (argv->pdata[0]), "flatpak")
      || !g_str_equal (argv->pdata[1], "run"))
    return;

  for (guint i = first_file; i < argv->len; i++)
    if (g_path_is_absolute (argv->pdata[i]) && g_file_test (argv->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_add (grants, g_strdup_printf ("--filesystem=%s:ro", (char *) argv->pdata[i]));
  for (guint i = 0; i < grants->len; i++)
    g_ptr_array_insert (argv, 2 + (int) i, grants->pdata[i]);
}

static GPtrArray *
build_argv (AcPlay *self, AcList *list, const AcPlayOptions *options, GStrv command, GStrv own)
{
  GPtrArray *argv = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; command[i] != NULL; i++)
    add (argv, command[i]);
  if (options->game->number == AC_GAME_DOOM)
    add_doom_arguments (argv, list, self->path, options);
  else
    add_srb2_arguments (argv, self->path, options);
  share_with_flatpak (argv, g_strv_length (command));

  for (guint i = 0; own[i] != NULL; i++)
    add (argv, own[i]);
  g_ptr_array_add (argv, NULL);
  return argv;
}

/* SRB2 looks for its files in the current folder first. */
static char *
choose_folder (const char *program, const AcPlayOptions *options)
{
  g_autofree char *beside = g_path_get_dirname (program);
  g_autofree char *main_file = g_build_filename (
      beside, options->game->number == AC_GAME_KART ? "srb2.srb" : "srb2.pk3", NULL);
  const char *base = options->bases != NULL ? options->bases[0] : NULL;

  if (g_file_test (main_file, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&beside);
  if (base != NULL && is_game_file (base) && g_file_test (base, G_FILE_TEST_EXISTS))
    return g_path_get_dirname (base);
  return NULL;
}

static gboolean
spawn (AcPlay *self, GPtrArray *argv, const AcPlayOptions *options, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autoptr (GFile) output = g_file_new_build_filename (self->folder, "output.txt", NULL);
  g_autofree char *folder = choose_folder (argv->pdata[0], options);

  g_subprocess_launcher_set_stdout_file_path (launcher, g_file_peek_path (output));
  if (folder != NULL)
    g_subprocess_launcher_set_cwd (launcher, folder);

  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv->pdata, error);
  if (self->process != NULL)
    self->output = G_INPUT_STREAM (g_file_read (output, NULL, error));
  return self->output != NULL;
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
  g_autoptr (AcPlay) self = g_new0 (AcPlay, 1);
  g_auto (GStrv) command = ac_command_parse (options->command, error);
  g_auto (GStrv) own =
      command != NULL
          ? ac_command_parse_arguments (options->arguments != NULL ? options->arguments : "", error)
          : NULL;
  g_autoptr (GPtrArray) argv = NULL;

  if (own == NULL || !check_map (options->map, error)
      || (self->folder = ac_scratch_new (AC_SCRATCH_PLAY, error)) == NULL
      || !write_copy (self, list, options->title, cancellable, error))
    return NULL;

  self->log = ac_play_log_new (list, self->path);
  argv = build_argv (self, list, options, command, own);
  return spawn (self, argv, options, error) ? g_steal_pointer (&self) : NULL;
}

static void
finish (AcPlay *self)
{
  g_subprocess_wait (self->process, NULL, NULL);
  if (self->stopped || g_subprocess_get_successful (self->process))
    self->failure = NULL;
  else if (g_subprocess_get_if_signaled (self->process))
    self->failure = g_strdup_printf (_ ("The game crashed: %s"),
                                     g_strsignal (g_subprocess_get_term_sig (self->process)));
  else
    self->failure = g_strdup_printf (_ ("The game quit with an error (status %d)"),
                                     g_subprocess_get_exit_status (self->process));

  self->ended = TRUE;
  ac_play_log_finish (self->log, self->failure != NULL);
}

gboolean
ac_play_poll (AcPlay *self)
{
  /* Asked before reading, so that nothing is printed between the last read and the end. */
  gboolean exited = g_subprocess_get_identifier (self->process) == NULL;
  char data[POLL_SIZE];
  gssize got;

  if (self->ended)
    return FALSE;

  got = g_input_stream_read (self->output, data, sizeof data, NULL, NULL);
  if (got > 0)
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
  if (self->stopped)
    g_subprocess_force_exit (self->process);
  else
    ac_os_ask_to_exit (self->process);
  self->stopped = TRUE;
}
