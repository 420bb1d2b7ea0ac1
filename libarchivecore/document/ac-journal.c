/* The file "edits" is a GVariant, little-endian, of type (uv): the format version and the record.
 * Lumps' new bytes are appended to a data file that the record names. */
#include "document/ac-journal.h"

#include "document/ac-document.h"
#include "document/ac-nested.h"
#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-change.h"
#include "model/ac-match.h"

#include <glib/gi18n-lib.h>

#define VERSION 2
#define EDITS_FILE "edits"
/* Key of the lump before, or ""; in version 1, its fingerprint; whether it still exists; its name;
 * whether it has new bytes, and their offset and size in the data file; whether it is placed; key
 * of its anchor, or ""; an ARCHIVE_TYPE for edits inside the lump, with or without new bytes. */
#define CHANGE_TYPE "(aytbaybttbaymv)"
#define CHANGE_FORMAT "(^aytb^aybttb^aymv)"
#define CHANGE_BORROWED "(^&aytb^&aybttb^&aymv)"
/* Whether the saved archive has folders; name and sum of its lumps. The keys refer to these. */
#define OUTLINE_TYPE "(ba(ayt))"
/* Format, wrapper and variant; changes; the outline. In version 1 the keys refer to the file. */
#define ARCHIVE_TYPE "(ssua" CHANGE_TYPE OUTLINE_TYPE ")"
#define ARCHIVE_TYPE_1 "(ssua" CHANGE_TYPE ")"
/* Location, or ""; time; name of the data file; the archive. */
#define RECORD_TYPE "(ayxs" ARCHIVE_TYPE ")"
#define RECORD_TYPE_1 "(ayxs" ARCHIVE_TYPE_1 ")"
/* A smaller nested archive, as a map is, is recorded whole as well, and so outlives its file. */
#define SMALLEST_BY_EDITS ((guint64) 4 << 20)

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

/* The list that an edited nested archive is best told apart from, or NULL. */
static AcList *
find_nested_base (const AcChange *change)
{
  AcBlob *old = change->before->blob;

  return ac_blob_get_list (change->after->blob) != NULL ? ac_nested_peek (old) : NULL;
}

static GVariant *record_archive (AcJournal *self, AcList *saved, AcList *list, GError **error);

static gboolean
add_change (AcJournal *self, GVariantBuilder *changes, AcList *saved, const AcChange *change,
            GError **error)
{
  const AcEntry *before = change->before, *after = change->after;
  gboolean new_bytes = after != NULL && (before == NULL || after->blob != before->blob);
  AcList *nested_base = new_bytes && before != NULL ? find_nested_base (change) : NULL;
  g_autoptr (GError) cause = NULL;
  GVariant *nested = NULL;
  guint64 offset = 0, size = 0;

  if (new_bytes && (nested_base == NULL || ac_blob_peek_size (before->blob) < SMALLEST_BY_EDITS))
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
  if (nested_base != NULL
      && (nested = record_archive (self, nested_base, ac_blob_get_list (after->blob), error))
             == NULL)
    return FALSE;
  g_variant_builder_add (changes, CHANGE_FORMAT, key_of (saved, before), (guint64) 0, after != NULL,
                         after != NULL ? after->name : "", new_bytes, offset, size, change->placed,
                         key_of (saved, change->placed ? change->anchor : NULL), nested);
  return TRUE;
}

/* FALSE if it takes the other lumps to know this one again. */
static gboolean
want_in_outline (AcList *saved, const AcEntry *entry, guint8 *wanted)
{
  guint index = entry != NULL ? ac_list_find_id (saved, entry->id) : AC_NONE;

  if (index != AC_NONE && !ac_list_name_suffices (saved, index))
    return FALSE;
  if (index != AC_NONE)
    wanted[index] = TRUE;
  return TRUE;
}

/* Just the lumps that the changes speak of, where that is enough. Returns a floating reference. */
static GVariant *
record_outline (AcList *saved, GArray *changes)
{
  g_auto (GVariantBuilder) builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ayt)"));
  g_autofree guint8 *wanted = g_new0 (guint8, saved->length + 1);
  gboolean all = FALSE;

  for (guint i = 0; i < changes->len; i++)
    {
      const AcChange *change = &g_array_index (changes, AcChange, i);

      all |= !want_in_outline (saved, change->before, wanted);
      all |= !want_in_outline (saved, change->anchor, wanted) && change->placed;
    }
  for (guint i = 0; i < saved->length; i++)
    if (all || wanted[i])
      g_variant_builder_add (&builder, "(^ayt)", saved->entries[i]->name,
                             wanted[i] || saved->format != &ac_format_folder
                                     || !ac_list_name_suffices (saved, i)
                                 ? ac_blob_get_sum (saved->entries[i]->blob)
                                 : 0);
  return g_variant_new ("(b@a(ayt))", ac_list_has_folders (saved),
                        g_variant_builder_end (&builder));
}

/* Returns a floating reference. */
static GVariant *
record_archive (AcJournal *self, AcList *saved, AcList *list, GError **error)
{
  g_autoptr (GArray) changes = ac_list_get_changes (saved, list);
  g_auto (GVariantBuilder) builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" CHANGE_TYPE));

  for (guint i = 0; i < changes->len; i++)
    if (!add_change (self, &builder, saved, &g_array_index (changes, AcChange, i), error))
      return NULL;
  return g_variant_new ("(ssu@a" CHANGE_TYPE "@" OUTLINE_TYPE ")", list->format->id,
                        list->wrapper != NULL ? list->wrapper->id : "", list->variant,
                        g_variant_builder_end (&builder), record_outline (saved, changes));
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
  GVariant *archive =
      open_data_file (self, error) ? record_archive (self, base, list, error) : NULL;

  if (archive == NULL
      || !write_record (self,
                        g_variant_new ("(^ayxs@" ARCHIVE_TYPE ")", location != NULL ? location : "",
                                       g_get_real_time () / G_USEC_PER_SEC, self->data_name,
                                       archive),
                        error))
    return FALSE;

  remove_files (self->folder, "data-", self->data_name);
  return TRUE;
}

static void
fail_damaged (GError **error)
{
  ac_fail (error, AC_ERROR_CORRUPT, _ ("The record of the unsaved changes is damaged"));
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
  else if (!g_variant_is_of_type (record,
                                  G_VARIANT_TYPE (version == 1 ? RECORD_TYPE_1 : RECORD_TYPE)))
    fail_damaged (error);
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
  AcList *base;    /* what the keys refer to */
  AcList *on_disk; /* under the ids of `base` */
  AcBlob *data;
  GArray *changes;
  GPtrArray *held;      /* the entries that the changes lend */
  GPtrArray *conflicts; /* of version 1, which has no outline to find them with */
} Replay;

static AcEntry *
find (const Replay *self, const char *key)
{
  guint index = ac_list_find_key (self->base, key);

  return index != AC_NONE ? self->base->entries[index] : NULL;
}

/* In version 1, tells whether a lump on disk is still what it was, without reading it. */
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

/* Once the file has changed, a key that counts lumps of one name may count to another lump. */
static gboolean
is_key_sure (AcList *list, const char *key)
{
  guint index = ac_list_find_key (list, key), head = ac_list_get_heads (list)[index];
  g_autofree char *second = g_strconcat ("1", key + 1, NULL);
  gboolean in_skin = head != AC_NONE && g_str_has_prefix (list->entries[head]->name + 1, "_SKIN");

  return g_str_has_prefix (key, "0:") && ac_list_find_key (list, second) == AC_NONE && !in_skin;
}

/* Whether the file was written after the record's data was. */
static gboolean
is_file_newer (const Replay *self)
{
  g_autoptr (AcFile) data = ac_blob_dup_file (self->data);
  g_autoptr (AcFile) file =
      self->base->source != NULL ? ac_blob_dup_file (self->base->source) : NULL;

  return file != NULL && file->stamp.modified_ns > data->stamp.modified_ns;
}

/* The lump that a change of version 1 was made on, if that is certain. */
static AcEntry *
find_by_print (const Replay *self, const char *key, guint64 print, const char *new_name,
               gboolean replaces)
{
  AcEntry *found = find (self, key);
  gboolean same = found != NULL && fingerprint (found->blob) == print;
  gboolean sure = same || (found != NULL && is_key_sure (self->base, key));

  if (found != NULL ? !sure || (replaces && !same)
                    : *key != '\0' && (new_name != NULL || !g_str_has_prefix (key, "0:")))
    g_ptr_array_add (self->conflicts,
                     g_strdup (new_name != NULL             ? new_name
                               : found != NULL              ? found->name
                               : strrchr (key, ':') != NULL ? strrchr (key, ':') + 1
                                                            : key));
  return sure ? found : NULL;
}

static AcEntry *
hold (Replay *self, AcEntry *entry)
{
  g_ptr_array_add (self->held, entry);
  return entry;
}

static AcList *
new_empty_list (GVariant *archive)
{
  const char *format_id, *wrapper_id;
  const AcFormat *format;
  AcList *list;

  g_variant_get_child (archive, 0, "&s", &format_id);
  g_variant_get_child (archive, 1, "&s", &wrapper_id);
  format = ac_hooks_find_format (format_id);
  list = ac_list_new (format != NULL && format->write != NULL ? format : &ac_format_zip, NULL);
  list->wrapper = *wrapper_id != '\0' ? ac_hooks_find_codec (wrapper_id) : NULL;
  g_variant_get_child (archive, 2, "u", &list->variant);
  return list;
}

static AcList *replay_archive (GVariant *archive, AcList **on_disk, AcBlob *data,
                               GPtrArray *conflicts, GError **error);

static AcBlob *
dup_stored (const Replay *self, guint64 offset, guint64 size, GError **error)
{
  g_autoptr (AcBlob) range = ac_blob_new_range (self->data, offset, size);

  return ac_blob_dup_detached (range, error);
}

/* `whole` may be NULL. It serves if the archive is no longer there to be edited. */
static AcBlob *
replay_nested (const Replay *self, const AcEntry *before, GVariant *archive, AcBlob *whole,
               GError **error)
{
  guint index = before != NULL ? ac_list_find_id (self->on_disk, before->id) : AC_NONE;
  g_autoptr (AcList) on_disk =
      index != AC_NONE ? ac_document_read_nested (self->on_disk, index, NULL) : NULL;
  g_autoptr (AcList) list = NULL;

  if (on_disk == NULL && whole != NULL)
    return ac_blob_ref (whole);
  if (g_variant_is_of_type (archive, G_VARIANT_TYPE (ARCHIVE_TYPE))
      || g_variant_is_of_type (archive, G_VARIANT_TYPE (ARCHIVE_TYPE_1)))
    list = replay_archive (archive, &on_disk, self->data, NULL, error);
  else
    fail_damaged (error);
  if (list == NULL)
    return NULL;

  if (on_disk != NULL)
    ac_nested_note (self->on_disk->entries[index]->blob, on_disk);
  return ac_blob_new_from_list (list);
}

static gboolean
read_change (Replay *self, GVariant *stored, GError **error)
{
  const char *key, *name, *anchor_key;
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (GVariant) nested = NULL;
  AcChange change = { 0 };
  guint64 print, offset, size;
  gboolean exists, new_bytes;

  g_variant_get (stored, CHANGE_BORROWED, &key, &print, &exists, &name, &new_bytes, &offset, &size,
                 &change.placed, &anchor_key, &nested);
  new_bytes &= exists;
  change.before = self->conflicts != NULL
                      ? find_by_print (self, key, print, exists ? name : NULL, new_bytes || !exists)
                      : find (self, key);
  if (change.before == NULL && !new_bytes)
    return TRUE;

  if (new_bytes)
    {
      g_autoptr (AcBlob) whole = dup_stored (self, offset, size, error);

      if (whole != NULL)
        blob = nested != NULL
                   ? replay_nested (self, change.before, nested, size > 0 ? whole : NULL, error)
                   : ac_blob_ref (whole);
      if (blob == NULL)
        return ac_fail_at (error, name);
    }
  if (exists)
    change.after =
        hold (self, change.before != NULL ? ac_entry_new_edited (change.before, name, blob)
                                          : ac_entry_new (name, blob));
  change.anchor = find (self, anchor_key);
  if (self->conflicts != NULL && change.anchor != NULL && !is_key_sure (self->base, anchor_key)
      && is_file_newer (self))
    g_ptr_array_add (self->conflicts, g_strdup (name));
  /* A stand-in that the list lacks sends the lump to the end, where no anchor means the start. */
  if (change.anchor == NULL && (*anchor_key != '\0' || (!change.placed && change.before == NULL)))
    change.anchor = hold (self, ac_entry_new ("", NULL));
  g_array_append_val (self->changes, change);
  return TRUE;
}

static AcList *
read_outline (GVariant *archive)
{
  g_autoptr (GVariantIter) iter = NULL;
  GPtrArray *entries = ac_entries_new ();
  gboolean has_folders;
  const char *name;
  guint64 sum;

  g_variant_get_child (archive, 4, OUTLINE_TYPE, &has_folders, &iter);
  while (g_variant_iter_next (iter, "(^&ayt)", &name, &sum))
    g_ptr_array_add (entries, ac_entry_new_read (name, strlen (name), ac_blob_new_stand_in (sum),
                                                 NULL, NULL, 0));
  return ac_list_new (has_folders ? &ac_format_zip : &ac_format_wad, entries);
}

/* Replaces `*on_disk`, unless it is NULL, with the same lumps under the ids of the result. */
static AcList *
replay_archive (GVariant *archive, AcList **on_disk, AcBlob *data, GPtrArray *conflicts,
                GError **error)
{
  gboolean has_outline = g_variant_is_of_type (archive, G_VARIANT_TYPE (ARCHIVE_TYPE));
  /* With the archive gone or ruined, the lumps that the record holds are all that is left. */
  g_autoptr (AcList) read = *on_disk != NULL ? ac_list_ref (*on_disk) : new_empty_list (archive);
  g_autoptr (AcList) base = has_outline ? read_outline (archive) : ac_list_ref (read);
  g_autoptr (AcList) theirs = has_outline ? ac_list_match_ids (read, base) : ac_list_ref (read);
  g_autoptr (AcList) ours = NULL;
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (AcChange));
  g_autoptr (GPtrArray) held = ac_entries_new ();
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GVariant) stored = g_variant_get_child_value (archive, 3);
  GPtrArray *found = conflicts != NULL ? conflicts : unwanted;
  Replay self = { base, theirs, data, changes, held, has_outline ? NULL : found };

  for (gsize i = 0; i < g_variant_n_children (stored); i++)
    {
      g_autoptr (GVariant) change = g_variant_get_child_value (stored, i);

      if (!read_change (&self, change, error))
        return NULL;
    }
  if (*on_disk != NULL)
    ac_list_replace (on_disk, theirs);
  ac_conflicts_drop_repeats (found);
  ours = ac_list_apply_changes (base, changes, NULL);
  return has_outline ? ac_list_merge (base, ours, theirs, conflicts) : g_steal_pointer (&ours);
}

AcList *
ac_journal_replay (const char *folder, AcList **saved, GPtrArray *conflicts, GError **error)
{
  g_autoptr (GVariant) record = read_record (folder, error);
  g_autoptr (GVariant) archive = NULL;
  g_autoptr (AcList) on_disk = NULL;
  g_autoptr (AcBlob) data = NULL;
  g_autofree char *path = NULL;
  const char *location, *data_name;
  AcList *list;

  *saved = NULL;
  if (record == NULL)
    return NULL;

  g_variant_get (record, "(^&ayx&s@r)", &location, NULL, &data_name, &archive);
  path = g_build_filename (folder, data_name, NULL);
  data = ac_blob_open (path, error);
  if (data == NULL)
    return NULL;

  on_disk = *location != '\0' ? ac_storage_open (location, NULL, NULL) : NULL;
  list = replay_archive (archive, &on_disk, data, conflicts, error);
  if (list != NULL)
    *saved = g_steal_pointer (&on_disk);
  return list;
}
