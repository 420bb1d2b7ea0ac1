#include "ac-test-document.h"

#include "document/ac-lumps.h"
#include "model/ac-os.h"

#include <glib/gstdio.h>
#include <utime.h>

void
ac_test_spin (gint64 deadline, const char *what)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("Gave up waiting for %s", what);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (500);
}

AcDocument *
ac_test_open_document (const char *path)
{
  g_autoptr (AcList) list = ac_test_open (path);

  return ac_document_new (list, path);
}

static guint
find (AcDocument *document, const char *name)
{
  guint index = ac_list_find_name (ac_document_get_list (document), name);

  g_assert_cmpuint (index, !=, AC_NONE);
  return index;
}

AcDocument *
ac_test_open_nested (AcDocument *parent, const char *name)
{
  AcList *outer = ac_document_get_list (parent);
  guint index = find (parent, name);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) list = ac_document_read_nested (outer, index, &error);

  g_assert_no_error (error);
  return ac_document_new_nested (parent, outer->entries[index], list);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer user_data)
{
  *(GAsyncResult **) user_data = g_object_ref (result);
}

gboolean
ac_test_try_save (AcDocument *document, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  ac_document_save_async (document, path, cancellable, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return ac_document_save_finish (document, result, error);
}

void
ac_test_save_document (AcDocument *document)
{
  g_autoptr (GError) error = NULL;

  ac_test_try_save (document, NULL, NULL, &error);
  g_assert_no_error (error);
}

void
ac_test_commit (AcDocument *document, AcList *result)
{
  g_assert_nonnull (result);
  ac_document_commit (document, ac_document_get_list (document), result, "Edit");
  ac_list_unref (result);
}

void
ac_test_set_text (AcDocument *document, const char *name, const char *text)
{
  AcList *list = ac_document_get_list (document);
  guint index = ac_list_find_name (list, name);
  g_autoptr (AcBlob) blob = ac_test_blob (text);
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  g_ptr_array_add (entries, ac_entry_new (name, blob));
  ac_test_commit (document, index != AC_NONE ? ac_list_with_blob (list, index, blob)
                                             : ac_lumps_insert (list, entries, AC_NONE, NULL));
}

void
ac_test_rename (AcDocument *document, const char *name, const char *new_name)
{
  ac_test_commit (document, ac_lumps_rename (ac_document_get_list (document), find (document, name),
                                             new_name, NULL));
}

void
ac_test_remove (AcDocument *document, const char *name)
{
  AcList *list = ac_document_get_list (document);
  g_autoptr (GArray) selection = g_str_has_suffix (name, "/")
                                     ? ac_lumps_select_folder (list, name)
                                     : ac_selection_new_range (find (document, name), 1);

  ac_test_commit (document, ac_lumps_remove (list, selection));
}

const char *
ac_test_contents (AcList *list)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < list->length; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = ac_blob_read (list->entries[i]->blob, &error);

      g_string_append_printf (text, i > 0 ? " %s" : "%s", list->entries[i]->name);
      if (bytes == NULL)
        g_string_append_printf (text, "!(%s)", error->message);
      else if (!ac_list_is_folder_entry (list, i))
        g_string_append_len (g_string_append_c (text, '='), g_bytes_get_data (bytes, NULL),
                             (gssize) g_bytes_get_size (bytes));
    }
  return ac_test_intern (text->str);
}

const char *
ac_test_contents_of (const char *path)
{
  g_autoptr (AcList) list = ac_test_open (path);

  return ac_test_contents (list);
}

void
ac_test_rewrite_in_place (const char *path, AcList *list)
{
  g_autoptr (AcBlob) blob = ac_blob_new_from_list (list);
  g_autoptr (GBytes) bytes = ac_blob_read (blob, NULL);
  int fd = ac_os_open_write (path, NULL);
  GStatBuf status;

  g_assert_no_errno (g_stat (path, &status));
  g_assert_true (ac_os_truncate (fd, 0, NULL));
  g_assert_true (
      ac_os_write_at (fd, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), 0, NULL));
  g_assert_true (ac_os_close (fd, NULL));
  g_assert_no_errno (g_utime (path, &(struct utimbuf){ status.st_atime, status.st_mtime + 1 }));
}
