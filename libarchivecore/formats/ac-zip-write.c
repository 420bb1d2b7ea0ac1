/* Writing a ZIP that SRB2 accepts: true sizes in every header, no byte that its accounting does
 * not expect, and no stray end signature where it looks for the real one. */
#include "formats/ac-zip-record.h"

#include "codecs/ac-deflate.h"
#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>

/* Larger lumps are packed as a stream, on one core. */
#define LARGEST_PACKED_WHOLE ((guint64) 96 << 20)
#define STRETCH_LENGTH 256
#define STRETCH_WEIGHT ((guint64) 128 << 10)
#define PEEK_SIZE ((gsize) 96 << 10)
#define LARGEST_PEEKED_OVER ((guint64) 6 << 10)
#define COPY_STEP ((guint64) 32 << 20)
#define DIRECTORY_CHUNK (128 << 10)
/* A stored block's length is followed by its complement, which below this cannot be a letter. */
#define LONGEST_BLOCK 0x7fff

typedef enum
{
  PLAN_PACKED,      /* `packed` holds the data */
  PLAN_COPY_RECORD, /* header and data are `span` bytes at `from` in `container` */
  PLAN_COPY_DATA,   /* only the data is */
  PLAN_STREAM,
} PlanKind;

typedef struct
{
  ZipItem item;
  PlanKind kind;
  gboolean hide_signature;
  GBytes *packed;
  AcBlob *container;
  guint64 from;
  guint64 span;
} Plan;

/* The entries that a thread takes at a time. */
typedef struct
{
  guint first;
  guint end;
  guint64 weight;
} Stretch;

/* The part of a container that was read last: small lumps' headers are taken many at a time. */
typedef struct
{
  AcBlob *container; /* a plan holds it */
  guint64 offset;
  GBytes *bytes;
} Peek;

typedef struct
{
  AcList *list;
  AcOutput *output;
  AcLevel level;
  GCancellable *cancellable;
  Plan *plans;
  GArray *stretches;
  guint first; /* of the entries being written */
  guint32 now;
  GByteArray *scratch;
} Writer;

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
plan_packing (Plan *plan, AcBlob *blob, AcLevel level, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);
  const guint8 *data;
  gsize size;

  if (bytes == NULL)
    return FALSE;
  data = g_bytes_get_data (bytes, &size);
  plan->kind = PLAN_PACKED;
  plan->packed = plan->hide_signature && size > 0 ? deflate_without_signature (data, size)
                                                  : ac_deflate (data, size, level);
  plan->item = (ZipItem){ .size = size,
                          .crc = libdeflate_crc32 (0, data, size),
                          .method = plan->packed != NULL ? ZIP_DEFLATED : ZIP_STORED };
  if (plan->packed == NULL)
    plan->packed = g_steal_pointer (&bytes);
  plan->item.packed_size = g_bytes_get_size (plan->packed);
  return TRUE;
}

static const guint8 *
peek_at (Peek *peek, const AcBacking *range, guint64 offset, gsize size, GError **error)
{
  guint64 left = ac_blob_peek_size (range->container) - offset;

  if (peek->container != range->container || offset < peek->offset
      || offset + size > peek->offset + g_bytes_get_size (peek->bytes))
    {
      g_clear_pointer (&peek->bytes, g_bytes_unref);
      peek->bytes = ac_blob_read_range (
          range->container, offset,
          range->packing.packed_size > LARGEST_PEEKED_OVER ? size : MIN (left, PEEK_SIZE), error);
      if (peek->bytes == NULL)
        return NULL;
      peek->container = range->container;
      peek->offset = offset;
    }
  return (const guint8 *) g_bytes_get_data (peek->bytes, NULL) + (offset - peek->offset);
}

/* A damaged lump keeps what bytes it has, with its size and checksum, so it still shows as damaged.
 */
static gboolean
plan_copy (Plan *plan, const AcEntry *entry, AcBacking *range, Peek *peek, GError **error)
{
  const AcPacking *packing = &range->packing;
  guint64 total = ac_blob_get_size (range->container), start = MIN (packing->offset, total);
  gsize usual_size = packing->locate != NULL ? ZIP_LOCAL_SIZE + strlen (entry->name) : 0;
  gsize available = MIN (usual_size, total - start), header_size = 0;
  const guint8 *header = NULL;

  if (available >= ZIP_LOCAL_SIZE)
    {
      header = peek_at (peek, range, start, available, error);
      if (header == NULL)
        return FALSE;
      header_size = ac_zip_measure_local (header);
    }

  plan->kind = PLAN_COPY_DATA;
  plan->container = g_steal_pointer (&range->container);
  plan->from = MIN (start + (header_size > 0 ? header_size : usual_size), total);
  plan->span = MIN (packing->packed_size, total - plan->from);
  plan->item = (ZipItem){ .size = ac_blob_peek_size (entry->blob),
                          .packed_size = plan->span,
                          .crc = packing->crc,
                          .method = packing->zip_method,
                          .flags = packing->zip_flags };
  /* The flag decides how a password is checked, so an encrypted lump keeps its descriptor. */
  if (!(packing->zip_flags & ZIP_ENCRYPTED))
    plan->item.flags &= ~ZIP_DESCRIPTOR;

  if (header_size > 0 && plan->from == start + header_size && available == usual_size
      && ac_zip_local_matches (header, entry, &plan->item))
    {
      plan->kind = PLAN_COPY_RECORD;
      plan->from = start;
      plan->span += header_size;
    }
  return TRUE;
}

static gboolean
comes_from_zip (const AcPacking *packing)
{
  return packing->has_crc
         && (packing->refusal != NULL || packing->zip_method != ZIP_STORED
             || packing->codec == NULL);
}

/* The memory that packing it takes. */
static guint64
weigh (AcBlob *blob)
{
  AcPacking packing;

  if (ac_blob_get_packing (blob, &packing) && comes_from_zip (&packing))
    return 0;
  return ac_blob_peek_size (blob) <= LARGEST_PACKED_WHOLE ? ac_blob_peek_size (blob) : 0;
}

static void
find_stretches (Writer *writer)
{
  g_array_set_size (writer->stretches, 0);
  for (guint next = writer->first; next < writer->list->length;)
    {
      Stretch stretch = { next, next };

      while (stretch.end < writer->list->length && stretch.end - next < STRETCH_LENGTH
             && stretch.weight < STRETCH_WEIGHT)
        stretch.weight += weigh (writer->list->entries[stretch.end++]->blob);
      g_array_append_val (writer->stretches, stretch);
      next = stretch.end;
    }
}

static const Stretch *
stretch_at (const Writer *writer, guint index)
{
  return &g_array_index (writer->stretches, Stretch, index);
}

static guint64
weigh_stretch (guint index, gpointer writer)
{
  return MAX (stretch_at (writer, index)->weight, STRETCH_WEIGHT);
}

static gboolean
plan_entry (const Writer *writer, guint index, Peek *peek, GError **error)
{
  const AcEntry *entry = writer->list->entries[index];
  Plan *plan = &writer->plans[index];
  g_auto (AcBacking) backing = { 0 };

  if (strlen (entry->name) > G_MAXUINT16)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A name in a ZIP holds at most 65,535 bytes"));
  if (!ac_blob_get_backing (entry->blob, &backing, error))
    return ac_fail_at (error, entry->name);
  /* One that cannot be unpacked cannot be packed otherwise either. */
  if (plan->hide_signature && plan_packing (plan, entry->blob, writer->level, NULL))
    return TRUE;
  if (comes_from_zip (&backing.packing))
    return plan_copy (plan, entry, &backing, peek, error) || ac_fail_at (error, entry->name);
  if (ac_blob_peek_size (entry->blob) <= LARGEST_PACKED_WHOLE)
    return plan_packing (plan, entry->blob, writer->level, error)
           || ac_fail_at (error, entry->name);
  plan->kind = PLAN_STREAM;
  plan->item = (ZipItem){ .size = ac_blob_peek_size (entry->blob), .method = ZIP_DEFLATED };
  return TRUE;
}

static gboolean
plan_stretch (guint index, gpointer writer, GError **error)
{
  const Stretch *stretch = stretch_at (writer, index);
  Peek peek = { 0 };
  gboolean ok = TRUE;

  for (guint i = stretch->first; i < stretch->end && ok; i++)
    ok = plan_entry (writer, i, &peek, error);
  g_clear_pointer (&peek.bytes, g_bytes_unref);
  return ok;
}

static gboolean
write_scratch (Writer *writer, GError **error)
{
  gboolean ok =
      ac_output_write (writer->output, writer->scratch->data, writer->scratch->len, error);

  g_byte_array_set_size (writer->scratch, 0);
  return ok;
}

static gboolean
copy_span (Writer *writer, const Plan *plan, GError **error)
{
  for (guint64 done = 0; done < plan->span; done += COPY_STEP)
    if (g_cancellable_set_error_if_cancelled (writer->cancellable, error)
        || !ac_output_copy (writer->output, plan->container, plan->from + done,
                            MIN (plan->span - done, COPY_STEP), error))
      return FALSE;
  return TRUE;
}

static gboolean
add_to_crc (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  guint32 *crc = user_data;

  *crc = libdeflate_crc32 (*crc, data, size);
  return TRUE;
}

static gboolean
stream_data (Writer *writer, const AcEntry *entry, ZipItem *item, GError **error)
{
  g_autoptr (AcBlob) plain = ac_blob_dup_seekable (entry->blob, error);
  g_autoptr (GZlibCompressor) encoder =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW, writer->level == AC_LEVEL_FAST ? 1 : 6);
  guint64 start = ac_output_tell (writer->output);
  gboolean ok;

  if (plain == NULL || !ac_blob_stream (plain, add_to_crc, &item->crc, writer->cancellable, error)
      || !ac_blob_filter (plain, G_CONVERTER (encoder), ac_output_write_chunk, writer->output,
                          writer->cancellable, error))
    return FALSE;
  item->packed_size = ac_output_tell (writer->output) - start;
  /* The header's length depends on the lump's size alone. */
  ac_zip_append_local (writer->scratch, entry, item, writer->now);
  ok = ac_output_patch (writer->output, item->offset, writer->scratch->data, writer->scratch->len,
                        error);
  g_byte_array_set_size (writer->scratch, 0);
  return ok;
}

static gboolean
write_planned (Writer *writer, const AcEntry *entry, Plan *plan, GError **error)
{
  plan->item.offset = ac_output_tell (writer->output);
  if (plan->kind == PLAN_COPY_RECORD)
    return copy_span (writer, plan, error);

  ac_zip_append_local (writer->scratch, entry, &plan->item, writer->now);
  if (!write_scratch (writer, error))
    return FALSE;
  if (plan->kind == PLAN_STREAM)
    return stream_data (writer, entry, &plan->item, error);
  if (plan->kind == PLAN_PACKED)
    return ac_output_write (writer->output, g_bytes_get_data (plan->packed, NULL),
                            plan->item.packed_size, error);
  if (plan->item.flags & ZIP_DESCRIPTOR)
    ac_zip_append_descriptor (writer->scratch, &plan->item);
  return copy_span (writer, plan, error) && write_scratch (writer, error);
}

static void
plan_clear (Plan *plan)
{
  g_clear_pointer (&plan->packed, g_bytes_unref);
  g_clear_pointer (&plan->container, ac_blob_unref);
}

/* Makes the records that follow a copied one in its file part of its span. Returns their end. */
static guint
join_records (Writer *writer, guint first, guint end)
{
  Plan *leader = &writer->plans[first];
  guint64 start = ac_output_tell (writer->output);
  guint next = first + 1;

  for (; next < end && leader->kind == PLAN_COPY_RECORD; next++)
    {
      Plan *plan = &writer->plans[next];

      if (plan->kind != PLAN_COPY_RECORD || plan->container != leader->container
          || plan->from != leader->from + leader->span)
        break;
      plan->item.offset = start + leader->span;
      leader->span += plan->span;
      plan_clear (plan);
    }
  return next;
}

static gboolean
write_stretch (guint index, gpointer user_data, GError **error)
{
  Writer *writer = user_data;
  const Stretch *stretch = stretch_at (writer, index);

  for (guint i = stretch->first, next; i < stretch->end; i = next)
    {
      next = join_records (writer, i, stretch->end);
      if (!write_planned (writer, writer->list->entries[i], &writer->plans[i], error))
        return ac_fail_at_lump (error, writer->list->entries[i]->name);
      plan_clear (&writer->plans[i]);
    }
  return TRUE;
}

static gboolean
write_directory (Writer *writer, GError **error)
{
  guint64 start = ac_output_tell (writer->output);

  for (guint i = 0; i < writer->list->length; i++)
    {
      ac_zip_append_central (writer->scratch, writer->list->entries[i], &writer->plans[i].item,
                             writer->now);
      if (writer->scratch->len >= DIRECTORY_CHUNK && !write_scratch (writer, error))
        return FALSE;
    }
  ac_zip_append_end (writer->scratch, writer->list->length, start,
                     ac_output_tell (writer->output) + writer->scratch->len - start);
  return write_scratch (writer, error);
}

/* Marks the entries that hold a stray end signature, and sets `first` to the earliest, or AC_NONE.
 */
static gboolean
mark_stray_signatures (Writer *writer, guint64 data_end, GError **error)
{
  guint64 size = ac_output_tell (writer->output), start = size - MIN (size, ZIP_END_WINDOW);
  g_autoptr (GBytes) tail = NULL;
  const guint8 *data, *end;
  guint index = 0;

  writer->first = AC_NONE;
  if (start >= data_end)
    return TRUE;
  tail = ac_output_read_back (writer->output, start, data_end - start, error);
  if (tail == NULL)
    return FALSE;
  data = g_bytes_get_data (tail, NULL);
  end = data + (data_end - start);
  for (const guint8 *at = ac_zip_find_end_magic (data, end - data); at != NULL;
       at = ac_zip_find_end_magic (at + 4, end - at - 4))
    {
      while (index + 1 < writer->list->length
             && writer->plans[index + 1].item.offset <= start + (at - data))
        index++;
      if (!writer->plans[index].hide_signature)
        writer->first = MIN (writer->first, index);
      writer->plans[index].hide_signature = TRUE;
    }
  return TRUE;
}

static gboolean
write_archive (Writer *writer, GError **error)
{
  static const AcPipeline steps = { weigh_stretch, plan_stretch, write_stretch };

  for (;;)
    {
      guint64 data_end;

      find_stretches (writer);
      if (!ac_work_in_order (writer->stretches->len, &steps, writer, writer->cancellable, error))
        return FALSE;
      data_end = ac_output_tell (writer->output);
      if (!write_directory (writer, error) || !mark_stray_signatures (writer, data_end, error))
        return FALSE;
      if (writer->first == AC_NONE)
        return TRUE;
      if (!ac_output_rewind (writer->output, writer->plans[writer->first].item.offset, error))
        return FALSE;
    }
}

gboolean
ac_zip_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
              GError **error)
{
  g_autofree Plan *plans = g_new0 (Plan, list->length + 1);
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_autoptr (GByteArray) scratch = g_byte_array_new ();
  Writer writer = { list,
                    output,
                    level,
                    cancellable,
                    plans,
                    stretches,
                    .now = ac_zip_date_now (),
                    .scratch = scratch };
  gboolean ok = write_archive (&writer, error);

  for (guint i = 0; i < list->length && !ok; i++)
    plan_clear (&plans[i]);
  return ok;
}
