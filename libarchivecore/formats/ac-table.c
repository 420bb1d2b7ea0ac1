#include "formats/ac-table.h"

#include "formats/ac-damaged-lumps.h"
#include "model/ac-cursor.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

#define HEADER_SIZE 12

typedef struct
{
  guint32 offset;
  guint32 count;
} Extent;

gboolean
ac_table_probe (const AcTable *self, const AcProbe *probe)
{
  if (probe->head_size < 4 || memcmp (probe->head, self->magic, 4) != 0)
    return FALSE;

  /* "PACK" also starts words. No real header goes on in letters. */
  for (gsize i = 4; i < MIN (probe->head_size, HEADER_SIZE); i++)
    if (!g_ascii_isprint (probe->head[i]) && !g_ascii_isspace (probe->head[i]))
      return TRUE;
  return FALSE;
}

static gboolean
read_header (const AcTable *self, AcBlob *blob, Extent *extent, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read_head (blob, HEADER_SIZE, error);
  AcProbe probe = { 0 };

  if (bytes == NULL)
    return FALSE;
  probe.head = g_bytes_get_data (bytes, &probe.head_size);
  if (!ac_table_probe (self, &probe))
    return ac_fail (error, AC_ERROR_UNKNOWN_FORMAT, _ ("Not a %s"), self->label);
  if (probe.head_size < HEADER_SIZE)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s is cut off inside its header"),
                    self->label);

  if (!self->counts_bytes)
    {
      *extent = (Extent){ ac_le32 (probe.head + 8), ac_le32 (probe.head + 4) };
      return TRUE;
    }
  *extent = (Extent){ ac_le32 (probe.head + 4), ac_le32 (probe.head + 8) / self->record_size };
  return ac_le32 (probe.head + 8) % self->record_size == 0
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("The %s is damaged: its list of lumps is not made of %u-byte records"),
                     self->label, self->record_size);
}

static GBytes *
read_records (const AcTable *self, AcBlob *blob, gboolean salvage, GError **error)
{
  guint64 size = ac_blob_get_size (blob);
  Extent extent = { 0 };
  guint64 present;

  if (!read_header (self, blob, &extent, error))
    return NULL;

  present = MIN (extent.count, (size - MIN (extent.offset, size)) / self->record_size);
  if (present < extent.count && (!salvage || present == 0))
    ac_fail (error, AC_ERROR_CORRUPT,
             _ ("The %s is cut off or damaged: its list of %u lumps runs past the end of the file"),
             self->label, extent.count);
  else if (present > AC_MAX_ENTRIES)
    ac_fail (error, AC_ERROR_LIMIT, _ ("It has %u lumps, and the limit is %u"), extent.count,
             AC_MAX_ENTRIES);
  else
    return ac_blob_read_range (blob, MIN (extent.offset, size), present * self->record_size, error);
  return NULL;
}

AcList *
ac_table_read (const AcTable *self, const AcFormat *format, AcBlob *blob, gboolean salvage,
               GError **error)
{
  g_autoptr (GBytes) records = read_records (self, blob, salvage, error);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  AcCursor cursor;

  if (records == NULL)
    return NULL;

  for (cursor = ac_cursor_for_bytes (records); ac_cursor_left (&cursor) > 0;)
    {
      AcEntry *entry = self->read_record (blob, ac_cursor_take (&cursor, self->record_size), error);

      if (entry == NULL)
        return NULL;
      g_ptr_array_add (entries, entry);
    }
  return ac_list_new (format, g_steal_pointer (&entries));
}

gboolean
ac_table_store_name (const AcTable *self, const char *name, guint8 *field, gsize size,
                     GError **error)
{
  if (g_strlcpy ((char *) field, name, size) < size)
    return TRUE;
  return ac_fail (error, AC_ERROR_INVALID, _ ("A name in a %s holds at most %u bytes"), self->label,
                  (guint) size - 1);
}

static gboolean
check_fits (const AcTable *self, AcList *list, GError **error)
{
  guint64 total = HEADER_SIZE;

  for (guint i = 0; i < list->length; i++)
    total += self->record_size + ac_damaged_lumps_measure (list->entries[i]->blob);
  return total <= AC_TABLE_MAX_FILE
         || ac_fail (error, AC_ERROR_LIMIT, _ ("A %s cannot hold more than 2 GiB"), self->label);
}

static gboolean
write_lump (const AcTable *self, const AcEntry *entry, guint8 *record, AcDamagedLumps *tail,
            AcOutput *output, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcBlob) stored = self->write_record (entry, record, error);

  return (stored != NULL
          && ac_damaged_lumps_write_lump (tail, stored, record + self->offset_field, output,
                                          cancellable, error))
         || ac_fail_at_lump (error, entry->name);
}

gboolean
ac_table_write (const AcTable *self, AcList *list, AcOutput *output, GCancellable *cancellable,
                GError **error)
{
  g_autofree guint8 *records = g_malloc0_n ((gsize) list->length + 1, self->record_size);
  g_autoptr (AcDamagedLumps) tail = ac_damaged_lumps_new ();
  guint8 header[HEADER_SIZE] = { 0 };
  gsize size = 0;

  if (!check_fits (self, list, error) || !ac_output_write (output, header, sizeof header, error))
    return FALSE;

  ac_progress_begin (cancellable, list->length);
  for (guint i = 0; i < list->length; i++)
    {
      ac_progress_advance (cancellable, 1);
      if (ac_list_is_folder_entry (list, i) && ac_blob_get_size (list->entries[i]->blob) == 0)
        continue;
      if (!write_lump (self, list->entries[i], records + size, tail, output, cancellable, error))
        return FALSE;
      size += self->record_size;
    }

  memcpy (header, self->magic, 4);
  ac_store_le (header + (self->counts_bytes ? 4 : 8), ac_output_tell (output), 4);
  ac_store_le (header + (self->counts_bytes ? 8 : 4),
               self->counts_bytes ? size : size / self->record_size, 4);
  return ac_damaged_lumps_finish (tail, records, size, output, error)
         && ac_output_patch (output, 0, header, sizeof header, error);
}
