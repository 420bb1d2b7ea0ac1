/* Doom's WAD: a header, the lumps, and a directory of offset, size and 8-byte name. */
#include "formats/ac-formats.h"

#include "formats/ac-carve.h"
#include "formats/ac-damaged-lumps.h"
#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

#define HEADER_SIZE 12
#define RECORD_SIZE 16
#define NAME_SIZE 8

static const char *const magics[] = {
  [AC_WAD_PWAD] = "PWAD", [AC_WAD_IWAD] = "IWAD", [AC_WAD_SDLL] = "SDLL"
};

static guint
find_variant (const guint8 *head, gsize size)
{
  for (guint i = 0; i < G_N_ELEMENTS (magics) && size >= 4; i++)
    if (memcmp (head, magics[i], 4) == 0)
      return i;
  return AC_NONE;
}

static gboolean
wad_probe (const AcProbe *probe)
{
  return find_variant (probe->head, probe->head_size) != AC_NONE;
}

typedef struct
{
  guint variant;
  guint32 count;
  guint32 directory;
} Header;

static gboolean
read_header (AcBlob *blob, Header *header, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read_head (blob, HEADER_SIZE, error);
  AcCursor cursor;

  if (bytes == NULL)
    return FALSE;
  cursor = ac_cursor_for_bytes (bytes);
  header->variant = find_variant (cursor.data, cursor.size);
  if (header->variant == AC_NONE)
    return ac_fail (error, AC_ERROR_UNKNOWN_FORMAT, _ ("Not a WAD"));
  ac_cursor_take (&cursor, 4);
  header->count = ac_cursor_u32 (&cursor);
  header->directory = ac_cursor_u32 (&cursor);
  return !cursor.overrun
         || ac_fail (error, AC_ERROR_CORRUPT, _ ("The WAD is cut off inside its header"));
}

static GPtrArray *
read_directory (AcBlob *blob, guint32 offset, guint32 count, GError **error)
{
  g_autoptr (GBytes) directory = NULL;
  const guint8 *record;
  GPtrArray *entries;

  if (count > AC_MAX_ENTRIES)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("It has %u lumps, and the limit is %u"), count,
               AC_MAX_ENTRIES);
      return NULL;
    }
  directory = ac_blob_read_range (blob, count > 0 ? offset : 0, (gsize) count * RECORD_SIZE, error);
  if (directory == NULL)
    return NULL;

  entries = ac_entries_new ();
  record = g_bytes_get_data (directory, NULL);
  for (guint32 i = 0; i < count; i++, record += RECORD_SIZE)
    {
      guint32 size = ac_le32 (record + 4);
      /* A marker's offset is often nonsense. */
      AcPacking range = { .offset = size > 0 ? ac_le32 (record) : 0, .packed_size = size };
      AcBlob *data = ac_blob_new_packed (blob, &range, size);

      g_ptr_array_add (
          entries, ac_entry_new_read ((const char *) record + 8, NAME_SIZE, data, NULL, NULL, 0));
    }
  return entries;
}

static AcList *
make_list (GPtrArray *entries, const Header *header)
{
  AcList *list = entries != NULL ? ac_list_new (&ac_format_wad, entries) : NULL;

  if (list != NULL)
    list->variant = header->variant;
  return list;
}

static AcList *
wad_read (AcBlob *blob, GError **error)
{
  Header header = { 0 };

  if (!read_header (blob, &header, error))
    return NULL;
  if (header.count > 0
      && header.directory + (guint64) header.count * RECORD_SIZE > ac_blob_get_size (blob))
    {
      ac_fail (
          error, AC_ERROR_CORRUPT,
          _ ("The WAD is cut off or damaged: its list of %u lumps runs past the end of the file"),
          header.count);
      return NULL;
    }
  return make_list (read_directory (blob, header.directory, header.count, error), &header);
}

/* The lumps whose records survive, and what lies between the last of them and the directory. */
static AcList *
wad_salvage (AcBlob *blob, GError **error)
{
  guint64 size = ac_blob_get_size (blob), named_end = HEADER_SIZE, data_end;
  Header header = { 0 };
  GPtrArray *entries;

  if (!read_header (blob, &header, error))
    return NULL;
  data_end = MIN (header.directory, size);
  entries = read_directory (blob, header.directory,
                            MIN (header.count, (size - data_end) / RECORD_SIZE), error);
  if (entries == NULL)
    return NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      AcPacking packing;

      ac_blob_get_packing (((AcEntry *) entries->pdata[i])->blob, &packing);
      named_end = MAX (named_end, packing.offset + packing.packed_size);
    }
  if (named_end < data_end && !ac_carve_lumps (blob, named_end, data_end, entries, error))
    g_clear_pointer (&entries, g_ptr_array_unref);
  return make_list (entries, &header);
}

static gboolean
check_fits (AcList *list, GError **error)
{
  guint64 total = HEADER_SIZE + (guint64) list->length * RECORD_SIZE;

  for (guint i = 0; i < list->length; i++)
    {
      const AcEntry *entry = list->entries[i];

      if (strlen (entry->name) > NAME_SIZE)
        return ac_fail (error, AC_ERROR_INVALID, _ ("A name in a WAD holds at most 8 bytes"))
               || ac_fail_at (error, entry->name);
      total += ac_damaged_lumps_measure (entry->blob);
    }
  return total <= G_MAXUINT32
         || ac_fail (error, AC_ERROR_LIMIT, _ ("A WAD cannot hold more than 4 GiB"));
}

static gboolean
wad_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable, GError **error)
{
  gsize directory_size = (gsize) list->length * RECORD_SIZE;
  g_autofree guint8 *directory = g_malloc0 (directory_size + 1);
  g_autoptr (AcDamagedLumps) tail = ac_damaged_lumps_new ();
  guint8 header[HEADER_SIZE] = { 0 };

  if (!check_fits (list, error) || !ac_output_write (output, header, sizeof header, error))
    return FALSE;
  ac_progress_begin (cancellable, list->length);
  for (guint i = 0; i < list->length; i++)
    {
      const AcEntry *entry = list->entries[i];
      guint8 *record = directory + (gsize) i * RECORD_SIZE;

      ac_store_le (record + 4, ac_blob_get_size (entry->blob), 4);
      memcpy (record + 8, entry->name, strnlen (entry->name, NAME_SIZE));
      if (!ac_damaged_lumps_write_lump (tail, entry->blob, record, output, cancellable, error))
        return ac_fail_at_lump (error, entry->name);
      ac_progress_advance (cancellable, 1);
    }

  memcpy (header, magics[list->variant < G_N_ELEMENTS (magics) ? list->variant : AC_WAD_PWAD], 4);
  ac_store_le (header + 4, list->length, 4);
  ac_store_le (header + 8, ac_output_tell (output), 4);
  return ac_damaged_lumps_finish (tail, directory, directory_size, output, error)
         && ac_output_patch (output, 0, header, sizeof header, error);
}

const AcFormat ac_format_wad = {
  .id = "wad",
  .label = "WAD",
  .type = "application/x-doom-wad",
  .extensions = (const char *const[]){ "wad", "srb", "kart", "iwad", NULL },
  .max_name = NAME_SIZE,
  .probe = wad_probe,
  .read = wad_read,
  .salvage = wad_salvage,
  .write = wad_write,
};
