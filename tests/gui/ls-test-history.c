/* Holds undo, redo and saving to what the lumps were, byte for byte. */
#include "ls-test-random.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-window-private.h"

#include <zlib.h>

#define FIRST_KEY "first-lumps"

/* A line for each lump, read anew each time, since a save moves where its bytes come from. */
static GPtrArray *
describe (AcList *list, gboolean with_folders)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < list->length; i++)
    {
      AcEntry *entry = list->entries[i];
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = NULL;

      if (!with_folders && ac_list_is_folder_entry (list, i))
        continue;
      bytes = ac_blob_read (entry->blob, &error);
      g_ptr_array_add (lines, bytes == NULL
                                  ? g_strdup_printf ("%s: %s", entry->name, error->message)
                                  : g_strdup_printf ("%s: %zu bytes, CRC %08lx", entry->name,
                                                     g_bytes_get_size (bytes),
                                                     crc32_z (0, g_bytes_get_data (bytes, NULL),
                                                              g_bytes_get_size (bytes))));
    }
  return lines;
}

static void
assert_holds (AcList *list, gboolean with_folders, GPtrArray *wanted, const char *what)
{
  g_autoptr (GPtrArray) got = describe (list, with_folders);

  for (guint i = 0; i < MAX (got->len, wanted->len); i++)
    {
      const char *one = i < got->len ? got->pdata[i] : "nothing";
      const char *other = i < wanted->len ? wanted->pdata[i] : "nothing";

      if (!g_str_equal (one, other))
        g_error ("%s, lump %u of %u is “%s” in place of “%s”", what, i, wanted->len, one, other);
    }
}

static void
note_first (AcDocument *document)
{
  g_object_set_data_full (G_OBJECT (document), FIRST_KEY,
                          describe (ac_document_get_list (document), TRUE),
                          (GDestroyNotify) g_ptr_array_unref);
}

/* Undo then leads to the other program's version, which the next check notes. */
static void
on_reloaded (AcDocument *document)
{
  g_printerr ("%s changed on disk\n", ac_document_get_location (document));
  g_object_set_data (G_OBJECT (document), FIRST_KEY, NULL);
}

static void
on_tab_changed (LsWindow *window)
{
  LsTab *tab = ls_window_get_tab (window);

  if (tab == NULL || tab->parent != NULL
      || g_signal_handler_find (tab->document, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_reloaded, NULL))
    return;

  g_signal_connect (tab->document, "reloaded", G_CALLBACK (on_reloaded), NULL);
  if (ac_document_get_undo_label (tab->document) == NULL)
    note_first (tab->document);
}

void
ls_test_history_follow (LsWindow *window)
{
  g_signal_connect (window, "tab-changed", G_CALLBACK (on_tab_changed), NULL);
}

/* A question may hold up the edits behind it, and an edit may end in a question. */
static gboolean
has_settled (void)
{
  LsWindow *window = ls_test_window ();

  if (ls_test_dialog () != NULL)
    {
      gtk_window_close (ls_test_dialog ());
      return FALSE;
    }
  for (guint i = 0; window != NULL && i < ls_window_get_n_tabs (window); i++)
    {
      LsTab *tab = ls_window_get_nth_tab (window, i);

      if (tab->step_running || tab->steps.length > 0 || ac_document_is_saving (tab->document))
        return FALSE;
    }
  return TRUE;
}

static void
check_file (AcDocument *document)
{
  const char *location = ac_document_get_location (document);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) shown = NULL;
  g_autoptr (AcList) saved = NULL;

  if (location == NULL || ac_document_is_modified (document))
    return;

  /* A folder on disk has no place in the order. */
  shown = describe (ac_document_get_list (document), FALSE);
  saved = ac_storage_open (location, NULL, &error);
  g_assert_no_error (error);
  assert_holds (saved, FALSE, shown, "In the saved file");
}

static guint
check_tab (LsWindow *window, LsTab *tab)
{
  AcDocument *document = tab->document;
  GPtrArray *first = g_object_get_data (G_OBJECT (document), FIRST_KEY);
  g_autoptr (GPtrArray) present = NULL;
  guint steps = 0;

  g_printerr ("check %s\n", tab->context->title);
  ls_window_present_tab (window, tab);
  ac_document_flush (document);
  check_file (document);
  present = describe (ac_document_get_list (document), TRUE);

  for (; ac_document_get_undo_label (document) != NULL; steps++)
    {
      g_printerr ("  undo %s\n", ac_document_get_undo_label (document));
      ac_document_undo (document);
    }
  if (first != NULL)
    assert_holds (ac_document_get_list (document), TRUE, first, "With everything undone");
  else
    note_first (document);

  for (guint i = 0; i < steps; i++)
    ac_document_redo (document);
  assert_holds (ac_document_get_list (document), TRUE, present, "With everything redone");
  return steps;
}

guint
ls_test_history_check (void)
{
  g_autoptr (GPtrArray) tabs = g_ptr_array_new_with_free_func (g_object_unref);
  LsWindow *window;
  guint steps = 0;

  ls_test_wait (has_settled ());
  window = ls_test_window ();
  for (guint i = 0; window != NULL && i < ls_window_get_n_tabs (window); i++)
    if (ls_window_get_nth_tab (window, i)->parent == NULL)
      g_ptr_array_add (tabs, g_object_ref (ls_window_get_nth_tab (window, i)));

  for (guint i = 0; i < tabs->len; i++)
    steps += check_tab (window, tabs->pdata[i]);
  return steps;
}
