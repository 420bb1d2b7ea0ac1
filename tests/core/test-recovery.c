/* Unsaved edits outlive the process that made them. */
#include "ac-test-document.h"

#include "ac-init.h"
#include "document/ac-journal.h"
#include "document/ac-recovery.h"

#include <unistd.h>

/* The status of the process that ends with no tidying up. */
#define DIED 9

static const char *program;

static char *
dup_records (void)
{
  return g_build_filename (g_get_user_state_dir (), "lumpsmith", "recovery", NULL);
}

static gboolean
has_record (void)
{
  g_autofree char *records = dup_records ();
  g_autoptr (GDir) dir = g_dir_open (records, 0, NULL);
  const char *name = dir != NULL ? g_dir_read_name (dir) : NULL;
  g_autofree char *edits = g_build_filename (records, name != NULL ? name : "", "edits", NULL);

  return g_file_test (edits, G_FILE_TEST_EXISTS);
}

static int
edit_and_die (const char *path)
{
  g_autoptr (AcList) fresh = ac_test_list ("wad", "A", "one", "B", "two", NULL);
  g_autoptr (AcDocument) document =
      *path != '-' ? ac_test_open_document (path) : ac_document_new (fresh, NULL);

  ac_recovery_track (document);
  ac_test_set_text (document, "A", "typed");
  ac_test_rename (document, "B", "C");
  ac_test_set_text (document, "NEW", "added");
  ac_test_wait_until (has_record ());
  _exit (DIED);
}

static GPtrArray *
crash_while_editing (const char *path)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GSubprocess) child = NULL;
  GPtrArray *found;

  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  child = g_subprocess_launcher_spawn (launcher, NULL, program, "die", path, NULL);
  g_assert_true (g_subprocess_wait (child, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (child), ==, DIED);
  found = ac_recovery_list ();
  g_assert_cmpuint (found->len, ==, 1);
  return found;
}

static const char *
restore (GPtrArray *found, const char *expected_conflict)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AcList) saved = NULL;
  g_autoptr (AcList) list = ac_recovery_restore (found->pdata[0], &saved, conflicts, NULL);

  g_assert_cmpstr (conflicts->len > 0 ? conflicts->pdata[0] : NULL, ==, expected_conflict);
  return ac_test_contents (list);
}

static const char *
save_archive (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "A", "one", "B", "two", NULL);

  return ac_test_save (list, "a.pk3");
}

static void
test_after_kill (void)
{
  g_autoptr (GPtrArray) found = crash_while_editing (save_archive ());
  g_autoptr (GPtrArray) meanwhile = ac_recovery_list ();
  AcRecovery *recovery = found->pdata[0];
  g_autoptr (AcList) saved = NULL;
  g_autoptr (AcList) list = ac_recovery_restore (recovery, &saved, NULL, NULL);
  g_autoptr (AcDocument) document = ac_document_new (saved, recovery->location);

  g_assert_cmpuint (meanwhile->len, ==, 0);
  ac_document_commit (document, saved, list, "Recover");
  ac_recovery_adopt (recovery, document);
  g_assert_true (has_record ());
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("a.pk3")), ==, "A=typed C=two NEW=added");
  ac_test_wait_until (!has_record ());
}

static void
test_never_saved (void)
{
  g_autoptr (GPtrArray) found = crash_while_editing ("-");

  g_assert_null (((AcRecovery *) found->pdata[0])->location);
  g_assert_cmpstr (restore (found, NULL), ==, "A=typed C=two NEW=added");
  ac_recovery_discard (found->pdata[0]);
  g_assert_false (has_record ());
}

static void
test_file_changed_since (void)
{
  g_autoptr (GPtrArray) found = crash_while_editing (save_archive ());
  g_autoptr (AcList) theirs = ac_test_list ("zip", "X", "x", "A", "theirs", "B", "newer", NULL);

  ac_test_save (theirs, "a.pk3");
  g_assert_cmpstr (restore (found, "A"), ==, "X=x A=typed C=newer NEW=added");
  ac_test_output ("rm", "a.pk3", NULL);
  g_assert_cmpstr (restore (found, "A"), ==, "A=typed NEW=added");
}

static void
test_cost_follows_the_edit (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (AC_TEST_FREEDOOM);
  g_autofree char *records = dup_records ();

  ac_recovery_track (document);
  ac_test_rename (document, "TITLEPIC", "OLDTITLE");
  ac_test_set_text (document, "DEHACKED", "typed");
  ac_test_wait_until (has_record ());
  g_assert_cmpstr (ac_test_output ("find", records, "-type", "f", "-size", "+1", NULL), ==, "");
  g_clear_object (&document);
  ac_test_wait_until (!has_record ());
}

/* Records the document, which must take little room, and returns a lump of its nested archive as
 * that record gives it back. */
static const char *
recover_nested (AcDocument *document, const char *name)
{
  AcJournal *journal = ac_journal_new (ac_test_path ("record"));
  g_autoptr (AcList) saved = NULL;
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcList) nested = NULL;

  ac_test_output ("mkdir", "-p", "record", NULL);
  g_assert_true (ac_journal_write (journal, ac_document_get_location (document),
                                   ac_document_get_saved_list (document),
                                   ac_document_get_list (document), NULL));
  ac_journal_free (journal);
  g_assert_cmpstr (ac_test_output ("find", "record", "-type", "f", "-size", "+2", NULL), ==, "");

  list = ac_journal_replay (ac_test_path ("record"), &saved, NULL, NULL);
  g_assert_true (
      ac_blob_equal (list->entries[0]->blob, ac_document_get_list (document)->entries[0]->blob));
  nested = ac_list_open_nested (list, 0, NULL);
  return ac_test_text (nested, name);
}

static void
test_cost_follows_a_nested_edit (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", NULL);
  g_autoptr (AcDocument) document = NULL;
  g_autoptr (AcDocument) nested = NULL;

  ac_test_append (&list, "INNER", ac_blob_open (AC_TEST_FREEDOOM, NULL));
  document = ac_test_open_document (ac_test_save (list, "a.wad"));
  nested = ac_test_open_nested (document, "INNER");
  ac_test_rename (nested, "TITLEPIC", "OLDTITLE");
  ac_test_set_text (nested, "DEHACKED", "typed");
  g_assert_cmpstr (recover_nested (document, "DEHACKED"), ==, "typed");

  ac_test_save_document (document);
  ac_test_remove (nested, "OLDTITLE");
  ac_test_set_text (nested, "NEW", "added");
  g_assert_cmpstr (recover_nested (document, "NEW"), ==, "added");
}

static void
test_forget (void)
{
  g_autoptr (AcDocument) document = ac_test_open_document (save_archive ());

  ac_recovery_track (document);
  ac_test_set_text (document, "A", "discarded");
  ac_test_wait_until (has_record ());
  ac_recovery_forget (document);
  g_assert_false (has_record ());
  ac_test_set_text (document, "A", "no longer followed");
}

static void
write_record (guint32 version)
{
  g_autofree char *records = dup_records ();
  g_autofree char *folder = g_build_filename (records, "old", NULL);
  g_autofree char *edits = g_build_filename (folder, "edits", NULL),
                  *data = g_build_filename (folder, "data-0", NULL);
  g_autoptr (GVariant) record = g_variant_ref_sink (g_variant_new_parsed (
      "(%u, <(%^ay, int64 1798761600, 'data-0', ('zip', '', uint32 0, ["
      "(b'0:0:B', uint64 0, true, b'C', false, uint64 0, uint64 0, true, b'', @mv nothing),"
      "(b'', 0, true, b'NEW', true, 2, 3, true, b'0:0:A', nothing)]))>)",
      version, save_archive ()));

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (edits, g_variant_get_data (record),
                                      (gssize) g_variant_get_size (record), NULL));
  g_assert_true (g_file_set_contents (data, "..new", -1, NULL));
}

static void
test_format_1 (void)
{
  g_autoptr (GPtrArray) found = NULL;

  write_record (1);
  found = ac_recovery_list ();
  g_assert_cmpstr (restore (found, NULL), ==, "C=two A=one NEW=new");
}

static void
test_newer_format_is_left_alone (void)
{
  g_autoptr (GPtrArray) found = NULL;

  write_record (3);
  found = ac_recovery_list ();
  g_assert_cmpuint (found->len, ==, 0);
  g_assert_true (has_record ());
}

int
main (int argc, char **argv)
{
  program = argv[0];
  if (argc == 3 && g_str_equal (argv[1], "die"))
    {
      ac_init ();
      return edit_and_die (argv[2]);
    }
  ac_test_init (&argc, &argv);
  g_test_add_func ("/recovery/after-kill", test_after_kill);
  g_test_add_func ("/recovery/never-saved", test_never_saved);
  g_test_add_func ("/recovery/file-changed-since", test_file_changed_since);
  g_test_add_func ("/recovery/cost-follows-the-edit", test_cost_follows_the_edit);
  g_test_add_func ("/recovery/cost-follows-a-nested-edit", test_cost_follows_a_nested_edit);
  g_test_add_func ("/recovery/forget", test_forget);
  g_test_add_func ("/recovery/format-1", test_format_1);
  g_test_add_func ("/recovery/newer-format-is-left-alone", test_newer_format_is_left_alone);
  return g_test_run ();
}
