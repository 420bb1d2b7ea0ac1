/* Fails, cancels and kills a save at each of its system calls in turn, and checks the order of
 * those calls. This program defines them, so the library's reach the kernel through it. */
#include "ac-test-document.h"

#include "ac-init.h"
#include "document/ac-journal.h"
#include "model/ac-os.h"
#include "store/ac-publish.h"
#include "store/ac-sync.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef enum
{
  FAIL_ONCE,
  FILL_DISK,
  CANCEL,
  KILL
} Fault;

static Fault fault;
static atomic_int countdown; /* 0: no fault is planned */
static atomic_bool struck;
static GCancellable *cancellable;

static gboolean
strikes (gboolean needs_space)
{
  if (countdown > 0 && --countdown == 0)
    {
      struck = TRUE;
      if (fault == KILL)
        kill (getpid (), SIGKILL);
      if (fault == CANCEL)
        g_cancellable_cancel (cancellable);
      errno = fault == FILL_DISK ? ENOSPC : EIO;
      if (fault == FAIL_ONCE)
        return TRUE;
    }
  errno = ENOSPC;
  return fault == FILL_DISK && struck && needs_space;
}

/* Lines such as "sync PATH" and "rename FROM\tTO", while this is not NULL. */
static GPtrArray *calls;
static GMutex calls_mutex;

static void
record (const char *call, const char *path, const char *other)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&calls_mutex);

  if (calls != NULL)
    g_ptr_array_add (calls,
                     g_strdup_printf ("%s %s%s%s", call, path, *other != '\0' ? "\t" : "", other));
}

static void
record_on (const char *call, int fd)
{
  g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", fd),
                  *path = g_file_read_link (link, NULL);

  record (call, path != NULL ? path : "", "");
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib 2.74 leaks when it cannot write the trash's note, too deep down for a suppression. */
gboolean
g_file_trash (GFile *file, GCancellable *stop, GError **error)
{
  gboolean (*trash) (GFile *, GCancellable *, GError **) = dlsym (RTLD_NEXT, "g_file_trash");
  gboolean trashed;

  __lsan_disable ();
  trashed = trash (file, stop, error);
  __lsan_enable ();
  return trashed;
}
#endif

ssize_t faulty_write (int fd, const void *data, size_t size, off_t offset) __asm__("pwrite64");
ssize_t faulty_copy (int from, off_t *in, int to, off_t *out, size_t size,
                     unsigned flags) __asm__("copy_file_range");
int faulty_sync (int fd) __asm__("fsync");
int faulty_close (int fd) __asm__("close");
int faulty_rename (const char *from, const char *to) __asm__("rename");

/* Writes and copies are also cut short, as they may be at any time. */
ssize_t
faulty_write (int fd, const void *data, size_t size, off_t offset)
{
  record_on ("write", fd);
  return strikes (TRUE) ? -1 : syscall (SYS_pwrite64, fd, data, MIN (size, 30000), offset);
}

ssize_t
faulty_copy (int from, off_t *in, int to, off_t *out, size_t size, unsigned flags)
{
  record_on ("write", to);
  return strikes (TRUE)
             ? -1
             : syscall (SYS_copy_file_range, from, in, to, out, MIN (size, 30000), flags);
}

int
faulty_sync (int fd)
{
  record_on ("sync", fd);
  return strikes (TRUE) ? -1 : 0;
}

int
faulty_close (int fd)
{
  int result = (int) syscall (SYS_close, fd);

  return strikes (FALSE) ? -1 : result;
}

int
faulty_rename (const char *from, const char *to)
{
  record ("rename", from, to);
  return strikes (FALSE) ? -1 : (int) syscall (SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

static const char *
bulk (void)
{
  static char text[100000];
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (gsize i = 0; i + 1 < sizeof text; i++)
    text[i] = (char) g_rand_int_range (random, 'a', 'z');
  return text;
}

static const char *
make_archive (const char *kind)
{
  g_autoptr (AcList) list = ac_test_list (g_str_equal (kind, "wad") ? "wad" : "zip", "BULK",
                                          bulk (), "EDITED", "old", "GONE", "gone", NULL);
  g_autoptr (AcList) outer = ac_test_list ("zip", "OTHER", "other", NULL);

  ac_test_output ("sh", "-c", "rm -rf here && mkdir here", NULL);
  if (g_str_equal (kind, "folder"))
    {
      for (guint i = 0; i < list->length; i++)
        {
          g_autofree char *name = g_strconcat ("here/archive/", list->entries[i]->name, NULL);

          ac_test_write (name, ac_test_text (list, list->entries[i]->name), -1);
        }
      return ac_test_path ("here/archive");
    }
  ac_test_append (&outer, "INNER", ac_blob_new_from_list (list));
  return ac_test_save (g_str_equal (kind, "nested") ? outer : list, "here/archive");
}

static AcDocument *
open_innermost (const char *path)
{
  g_autoptr (AcDocument) root = ac_test_open_document (path);

  if (ac_list_find_name (ac_document_get_list (root), "INNER") != AC_NONE)
    return ac_test_open_nested (root, "INNER");
  return g_steal_pointer (&root);
}

static const char *
contents (AcDocument *document)
{
  return ac_test_contents (ac_document_get_list (document));
}

static const char *
contents_on_disk (const char *path)
{
  g_autoptr (AcDocument) document = open_innermost (path);

  return contents (document);
}

static AcDocument *
open_and_edit (const char *path)
{
  AcDocument *document = open_innermost (path);

  ac_test_set_text (document, "EDITED", "new");
  ac_test_remove (document, "GONE");
  ac_test_set_text (document, "NEW", "added");
  return document;
}

/* An archive is the old one or the new one. In a folder, each file is. */
static void
assert_whole (const char *path, const char *old, const char *edited)
{
  g_auto (GStrv) lumps = g_strsplit (contents_on_disk (path), " ", -1);

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_assert_true (contents_on_disk (path) == old || contents_on_disk (path) == edited);
      return;
    }
  g_assert_cmpuint (g_strv_length (lumps), >=, 3);
  for (char **lump = lumps; *lump != NULL; lump++)
    {
      g_auto (GStrv) old_lumps = g_strsplit (old, " ", -1);
      g_auto (GStrv) new_lumps = g_strsplit (edited, " ", -1);

      g_assert_true (g_strv_contains ((const char *const *) old_lumps, *lump)
                     || g_strv_contains ((const char *const *) new_lumps, *lump));
    }
}

static void
assert_no_leftovers (void)
{
  g_assert_cmpstr (ac_test_output ("find", "here", "-name", "*tmp*", NULL), ==, "");
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
save_again (AcDocument *document)
{
  gboolean reloaded = FALSE;

  if (ac_test_try_save (document, NULL, NULL, NULL))
    return;
  /* Some of a folder's files were saved, which looks like another program's work. */
  g_signal_connect_swapped (document, "reloaded", G_CALLBACK (set_flag), &reloaded);
  ac_document_watch (document);
  ac_test_wait_until (reloaded);
  ac_test_save_document (document);
}

/* Whether the save got as far as that call. */
static gboolean
try_fault (const char *kind, Fault planned, int call, guint *failures)
{
  const char *path = make_archive (kind), *old = contents_on_disk (path), *edited;
  g_autoptr (AcDocument) document = open_and_edit (path);
  g_autoptr (GError) error = NULL;
  gboolean saved, reached;

  edited = contents (document);
  cancellable = g_cancellable_new ();
  fault = planned;
  countdown = call;
  saved = ac_test_try_save (document, NULL, cancellable, &error);
  countdown = 0;
  reached = atomic_exchange (&struck, FALSE);
  g_clear_object (&cancellable);

  g_assert_true (contents (document) == edited);
  g_assert_cmpint (ac_document_is_modified (document), ==, !saved);
  assert_whole (path, old, edited);
  assert_no_leftovers ();
  if (!saved)
    {
      ++*failures;
      ac_assert_contains (error->message, "here/archive: ");
      if (!g_str_equal (kind, "folder") || planned != FAIL_ONCE)
        g_assert_true (contents_on_disk (path) == old);
      save_again (document);
    }
  g_assert_true (contents_on_disk (path) == edited);
  return reached;
}

static void
test_faults (gconstpointer kind)
{
  for (Fault planned = FAIL_ONCE; planned <= CANCEL; planned++)
    {
      guint failures = 0;

      for (int call = 1; try_fault (kind, planned, call, &failures); call++)
        ;
      g_assert_cmpuint (failures, >=, 4);
    }
}

static void
start_recording (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&calls_mutex);

  g_clear_pointer (&calls, g_ptr_array_unref);
  calls = g_ptr_array_new_with_free_func (g_free);
}

/* The position, from 1, of the last such call before `end`; else 0. */
static guint
find_call (const char *call, const char *path, guint end)
{
  g_autofree char *line = g_strconcat (call, " ", path, NULL);

  while (end > 0 && !g_str_equal (calls->pdata[end - 1], line))
    end--;
  return end;
}

/* Write, sync, rename, and then a sync of the folder. Returns the position of the rename. */
static guint
assert_lasts (const char *name)
{
  g_autofree char *target = ac_os_resolve (ac_test_path (name)),
                  *folder = g_path_get_dirname (target);
  g_autofree char *ending = g_strconcat ("\t", target, NULL), *sibling = NULL;
  guint renamed = calls->len, written;
  const char *line;

  while (renamed > 0 && !g_str_has_suffix (calls->pdata[renamed - 1], ending))
    renamed--;
  g_assert_cmpuint (renamed, >, 0);
  line = (const char *) calls->pdata[renamed - 1] + strlen ("rename ");
  sibling = g_strndup (line, strcspn (line, "\t"));
  written = find_call ("write", sibling, calls->len);
  g_assert_cmpuint (written, >, 0);
  g_assert_cmpuint (find_call ("sync", sibling, renamed), >, written);
  g_assert_cmpuint (find_call ("write", target, calls->len), ==, 0);
  g_assert_cmpuint (find_call ("sync", folder, calls->len), >, renamed);
  return renamed;
}

static void
test_order_of_calls (gconstpointer kind)
{
  g_autoptr (AcDocument) document = open_and_edit (make_archive (kind));
  g_autofree char *made = ac_os_resolve (ac_test_path ("here/archive/Made"));

  if (g_str_equal (kind, "folder"))
    ac_test_set_text (document, "Made/Deep/A", "a");
  start_recording ();
  ac_test_save_document (document);
  if (!g_str_equal (kind, "folder"))
    {
      assert_lasts ("here/archive");
      return;
    }
  assert_lasts ("here/archive/EDITED");
  assert_lasts ("here/archive/Made/Deep/A");
  g_assert_cmpuint (assert_lasts ("here/archive/NEW"), <, assert_lasts ("here/archive/.lumporder"));
  g_assert_cmpuint (find_call ("sync", made, calls->len), >, 0);
}

static void
test_order_of_calls_elsewhere (void)
{
  g_autoptr (AcList) list = ac_test_open (make_archive ("folder"));
  AcPublished published;
  AcSynced synced;

  start_recording ();
  g_assert_true (ac_storage_pack (list, ac_test_path ("built.pk3"), AC_LEVEL_FAST, NULL, NULL));
  assert_lasts ("built.pk3");
  start_recording ();
  g_assert_true (ac_blob_save (list->entries[0]->blob, ac_test_path ("exported"), NULL, NULL));
  assert_lasts ("exported");
  g_assert_true (ac_publish (list, ac_test_path ("site"), FALSE, &published, NULL, NULL));
  g_assert_cmpuint (assert_lasts ("site/1.bundle"), <, assert_lasts ("site/1.catalogue"));
  g_assert_cmpuint (assert_lasts ("site/1.catalogue"), <, assert_lasts ("site/latest"));
  start_recording ();
  g_assert_true (
      ac_sync (ac_test_path ("site"), ac_test_path ("got.pk3"), FALSE, &synced, NULL, NULL));
  assert_lasts ("got.pk3");
}

/* A record must not last without the lumps that it points to. */
static void
test_order_of_calls_in_recovery (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "A", "unsaved", NULL);
  g_autofree char *folder = ac_os_resolve (ac_test_path ("record"));
  AcJournal *journal = ac_journal_new (folder);
  g_autofree char *name = NULL;
  const char *data;

  g_assert_true (ac_os_make_folders (folder, 0700, NULL));
  start_recording ();
  g_assert_true (ac_journal_write (journal, NULL, list, list, NULL));
  ac_journal_free (journal);
  data = (const char *) calls->pdata[0] + strlen ("write ");
  name = g_strconcat ("record", strrchr (calls->pdata[calls->len - 2], '/'), NULL);
  g_assert_cmpuint (find_call ("write", data, calls->len), >, 0);
  g_assert_cmpuint (find_call ("sync", data, assert_lasts (name)), >,
                    find_call ("write", data, calls->len));
}

static const char *program;

static AcDocument *
open_and_swap (const char *path)
{
  AcDocument *document = ac_test_open_document (path);

  ac_test_rename (document, "EDITED", "OTHER");
  ac_test_rename (document, "GONE", "EDITED");
  ac_test_rename (document, "OTHER", "GONE");
  return document;
}

static int
save_and_die (const char *edit, const char *path, const char *call)
{
  g_autoptr (AcDocument) document =
      g_str_equal (edit, "swap") ? open_and_swap (path) : open_and_edit (path);

  fault = KILL;
  countdown = (int) g_ascii_strtoll (call, NULL, 10);
  ac_test_save_document (document);
  _exit (0);
}

/* Whether the save got as far as that call. */
static gboolean
kill_save (const char *edit, const char *path, int call)
{
  g_autofree char *number = g_strdup_printf ("%d", call);
  g_autoptr (GSubprocess) child = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL,
                                                    program, "die", edit, path, number, NULL);

  g_assert_true (g_subprocess_wait (child, NULL, NULL));
  if (g_subprocess_get_successful (child))
    return FALSE;
  g_assert_true (g_subprocess_get_if_signaled (child));
  g_assert_cmpint (g_subprocess_get_term_sig (child), ==, SIGKILL);
  return TRUE;
}

static void
test_kill_while_swapping_files (void)
{
  const char *path = make_archive ("folder");

  for (int call = 1; kill_save ("swap", path, call); call++)
    {
      ac_assert_contains (contents_on_disk (path), "=old");
      ac_assert_contains (contents_on_disk (path), "=gone");
      make_archive ("folder");
    }
  g_assert_true (g_str_has_suffix (contents_on_disk (path), " GONE=old EDITED=gone"));
}

static void
test_kills (gconstpointer kind)
{
  gboolean killed = TRUE;
  int call;

  for (call = 1; killed; call++)
    {
      const char *path = make_archive (kind), *old = contents_on_disk (path);
      g_autoptr (AcDocument) expected = open_and_edit (path);
      const char *edited = contents (expected);
      g_autoptr (AcDocument) next = NULL;

      killed = kill_save ("edit", path, call);
      assert_whole (path, old, edited);

      next = open_innermost (path);
      ac_test_set_text (next, "EDITED", "later");
      ac_test_set_text (next, "NEW", "later");
      ac_test_save_document (next);
      assert_no_leftovers ();
    }
  g_assert_cmpint (call, >, 8);
}

int
main (int argc, char **argv)
{
  static const char *const kinds[] = { "zip", "wad", "nested", "folder" };

  program = argv[0];
  if (argc == 5 && g_str_equal (argv[1], "die"))
    {
      ac_init ();
      return save_and_die (argv[2], argv[3], argv[4]);
    }
  ac_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *faults = g_strconcat ("/save/faults/", kinds[i], NULL);
      g_autofree char *kills = g_strconcat ("/save/kills/", kinds[i], NULL);
      g_autofree char *order = g_strconcat ("/save/order/", kinds[i], NULL);

      g_test_add_data_func (order, kinds[i], test_order_of_calls);
      g_test_add_data_func (faults, kinds[i], test_faults);
      g_test_add_data_func (kills, kinds[i], test_kills);
    }
  g_test_add_func ("/save/order/elsewhere", test_order_of_calls_elsewhere);
  g_test_add_func ("/save/order/recovery", test_order_of_calls_in_recovery);
  g_test_add_func ("/save/kills/swapping-files", test_kill_while_swapping_files);
  return g_test_run ();
}
