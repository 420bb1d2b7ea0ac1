#include "formats/ac-zip-record.h"

#include "model/ac-cursor.h"
#include "model/ac-name.h"

#include <libdeflate.h>

/* 1 January 1980. New entries carry no date, so that the same lumps give the same file. */
#define NO_DATE 0x00210000
#define MADE_ON_UNIX (3 << 8 | 20)
#define FILE_ATTRIBUTES (0100644u << 16)
#define FOLDER_ATTRIBUTES (040755u << 16 | 0x10)

enum
{
  DEFLATE_VERSION = 20,
  ZIP64_VERSION = 45,
  BZIP2_VERSION = 46
};

/* The central record that the entry was read with, and how much of it still holds. */
typedef struct
{
  const guint8 *record; /* NULL for a new entry */
  const guint8 *extra;
  const guint8 *comment;
  gboolean same_name;
  gboolean same_content;
} Origin;

static Origin
find_record (const AcEntry *entry)
{
  Origin origin = { 0 };
  const guint8 *fields;
  gsize name_size;

  if (entry->record_format != &ac_format_zip)
    return origin;
  origin.record = entry->record;
  fields = origin.record + ZIP_CENTRAL_SHIFT;
  name_size = ac_le16 (fields + ZIP_NAME_SIZE);
  origin.extra = origin.record + ZIP_CENTRAL_SIZE + name_size;
  origin.comment = origin.extra + ac_le16 (fields + ZIP_EXTRA_SIZE);
  origin.same_name = strlen (entry->name) == name_size
                     && memcmp (entry->name, origin.record + ZIP_CENTRAL_SIZE, name_size) == 0;
  return origin;
}

static Origin
find_origin (const AcEntry *entry, const ZipItem *item)
{
  Origin origin = find_record (entry);

  origin.same_content =
      origin.record != NULL && ac_le32 (origin.record + ZIP_CENTRAL_SHIFT + ZIP_CRC) == item->crc;
  return origin;
}

/* The field is a version, the checksum of the name that it stands for, and the text. */
static char *
read_unicode_name (const ZipExtra *extra, const char *stored)
{
  AcCursor cursor = ac_cursor (extra->data, extra->size);
  guint version = ac_cursor_u8 (&cursor);
  guint32 crc = ac_cursor_u32 (&cursor);
  gsize size = ac_cursor_left (&cursor);
  const char *text = (const char *) ac_cursor_take (&cursor, size);

  if (text == NULL || size == 0 || version != 1
      || crc != libdeflate_crc32 (0, stored, strlen (stored))
      || !g_utf8_validate_len (text, size, NULL)
      || (text[size - 1] == '/') != g_str_has_suffix (stored, "/"))
    return NULL;
  return g_strndup (text, size);
}

char *
ac_zip_dup_unicode_name (const AcEntry *entry)
{
  Origin origin;
  ZipExtra extra;

  /* A name that can be read as it is gets no other, so that no script passes for a text file. */
  if (g_utf8_validate (entry->name, -1, NULL))
    return NULL;
  origin = find_record (entry);
  for (const guint8 *at = origin.extra;
       at != NULL && ac_zip_next_extra (&at, origin.comment, &extra);)
    if (extra.id == ZIP_EXTRA_UNICODE_NAME)
      return read_unicode_name (&extra, entry->name);
  return NULL;
}

static guint16
flags_of (const AcEntry *entry, const ZipItem *item, const Origin *origin)
{
  guint16 flags = item->flags & ~ZIP_UTF8;
  guint16 old = origin->record != NULL
                    ? ac_le16 (origin->record + ZIP_CENTRAL_SHIFT + ZIP_FLAGS) & ZIP_UTF8
                    : 0;

  if (origin->same_name || g_str_is_ascii (entry->name))
    return flags | old;
  return g_utf8_validate (entry->name, -1, NULL) ? flags | ZIP_UTF8 : flags;
}

static gboolean
is_large (const ZipItem *item)
{
  return item->size >= ZIP_LARGEST_PLAIN || item->packed_size >= G_MAXUINT32;
}

/* The version of the specification that a reader needs. An untouched entry keeps its own, as its
 * copied local header does, unless that was for ZIP64 fields that are now gone. */
static guint
version_of (const ZipItem *item, const Origin *origin)
{
  const guint8 *old = origin->same_content ? origin->record + ZIP_CENTRAL_SHIFT : NULL;
  guint version = item->method == ZIP_BZIP2 ? BZIP2_VERSION : DEFLATE_VERSION;

  if (old != NULL && ac_le16 (old + ZIP_METHOD) == item->method
      && old[ZIP_VERSION] != ZIP64_VERSION)
    version = old[ZIP_VERSION];
  return is_large (item) || item->offset >= G_MAXUINT32 ? MAX (version, ZIP64_VERSION) : version;
}

/* Fills the fields that both kinds of header share, but for the extra field's length. */
static void
store_fields (guint8 *fields, const AcEntry *entry, const ZipItem *item, const Origin *origin,
              guint32 now)
{
  const guint8 *old = origin->record != NULL ? origin->record + ZIP_CENTRAL_SHIFT : NULL;
  guint32 date = old == NULL ? NO_DATE : origin->same_content ? ac_le32 (old + ZIP_DATE) : now;

  ac_store_le (fields + ZIP_VERSION, version_of (item, origin), 2);
  ac_store_le (fields + ZIP_FLAGS, flags_of (entry, item, origin), 2);
  ac_store_le (fields + ZIP_METHOD, item->method, 2);
  ac_store_le (fields + ZIP_DATE, date, 4);
  ac_store_le (fields + ZIP_CRC, item->crc, 4);
  ac_store_le (fields + ZIP_PACKED_SIZE, is_large (item) ? G_MAXUINT32 : item->packed_size, 4);
  ac_store_le (fields + ZIP_SIZE, is_large (item) ? G_MAXUINT32 : item->size, 4);
  ac_store_le (fields + ZIP_NAME_SIZE, strlen (entry->name), 2);
}

static gboolean
keeps_extra (const ZipExtra *extra, const ZipItem *item, const Origin *origin, gboolean central)
{
  if (extra->id == ZIP_EXTRA_AES)
    return (item->flags & ZIP_ENCRYPTED) != 0;
  if (extra->id == ZIP_EXTRA_UNICODE_NAME)
    return origin->same_name;
  /* The rest are mostly dates, which have another shape in a local header. */
  return central && origin->same_content && extra->id != ZIP_EXTRA_ZIP64;
}

/* Returns its length. */
static guint
append_extra (GByteArray *out, const ZipItem *item, const Origin *origin, gboolean central)
{
  gboolean far = central && item->offset >= G_MAXUINT32;
  const guint8 *at = origin->extra;
  guint start = out->len;
  ZipExtra extra;

  if (is_large (item) || far)
    {
      ac_append_le (out, ZIP_EXTRA_ZIP64, 2);
      ac_append_le (out, (is_large (item) ? 16 : 0) + (far ? 8 : 0), 2);
    }
  if (is_large (item))
    {
      ac_append_le (out, item->size, 8);
      ac_append_le (out, item->packed_size, 8);
    }
  if (far)
    ac_append_le (out, item->offset, 8);
  while (at != NULL && ac_zip_next_extra (&at, origin->comment, &extra))
    if (keeps_extra (&extra, item, origin, central)
        && out->len - start + extra.size + 4 <= G_MAXUINT16)
      g_byte_array_append (out, extra.data - 4, extra.size + 4);
  return out->len - start;
}

static void
append_header (GByteArray *out, guint8 *header, guint size, const AcEntry *entry,
               const ZipItem *item, const Origin *origin, guint32 now)
{
  gboolean central = size == ZIP_CENTRAL_SIZE;
  guint shift = central ? ZIP_CENTRAL_SHIFT : 0, start = out->len, extra_size;

  store_fields (header + shift, entry, item, origin, now);
  g_byte_array_append (out, header, size);
  g_byte_array_append (out, (const guint8 *) entry->name, strlen (entry->name));
  extra_size = append_extra (out, item, origin, central);
  ac_store_le (out->data + start + shift + ZIP_EXTRA_SIZE, extra_size, 2);
}

void
ac_zip_append_local (GByteArray *out, const AcEntry *entry, const ZipItem *item, guint32 now)
{
  Origin origin = find_origin (entry, item);
  guint8 header[ZIP_LOCAL_SIZE] = ZIP_LOCAL_MAGIC;

  append_header (out, header, sizeof header, entry, item, &origin, now);
}

/* The UTF-8 flag covers the comment too, so the comment follows a name that has set it. */
static void
append_comment (GByteArray *out, guint record_start, const Origin *origin)
{
  guint flags = ac_le16 (out->data + record_start + ZIP_CENTRAL_SHIFT + ZIP_FLAGS);
  const char *comment = (const char *) origin->comment;
  gsize size = ac_le16 (origin->record + ZIP_COMMENT_SIZE);
  g_autofree char *recoded = NULL;

  if (!origin->same_name && (flags & ZIP_UTF8) && !g_utf8_validate_len (comment, size, NULL))
    {
      g_autofree char *old = g_strndup (comment, size);
      const char *end;

      comment = recoded = ac_name_to_utf8 (old);
      g_utf8_validate_len (recoded, MIN (strlen (recoded), G_MAXUINT16), &end);
      size = end - recoded;
    }
  ac_store_le (out->data + record_start + ZIP_COMMENT_SIZE, size, 2);
  g_byte_array_append (out, (const guint8 *) comment, size);
}

/* True of nearly every entry in a save, which then needs only its new offset. */
static gboolean
record_still_holds (const Origin *origin, const ZipItem *item)
{
  const guint8 *fields;

  if (!origin->same_name || !origin->same_content || is_large (item) || item->offset >= G_MAXUINT32)
    return FALSE;
  fields = origin->record + ZIP_CENTRAL_SHIFT;
  return ac_le16 (fields + ZIP_FLAGS) == item->flags
         && ac_le16 (fields + ZIP_METHOD) == item->method
         && ac_le32 (fields + ZIP_PACKED_SIZE) == item->packed_size
         && ac_le32 (fields + ZIP_SIZE) == item->size && ac_le16 (origin->record + ZIP_DISK) == 0
         && ac_le32 (origin->record + ZIP_OFFSET) != G_MAXUINT32;
}

void
ac_zip_append_central (GByteArray *out, const AcEntry *entry, const ZipItem *item, guint32 now)
{
  Origin origin = find_origin (entry, item);
  guint8 header[ZIP_CENTRAL_SIZE] = ZIP_CENTRAL_MAGIC;
  guint start = out->len;

  if (origin.record != NULL && record_still_holds (&origin, item))
    {
      g_byte_array_append (out, origin.record, entry->record_size);
      ac_store_le (out->data + start + ZIP_OFFSET, item->offset, 4);
      return;
    }

  if (origin.record != NULL)
    memcpy (header, origin.record, sizeof header);
  /* Readers take a name from DOS for code page 437, whatever the flag says. */
  if (origin.record == NULL || (!origin.same_name && !g_str_is_ascii (entry->name)))
    {
      ac_store_le (header + ZIP_MADE_BY, MADE_ON_UNIX, 2);
      ac_store_le (header + ZIP_ATTRIBUTES,
                   g_str_has_suffix (entry->name, "/") ? FOLDER_ATTRIBUTES : FILE_ATTRIBUTES, 4);
    }
  ac_store_le (header + ZIP_DISK, 0, 2);
  ac_store_le (header + ZIP_OFFSET, MIN (item->offset, G_MAXUINT32), 4);
  append_header (out, header, sizeof header, entry, item, &origin, now);
  if (origin.record != NULL)
    append_comment (out, start, &origin);
}

gboolean
ac_zip_local_matches (const guint8 *header, const AcEntry *entry, const ZipItem *item)
{
  Origin origin = find_origin (entry, item);
  gsize name_size = strlen (entry->name);

  return !is_large (item) && !(item->flags & ZIP_DESCRIPTOR)
         && ac_le16 (header + ZIP_FLAGS) == flags_of (entry, item, &origin)
         && ac_le16 (header + ZIP_METHOD) == item->method && ac_le32 (header + ZIP_CRC) == item->crc
         && ac_le32 (header + ZIP_PACKED_SIZE) == item->packed_size
         && ac_le32 (header + ZIP_SIZE) == item->size
         && ac_le16 (header + ZIP_NAME_SIZE) == name_size
         && memcmp (header + ZIP_LOCAL_SIZE, entry->name, name_size) == 0;
}

static void
append_magic (GByteArray *out, const char *magic)
{
  g_byte_array_append (out, (const guint8 *) magic, 4);
}

void
ac_zip_append_descriptor (GByteArray *out, const ZipItem *item)
{
  append_magic (out, ZIP_DESCRIPTOR_MAGIC);
  ac_append_le (out, item->crc, 4);
  ac_append_le (out, item->packed_size, is_large (item) ? 8 : 4);
  ac_append_le (out, item->size, is_large (item) ? 8 : 4);
}

static void
append_end64 (GByteArray *out, guint count, guint64 directory, guint64 directory_size)
{
  append_magic (out, ZIP_END64_MAGIC);
  ac_append_le (out, ZIP_END64_SIZE - 12, 8);
  ac_append_le (out, ZIP64_VERSION, 2);
  ac_append_le (out, ZIP64_VERSION, 2);
  ac_append_le (out, 0, 8); /* disk numbers */
  ac_append_le (out, count, 8);
  ac_append_le (out, count, 8);
  ac_append_le (out, directory_size, 8);
  ac_append_le (out, directory, 8);

  append_magic (out, ZIP_LOCATOR_MAGIC);
  ac_append_le (out, 0, 4);
  ac_append_le (out, directory + directory_size, 8);
  ac_append_le (out, 1, 4); /* disks */
}

void
ac_zip_append_end (GByteArray *out, guint count, guint64 directory, guint64 directory_size)
{
  /* Only far past what the game can load. */
  if (count >= G_MAXUINT16 || directory >= G_MAXUINT32 || directory_size >= G_MAXUINT32)
    append_end64 (out, count, directory, directory_size);
  append_magic (out, ZIP_END_MAGIC);
  ac_append_le (out, 0, 4); /* disk numbers */
  ac_append_le (out, MIN (count, G_MAXUINT16), 2);
  ac_append_le (out, MIN (count, G_MAXUINT16), 2);
  ac_append_le (out, MIN (directory_size, G_MAXUINT32), 4);
  ac_append_le (out, MIN (directory, G_MAXUINT32), 4);
  ac_append_le (out, 0, 2); /* no comment */
}

guint32
ac_zip_date_now (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  guint32 year = CLAMP (g_date_time_get_year (now) - 1980, 0, 127);

  return year << 25 | g_date_time_get_month (now) << 21 | g_date_time_get_day_of_month (now) << 16
         | g_date_time_get_hour (now) << 11 | g_date_time_get_minute (now) << 5
         | g_date_time_get_second (now) / 2;
}
