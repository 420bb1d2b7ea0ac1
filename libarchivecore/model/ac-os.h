/* The calls that differ between POSIX and Windows. A descriptor from here is for these calls only.
 * Errors are G_IO_ERROR, and leave naming the file to the caller. */
#pragma once

#include "model/ac-base.h"

/* Enough of a file's state to tell that it has changed. */
typedef struct AcStamp
{
  guint64 device;
  guint64 inode;
  guint64 size;
  gint64 modified_ns;
  gint64 changed_ns; /* of its bytes or of anything below; no program can set it */
  guint32 mode;
  guint32 links;
  guint32 owner;
  guint32 group;
} AcStamp;

/* Whether both are of one file, whatever its state. */
gboolean ac_stamp_is_same_file (const AcStamp *a, const AcStamp *b);
gboolean ac_stamp_equal (const AcStamp *a, const AcStamp *b);
gboolean ac_stamp_is_folder (const AcStamp *stamp);
gboolean ac_stamp_is_file (const AcStamp *stamp);
gboolean ac_stamp_is_link (const AcStamp *stamp);

/* Follows symbolic links. */
gboolean ac_os_stamp_path (const char *path, AcStamp *stamp, GError **error);
gboolean ac_os_stamp (int fd, AcStamp *stamp, GError **error);

/* As g_file_test(), which on Windows knows neither links nor long paths. */
gboolean ac_os_test (const char *path, GFileTest test);
gboolean ac_os_can_write (const char *path);

/* These return a descriptor, or -1. */
int ac_os_open_read (const char *path, GError **error);
/* A private file of ours, created if missing. */
int ac_os_open_write (const char *path, GError **error);
/* A file with no name, gone once closed. */
int ac_os_open_scratch (GError **error);
/* A new file to rename over `target`, with its permissions. It is locked while open, which is how
 * the next save tells it from one that a killed process left. */
int ac_os_open_sibling (const char *target, char **sibling_path, GError **error);
void ac_os_remove_if_unlocked (const char *path);
/* Whether a file name is that of such a sibling. */
gboolean ac_os_is_sibling_name (const char *name);

/* These loop until all is done. A file that ends early is AC_ERROR_CHANGED. */
gboolean ac_os_read_at (int fd, gpointer data, gsize size, guint64 offset, GError **error);
gboolean ac_os_write_at (int fd, gconstpointer data, gsize size, guint64 offset, GError **error);
gboolean ac_os_copy (int from, guint64 from_offset, int to, guint64 to_offset, guint64 size,
                     GError **error);

int ac_os_dup (int fd, GError **error);
/* One to keep: on Windows, a descriptor that could write keeps some programs from reading. */
int ac_os_dup_to_read (int fd, GError **error);
gboolean ac_os_truncate (int fd, guint64 size, GError **error);
gboolean ac_os_sync (int fd, GError **error);
gboolean ac_os_close (int fd, GError **error);
/* Replaces `to` in one step. Our descriptors of it go on reading the old bytes. */
gboolean ac_os_rename (const char *from, const char *to, GError **error);
/* A file or an empty folder. One that is already gone is no error. */
gboolean ac_os_remove (const char *path, GError **error);
/* Moves a file to the desktop's trash, or removes it where there is none for it. */
gboolean ac_os_trash (const char *path, GError **error);
gboolean ac_os_make_folders (const char *path, int mode, GError **error);
/* Sets a file's date to now. */
void ac_os_touch (const char *path);
/* Makes a rename in the folder that holds `path` last through a power cut, where that can be done.
 */
void ac_os_sync_parent (const char *path);
/* Takes an exclusive lock that ends with the descriptor or the process. FALSE if it is held. */
gboolean ac_os_try_lock (int fd);
void ac_os_unlock (int fd);
/* That lock on a folder of the user's own; -1 if it is held, or a link, or someone else's. */
int ac_os_lock_own_folder (const char *path);
/* Waits its turn among the programs that are about to replace a file in the folder that holds
 * `path`. The turn ends with the descriptor, which is -1 where the folder cannot be opened. */
int ac_os_lock_parent (const char *path);
/* Waits for a lock on a folder, which ends with `*fd`: one to read, that others may share, or one
 * to write. Fails with G_IO_ERROR_BUSY if the wait is too long. */
gboolean ac_os_lock_folder (const char *path, gboolean to_write, int *fd, GCancellable *cancellable,
                            GError **error);
/* With "/" between its parts on every system. */
char *ac_os_make_absolute (const char *path);
/* The same, with symbolic links followed. The file itself need not exist. */
char *ac_os_resolve (const char *path);

/* Working below a folder without following symbolic links. `name` is one path part. */
int ac_os_open_folder (const char *path, GError **error);
int ac_os_enter_folder (int folder, const char *name, GError **error); /* creates it if missing */
int ac_os_create_in (int folder, const char *name, GError **error); /* G_IO_ERROR_EXISTS if there */
void ac_os_remove_in (int folder, const char *name);
gboolean ac_os_rename_in (int folder, const char *from, const char *to, GError **error);

/* Calls `func` with each name in a folder. A symbolic link has its own stamp. */
typedef gboolean (*AcListFolderFunc) (const char *name, const AcStamp *stamp, gpointer user_data,
                                      GError **error);
gboolean ac_os_list_folder (const char *path, AcListFolderFunc func, gpointer user_data,
                            GError **error);

/* The file that this library was loaded from, or NULL. */
char *ac_os_dup_library_path (void);
/* Runs the program `name` that lies beside this one, in its place. Returns only if that fails. */
void ac_os_become (const char *name, char **argv, GError **error);
/* For a program that stays open: large buffers go back to the system as they are freed. */
void ac_os_keep_heap_small (void);
/* The opposite, for a command that soon ends. */
void ac_os_keep_freed_memory (void);
/* Gives the system back what was freed, as after a pass over a whole archive. For workers. */
void ac_os_release_memory (void);
gboolean ac_os_is_terminal (int fd);
/* For the top of main(). Standard input and output then carry bytes as they are, and a write past
 * the limit on file size fails rather than ends the process. Returns the arguments as file names,
 * for g_option_context_parse_strv(). */
GStrv ac_os_start_program (char **argv);
/* Ends the program quietly if a write's errno says that nobody reads its output any more. */
void ac_os_end_if_unread (int number);
/* Between these, this thread's write to a closed pipe or socket fails, where it would end the
 * process. The second takes what the first returned. */
gboolean ac_os_hold_pipe_signal (void);
void ac_os_release_pipe_signal (gboolean was_held);

/* Where a folder that was configured for our own files is now: on Windows they move with us. */
char *ac_os_dup_installed (const char *configured);
/* The folders whose names match a regular expression, in the places where people unpack programs
 * on a system without packages, and in `also`. Owned strings. Blocks. */
GPtrArray *ac_os_find_unpacked (const char *pattern, const char *const *also);
/* As g_shell_parse_argv(), but a backslash is plain where it divides folders. */
gboolean ac_os_split_command (const char *text, GStrv *words, GError **error);
/* So that it is split as one word. */
char *ac_os_quote (const char *word);
/* Whether the user has asked for dark windows in a way that libadwaita does not see. */
gboolean ac_os_prefers_dark (void);
/* For choosing among programs, fonts and flags. */
extern const gboolean ac_os_is_windows;
