/* Reading a ZIP's directory. */
#include "formats/ac-zip-private.h"

#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>
#include <stdatomic.h>

/* End signatures that are tried before giving up. */
#define MOST_CANDIDATES 64
/* How much of the directory is read at a time. It holds the longest record. */
#define DIRECTORY_CHUNK ((gsize) 256 << 10)

typedef struct
{
  guint64 position; /* of the end record */
  guint64 count;
  guint64 directory; /* where it really starts */
  guint64 directory_size;
  guint64 prefix; /* junk before the archive, which its offsets do not count */
  gboolean zip64;
  gboolean closes_file; /* nothing follows it and its comment */
  gboolean split;
} End;

static gboolean
has_magic_at (AcBlob *blob, guint64 offset, const char *magic)
{
  char found[4];

  return ac_blob_read_into (blob, offset, found, sizeof found, NULL)
         && memcmp (found, magic, sizeof found) == 0;
}

/* Returns where the directory must end. */
static guint64
read_end64 (AcBlob *blob, End *end)
{
  guint8 locator[ZIP_LOCATOR_SIZE], record[ZIP_END64_SIZE];
  guint64 position;

  if (end->position < sizeof locator + sizeof record
      || !ac_blob_read_into (blob, end->position - sizeof locator, locator, sizeof locator, NULL)
      || memcmp (locator, ZIP_LOCATOR_MAGIC, 4) != 0)
    return end->position;

  /* With a prefix the locator's offset is wrong, but the record nearly always lies just before. */
  position = ac_le64 (locator + 8);
  if (!has_magic_at (blob, position, ZIP_END64_MAGIC))
    position = end->position - sizeof locator - sizeof record;
  if (!ac_blob_read_into (blob, position, record, sizeof record, NULL)
      || memcmp (record, ZIP_END64_MAGIC, 4) != 0)
    return end->position;

  end->zip64 = TRUE;
  end->split = ac_le32 (locator + 16) > 1;
  end->count = ac_le64 (record + 32);
  end->directory_size = ac_le64 (record + 40);
  end->directory = ac_le64 (record + 48);
  return position;
}

static gboolean
read_end (AcBlob *blob, const guint8 *record, guint64 position, End *end)
{
  guint64 directory_end, stated;

  *end = (End){
    .position = position,
    .count = ac_le16 (record + 10),
    .directory_size = ac_le32 (record + 12),
    .directory = ac_le32 (record + 16),
    .closes_file = position + ZIP_END_SIZE + ac_le16 (record + 20) == ac_blob_get_size (blob),
    .split = ac_le16 (record + 4) != ac_le16 (record + 6) || ac_le16 (record + 4) > 0,
  };
  directory_end = read_end64 (blob, end);
  stated = end->directory;
  if (end->directory_size > directory_end || stated > directory_end - end->directory_size)
    return FALSE;
  if (end->directory_size == 0)
    return end->count == 0 && (position == 0 || (end->zip64 && directory_end == 0));

  end->directory = directory_end - end->directory_size;
  end->prefix = end->directory - stated;
  if (has_magic_at (blob, end->directory, ZIP_CENTRAL_MAGIC))
    return TRUE;
  end->directory = stated;
  end->prefix = 0;
  return has_magic_at (blob, stated, ZIP_CENTRAL_MAGIC);
}

const guint8 *
ac_zip_find_end_magic (const guint8 *data, gsize size)
{
  return size > 0 ? memmem (data, size, ZIP_END_MAGIC, 4) : NULL;
}

static GBytes *
read_tail (AcBlob *blob, gsize wanted, guint64 *start, GError **error)
{
  guint64 size = ac_blob_get_size (blob);

  *start = size - MIN (size, wanted);
  return ac_blob_read_range (blob, *start, size - *start, error);
}

static gboolean
find_end (AcBlob *blob, End *end, GError **error)
{
  gboolean starts_as_zip = has_magic_at (blob, 0, ZIP_LOCAL_MAGIC), found = FALSE;
  guint64 start;
  g_autoptr (GBytes) tail = read_tail (blob, ZIP_END_WINDOW, &start, error);
  const guint8 *data;
  guint tried = 0;
  gsize size;

  if (tail == NULL)
    return FALSE;
  data = g_bytes_get_data (tail, &size);
  for (gssize at = (gssize) size - ZIP_END_SIZE; at >= 0 && tried < MOST_CANDIDATES; at--)
    {
      End candidate;

      if (data[at] != 'P' || memcmp (data + at, ZIP_END_MAGIC, 4) != 0)
        continue;
      tried++;
      if (!read_end (blob, data + at, start + at, &candidate))
        continue;
      /* A ZIP stored inside a damaged one must not pass for it. */
      if (starts_as_zip && candidate.prefix > 0 && !candidate.closes_file)
        continue;
      /* An earlier record that closes the file has the later one in its comment. */
      if (!found || candidate.closes_file)
        *end = candidate;
      found = TRUE;
    }

  if (found)
    return !end->split
           || ac_fail (error, AC_ERROR_UNSUPPORTED,
                       _ ("It is one part of a ZIP that is split over several files"));
  if (!starts_as_zip && !has_magic_at (blob, 0, ZIP_END_MAGIC))
    return ac_fail (error, AC_ERROR_UNKNOWN_FORMAT, _ ("Not a ZIP"));
  return ac_fail (error, AC_ERROR_CORRUPT,
                  tried > 0 ? _ ("The ZIP’s directory is damaged")
                            : _ ("The ZIP is cut off: its directory is missing"));
}

gboolean
ac_zip_next_extra (const guint8 **at, const guint8 *end, ZipExtra *extra)
{
  if (end - *at < 4 || end - *at - 4 < ac_le16 (*at + 2))
    return FALSE;
  *extra = (ZipExtra){ ac_le16 (*at), ac_le16 (*at + 2), *at + 4 };
  *at = extra->data + extra->size;
  return TRUE;
}

void
ac_zip_widen (const guint8 *extra, gsize extra_size, guint64 *const values[], guint count)
{
  const guint8 *end = extra + extra_size;
  ZipExtra field;

  while (ac_zip_next_extra (&extra, end, &field))
    {
      AcCursor cursor = ac_cursor (field.data, field.size);

      for (guint i = 0; i < count && field.id == ZIP_EXTRA_ZIP64; i++)
        if (*values[i] == G_MAXUINT32 && ac_cursor_left (&cursor) >= 8)
          {
            guint64 value = ac_cursor_u64 (&cursor);

            *values[i] = MIN (value, ZIP_LARGEST_SIZE);
          }
    }
}

gsize
ac_zip_measure_local (const guint8 *header)
{
  if (memcmp (header, ZIP_LOCAL_MAGIC, 4) != 0)
    return 0;
  return (gsize) ZIP_LOCAL_SIZE + ac_le16 (header + ZIP_NAME_SIZE)
         + ac_le16 (header + ZIP_EXTRA_SIZE);
}

static const char *
describe_unknown_method (guint16 method)
{
  static const struct
  {
    guint16 method;
    const char *name;
  } known[] = {
    { 1, "Shrink" }, { 6, "Implode" },    { 9, "Deflate64" }, { 12, "bzip2" },
    { 14, "LZMA" },  { 93, "Zstandard" }, { 95, "XZ" },       { 98, "PPMd" },
  };
  const char *name = _ ("unknown");
  g_autofree char *message = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    if (known[i].method == method)
      name = known[i].name;
  message = g_strdup_printf (
      _ ("It is compressed by method %u (%s), which Lumpsmith cannot unpack"), method, name);
  return g_intern_string (message);
}

void
ac_zip_choose_codec (AcPacking *packing)
{
  if (packing->zip_flags & ZIP_ENCRYPTED)
    packing->refusal = _ ("It is encrypted");
  else if (packing->zip_method != ZIP_STORED)
    {
      packing->codec = ac_hooks_find_zip_codec (packing->zip_method);
      if (packing->codec == NULL)
        packing->refusal = describe_unknown_method (packing->zip_method);
    }
}

/* `packing` comes from the entry before, which nearly always has the same codec. */
static AcEntry *
read_entry (AcCursor *cursor, AcBlob *data, guint64 prefix, AcPacking *packing)
{
  const guint8 *record = ac_cursor_take (cursor, ZIP_CENTRAL_SIZE), *fields, *name;
  guint name_size, extra_size, rest_size;
  guint64 size;

  if (record == NULL || memcmp (record, ZIP_CENTRAL_MAGIC, 4) != 0)
    return NULL;
  fields = record + ZIP_CENTRAL_SHIFT;
  name = record + ZIP_CENTRAL_SIZE;
  name_size = ac_le16 (fields + ZIP_NAME_SIZE);
  extra_size = ac_le16 (fields + ZIP_EXTRA_SIZE);
  rest_size = name_size + extra_size + ac_le16 (record + ZIP_COMMENT_SIZE);
  if (ac_cursor_take (cursor, rest_size) == NULL)
    return NULL;

  if (packing->zip_method != ac_le16 (fields + ZIP_METHOD)
      || packing->zip_flags != ac_le16 (fields + ZIP_FLAGS))
    {
      packing->zip_method = ac_le16 (fields + ZIP_METHOD);
      packing->zip_flags = ac_le16 (fields + ZIP_FLAGS);
      packing->codec = NULL;
      packing->refusal = NULL;
      ac_zip_choose_codec (packing);
    }
  packing->crc = ac_le32 (fields + ZIP_CRC);
  packing->packed_size = ac_le32 (fields + ZIP_PACKED_SIZE);
  packing->offset = ac_le32 (record + ZIP_OFFSET);
  size = ac_le32 (fields + ZIP_SIZE);
  ac_zip_widen (name + name_size, extra_size,
                (guint64 *const[]){ &size, &packing->packed_size, &packing->offset }, 3);
  packing->offset += prefix;

  return ac_entry_new_read ((const char *) name, name_size,
                            ac_blob_new_packed (data, packing, size), &ac_format_zip, record,
                            ZIP_CENTRAL_SIZE + rest_size);
}

/* A self-extractor's offsets may count its program, so `prefix` does not tell of it. */
static gboolean
has_bytes_around (AcBlob *blob, const End *end)
{
  return end->prefix > 0 || end->position + ZIP_END_SIZE < ac_blob_get_size (blob)
         || (end->count > 0 && !has_magic_at (blob, 0, ZIP_LOCAL_MAGIC));
}

/* Stops at what is no record, or one past the limit on entries. Sums what it took into `witness`.
 */
static gboolean
read_directory (AcBlob *blob, const End *end, GPtrArray *entries, AcWitness *witness,
                GError **error)
{
  /* Lumps cannot reach into the directory. */
  g_autoptr (AcBlob) data = ac_blob_new_range (blob, 0, end->directory);
  g_autofree guint8 *chunk = g_malloc (MIN (end->directory_size, DIRECTORY_CHUNK));
  AcPacking packing = { .has_crc = TRUE, .locate = ac_zip_measure_local };
  gsize taken = 1;

  for (guint64 done = 0; done < end->directory_size && taken > 0; done += taken)
    {
      AcCursor cursor = ac_cursor (chunk, MIN (end->directory_size - done, DIRECTORY_CHUNK));
      AcEntry *entry;

      if (!ac_blob_read_into (blob, end->directory + done, chunk, cursor.size, error))
        return FALSE;
      for (taken = 0; entries->len <= AC_MAX_ENTRIES
                      && (entry = read_entry (&cursor, data, end->prefix, &packing)) != NULL;
           taken = cursor.at)
        g_ptr_array_add (entries, entry);
      *witness = (AcWitness){ end->directory, done + taken,
                              libdeflate_crc32 (witness->crc, chunk, taken) };
    }
  return TRUE;
}

static GPtrArray *
read_entries (AcBlob *blob, const End *end, AcWitness *witness, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  if (end->count <= AC_MAX_ENTRIES && !read_directory (blob, end, entries, witness, error))
    return NULL;

  if (MAX (end->count, entries->len) > AC_MAX_ENTRIES)
    ac_fail (error, AC_ERROR_LIMIT, _ ("It has more entries than the limit of %u"), AC_MAX_ENTRIES);
  /* Some writers let the 16-bit count wrap round. */
  else if ((end->zip64 ? entries->len : entries->len & 0xffff) != end->count
           && (end->count != 0xffff || entries->len < 0xffff))
    ac_fail (error, AC_ERROR_CORRUPT, _ ("The ZIP’s directory is damaged after entry %u of %u"),
             entries->len, (guint) end->count);
  else
    return g_steal_pointer (&entries);
  return NULL;
}

/* The directory has every lump's checksum, so while it is the same, so is the file. */
static void
vouch_for_file (AcBlob *blob, const AcWitness *directory)
{
  guint64 offset = 0;
  g_autoptr (AcFile) file = ac_blob_find_in_file (blob, &offset, ac_blob_get_size (blob));

  if (file != NULL && file->stamp.size == ac_blob_get_size (blob))
    ac_file_set_witness (file, directory);
}

static AcList *
read_list (AcBlob *blob, End *end, GError **error)
{
  AcWitness witness = { 0 };
  GPtrArray *entries =
      find_end (blob, end, error) ? read_entries (blob, end, &witness, error) : NULL;
  AcList *list = entries != NULL ? ac_list_new (&ac_format_zip, entries) : NULL;

  if (list != NULL && has_bytes_around (blob, end))
    list->notice = _ (
        "Saving drops the comment or other bytes around this ZIP’s entries, since SRB2 refuses a file that has them");
  else if (list != NULL)
    vouch_for_file (blob, &witness);
  return list;
}

static AcList *
zip_read (AcBlob *blob, GError **error)
{
  return read_list (blob, &(End){ 0 }, error);
}

typedef struct
{
  AcList *list;
  AcBlob *blob;
  _Atomic guint64 accounted;
  atomic_bool zip64;
  atomic_bool descriptors;
} Inspection;

static gboolean
inspect_entry (guint index, gpointer user_data, GError **error)
{
  Inspection *inspection = user_data;
  const AcEntry *entry = inspection->list->entries[index];
  const guint8 *central = entry->record + ZIP_CENTRAL_SHIFT;
  guint8 local[ZIP_LOCAL_SIZE];
  AcPacking packing;

  ac_blob_get_packing (entry->blob, &packing);
  if (!ac_blob_read_into (inspection->blob, packing.offset, local, sizeof local, error))
    return ac_fail_at (error, entry->name);
  if (ac_zip_measure_local (local) == 0)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("Its header is damaged"))
           || ac_fail_at (error, entry->name);

  inspection->accounted +=
      entry->record_size + ac_zip_measure_local (local) + ac_le32 (local + ZIP_PACKED_SIZE);
  if ((packing.zip_flags | ac_le16 (local + ZIP_FLAGS)) & ZIP_DESCRIPTOR)
    inspection->descriptors = TRUE;
  for (guint field = ZIP_PACKED_SIZE; field <= ZIP_SIZE; field += 4)
    if (ac_le32 (local + field) == G_MAXUINT32 || ac_le32 (central + field) == G_MAXUINT32)
      inspection->zip64 = TRUE;
  if (ac_le32 (entry->record + ZIP_OFFSET) == G_MAXUINT32)
    inspection->zip64 = TRUE;
  return TRUE;
}

gboolean
ac_zip_inspect (AcBlob *blob, AcZipFacts *facts, GError **error)
{
  End end = { 0 };
  g_autoptr (AcList) list = read_list (blob, &end, error);
  Inspection inspection = { list, blob, ZIP_END_SIZE };
  g_autoptr (GBytes) tail = NULL;
  const guint8 *data;
  guint64 start;

  if (list == NULL || !ac_work_for_each (list->length, inspect_entry, &inspection, NULL, error))
    return FALSE;
  tail = read_tail (blob, ZIP_END_WINDOW, &start, error);
  if (tail == NULL)
    return FALSE;

  data = g_bytes_get_data (tail, NULL);
  start += ac_zip_find_end_magic (data, g_bytes_get_size (tail)) - data;
  *facts = (AcZipFacts){
    .false_end = start < end.position ? start : G_MAXUINT64,
    .zip64 = end.zip64 || inspection.zip64,
    .descriptors = inspection.descriptors,
    .bytes_add_up = inspection.accounted == ac_blob_get_size (blob),
  };
  return TRUE;
}

static gboolean
zip_probe (const AcProbe *probe)
{
  return probe->head_size >= 4
         && (memcmp (probe->head, ZIP_LOCAL_MAGIC, 4) == 0
             || memcmp (probe->head, ZIP_END_MAGIC, 4) == 0);
}

const AcFormat ac_format_zip = {
  .id = "zip",
  .label = "PK3",
  .type = "application/zip",
  .extensions = (const char *const[]){ "pk3", "zip", "pke", "ipk3", "pk4", NULL },
  .has_folders = TRUE,
  .max_name = G_MAXUINT16,
  .probe = zip_probe,
  .read = zip_read,
  .salvage = ac_zip_salvage,
  .write = ac_zip_write,
};
