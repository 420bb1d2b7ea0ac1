#include "formats/ac-zip-plan.h"

#include "codecs/ac-deflate.h"
#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>

/* A stored block's length is followed by its complement, which below this cannot be a letter. */
#define LONGEST_BLOCK 0x7fff

/* Deflate's stored blocks, cut inside each end signature. */
static GBytes *
store_in_blocks (const guint8 *data, gsize size)
{
  GByteArray *out = g_byte_array_new ();

  for (gsize at = 0; at < size;)
    {
      gsize count = MIN (size - at, LONGEST_BLOCK);
      const guint8 *signature = ac_zip_find_end_magic (data + at, count);

      if (signature != NULL)
        count = signature + 2 - (data + at);
      ac_append_le (out, at + count == size, 1);
      ac_append_le (out, count, 2);
      ac_append_le (out, ~count, 2);
      g_byte_array_append (out, data + at, count);
      at += count;
    }
  return g_byte_array_free_to_bytes (out);
}

static GBytes *
deflate_without_signature (const guint8 *data, gsize size)
{
  for (AcLevel level = AC_LEVEL_DEFAULT; level <= AC_LEVEL_FAST; level++)
    {
      g_autoptr (GBytes) packed = ac_deflate (data, size, level);

      if (packed != NULL
          && ac_zip_find_end_magic (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed))
                 == NULL)
        return g_steal_pointer (&packed);
    }
  return store_in_blocks (data, size);
}

static gboolean
plan_packing (ZipPlan *plan, ZipItem *item, AcBlob *blob, AcLevel level, gboolean hide_signature,
              GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);
  const guint8 *data;
  gsize size;

  if (bytes == NULL)
    return FALSE;
  data = g_bytes_get_data (bytes, &size);
  plan->kind = ZIP_PLAN_PACKED;
  plan->packed = hide_signature && size > 0 ? deflate_without_signature (data, size)
                                            : ac_deflate (data, size, level);
  *item = (ZipItem){ .size = size,
                     .crc = libdeflate_crc32 (0, data, size),
                     .method = plan->packed != NULL ? ZIP_DEFLATED : ZIP_STORED };
  if (plan->packed == NULL)
    plan->packed = g_steal_pointer (&bytes);
  item->packed_size = g_bytes_get_size (plan->packed);
  return TRUE;
}

static gboolean
fill_window (ZipWindow *window, AcBlob *container, guint64 offset, GError **error)
{
  window->container = ac_blob_ref (container);
  window->offset = offset;
  window->size = MIN (window->size, ac_blob_get_size (container) - offset);
  return ac_blob_read_into (container, offset, window->data, window->size, error);
}

/* NULL unless the window has all of that range. */
static const guint8 *
find_in_window (const ZipWindow *window, const AcBlob *container, guint64 offset, guint64 size)
{
  return window->size > 0 && container == window->container && offset >= window->offset
                 && offset + size <= window->offset + window->size
             ? window->data + (offset - window->offset)
             : NULL;
}

/* `header` is what the old file has in place of a local header with the entry's name, or NULL.
 * A damaged lump keeps what bytes it has, with its size and checksum, so it still shows as damaged.
 */
static void
find_span (ZipPlan *plan, ZipItem *item, const AcEntry *entry, const AcBacking *range,
           const guint8 *header, gsize usual_size)
{
  const AcPacking *packing = &range->packing;
  guint64 total = ac_blob_get_size (range->container), start = MIN (packing->offset, total);
  gsize header_size = header != NULL ? ac_zip_measure_local (header) : 0;

  plan->kind = ZIP_PLAN_COPY_DATA;
  plan->from = MIN (start + (header_size > 0 ? header_size : usual_size), total);
  plan->span = MIN (packing->packed_size, total - plan->from);
  *item = (ZipItem){ .size = ac_blob_peek_size (entry->blob),
                     .packed_size = plan->span,
                     .crc = packing->crc,
                     .method = packing->zip_method,
                     .flags = packing->zip_flags };
  /* The flag decides how a password is checked, so an encrypted lump keeps its descriptor. */
  if (!(packing->zip_flags & ZIP_ENCRYPTED))
    item->flags &= ~ZIP_DESCRIPTOR;

  if (header_size > 0 && start + MAX (header_size, usual_size) <= total
      && ac_zip_local_matches (header, entry, item))
    {
      plan->kind = ZIP_PLAN_COPY_RECORD;
      plan->from = start;
      plan->span += header_size;
    }
}

static gboolean
plan_copy (ZipPlan *plan, ZipItem *item, const AcEntry *entry, const AcBacking *range,
           ZipWindow *window, GError **error)
{
  AcBlob *container = range->container;
  guint64 total = ac_blob_get_size (container), start = MIN (range->packing.offset, total);
  gsize usual_size = range->packing.locate != NULL ? ZIP_LOCAL_SIZE + strlen (entry->name) : 0;
  gsize available = MIN (usual_size, total - start);
  g_autoptr (GBytes) own_header = NULL;
  const guint8 *header = NULL;

  if (window->container == NULL && !fill_window (window, container, start, error))
    return FALSE;
  if (available >= ZIP_LOCAL_SIZE)
    header = find_in_window (window, container, start, available);
  if (available >= ZIP_LOCAL_SIZE && header == NULL)
    {
      own_header = ac_blob_read_range (container, start, available, error);
      if (own_header == NULL)
        return FALSE;
      header = g_bytes_get_data (own_header, NULL);
    }

  find_span (plan, item, entry, range, header, usual_size);
  plan->copied = find_in_window (window, container, plan->from, plan->span);
  if (plan->copied == NULL)
    plan->container = ac_blob_ref (container);
  return TRUE;
}

gboolean
ac_zip_can_copy (const AcPacking *packing)
{
  return packing->has_crc
         && (packing->refusal != NULL || packing->zip_method != ZIP_STORED
             || packing->codec == NULL);
}

gboolean
ac_zip_plan (ZipPlan *plan, ZipItem *item, const AcEntry *entry, AcLevel level,
             gboolean hide_signature, ZipWindow *window, GError **error)
{
  g_auto (AcBacking) backing = { 0 };

  if (strlen (entry->name) > G_MAXUINT16)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A name in a ZIP holds at most 65,535 bytes"));
  if (!ac_blob_get_backing (entry->blob, &backing, error))
    return ac_fail_at (error, entry->name);
  /* One that cannot be unpacked cannot be packed otherwise either. */
  if (hide_signature && plan_packing (plan, item, entry->blob, level, TRUE, NULL))
    return TRUE;
  if (ac_zip_can_copy (&backing.packing))
    return plan_copy (plan, item, entry, &backing, window, error)
           || ac_fail_at (error, entry->name);
  if (ac_blob_peek_size (entry->blob) <= ZIP_LARGEST_PACKED_WHOLE)
    return plan_packing (plan, item, entry->blob, level, FALSE, error)
           || ac_fail_at (error, entry->name);
  plan->kind = ZIP_PLAN_STREAM;
  *item = (ZipItem){ .size = ac_blob_peek_size (entry->blob), .method = ZIP_DEFLATED };
  return TRUE;
}

void
ac_zip_plan_clear (ZipPlan *plan)
{
  g_clear_pointer (&plan->packed, g_bytes_unref);
  g_clear_pointer (&plan->container, ac_blob_unref);
}
