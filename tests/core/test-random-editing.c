/* Long, seeded runs of edits, undo, redo, saves, reloads and reopening, against a model that is
 * only an array of "name=text" for each state. */
#include "ac-test-document.h"

#include "document/ac-journal.h"
#include "document/ac-reload.h"
#include "model/ac-edit.h"
#include "model/ac-match.h"
#include "model/ac-os.h"

#include <glib/gstdio.h>

typedef struct
{
  const char *kind;
  const char *path;
  GRand *random;
  AcDocument *document;
  AcJournal *journal;
  GPtrArray *states; /* of arrays of interned lumps */
  guint now;
  const char *on_disk;
  guint serial;
} Run;

static guint
below (Run *run, guint end)
{
  return (guint) g_rand_int_range (run->random, 0, (int) end);
}

static const char *
join (GPtrArray *lumps)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lumps->len; i++)
    g_string_append_printf (text, i > 0 ? " %s" : "%s", (const char *) lumps->pdata[i]);
  return ac_test_intern (text->str);
}

static const char *
describe (const char *name, const char *text)
{
  g_autofree char *lump = g_strconcat (name, "=", text, NULL);

  return ac_test_intern (lump);
}

static const char *
pick_name (Run *run)
{
  static const char *const names[] = { "a",   "A",   "b",     "THINGS", "S_END", "CON",
                                       "d/x", "d/X", "D/e/y", "d",      ".h" };

  return names[below (run, G_N_ELEMENTS (names))];
}

/* Some are large enough to be compressed, and to be kept in a scratch file. */
static char *
make_text (Run *run)
{
  g_autofree char *filler = g_strnfill (below (run, 4) == 0 ? below (run, 2000) : 0, '.');

  return g_strdup_printf ("%u%s", ++run->serial, filler);
}

static void
edit_once (Run *run, AcEdit *edit, AcList *list, GPtrArray *model)
{
  guint index = list->length > 0 ? below (run, list->length) : 0,
        position = below (run, list->length + 1);
  g_autofree char *text = make_text (run);
  g_autoptr (AcBlob) blob = ac_test_blob (text);
  const char *name = pick_name (run);
  g_autoptr (AcEntry) entry = ac_entry_new (name, blob);
  gpointer moved;

  switch (list->length > 0 ? below (run, 6) : 0)
    {
    case 1:
      ac_edit_remove (edit, index);
      g_ptr_array_remove_index (model, index);
      break;
    case 2:
      ac_edit_rename (edit, index, name);
      model->pdata[index] = (gpointer) describe (name, strchr (model->pdata[index], '=') + 1);
      break;
    case 3:
      ac_edit_set_blob (edit, index, blob);
      model->pdata[index] = (gpointer) describe (list->entries[index]->name, text);
      break;
    case 4:
      ac_edit_move (edit, index, position);
      moved = g_ptr_array_remove_index (model, index);
      g_ptr_array_insert (model, (int) (position - (position > index)), moved);
      break;
    default:
      ac_edit_insert (edit, position, entry);
      g_ptr_array_insert (model, (int) position, (gpointer) describe (name, text));
    }
}

static void
edit (Run *run)
{
  GPtrArray *model = g_ptr_array_copy (run->states->pdata[run->now], NULL, NULL);
  AcList *list = ac_list_ref (ac_document_get_list (run->document));

  for (guint i = below (run, 4) + 1; i > 0; i--)
    {
      g_autoptr (AcList) before = list;
      g_autoptr (AcEdit) step = ac_edit_new (before);

      edit_once (run, step, before, model);
      list = ac_edit_finish (step);
    }
  if (join (model) == join (run->states->pdata[run->now]))
    {
      ac_list_unref (list);
      g_ptr_array_unref (model);
      return;
    }
  ac_test_commit (run->document, list);
  g_ptr_array_set_size (run->states, (int) ++run->now);
  g_ptr_array_add (run->states, model);
}

static AcDocument *
open_innermost (Run *run)
{
  g_autoptr (AcDocument) root = ac_test_open_document (run->path);

  return g_str_equal (run->kind, "nested") ? ac_test_open_nested (root, "inner.wad")
                                           : g_steal_pointer (&root);
}

static void
save (Run *run)
{
  g_autoptr (AcDocument) fresh = NULL;

  ac_test_save_document (run->document);
  g_assert_false (ac_document_is_modified (run->document));
  run->on_disk = join (run->states->pdata[run->now]);
  fresh = open_innermost (run);
  g_assert_cmpstr (ac_test_contents (ac_document_get_list (fresh)), ==, run->on_disk);
}

static GPtrArray *
model_on_disk (Run *run)
{
  GPtrArray *model = g_ptr_array_new ();
  g_auto (GStrv) lumps = g_strsplit (run->on_disk, " ", -1);

  for (char **lump = lumps; *lump != NULL; lump++)
    g_ptr_array_add (model, (gpointer) ac_test_intern (*lump));
  return model;
}

static void
reopen (Run *run)
{
  g_clear_object (&run->document);
  run->document = open_innermost (run);
  g_ptr_array_set_size (run->states, 0);
  g_ptr_array_add (run->states, model_on_disk (run));
  run->now = 0;
}

static void
recover (Run *run)
{
  AcDocument *root = ac_document_get_root (run->document);
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AcList) saved = NULL;
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcList) inner = NULL;

  g_assert_true (ac_journal_write (run->journal, run->path, ac_document_get_saved_list (root),
                                   ac_document_get_list (root), NULL));
  list = ac_journal_replay (ac_test_path ("record"), &saved, conflicts, NULL);
  inner = root != run->document ? ac_list_open_nested (list, 0, NULL) : ac_list_ref (list);
  g_assert_cmpstr (ac_test_contents (inner), ==, join (run->states->pdata[run->now]));
  g_assert_cmpuint (conflicts->len, ==, 0);
}

/* A new date makes every old blob unreadable. The history must not notice, but for one more step at
 * its start if it no longer had the saved state. */
static void
reload (Run *run)
{
  AcDocument *root = ac_document_get_root (run->document);
  AcReload *job = ac_reload_new (root, FALSE);
  g_autofree char *date = g_strdup_printf ("@%u", ++run->serial);
  g_autoptr (AcList) on_disk = NULL;
  guint steps = 0;

  /* As watching the file does. */
  ac_list_keep_sums (ac_document_get_saved_list (root));
  ac_test_output ("find", "archive", "-exec", "touch", "-d", date, "{}", "+", NULL);
  on_disk = ac_test_open (run->path);
  ac_reload_prepare (job, on_disk);
  ac_reload_apply (job, root);
  ac_reload_free (job);

  for (; ac_document_get_undo_label (root) != NULL; steps++)
    ac_document_undo (root);
  if (steps == run->now + 1)
    {
      g_ptr_array_insert (run->states, 0, model_on_disk (run));
      run->now++;
    }
  g_assert_cmpuint (steps, ==, run->now);
  for (guint i = 0; i < steps; i++)
    {
      g_assert_cmpstr (ac_test_contents (ac_document_get_list (run->document)), ==,
                       join (run->states->pdata[i]));
      ac_document_redo (root);
    }
}

static void
take_step (Run *run)
{
  guint choice = below (run, 42);

  if (choice < 18)
    edit (run);
  else if (choice < 27)
    {
      ac_document_undo (run->document);
      run->now -= run->now > 0;
    }
  else if (choice < 33)
    {
      ac_document_redo (run->document);
      run->now += run->now + 1 < run->states->len;
    }
  else if (choice < 37)
    save (run);
  else if (choice < 39)
    recover (run);
  else if (choice < 41)
    reload (run);
  else
    reopen (run);
}

static const char *
make_empty (const char *kind)
{
  g_autoptr (AcList) list = ac_test_list (g_str_equal (kind, "wad") ? "wad" : "zip", NULL);
  g_autoptr (AcList) inner = ac_test_list ("wad", NULL);

  ac_test_output ("sh", "-c", "rm -rf archive record && mkdir record", NULL);
  if (g_str_equal (kind, "folder"))
    {
      g_assert_no_errno (g_mkdir (ac_test_path ("archive"), 0755));
      return ac_test_path ("archive");
    }
  if (g_str_equal (kind, "nested"))
    ac_test_append (&list, "inner.wad", ac_blob_new_from_list (inner));
  return ac_test_save (list, "archive");
}

static void
test_random_editing (gconstpointer kind)
{
  /* Under Wine, every use of a file waits for another process. */
  guint32 seeds = g_test_thorough () ? 100 : ac_os_is_windows ? 1 : 4;

  for (guint32 seed = 1; seed <= seeds; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GPtrArray) states =
          g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
      Run run = { kind,
                  make_empty (kind),
                  random,
                  .journal = ac_journal_new (ac_test_path ("record")),
                  .states = states,
                  .on_disk = "" };

      g_test_message ("seed %u", seed);
      reopen (&run);
      for (int step = 0; step < 400; step++)
        {
          take_step (&run);
          g_assert_cmpstr (ac_test_contents (ac_document_get_list (run.document)), ==,
                           join (states->pdata[run.now]));
        }
      g_object_unref (run.document);
      ac_journal_free (run.journal);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_data_func ("/random-editing/zip", "zip", test_random_editing);
  g_test_add_data_func ("/random-editing/wad", "wad", test_random_editing);
  g_test_add_data_func ("/random-editing/nested", "nested", test_random_editing);
  g_test_add_data_func ("/random-editing/folder", "folder", test_random_editing);
  return g_test_run ();
}
