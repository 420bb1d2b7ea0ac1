/* History, nesting, saving, and changes that other programs make. */
#include "ac-test-document.h"

#include "document/ac-lumps.h"
#include "model/ac-blob-private.h"

#include <glib/gstdio.h>

#define assert_holds(document, expected) \
  g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==, expected)

static const char *
save_two (const char *format, const char *name)
{
  g_autoptr (AcList) list = ac_test_list (format, "A", "one", "B", "two", NULL);

  return ac_test_save (list, name);
}

static void
test_undo (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "F/", "", "F/S/", "", "F/S/x", "x", "F/y", "y", "z", "z", NULL);
  g_autoptr (AcDocument) document = ac_test_open_document (ac_test_save (list, "a.pk3"));

  ac_test_rename (document, "z", "z");
  g_assert_false (ac_document_is_modified (document));
  ac_test_remove (document, "F/");
  ac_test_rename (document, "z", "Z");
  g_assert_true (ac_document_is_modified (document));
  ac_test_save_document (document);
  g_assert_false (ac_document_is_modified (document));

  ac_document_undo (document);
  ac_document_undo (document);
  assert_holds (document, ac_test_contents (list));
  g_assert_true (ac_document_is_modified (document));
  g_assert_null (ac_document_get_undo_label (document));
  ac_document_redo (document);
  ac_document_redo (document);
  assert_holds (document, "Z=z");
  g_assert_false (ac_document_is_modified (document));
}

static void
test_stale_commit_is_replayed (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_two ("zip", "a.pk3"));
  g_autoptr (AcList) snapshot = ac_list_ref (ac_document_get_list (document));
  g_autoptr (AcList) from_worker = ac_lumps_rename (snapshot, 0, "RENAMED", NULL);

  ac_test_set_text (document, "A", "typed");
  ac_test_set_text (document, "C", "three");
  ac_document_commit (document, snapshot, from_worker, "Rename");
  assert_holds (document, "RENAMED=typed B=two C=three");
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
test_nested (void)
{
  g_autoptr (AcList) map = ac_test_list ("wad", "MAP01", "", "THINGS", "old", NULL);
  g_autoptr (AcList) pack = ac_test_list ("zip", NULL);
  g_autoptr (AcDocument) root = NULL;
  g_autoptr (AcDocument) inner = NULL;
  gboolean closed = FALSE;

  ac_test_append (&pack, "Maps/MAP01.wad", ac_blob_new_from_list (map));
  root = ac_test_open_document (ac_test_save (pack, "a.pk3"));
  inner = ac_test_open_nested (root, "Maps/MAP01.wad");
  ac_test_set_text (inner, "THINGS", "new");
  g_assert_true (ac_document_entry_is_changed (root, ac_document_get_list (root)->entries[0]));
  ac_test_save_document (inner);
  g_assert_false (ac_document_entry_is_changed (inner, ac_document_get_list (inner)->entries[1]));
  ac_test_output ("unzip", "a.pk3", NULL);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("Maps/MAP01.wad")), ==, "MAP01= THINGS=new");

  ac_document_undo (root);
  assert_holds (inner, "MAP01= THINGS=old");
  g_signal_connect_swapped (inner, "closed", G_CALLBACK (set_flag), &closed);
  ac_test_remove (root, "Maps/MAP01.wad");
  g_assert_true (closed);
}

static void
test_save_as_lets_go_of_the_old_file (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_two ("wad", "a.wad"));
  g_autoptr (AcList) other = ac_test_list ("wad", "X", "something else", NULL);

  ac_test_remove (document, "A");
  g_assert_true (ac_test_try_save (document, ac_test_path ("b.wad"), NULL, NULL));
  ac_test_rewrite_in_place (ac_test_path ("a.wad"), other);
  ac_document_undo (document);
  assert_holds (document, "A=one B=two");
  g_assert_cmpstr (ac_document_get_location (document), ==, ac_test_path ("b.wad"));
}

static void
test_permissions_and_links (void)
{
  g_autoptr (AcDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_chmod (save_two ("zip", "real.pk3"), 0640));
  ac_test_output ("ln", "-s", "real.pk3", "link.pk3", NULL);
  document = ac_test_open_document (ac_test_path ("link.pk3"));
  ac_test_set_text (document, "A", "new");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_output ("stat", "-c", "%F %a", "link.pk3", "real.pk3", NULL), ==,
                   "symbolic link 777\nregular file 640\n");
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("real.pk3")), ==, "A=new B=two");

  g_assert_true (ac_document_can_save (document));
  g_assert_no_errno (g_chmod (ac_test_path ("real.pk3"), 0440));
  g_assert_false (ac_document_can_save (document));
  g_assert_false (ac_test_try_save (document, NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY);
}

/* The list lets user 1234 write, and the file's own group do nothing. */
static void
test_access_list (void)
{
  static const char set[] =
      "import os, struct; os.setxattr('a.pk3', 'system.posix_acl_access', struct.pack("
      "'<I' + 'HHi' * 5, 2, 1, 6, -1, 2, 6, 1234, 4, 0, -1, 16, 6, -1, 32, 0, -1))";
  static const char get[] = "import os; print(os.getxattr('a.pk3', 'system.posix_acl_access'))";
  const char *path = save_two ("zip", "a.pk3"), *before;
  g_autoptr (AcTestRun) run = ac_test_run ("python3", "-c", set, NULL);
  g_autoptr (AcDocument) document = ac_test_open_document (path);

  if (run->status != 0)
    {
      g_test_skip ("This file system has no access lists");
      return;
    }
  before = ac_test_output ("python3", "-c", get, NULL);
  ac_test_set_text (document, "A", "new");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_output ("python3", "-c", get, NULL), ==, before);
}

static void
keep_conflicts (AcDocument *document, GStrv conflicts, gpointer user_data)
{
  g_autofree char *joined = g_strjoinv (" ", conflicts);

  *(const char **) user_data = ac_test_intern (joined);
}

static const char *
wait_for_reload (AcDocument *document)
{
  const char *conflicts = NULL;

  g_signal_connect (document, "reloaded", G_CALLBACK (keep_conflicts), &conflicts);
  ac_document_watch (document);
  ac_test_wait_until (conflicts != NULL);
  g_signal_handlers_disconnect_by_data (document, &conflicts);
  return conflicts;
}

static void
test_rewritten_in_place (gconstpointer format)
{
  const char *path = save_two (format, "a");
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  g_autoptr (AcList) theirs = ac_test_list (format, "X", "new", "A", "one", "B", "two", NULL);
  g_autoptr (GError) error = NULL;

  ac_test_rewrite_in_place (path, theirs);
  g_assert_null (ac_blob_read (ac_document_get_list (document)->entries[1]->blob, NULL));
  ac_test_set_text (document, "A", "edited");
  g_assert_false (ac_test_try_save (document, NULL, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CHANGED);
  g_assert_false (ac_test_try_save (document, ac_test_path ("elsewhere"), NULL, NULL));

  wait_for_reload (document);
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (path), ==, "X=new A=edited B=two");
}

static void
test_second_window (void)
{
  const char *path = save_two ("zip", "a.pk3");
  g_autoptr (AcDocument) first = ac_test_open_document (path);
  g_autoptr (AcDocument) second = ac_test_open_document (path);

  ac_test_set_text (second, "B", "second's");
  ac_test_save_document (second);
  g_assert_cmpstr (wait_for_reload (first), ==, "");
  g_assert_false (ac_document_is_modified (first));

  ac_test_set_text (first, "A", "ours");
  ac_test_rename (first, "B", "C");
  ac_test_set_text (second, "A", "theirs");
  ac_test_set_text (second, "B", "newer");
  ac_test_save_document (second);
  g_assert_cmpstr (wait_for_reload (first), ==, "A");
  assert_holds (first, "A=ours C=newer");
  ac_document_undo (first);
  ac_document_undo (first);
  assert_holds (first, "A=theirs B=newer");
}

static void
test_history_survives_a_reload (gconstpointer format)
{
  const char *path = save_two (format, "a");
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  g_autoptr (AcList) theirs = ac_test_list (format, "X", "new", "A", "saved", "B", "theirs", NULL);

  ac_test_set_text (document, "A", "saved");
  ac_test_save_document (document);
  ac_test_rename (document, "B", "C");
  ac_test_set_text (document, "A", "typed");
  ac_test_remove (document, "C");
  ac_document_undo (document);
  ac_test_rewrite_in_place (path, theirs);
  wait_for_reload (document);
  assert_holds (document, "X=new A=typed C=theirs");

  ac_document_redo (document);
  assert_holds (document, "X=new A=typed");
  ac_document_undo (document);
  ac_document_undo (document);
  assert_holds (document, "X=new A=saved C=theirs");
  g_assert_true (ac_document_is_modified (document));
  ac_document_undo (document);
  assert_holds (document, "X=new A=saved B=theirs");
  g_assert_false (ac_document_is_modified (document));
  ac_document_undo (document);
  g_assert_null (ac_document_get_undo_label (document));
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (path), ==, "X=new A=one B=theirs");
}

/* An edit after an undo drops the saved state from the history. */
static void
test_undo_always_reaches_theirs (void)
{
  const char *path = save_two ("zip", "a.pk3");
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  g_autoptr (AcList) theirs = ac_test_list ("zip", "A", "theirs", "B", "two", NULL);

  ac_test_set_text (document, "A", "saved");
  ac_test_save_document (document);
  ac_document_undo (document);
  ac_test_set_text (document, "B", "typed");
  ac_test_save (theirs, "a.pk3");
  g_assert_cmpstr (wait_for_reload (document), ==, "A");
  assert_holds (document, "A=one B=typed");
  ac_document_undo (document);
  ac_document_undo (document);
  assert_holds (document, "A=theirs B=two");
  g_assert_false (ac_document_is_modified (document));
}

static void
type_on_flush (AcDocument *document)
{
  ac_test_set_text (document, "B", "pending");
}

static void
test_typing_during_a_reload (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_two ("zip", "a.pk3"));
  g_autoptr (AcList) theirs = ac_test_list ("zip", "A", "one", "B", "theirs", NULL);
  gulong handler = g_signal_connect (document, "flush", G_CALLBACK (type_on_flush), NULL);

  ac_test_rename (document, "A", "Z");
  ac_test_save (theirs, "a.pk3");
  g_assert_cmpstr (wait_for_reload (document), ==, "B");
  g_signal_handler_disconnect (document, handler);
  assert_holds (document, "Z=one B=pending");
  ac_document_undo (document);
  assert_holds (document, "Z=one B=theirs");
}

static const char *
save_kind (const char *kind)
{
  if (!g_str_equal (kind, "folder"))
    return save_two (kind, "a");
  ac_test_write ("a/A", "one", -1);
  ac_test_write ("a/B", "two", -1);
  return ac_test_path ("a");
}

/* Runs a command on $f, the file that holds lump B. A file's times move in steps of some
 * milliseconds, so it first waits for the next. */
static void
run_on_file (const char *command)
{
  g_autofree char *script = g_strconcat (
      "f=a; [ -d a ] && f=a/B; touch now; until [ $(stat -c %.9Z now) != $(stat -c %.9Z $f) ]; "
      "do touch now; done; ",
      command, NULL);

  ac_test_output ("sh", "-c", script, NULL);
}

static void
rewrite_unseen (const char *kind, const char *then)
{
  g_autoptr (AcList) theirs =
      ac_test_list (g_str_equal (kind, "wad") ? "wad" : "zip", "B", "TWO", "A", "one", NULL);
  g_autofree char *command =
      g_strconcat ("touch -r $f new && cat new > $f && touch -r new $f && ", then, NULL);

  if (g_str_equal (kind, "folder"))
    ac_test_write ("new", "TWO", -1);
  else
    ac_test_save (theirs, "new");
  run_on_file (command);
}

static void
test_same_size_and_date (gconstpointer kind)
{
  const char *path = save_kind (kind);
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  g_autoptr (AcList) saved = NULL;
  g_autoptr (GError) error = NULL;

  ac_test_set_text (document, "B", "own");
  ac_test_save_document (document);
  rewrite_unseen (kind, "true");
  g_assert_null (ac_blob_read (ac_document_get_list (document)->entries[1]->blob, NULL));
  /* A later chmod is no excuse. */
  run_on_file ("chmod 600 $f");
  ac_test_set_text (document, "A", "edited");
  ac_test_rename (document, "B", "C");
  g_assert_false (ac_test_try_save (document, NULL, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CHANGED);

  wait_for_reload (document);
  ac_test_save_document (document);
  saved = ac_test_open (path);
  g_assert_cmpstr (ac_test_text (saved, "A"), ==, "edited");
  g_assert_cmpstr (ac_test_text (saved, "C"), ==, "TWO");
}

/* A file that is watched has a checksum to go by. */
static void
test_checksum_decides (gconstpointer format)
{
  const char *path = save_two (format, "a");
  g_autoptr (AcDocument) document = ac_test_open_document (path);

  save_two (format, "a");
  wait_for_reload (document);
  run_on_file ("touch -a $f");
  assert_holds (document, "A=one B=two");
  rewrite_unseen (format, "chmod 600 $f");
  wait_for_reload (document);
  assert_holds (document, "B=TWO A=one");
}

static void
test_harmless_changes (gconstpointer kind)
{
  static const char *const commands[] = { "chmod 600 $f", "ln $f link", "rm link" };
  const char *path = save_kind (kind);
  g_autoptr (AcDocument) document = ac_test_open_document (path);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      run_on_file (commands[i]);
      g_assert_cmpstr (ac_test_text (ac_document_get_list (document), "B"), ==, "two");
    }
  run_on_file ("chmod 644 $f");
  ac_test_set_text (document, "B", "edited");
  ac_test_save_document (document);
  assert_holds (document, "A=one B=edited");
  g_assert_cmpstr (ac_test_contents_of (path), ==, "A=one B=edited");
}

static void
test_base_stays_readable (gconstpointer kind)
{
  g_autoptr (AcList) base = ac_storage_open_base (save_kind (kind), NULL, NULL);

  run_on_file ("chmod u+r $f");
  g_assert_cmpstr (ac_test_contents (base), ==, "A=one B=two");
  run_on_file ("echo more >> $f");
  g_assert_null (ac_blob_read (base->entries[1]->blob, NULL));
}

static void
test_open_file_outlives_its_name (gconstpointer format)
{
  static const char *const commands[] = { "mv a moved", "rm a", "echo > b && mv b a" };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (AcDocument) document = ac_test_open_document (save_two (format, "a"));

      ac_test_set_text (document, "A", "edited");
      run_on_file (commands[i]);
      g_assert_true (ac_test_try_save (document, ac_test_path ("copy"), NULL, NULL));
      g_assert_cmpstr (ac_test_contents_of (ac_test_path ("copy")), ==, "A=edited B=two");
    }
}

/* The first reload ends the look that starting to watch takes, so the others need an event. */
static void
test_changed_through_a_hard_link (void)
{
  const char *path = save_two ("wad", "a.wad");
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  g_autoptr (AcList) first = ac_test_list ("wad", "A", "first", NULL);
  g_autoptr (AcList) linked = ac_test_list ("wad", "A", "through the link", NULL);

  ac_test_output ("ln", "a.wad", "link.wad", NULL);
  ac_test_rewrite_in_place (path, first);
  wait_for_reload (document);
  ac_test_rewrite_in_place (ac_test_path ("link.wad"), linked);
  wait_for_reload (document);
  assert_holds (document, "A=through the link");
  for (int i = 0; i < 2; i++)
    {
      ac_test_save (i == 0 ? first : linked, "a.wad");
      wait_for_reload (document);
    }
}

static void
test_edit_stays_with_its_map (void)
{
  g_autoptr (AcList) ours = ac_test_list ("wad", "MAP02", "", "THINGS", "second", NULL);
  g_autoptr (AcList) theirs =
      ac_test_list ("wad", "MAP01", "", "THINGS", "first", "MAP02", "", "THINGS", "second", NULL);
  g_autoptr (AcDocument) document = ac_test_open_document (ac_test_save (ours, "a.wad"));

  ac_test_set_text (document, "THINGS", "edited");
  ac_test_rewrite_in_place (ac_test_path ("a.wad"), theirs);
  wait_for_reload (document);
  assert_holds (document, "MAP01= THINGS=first MAP02= THINGS=edited");
}

static void
test_lost (gconstpointer command)
{
  const char *path = save_two ("wad", "a.wad");
  g_autoptr (AcDocument) document = ac_test_open_document (path);
  gboolean lost = FALSE;

  g_signal_connect_swapped (document, "file-lost", G_CALLBACK (set_flag), &lost);
  ac_document_watch (document);
  ac_test_set_text (document, "A", "edited");
  ac_test_output ("sh", "-c", command, NULL);
  ac_test_wait_until (lost);
  g_assert_cmpstr (ac_test_text (ac_document_get_list (document), "A"), ==, "edited");

  /* A deleted file is still open here. One that was cut short must first come back. */
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_assert_false (ac_test_try_save (document, NULL, NULL, NULL));
      save_two ("wad", "a.wad");
      wait_for_reload (document);
    }
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (path), ==, "A=edited B=two");
}

static void
test_saving_what_is_left (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_two ("zip", "a.pk3"));
  g_autoptr (GArray) lost = NULL;

  ac_test_set_text (document, "A", "edited");
  ac_test_set_text (document, "C", "added");
  ac_test_output ("truncate", "-s", "14", "a.pk3", NULL);
  g_assert_false (ac_test_try_save (document, ac_test_path ("b.pk3"), NULL, NULL));

  lost = ac_lumps_select_lost (ac_document_get_list (document));
  ac_test_commit (document, ac_lumps_remove (ac_document_get_list (document), lost));
  g_assert_true (ac_test_try_save (document, ac_test_path ("b.pk3"), NULL, NULL));
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("b.pk3")), ==, "A=edited C=added");
}

static void
test_saved_file_is_not_locked (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_two ("zip", "a.pk3"));

  ac_test_set_text (document, "A", "edited");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_output ("flock", "-n", "a.pk3", "echo", "free", NULL), ==, "free\n");
}

static void
test_new_file_replaces_none (void)
{
  g_autoptr (AcList) nothing = ac_test_list ("zip", NULL);
  g_autoptr (AcList) ours = ac_test_list ("zip", "C", "three", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (ac_storage_save (ours, nothing, save_two ("zip", "a.pk3"), NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CHANGED);
}

typedef struct
{
  AcBlob *lump;
  AcBlob *places[2];
  int done;
} Rebinding;

static gpointer
keep_rebinding (gpointer data)
{
  Rebinding *self = data;

  for (guint i = 0; !g_atomic_int_get (&self->done); i++)
    ac_blob_rebind (self->lump, self->places[i % 2]);
  return NULL;
}

/* A save moves a lump from memory into the file, where it is packed, while workers read it. */
static void
test_reading_during_a_save (void)
{
  g_autofree char *text = g_strnfill (100, 'a');
  g_autoptr (AcList) list = ac_test_list ("zip", "A", text, NULL);
  g_autoptr (AcList) saved = ac_test_open (ac_test_save (list, "a.pk3"));
  g_autoptr (AcBlob) lump = ac_test_blob (text);
  Rebinding rebinding = { lump, { list->entries[0]->blob, saved->entries[0]->blob } };
  GThread *thread = g_thread_new ("save", keep_rebinding, &rebinding);

  for (guint i = 0; i < 50000; i++)
    {
      g_autoptr (AcBlob) seekable = ac_blob_dup_seekable (lump, NULL);

      g_assert_cmpuint (ac_blob_get_size (seekable), ==, 100);
    }
  g_atomic_int_set (&rebinding.done, TRUE);
  g_thread_join (thread);
}

static void
add_for_kinds (const char *name, GTestDataFunc test, gboolean folder)
{
  static const char *const kinds[] = { "zip", "wad", "folder" };

  for (guint i = 0; i < (folder ? 3 : 2); i++)
    {
      g_autofree char *path = g_strdup_printf ("/document/%s/%s", name, kinds[i]);

      g_test_add_data_func (path, kinds[i], test);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/document/undo", test_undo);
  g_test_add_func ("/document/stale-commit-is-replayed", test_stale_commit_is_replayed);
  g_test_add_func ("/document/nested", test_nested);
  g_test_add_func ("/document/save-as-lets-go-of-the-old-file",
                   test_save_as_lets_go_of_the_old_file);
  g_test_add_func ("/document/permissions-and-links", test_permissions_and_links);
  g_test_add_func ("/document/access-list", test_access_list);
  add_for_kinds ("rewritten-in-place", test_rewritten_in_place, FALSE);
  add_for_kinds ("same-size-and-date", test_same_size_and_date, TRUE);
  add_for_kinds ("checksum-decides", test_checksum_decides, FALSE);
  add_for_kinds ("harmless-changes", test_harmless_changes, TRUE);
  add_for_kinds ("base-stays-readable", test_base_stays_readable, TRUE);
  add_for_kinds ("open-file-outlives-its-name", test_open_file_outlives_its_name, FALSE);
  add_for_kinds ("history-survives-a-reload", test_history_survives_a_reload, FALSE);
  g_test_add_func ("/document/undo-always-reaches-theirs", test_undo_always_reaches_theirs);
  g_test_add_func ("/document/typing-during-a-reload", test_typing_during_a_reload);
  g_test_add_func ("/document/second-window", test_second_window);
  g_test_add_func ("/document/edit-stays-with-its-map", test_edit_stays_with_its_map);
  g_test_add_data_func ("/document/lost/deleted", "rm a.wad", test_lost);
  g_test_add_data_func ("/document/lost/truncated", "truncate -s 14 a.wad", test_lost);
  g_test_add_func ("/document/saving-what-is-left", test_saving_what_is_left);
  g_test_add_func ("/document/saved-file-is-not-locked", test_saved_file_is_not_locked);
  g_test_add_func ("/document/new-file-replaces-none", test_new_file_replaces_none);
  g_test_add_func ("/document/reading-during-a-save", test_reading_during_a_save);
  g_test_add_func ("/document/changed-through-a-hard-link", test_changed_through_a_hard_link);
  return g_test_run ();
}
