#include "document/ac-extract.h"

#include "formats/ac-file-names.h"
#include "formats/ac-folder-order.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

/* Neighbours in one folder are written together, so that it is opened once for them all. */
#define RUN_LENGTH 128
#define RUN_BYTES ((guint64) 1 << 20)

typedef struct
{
  const char *file;
  AcBlob *blob;
  gboolean present; /* the file already holds these bytes */
  GError *fault;    /* why the lump could not be read */
} Item;

typedef struct
{
  const char *root;
  int root_fd;
  gboolean force;
  GArray *items;
  GArray *runs; /* the first index of each, then the count of items */
  GCancellable *cancellable;
} Extraction;

static Item *
item_at (const Extraction *self, guint index)
{
  return &g_array_index (self->items, Item, index);
}

static const char *
base_of (const char *file)
{
  const char *slash = strrchr (file, '/');

  return slash != NULL ? slash + 1 : file;
}

static gboolean
fail_exists (const Item *item, GError **error)
{
  return ac_fail (error, AC_ERROR_EXISTS, _ ("The file is already there and holds something else"))
         || ac_fail_at (error, item->file);
}

static gboolean
look_before_writing (guint index, gpointer user_data, GError **error)
{
  const Extraction *self = user_data;
  Item *item = item_at (self, index);
  g_autofree char *path = g_build_filename (self->root, item->file, NULL);
  g_autoptr (AcBlob) there = NULL;

  if (*base_of (item->file) == '\0' || !ac_os_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  there = ac_blob_open (path, NULL);
  item->present = there != NULL && ac_blob_equal (item->blob, there);
  return item->present || self->force || fail_exists (item, error);
}

typedef struct
{
  int fd;
  guint64 offset;
  gboolean failed;
} Sink;

static gboolean
write_chunk (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  Sink *sink = user_data;

  sink->failed = !ac_os_write_at (sink->fd, data, size, sink->offset, error);
  sink->offset += size;
  return !sink->failed;
}

/* A lump that cannot be read is no failure of this call: it is noted in the item. */
static gboolean
fill_file (const Extraction *self, Item *item, int folder, const char *name, int fd, GError **error)
{
  g_autoptr (GError) cause = NULL;
  Sink sink = { fd };

  ac_blob_stream (item->blob, write_chunk, &sink, self->cancellable, &cause);
  if (!ac_os_close (fd, cause == NULL ? &cause : NULL))
    sink.failed = TRUE;
  if (cause == NULL)
    return TRUE;

  ac_os_remove_in (folder, name);
  if (sink.failed || g_cancellable_is_cancelled (self->cancellable))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  item->fault = g_steal_pointer (&cause);
  return TRUE;
}

/* By a rename, which replaces a link rather than what it points to. */
static gboolean
replace_file (const Extraction *self, Item *item, int folder, GError **error)
{
  g_autofree char *temporary =
      g_strdup_printf (".%08x%08x.lumpsmith-tmp", g_random_int (), g_random_int ());
  int fd = ac_os_create_in (folder, temporary, error);

  if (fd < 0 || !fill_file (self, item, folder, temporary, fd, error))
    return FALSE;
  if (item->fault != NULL || ac_os_rename_in (folder, temporary, base_of (item->file), error))
    return TRUE;
  ac_os_remove_in (folder, temporary);
  return FALSE;
}

static gboolean
write_item (const Extraction *self, Item *item, int folder, GError **error)
{
  const char *name = base_of (item->file);
  g_autoptr (GError) cause = NULL;
  int fd;

  if (*name == '\0' || item->present)
    return TRUE;
  fd = ac_os_create_in (folder, name, &cause);
  if (fd >= 0)
    return fill_file (self, item, folder, name, fd, error) || ac_fail_at (error, item->file);
  if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return ac_fail_at (error, item->file);
    }
  return self->force ? replace_file (self, item, folder, error) || ac_fail_at (error, item->file)
                     : fail_exists (item, error);
}

static int
enter_folders (const Extraction *self, const char *file, GError **error)
{
  int fd = ac_os_dup (self->root_fd, error);

  for (const char *part = file; fd >= 0 && strchr (part, '/') != NULL;
       part = strchr (part, '/') + 1)
    {
      g_autofree char *name = g_strndup (part, strchr (part, '/') - part);
      int inner = ac_os_enter_folder (fd, name, error);

      ac_os_close (fd, NULL);
      fd = inner;
    }
  return fd;
}

static gboolean
write_run (guint run, gpointer user_data, GError **error)
{
  const Extraction *self = user_data;
  guint first = ac_selection_at (self->runs, run), end = ac_selection_at (self->runs, run + 1);
  int folder = enter_folders (self, item_at (self, first)->file, error);
  gboolean ok = TRUE;

  if (folder < 0)
    return ac_fail_at (error, item_at (self, first)->file);
  for (guint i = first; i < end && ok; i++)
    ok = write_item (self, item_at (self, i), folder, error);
  ac_os_close (folder, NULL);
  return ok;
}

static void
find_runs (Extraction *self)
{
  guint first = 0;
  guint64 bytes = 0;

  for (guint i = 0; i < self->items->len; i++)
    {
      const char *file = item_at (self, i)->file, *leader = item_at (self, first)->file;
      gsize length = base_of (file) - file;

      if (i == 0 || i - first == RUN_LENGTH || bytes >= RUN_BYTES
          || length != (gsize) (base_of (leader) - leader) || strncmp (file, leader, length) != 0)
        {
          g_array_append_val (self->runs, i);
          first = i;
          bytes = 0;
        }
      bytes += ac_blob_peek_size (item_at (self, i)->blob);
    }
  g_array_append_val (self->runs, self->items->len);
}

static gboolean
is_empty_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  return folder != NULL && g_dir_read_name (folder) == NULL;
}

static gboolean
write_all (Extraction *self, GError **error)
{
  gboolean ok;

  if (!ac_os_make_folders (self->root, 0777, error)
      || (!is_empty_folder (self->root)
          && !ac_work_for_each (self->items->len, look_before_writing, self, self->cancellable,
                                error)))
    return FALSE;
  self->root_fd = ac_os_open_folder (self->root, error);
  if (self->root_fd < 0)
    return FALSE;
  find_runs (self);
  ok = ac_work_for_each (self->runs->len - 1, write_run, self, self->cancellable, error);
  ac_os_close (self->root_fd, NULL);
  return ok;
}

static gboolean
report_faults (const Extraction *self, AcList *list, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);
  GError *first = NULL;
  guint count = 0;

  for (guint i = 0; i < list->length; i++)
    {
      GError **fault = &item_at (self, i)->fault;

      if (*fault == NULL)
        continue;
      ac_fail_at (fault, list->entries[i]->name);
      first = first != NULL ? first : *fault;
      if (count++ < 10)
        g_string_append_printf (message, count > 1 ? "\n%s" : "%s", (*fault)->message);
    }
  if (count > 10)
    g_string_append_printf (message, _ ("\n%u lumps in all cannot be read"), count);
  if (first != NULL)
    g_set_error_literal (error, first->domain, first->code, message->str);
  return first == NULL;
}

static void
item_clear (gpointer data)
{
  g_clear_error (&((Item *) data)->fault);
}

static void
report_name (const char *name, const char *file, GPtrArray *renamed)
{
  g_autofree char *decoded = ac_name_to_utf8 (name);
  g_autofree char *shown = ac_name_to_display (name), *shown_file = ac_name_to_display (file);

  if (!g_str_equal (decoded, file))
    g_ptr_array_add (renamed, g_strdup_printf (_ ("“%s” is written as “%s”"), shown, shown_file));
}

gboolean
ac_extract (AcList *list, const char *folder, const AcExtractOptions *options, GPtrArray *renamed,
            GPtrArray *files, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) paths = ac_file_names_assign (list, NULL);
  g_autoptr (AcBlob) order = options->keep_order ? ac_order_format (list, paths) : NULL;
  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (Item), list->length + 1);
  g_autoptr (GArray) runs = ac_selection_new ();
  Extraction self = { folder, -1, options->force, items, runs, cancellable };

  g_array_set_clear_func (items, item_clear);
  for (guint i = 0; i < list->length; i++)
    {
      Item item = { paths->pdata[i], list->entries[i]->blob };

      g_array_append_val (items, item);
      if (renamed != NULL && !g_str_equal (item.file, list->entries[i]->name))
        report_name (list->entries[i]->name, item.file, renamed);
      if (files != NULL)
        g_ptr_array_add (files, g_strdup (item.file));
    }
  if (order != NULL)
    g_array_append_vals (items, &(Item){ AC_ORDER_FILE, order }, 1);

  return (write_all (&self, error) || ac_fail_at (error, folder))
         && report_faults (&self, list, error);
}
