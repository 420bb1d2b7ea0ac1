/* Writing a ZIP that SRB2 accepts: true sizes in every header, no byte that its accounting does
 * not expect, and no stray end signature where it looks for the real one. */
#include "formats/ac-zip-plan.h"

#include "model/ac-filter.h"
#include "model/ac-work.h"

#include <libdeflate.h>

#define STRETCH_LENGTH 256
#define STRETCH_WEIGHT ((guint64) 128 << 10)
#define WINDOW_SIZE ((gsize) 256 << 10)
/* Far more than it holds, which keeps reading just ahead of writing and the windows few. */
#define WINDOW_WEIGHT ((guint64) 6 << 20)
/* Room for a local header's extra field, and for a descriptor. */
#define RECORD_ALLOWANCE 128
#define DIRECTORY_CHUNK (128 << 10)

/* The entries that a thread takes at a time. */
typedef struct
{
  guint first;
  guint end;
  guint64 weight; /* the memory that packing them takes */
  ZipWindow window;
  ZipPlan *plans; /* from when they are made until they are written */
} Stretch;

typedef struct
{
  AcList *list;
  AcOutput *output;
  AcLevel level;
  GCancellable *cancellable;
  ZipItem *items;          /* by index */
  guint8 *hides_signature; /* by index */
  GArray *stretches;
  GAsyncQueue *spare_windows;
  guint first; /* of the entries being written */
  guint32 now;
  GByteArray *scratch;
} Writer;

static void
stretch_clear (gpointer data)
{
  Stretch *self = data;

  for (guint i = 0; self->plans != NULL && i < self->end - self->first; i++)
    ac_zip_plan_clear (&self->plans[i]);
  g_clear_pointer (&self->plans, g_free);
  g_clear_pointer (&self->window.data, g_free);
  g_clear_pointer (&self->window.container, ac_blob_unref);
}

/* Makes the window cover a record too, if that follows the others closely and there is room. */
static gboolean
widen_window (ZipWindow *window, const AcEntry *entry, const AcPacking *packing)
{
  guint64 size = ZIP_LOCAL_SIZE + strlen (entry->name) + packing->packed_size + RECORD_ALLOWANCE;
  guint64 start = window->size > 0 ? window->offset : packing->offset;

  if (packing->offset < start || packing->offset > start + window->size
      || packing->offset + size > start + WINDOW_SIZE)
    return FALSE;
  window->offset = start;
  window->size = MAX (window->size, packing->offset + size - start);
  return TRUE;
}

static Stretch
find_stretch (AcList *list, guint first)
{
  Stretch self = { first, first };

  while (self.end < list->length && self.end - first < STRETCH_LENGTH
         && self.weight < STRETCH_WEIGHT)
    {
      const AcEntry *entry = list->entries[self.end];
      guint64 size = ac_blob_peek_size (entry->blob);
      AcPacking packing;

      if (!ac_blob_get_packing (entry->blob, &packing) || !ac_zip_can_copy (&packing))
        self.weight += size <= ZIP_LARGEST_PACKED_WHOLE ? size : 0;
      else if (!widen_window (&self.window, entry, &packing))
        {
          /* One that no window holds is a stretch of its own. */
          self.end = MAX (self.end, first + 1);
          break;
        }
      self.end++;
    }
  return self;
}

static void
find_stretches (Writer *writer)
{
  g_array_set_size (writer->stretches, 0);
  for (guint next = writer->first; next < writer->list->length;)
    {
      Stretch stretch = find_stretch (writer->list, next);

      g_array_append_val (writer->stretches, stretch);
      next = stretch.end;
    }
}

static Stretch *
stretch_at (const Writer *writer, guint index)
{
  return &g_array_index (writer->stretches, Stretch, index);
}

static guint64
weigh_stretch (guint index, gpointer writer)
{
  const Stretch *stretch = stretch_at (writer, index);

  return MAX (stretch->weight, stretch->window.size > 0 ? WINDOW_WEIGHT : STRETCH_WEIGHT);
}

static gboolean
plan_stretch (guint index, gpointer user_data, GError **error)
{
  const Writer *writer = user_data;
  Stretch *stretch = stretch_at (writer, index);

  if (stretch->window.size > 0)
    stretch->window.data = g_async_queue_try_pop (writer->spare_windows);
  if (stretch->window.size > 0 && stretch->window.data == NULL)
    stretch->window.data = g_malloc (WINDOW_SIZE);

  stretch->plans = g_new0 (ZipPlan, stretch->end - stretch->first);
  for (guint i = stretch->first; i < stretch->end; i++)
    if (!ac_zip_plan (&stretch->plans[i - stretch->first], &writer->items[i],
                      writer->list->entries[i], writer->level, writer->hides_signature[i],
                      &stretch->window, error))
      return FALSE;
  return TRUE;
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
copy_span (Writer *writer, const ZipPlan *plan, GError **error)
{
  g_autoptr (AcBlob) range = NULL;

  if (plan->copied != NULL)
    return ac_output_write (writer->output, plan->copied, plan->span, error);
  range = ac_blob_new_range (plan->container, plan->from, plan->span);
  return ac_output_write_blob (writer->output, range, writer->cancellable, error);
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
  AcFilter filter = { G_CONVERTER (encoder), ac_output_write_chunk, writer->output,
                      writer->cancellable };
  guint64 start = ac_output_tell (writer->output);
  gboolean ok;

  if (plain == NULL || !ac_blob_stream (plain, add_to_crc, &item->crc, writer->cancellable, error)
      || !ac_filter_run (&filter, plain, error))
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
write_planned (Writer *writer, const AcEntry *entry, const ZipPlan *plan, ZipItem *item,
               GError **error)
{
  item->offset = ac_output_tell (writer->output);
  if (plan->kind == ZIP_PLAN_COPY_RECORD)
    return copy_span (writer, plan, error);

  ac_zip_append_local (writer->scratch, entry, item, writer->now);
  if (!write_scratch (writer, error))
    return FALSE;
  if (plan->kind == ZIP_PLAN_STREAM)
    return stream_data (writer, entry, item, error);
  if (plan->kind == ZIP_PLAN_PACKED)
    return ac_output_write (writer->output, g_bytes_get_data (plan->packed, NULL),
                            item->packed_size, error);
  if (item->flags & ZIP_DESCRIPTOR)
    ac_zip_append_descriptor (writer->scratch, item);
  return copy_span (writer, plan, error) && write_scratch (writer, error);
}

/* Makes the records that follow a copied one in its window part of its span. Returns their end. */
static guint
join_records (Writer *writer, const Stretch *stretch, guint first)
{
  ZipPlan *leader = &stretch->plans[first - stretch->first];
  guint64 start = ac_output_tell (writer->output);
  guint next = first + 1;

  if (leader->kind != ZIP_PLAN_COPY_RECORD || leader->copied == NULL)
    return next;
  for (; next < stretch->end; next++)
    {
      const ZipPlan *plan = &stretch->plans[next - stretch->first];

      if (plan->kind != ZIP_PLAN_COPY_RECORD || plan->copied != leader->copied + leader->span)
        break;
      writer->items[next].offset = start + leader->span;
      leader->span += plan->span;
    }
  return next;
}

static gboolean
write_stretch (guint index, gpointer user_data, GError **error)
{
  Writer *writer = user_data;
  Stretch *stretch = stretch_at (writer, index);

  for (guint i = stretch->first, next; i < stretch->end; i = next)
    {
      const AcEntry *entry = writer->list->entries[i];

      next = join_records (writer, stretch, i);
      if (!write_planned (writer, entry, &stretch->plans[i - stretch->first], &writer->items[i],
                          error))
        return ac_fail_at_lump (error, entry->name);
    }
  if (stretch->window.data != NULL)
    g_async_queue_push_front (writer->spare_windows, g_steal_pointer (&stretch->window.data));
  stretch_clear (stretch);
  return TRUE;
}

static gboolean
write_directory (Writer *writer, GError **error)
{
  guint64 start = ac_output_tell (writer->output);

  for (guint i = 0; i < writer->list->length; i++)
    {
      ac_zip_append_central (writer->scratch, writer->list->entries[i], &writer->items[i],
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
             && writer->items[index + 1].offset <= start + (at - data))
        index++;
      if (!writer->hides_signature[index])
        writer->first = MIN (writer->first, index);
      writer->hides_signature[index] = TRUE;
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
      if (!ac_output_rewind (writer->output, writer->items[writer->first].offset, error))
        return FALSE;
    }
}

gboolean
ac_zip_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
              GError **error)
{
  g_autofree ZipItem *items = g_new (ZipItem, list->length + 1);
  g_autofree guint8 *hides_signature = g_new0 (guint8, list->length + 1);
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_autoptr (GAsyncQueue) spare_windows = g_async_queue_new_full (g_free);
  g_autoptr (GByteArray) scratch = g_byte_array_new ();
  Writer writer = { .list = list,
                    .output = output,
                    .level = level,
                    .cancellable = cancellable,
                    .items = items,
                    .hides_signature = hides_signature,
                    .stretches = stretches,
                    .spare_windows = spare_windows,
                    .now = ac_zip_date_now (),
                    .scratch = scratch };

  g_array_set_clear_func (stretches, stretch_clear);
  return write_archive (&writer, error);
}
