/* The file "edits" is a GVariant, little-endian, of type (uv): the format version and the record.
 * Lumps' new bytes are appended to a data file that the record names. */
#include "document/ac-journal.h"

#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-change.h"

#include <glib/gi18n-lib.h>

#define VERSION 1
#define EDITS_FILE "edits"
/* Key of the lump before, or ""; its fingerprint; whether it still exists; its name; whether it has
 * new bytes, and their offset and size in the data file; whether it is placed; key of
 * its anchor, or "". */
#define CHANGE_TYPE "(aytbaybttbay)"
#define CHANGE_FORMAT "(^aytb^aybttb^ay)"
#define CHANGE_BORROWED "(^&aytb^&aybttb^&ay)"
/* Location, or ""; time; format, wrapper and variant; name of the data file; changes. */
#define RECORD_TYPE "(ayxssusa" CHANGE_TYPE ")"

/* Dead bytes in the data file are tolerated up to this, or up to the live ones. */
#define MOST_WASTE ((guint64) 32 << 20)

struct AcJournal
{
  char *folder;
  char *data_name;
  int data_fd;
  guint64 data_size;
  guint64 live_size;
  GHashTable *offsets; /* blob serial → offset */
};

AcJournal *
ac_journal_new (const char *folder)
{
  AcJournal *self = g_new (AcJournal, 1);

  *self =
      (AcJournal){ g_strdup (folder), .data_fd = -1,
                   .offsets = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL) };
  return self;
}

static void
drop_data_file (AcJournal *self)
{
  if (self->data_fd >= 0)
    ac_os_close (self->data_fd, NULL);
  self->data_fd = -1;
  self->data_size = 0;
  g_clear_pointer (&self->data_name, g_free);
  g_hash_table_remove_all (self->offsets);
}

void
ac_journal_free (AcJournal *self)
{
  drop_data_file (self);
  g_hash_table_unref (self->offsets);
  g_free (self->folder);
  g_free (self);
}

static void
remove_files (const char *folder, const char *prefix, const char *keep)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_str_has_prefix (name, prefix) && g_strcmp0 (name, keep) != 0)
        ac_os_remove (path, NULL);
    }
}

void
ac_journal_erase (const char *folder)
{
  remove_files (folder, EDITS_FILE, NULL);
  remove_files (folder, "", NULL);
}

/* Tells whether a lump on disk is still what it was, without reading it. */
static guint64
fingerprint (AcBlob *blob)
{
  g_autoptr (AcFile) file = ac_blob_dup_file (blob);
  guint64 size = ac_blob_peek_size (blob);
  AcPacking packing;

  if (ac_blob_get_packing (blob, &packing) && packing.has_crc)
    return size << 32 ^ packing.crc;
  return file != NULL ? size ^ (guint64) file->stamp.modified_ns : size;
}

static gboolean
append_chunk (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  AcJournal *self = user_data;

  self->data_size += size;
  return ac_os_write_at (self->data_fd, data, size, self->data_size - size, error);
}

static gboolean
store (AcJournal *self, AcBlob *blob, guint64 *offset, GError **error)
{
  guint64 stored[] = { ac_blob_get_serial (blob), self->data_size };
  const guint64 *known = g_hash_table_lookup (self->offsets, stored);

  *offset = known != NULL ? known[1] : stored[1];
  self->live_size += ac_blob_get_size (blob);
  if (known != NULL)
    return TRUE;
  if (!ac_blob_stream (blob, append_chunk, self, NULL, error))
    return FALSE;
  g_hash_table_add (self->offsets, g_memdup2 (stored, sizeof stored));
  return TRUE;
}

static const char *
key_of (AcList *saved, const AcEntry *entry)
{
  return entry != NULL ? ac_list_get_key (saved, ac_list_find_id (saved, entry->id)) : "";
}

static gboolean
add_change (AcJournal *self, GVariantBuilder *changes, AcList *saved, const AcChange *change,
            GError **error)
{
  const AcEntry *before = change->before, *after = change->after;
  gboolean new_bytes = after != NULL && (before == NULL || after->blob != before->blob);
  g_autoptr (GError) cause = NULL;
  guint64 offset = 0, size = 0;

  if (new_bytes)
    {
      /* A damaged lump that was pasted in must not cost the other edits their record. */
      if (!store (self, after->blob, &offset, &cause) && cause->domain == AC_ERROR)
        return TRUE;
      if (cause != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      size = ac_blob_get_size (after->blob);
    }
  g_variant_builder_add (changes, CHANGE_FORMAT, key_of (saved, before),
                         before != NULL ? fingerprint (before->blob) : 0, after != NULL,
                         after != NULL ? after->name : "", new_bytes, offset, size, change->placed,
                         key_of (saved, change->placed ? change->anchor : NULL));
  return TRUE;
}

static gboolean
open_data_file (AcJournal *self, GError **error)
{
  g_autofree char *path = NULL;

  if (self->data_size - MIN (self->live_size, self->data_size) > MAX (MOST_WASTE, self->live_size))
    drop_data_file (self);
  self->live_size = 0;
  if (self->data_fd >= 0)
    return TRUE;
  g_free (self->data_name);
  self->data_name = g_strdup_printf ("data-%08x%08x", g_random_int (), g_random_int ());
  path = g_build_filename (self->folder, self->data_name, NULL);
  self->data_fd = ac_os_open_write (path, error);
  return self->data_fd >= 0;
}

static GVariant *
in_little_endian (GVariant *value)
{
  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (value) : g_variant_byteswap (value);
}

static gboolean
write_record (AcJournal *self, GVariant *record, GError **error)
{
  g_autoptr (GVariant) versioned = g_variant_ref_sink (g_variant_new ("(uv)", VERSION, record));
  g_autoptr (GVariant) ordered = in_little_endian (versioned);
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (ordered);
  g_autoptr (AcBlob) blob = ac_blob_new (bytes);
  g_autofree char *path = g_build_filename (self->folder, EDITS_FILE, NULL);

  return ac_os_sync (self->data_fd, error) && ac_blob_save (blob, path, NULL, error);
}

gboolean
ac_journal_write (AcJournal *self, const char *location, AcList *saved, AcList *list,
                  GError **error)
{
  g_autoptr (AcList) base = location != NULL ? ac_list_ref (saved) : ac_list_new_like (list, NULL);
  g_autoptr (GArray) changes = ac_list_get_changes (base, list);
  g_auto (GVariantBuilder) builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" CHANGE_TYPE));

  if (!open_data_file (self, error))
    return FALSE;
  for (guint i = 0; i < changes->len; i++)
    if (!add_change (self, &builder, base, &g_array_index (changes, AcChange, i), error))
      return FALSE;
  if (!write_record (self,
                     g_variant_new ("(^ayxssus@a" CHANGE_TYPE ")", location != NULL ? location : "",
                                    g_get_real_time () / G_USEC_PER_SEC, list->format->id,
                                    list->wrapper != NULL ? list->wrapper->id : "", list->variant,
                                    self->data_name, g_variant_builder_end (&builder)),
                     error))
    return FALSE;
  remove_files (self->folder, "data-", self->data_name);
  return TRUE;
}

static GVariant *
read_record (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, EDITS_FILE, NULL);
  g_autoptr (AcBlob) blob = ac_blob_open (path, error);
  g_autoptr (GBytes) bytes = blob != NULL ? ac_blob_read (blob, error) : NULL;
  g_autoptr (GVariant) stored = NULL;
  g_autoptr (GVariant) versioned = NULL;
  g_autoptr (GVariant) record = NULL;
  guint32 version;

  if (bytes == NULL)
    return NULL;
  stored = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE ("(uv)"), bytes, FALSE));
  versioned = in_little_endian (stored);
  g_variant_get (versioned, "(uv)", &version, &record);
  if (version > VERSION)
    ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("It was written by a newer Lumpsmith"));
  else if (!g_variant_is_of_type (record, G_VARIANT_TYPE (RECORD_TYPE)))
    ac_fail (error, AC_ERROR_CORRUPT, _ ("The record of the unsaved changes is damaged"));
  else
    return g_steal_pointer (&record);
  return NULL;
}

gboolean
ac_journal_describe (const char *folder, char **location, GDateTime **time, GError **error)
{
  g_autoptr (GVariant) record = read_record (folder, error);
  const char *stored;
  gint64 seconds;

  if (record == NULL)
    return FALSE;
  g_variant_get_child (record, 0, "^&ay", &stored);
  g_variant_get_child (record, 1, "x", &seconds);
  *location = *stored != '\0' ? g_strdup (stored) : NULL;
  *time = g_date_time_new_from_unix_local (CLAMP (seconds, 0, G_MAXUINT32));
  return TRUE;
}

typedef struct
{
  AcList *saved;
  AcBlob *data;
  GArray *changes;
  GPtrArray *held; /* the entries that the changes lend */
  GPtrArray *conflicts;
} Replay;

static AcEntry *
find (const Replay *self, const char *key)
{
  guint index = ac_list_find_key (self->saved, key);

  return index != AC_NONE ? self->saved->entries[index] : NULL;
}

static AcEntry *
hold (Replay *self, AcEntry *entry)
{
  g_ptr_array_add (self->held, entry);
  return entry;
}

static gboolean
read_change (Replay *self, GVariant *stored, GError **error)
{
  const char *key, *name, *anchor_key;
  g_autoptr (AcBlob) blob = NULL;
  AcChange change = { 0 };
  guint64 print, offset, size;
  gboolean exists, new_bytes;

  g_variant_get (stored, CHANGE_BORROWED, &key, &print, &exists, &name, &new_bytes, &offset, &size,
                 &change.placed, &anchor_key);
  change.before = find (self, key);
  new_bytes &= exists;
  if (*key != '\0' && self->conflicts != NULL
      && (change.before == NULL
              ? exists
              : (new_bytes || !exists) && fingerprint (change.before->blob) != print))
    g_ptr_array_add (self->conflicts, g_strdup (exists ? name : change.before->name));
  if (change.before == NULL && !new_bytes)
    return TRUE;

  if (new_bytes)
    {
      g_autoptr (AcBlob) range = ac_blob_new_range (self->data, offset, size);

      blob = ac_blob_dup_detached (range, error);
      if (blob == NULL)
        return ac_fail_at (error, name);
    }
  if (exists)
    change.after =
        hold (self, change.before != NULL ? ac_entry_new_edited (change.before, name, blob)
                                          : ac_entry_new (name, blob));
  change.anchor = find (self, anchor_key);
  /* A stand-in that the list lacks sends the lump to the end, where no anchor means the start. */
  if (change.anchor == NULL && (*anchor_key != '\0' || (!change.placed && change.before == NULL)))
    change.anchor = hold (self, ac_entry_new ("", NULL));
  g_array_append_val (self->changes, change);
  return TRUE;
}

static AcList *
new_empty_list (GVariant *record)
{
  const char *format_id, *wrapper_id;
  const AcFormat *format;
  AcList *list;

  g_variant_get_child (record, 2, "&s", &format_id);
  g_variant_get_child (record, 3, "&s", &wrapper_id);
  format = ac_hooks_find_format (format_id);
  list = ac_list_new (format != NULL && format->write != NULL ? format : &ac_format_zip, NULL);
  list->wrapper = *wrapper_id != '\0' ? ac_hooks_find_codec (wrapper_id) : NULL;
  g_variant_get_child (record, 4, "u", &list->variant);
  return list;
}

static AcList *
replay_record (const char *folder, GVariant *record, AcList *saved, GPtrArray *conflicts,
               GError **error)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (AcChange));
  g_autoptr (GPtrArray) held = ac_entries_new ();
  g_autoptr (GVariant) stored = g_variant_get_child_value (record, 6);
  g_autoptr (AcBlob) data = NULL;
  g_autofree char *path = NULL;
  Replay self = { saved, NULL, changes, held, conflicts };
  const char *data_name;

  g_variant_get_child (record, 5, "&s", &data_name);
  path = g_build_filename (folder, data_name, NULL);
  data = self.data = ac_blob_open (path, error);
  if (data == NULL)
    return NULL;
  for (gsize i = 0; i < g_variant_n_children (stored); i++)
    {
      g_autoptr (GVariant) change = g_variant_get_child_value (stored, i);

      if (!read_change (&self, change, error))
        return NULL;
    }
  return ac_list_apply_changes (saved, changes, NULL);
}

AcList *
ac_journal_replay (const char *folder, AcList **saved, GPtrArray *conflicts, GError **error)
{
  g_autoptr (GVariant) record = read_record (folder, error);
  g_autoptr (AcList) on_disk = NULL;
  g_autoptr (AcList) base = NULL;
  const char *location;
  AcList *list;

  *saved = NULL;
  if (record == NULL)
    return NULL;
  g_variant_get_child (record, 0, "^&ay", &location);
  /* With the file gone or ruined, the lumps that the record holds are all that is left. */
  on_disk = *location != '\0' ? ac_storage_open (location, NULL, NULL) : NULL;
  base = on_disk != NULL ? ac_list_ref (on_disk) : new_empty_list (record);
  list = replay_record (folder, record, base, conflicts, error);
  if (list != NULL)
    *saved = g_steal_pointer (&on_disk);
  return list;
}
