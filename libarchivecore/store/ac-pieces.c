#include "store/ac-pieces.h"

#include "hooks/ac-hooks.h"
#include "model/ac-cursor.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

/* A chunk of the frame ends after about this many records, chosen by their content, so that an
 * inserted lump disturbs only its own chunk. */
#define RECORDS_PER_CHUNK 32
#define LONGEST_CHUNK ((gsize) 1 << 20)
/* How far into the directory the next lump's offset is looked for. */
#define FARTHEST_OFFSET 1024

enum
{
  HAS_DATA = 1,
  POINTS_AT_GAP = 2,
  POINTS_AT_DATA = 4,
  IS_LAST = 8
};

AcPieces *
ac_pieces_new (void)
{
  AcPieces *self = g_new (AcPieces, 1);

  self->frame = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_blob_unref);
  self->lumps = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_blob_unref);
  self->names = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
ac_pieces_free (AcPieces *self)
{
  g_ptr_array_unref (self->frame);
  g_ptr_array_unref (self->lumps);
  g_ptr_array_unref (self->names);
  g_free (self);
}

guint
ac_pieces_count (const AcPieces *self)
{
  return self->frame->len + self->lumps->len;
}

AcBlob *
ac_pieces_at (const AcPieces *self, guint index)
{
  return index < self->frame->len ? self->frame->pdata[index]
                                  : self->lumps->pdata[index - self->frame->len];
}

static gboolean
compute_digest (guint index, gpointer self, GError **error)
{
  return ac_blob_get_digest (ac_pieces_at (self, index), NULL, error) != NULL;
}

gboolean
ac_pieces_compute_digests (const AcPieces *self, GCancellable *cancellable, GError **error)
{
  return ac_work_for_each (ac_pieces_count (self), compute_digest, (gpointer) self, cancellable,
                           error);
}

typedef struct
{
  guint64 start;
  guint64 size;
  const char *name;
} Span;

static int
by_start (gconstpointer a, gconstpointer b)
{
  guint64 left = ((const Span *) a)->start, right = ((const Span *) b)->start;

  return (left > right) - (left < right);
}

/* Only hints: whatever ranges these are, the pieces add up to the file. */
static GArray *
find_spans (AcList *list, guint64 file_size)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (Span));
  guint64 end = 0;
  guint kept = 0;

  for (guint i = 0; list != NULL && list->wrapper == NULL && i < list->length; i++)
    {
      g_autoptr (AcBlob) stored = ac_blob_dup_packed (list->entries[i]->blob, NULL);
      AcPacking packing;

      if (stored != NULL && ac_blob_get_packing (stored, &packing) && packing.offset > 0
          && packing.offset + packing.packed_size <= file_size)
        g_array_append_vals (
            spans, &(Span){ packing.offset, packing.packed_size, list->entries[i]->name }, 1);
    }
  g_array_sort (spans, by_start);
  for (guint i = 0; i < spans->len; i++)
    {
      Span span = g_array_index (spans, Span, i);

      if (span.start < end)
        continue;
      g_array_index (spans, Span, kept++) = span;
      end = span.start + span.size;
    }
  return g_array_set_size (spans, kept);
}

static void
append_counted (GByteArray *chunk, gconstpointer data, gsize size)
{
  ac_append_le (chunk, size, 4);
  if (size > 0)
    g_byte_array_append (chunk, data, size);
}

static void
end_chunk (AcPieces *self, GByteArray *chunk)
{
  for (gsize at = 0; at < chunk->len; at += LONGEST_CHUNK)
    g_ptr_array_add (self->frame,
                     ac_blob_new_copy (chunk->data + at, MIN (chunk->len - at, LONGEST_CHUNK)));
  g_byte_array_set_size (chunk, 0);
}

/* Takes the lump's offset out of the directory, since it changes whenever an earlier lump does. */
static guint8
find_offset (const AcCursor *tail, guint64 gap_start, guint64 data_start, gsize *distance)
{
  gsize reach = MIN (ac_cursor_left (tail), FARTHEST_OFFSET);

  for (*distance = 0; *distance + 4 <= reach; ++*distance)
    {
      guint32 value = ac_le32 (tail->data + tail->at + *distance);

      if (value == data_start || value == gap_start)
        return value == data_start ? POINTS_AT_DATA : POINTS_AT_GAP;
    }
  *distance = 0;
  return 0;
}

static void
append_record (GByteArray *chunk, guint8 flags, GBytes *gap, AcCursor *tail, gsize tail_size)
{
  g_byte_array_append (chunk, &flags, 1);
  append_counted (chunk, g_bytes_get_data (gap, NULL), g_bytes_get_size (gap));
  append_counted (chunk, ac_cursor_take (tail, tail_size), tail_size);
  if (flags & (POINTS_AT_GAP | POINTS_AT_DATA))
    ac_cursor_take (tail, 4);
}

static gboolean
cut_spans (AcPieces *self, AcBlob *file, GArray *spans, AcCursor *tail, GError **error)
{
  g_autoptr (GByteArray) chunk = g_byte_array_new ();
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  guint64 at = 0;

  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      g_autoptr (GBytes) gap = ac_blob_read_range (file, at, span->start - at, error);
      gsize distance, record = chunk->len;
      guint8 pointer = find_offset (tail, at, span->start, &distance);
      AcDigest mark;

      if (gap == NULL)
        return FALSE;
      append_record (chunk, pointer | (span->size > 0 ? HAS_DATA : 0), gap, tail, distance);
      if (span->size > 0)
        {
          g_ptr_array_add (self->lumps, ac_blob_new_range (file, span->start, span->size));
          g_ptr_array_add (self->names, g_strdup (span->name));
        }
      mark = ac_digest_of (chunk->data + record, chunk->len - record);
      if (mark.bytes[0] % RECORDS_PER_CHUNK == 0 || chunk->len >= LONGEST_CHUNK)
        end_chunk (self, chunk);
      at = span->start + span->size;
    }
  end_chunk (self, chunk);
  append_record (chunk, IS_LAST, nothing, tail, ac_cursor_left (tail));
  end_chunk (self, chunk);
  return TRUE;
}

AcPieces *
ac_pieces_cut (AcBlob *file, GError **error)
{
  guint64 size = ac_blob_get_size (file), end = 0, in_lumps = 0;
  g_autoptr (AcList) list = ac_list_open (file, NULL, NULL);
  g_autoptr (GArray) spans = find_spans (list, size);
  g_autoptr (AcPieces) self = ac_pieces_new ();
  g_autoptr (GBytes) tail = NULL;
  AcCursor cursor;

  for (guint i = 0; i < spans->len; i++)
    {
      in_lumps += g_array_index (spans, Span, i).size;
      end = g_array_index (spans, Span, i).start + g_array_index (spans, Span, i).size;
    }
  if (size - in_lumps > AC_MAX_IN_MEMORY / 2)
    {
      ac_fail (error, AC_ERROR_LIMIT,
               _ ("More than the limit of 512 MiB of it lies outside its lumps"));
      return NULL;
    }
  tail = ac_blob_read_range (file, end, size - end, error);
  if (tail == NULL)
    return NULL;
  cursor = ac_cursor_for_bytes (tail);
  return cut_spans (self, file, spans, &cursor, error) ? g_steal_pointer (&self) : NULL;
}

static gboolean
fail_mismatch (GError **error)
{
  return ac_fail (error, AC_ERROR_CORRUPT,
                  _ ("The release is damaged: its pieces do not add up to the file"));
}

static GBytes *
read_frame (const AcPieces *self, guint64 file_size, GError **error)
{
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  g_autoptr (AcBlob) frame = NULL;
  guint64 size = 0;

  for (guint i = 0; i < self->frame->len; i++)
    size += ac_blob_get_size (self->frame->pdata[i]);
  if (size > MIN (file_size + 9 * ((guint64) AC_MAX_ENTRIES + 1), AC_MAX_IN_MEMORY)
      && !fail_mismatch (error))
    return NULL;
  for (guint i = 0; i < self->frame->len; i++)
    if (!ac_output_write_blob (output, self->frame->pdata[i], NULL, error))
      return NULL;
  frame = ac_output_finish (output, error);
  return frame != NULL ? ac_blob_read (frame, error) : NULL;
}

gboolean
ac_pieces_join (const AcPieces *self, guint64 size, AcOutput *output, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GBytes) frame = read_frame (self, size, error);
  g_autoptr (GByteArray) tail = g_byte_array_new ();
  guint next = 0, flags = 0;
  AcCursor cursor;

  if (frame == NULL)
    return FALSE;
  ac_progress_begin (cancellable, self->lumps->len);
  for (cursor = ac_cursor_for_bytes (frame); !(flags & IS_LAST);)
    {
      guint64 gap_start = ac_output_tell (output);
      const guint8 *gap, *directory;
      guint32 gap_size, directory_size;
      AcBlob *lump;

      flags = ac_cursor_u8 (&cursor);
      gap_size = ac_cursor_u32 (&cursor);
      gap = ac_cursor_take (&cursor, gap_size);
      directory_size = ac_cursor_u32 (&cursor);
      directory = ac_cursor_take (&cursor, directory_size);
      lump = flags & HAS_DATA && next < self->lumps->len ? self->lumps->pdata[next++] : NULL;
      if (cursor.overrun || (flags & HAS_DATA && lump == NULL)
          || gap_start + gap_size + (lump != NULL ? ac_blob_get_size (lump) : 0) > size)
        return fail_mismatch (error);

      g_byte_array_append (tail, directory, directory_size);
      if (flags & (POINTS_AT_GAP | POINTS_AT_DATA))
        ac_append_le (tail, gap_start + (flags & POINTS_AT_DATA ? gap_size : 0), 4);
      if (!ac_output_write (output, gap, gap_size, error)
          || (lump != NULL && !ac_output_write_blob (output, lump, cancellable, error)))
        return FALSE;
      ac_progress_advance (cancellable, 1);
    }
  return (ac_output_tell (output) + tail->len == size || fail_mismatch (error))
         && ac_output_write (output, tail->data, tail->len, error);
}
