/* Listing a ZIP from its local headers, when its directory is damaged or gone. */
#include "formats/ac-zip-private.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define SEARCH_CHUNK ((gsize) 16 << 10)
/* A ZIP64 descriptor with a signature, or one without and the signature that follows it. */
#define LONGEST_DESCRIPTOR 24
#define NOWHERE G_MAXUINT64

static guint64
search (AcBlob *blob, guint64 from, const char *magic)
{
  guint64 size = ac_blob_get_size (blob);

  /* Chunks overlap, so that a signature cannot hide between two. */
  for (; from + 4 <= size; from += SEARCH_CHUNK - 3)
    {
      g_autoptr (GBytes) chunk =
          ac_blob_read_range (blob, from, MIN (size - from, SEARCH_CHUNK), NULL);
      const guint8 *data = chunk != NULL ? g_bytes_get_data (chunk, NULL) : NULL;
      const guint8 *found = data != NULL ? memmem (data, g_bytes_get_size (chunk), magic, 4) : NULL;

      if (found != NULL)
        return from + (found - data);
    }
  return NOWHERE;
}

static gboolean
starts_record (const guint8 *data)
{
  return memcmp (data, ZIP_LOCAL_MAGIC, 4) == 0 || memcmp (data, ZIP_CENTRAL_MAGIC, 4) == 0;
}

/* A descriptor states its own distance from the data's start. Its signature is optional, but then
 * another record must follow. `width` is that of each size. */
static gboolean
take_descriptor (const guint8 *data, gsize left, guint width, guint64 distance, AcPacking *packing,
                 guint64 *size)
{
  gsize length = 4 + 2 * width;

  if (left < length + 4)
    return FALSE;
  if (memcmp (data, ZIP_DESCRIPTOR_MAGIC, 4) == 0)
    data += 4;
  else if (!starts_record (data + length))
    return FALSE;
  if ((width == 8 ? ac_le64 (data + 4) : ac_le32 (data + 4)) != distance)
    return FALSE;
  packing->crc = ac_le32 (data);
  packing->packed_size = distance;
  *size = width == 8 ? MIN (ac_le64 (data + 12), ZIP_LARGEST_SIZE) : ac_le32 (data + 8);
  return TRUE;
}

/* Sizes that were streamed follow the data. */
static void
read_descriptor (AcBlob *blob, guint64 start, guint width, AcPacking *packing, guint64 *size)
{
  guint64 total = ac_blob_get_size (blob);

  for (guint64 from = start; from < total; from += SEARCH_CHUNK)
    {
      g_autoptr (GBytes) chunk = ac_blob_read_range (
          blob, from, MIN (total - from, SEARCH_CHUNK + LONGEST_DESCRIPTOR), NULL);
      gsize length = 0;
      const guint8 *data = chunk != NULL ? g_bytes_get_data (chunk, &length) : NULL;

      for (gsize at = 0; at < MIN (length, SEARCH_CHUNK); at++)
        if (take_descriptor (data + at, length - at, width, from + at - start, packing, size))
          return;
    }
  *size = packing->packed_size = ac_blob_get_size (blob) - start;
  packing->refusal = _ ("Its data is cut off");
}

static gboolean
has_zip64_field (const guint8 *extra, const guint8 *end)
{
  for (ZipExtra field; ac_zip_next_extra (&extra, end, &field);)
    if (field.id == ZIP_EXTRA_ZIP64)
      return TRUE;
  return FALSE;
}

/* Moves `offset` past the entry. */
static AcEntry *
read_local (AcBlob *blob, guint64 *offset)
{
  g_autoptr (GBytes) fixed = ac_blob_read_range (blob, *offset, ZIP_LOCAL_SIZE, NULL);
  gsize header_size = fixed != NULL ? ac_zip_measure_local (g_bytes_get_data (fixed, NULL)) : 0;
  g_autoptr (GBytes) whole =
      header_size > 0 ? ac_blob_read_range (blob, *offset, header_size, NULL) : NULL;
  AcPacking packing = { .offset = *offset, .has_crc = TRUE, .locate = ac_zip_measure_local };
  const guint8 *header;
  guint name_size;
  guint64 size;

  *offset += 4;
  if (whole == NULL)
    return NULL;
  header = g_bytes_get_data (whole, NULL);
  name_size = ac_le16 (header + ZIP_NAME_SIZE);
  packing.zip_flags = ac_le16 (header + ZIP_FLAGS);
  packing.zip_method = ac_le16 (header + ZIP_METHOD);
  packing.crc = ac_le32 (header + ZIP_CRC);
  packing.packed_size = ac_le32 (header + ZIP_PACKED_SIZE);
  size = ac_le32 (header + ZIP_SIZE);
  ac_zip_widen (header + ZIP_LOCAL_SIZE + name_size, ac_le16 (header + ZIP_EXTRA_SIZE),
                (guint64 *const[]){ &size, &packing.packed_size }, 2);
  ac_zip_choose_codec (&packing);
  if ((packing.zip_flags & ZIP_DESCRIPTOR) && packing.packed_size == 0)
    read_descriptor (
        blob, packing.offset + header_size,
        has_zip64_field (header + ZIP_LOCAL_SIZE + name_size, header + header_size) ? 8 : 4,
        &packing, &size);

  *offset = packing.offset + header_size + packing.packed_size;
  return ac_entry_new_read ((const char *) header + ZIP_LOCAL_SIZE, name_size,
                            ac_blob_new_packed (blob, &packing, size), NULL, NULL, 0);
}

AcList *
ac_zip_salvage (AcBlob *blob, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  for (guint64 at = search (blob, 0, ZIP_LOCAL_MAGIC);
       at != NOWHERE && entries->len < AC_MAX_ENTRIES; at = search (blob, at, ZIP_LOCAL_MAGIC))
    {
      AcEntry *entry = read_local (blob, &at);

      if (entry != NULL)
        g_ptr_array_add (entries, entry);
    }
  if (entries->len > 0)
    return ac_list_new (&ac_format_zip, g_steal_pointer (&entries));
  ac_fail (error, AC_ERROR_CORRUPT, _ ("No lump can be found in it"));
  return NULL;
}
