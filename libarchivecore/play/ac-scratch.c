#include "play/ac-scratch.h"

#include "document/ac-extract.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gstdio.h>

#define MAX_NAME 100

static const struct
{
  const char *pattern;
  GTimeSpan grace; /* never 0, since a new folder is not locked at once */
} kinds[] = {
  [AC_SCRATCH_PLAY] = { "lumpsmith-play-XXXXXX", G_TIME_SPAN_MINUTE },
  [AC_SCRATCH_EDIT] = { "lumpsmith-edit-XXXXXX", 7 * G_TIME_SPAN_DAY },
};

/* From each folder in use to the descriptor whose lock says so. */
static GData *locks;

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir =
      ac_os_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);

      remove_tree (inner);
    }
  g_remove (path);
}

static gboolean
is_older (const char *name, const AcStamp *stamp, gpointer user_data, GError **error)
{
  return stamp->modified_ns / 1000 < *(const gint64 *) user_data;
}

static void
remove_if_abandoned (const char *name, GTimeSpan grace)
{
  g_autofree char *folder = g_build_filename (g_get_tmp_dir (), name, NULL);
  gint64 time = g_get_real_time () - grace;
  AcStamp stamp;
  int lock = ac_os_stamp_path (folder, &stamp, NULL) && is_older (name, &stamp, &time, NULL)
                 ? ac_os_lock_own_folder (folder)
                 : -1;

  if (lock < 0)
    return;
  if (ac_os_list_folder (folder, is_older, &time, NULL))
    remove_tree (folder);
  ac_os_close (lock, NULL);
}

static void
remove_abandoned (void)
{
  g_autoptr (GDir) dir = g_dir_open (g_get_tmp_dir (), 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
      if (strlen (name) == strlen (kinds[i].pattern)
          && strncmp (name, kinds[i].pattern, strcspn (kinds[i].pattern, "X")) == 0)
        remove_if_abandoned (name, kinds[i].grace);
}

static void
close_lock (gpointer fd)
{
  ac_os_close (*(int *) fd, NULL);
  g_free (fd);
}

char *
ac_scratch_new (AcScratchKind kind, GError **error)
{
  g_autofree char *made = NULL;
  char *folder;
  int lock;

  remove_abandoned ();
  made = g_dir_make_tmp (kinds[kind].pattern, error);
  if (made == NULL)
    return NULL;

  folder = g_canonicalize_filename (made, NULL);
  lock = ac_os_lock_own_folder (folder);
  if (lock >= 0)
    g_datalist_set_data_full (&locks, folder, g_memdup2 (&lock, sizeof lock), close_lock);
  return folder;
}

void
ac_scratch_free (char *folder)
{
  remove_tree (folder);
  g_datalist_remove_data (&locks, folder);
  g_free (folder);
}

char *
ac_scratch_make_path (const char *folder, const char *name, const char *extension)
{
  g_autofree char *stem = g_strndup (ac_name_base (name), MAX_NAME);
  g_autofree char *file = NULL;

  if (ac_name_has_extension (stem, extension))
    *strrchr (stem, '.') = '\0';
  file = g_strconcat (stem[0] != '\0' ? stem : "_", ".", extension, NULL);
  g_strcanon (file, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-+", '_');
  if (strchr (".-+", file[0]) != NULL)
    file[0] = '_';
  return g_build_filename (folder, file, NULL);
}

static void
remove_older (const char *parent, gint64 time)
{
  g_autoptr (GDir) dir = g_dir_open (parent, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (parent, name, NULL);
      AcStamp stamp;

      if (ac_os_stamp_path (path, &stamp, NULL) && is_older (name, &stamp, &time, NULL))
        remove_tree (path);
    }
}

GStrv
ac_scratch_hand_out (AcList *list, GCancellable *cancellable, GError **error)
{
  g_autofree char *parent =
      g_build_filename (g_get_user_cache_dir (), "lumpsmith", "dragged", NULL);
  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *folder = g_build_filename (parent, unique, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GDir) dir = NULL;

  remove_older (parent, g_get_real_time () - G_TIME_SPAN_DAY);
  if (!ac_extract (list, folder, &(AcExtractOptions){ 0 }, NULL, NULL, cancellable, error)
      || (dir = g_dir_open (folder, 0, error)) == NULL)
    return NULL;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}
