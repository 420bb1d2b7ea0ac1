/* Quake's PAK. A record is a 56-byte path, an offset and a size. */
#include "formats/ac-id-formats.h"

#include "formats/ac-table.h"
#include "model/ac-cursor.h"

#define NAME_SIZE 56

static AcEntry *read_record (AcBlob *blob, const guint8 *record, GError **error);
static AcBlob *write_record (const AcEntry *entry, guint8 *record, GError **error);

static const AcTable table = { "PACK",      "PAK",        NAME_SIZE + 8, TRUE,
                               read_record, write_record, NAME_SIZE };

static AcEntry *
read_record (AcBlob *blob, const guint8 *record, GError **error)
{
  guint32 size = ac_le32 (record + NAME_SIZE + 4);
  AcBlob *data = ac_blob_new_range (blob, size > 0 ? ac_le32 (record + NAME_SIZE) : 0, size);
  /* A name that fills its field is remembered, so that it can be saved as it was found. */
  gboolean is_full = memchr (record, 0, NAME_SIZE) == NULL;

  return ac_entry_new_read ((const char *) record, NAME_SIZE, data, is_full ? &ac_format_pak : NULL,
                            is_full ? record : NULL, is_full ? NAME_SIZE : 0);
}

static AcBlob *
write_record (const AcEntry *entry, guint8 *record, GError **error)
{
  if (entry->record_format == &ac_format_pak && strlen (entry->name) == NAME_SIZE
      && memcmp (entry->name, entry->record, NAME_SIZE) == 0)
    memcpy (record, entry->record, NAME_SIZE);
  else if (!ac_table_store_name (&table, entry->name, record, NAME_SIZE, error))
    return NULL;

  ac_store_le (record + NAME_SIZE + 4, ac_blob_get_size (entry->blob), 4);
  return ac_blob_ref (entry->blob);
}

static gboolean
pak_probe (const AcProbe *probe)
{
  return ac_table_probe (&table, probe);
}

static AcList *
pak_read (AcBlob *blob, GError **error)
{
  return ac_table_read (&table, &ac_format_pak, blob, FALSE, error);
}

static AcList *
pak_salvage (AcBlob *blob, GError **error)
{
  return ac_table_read (&table, &ac_format_pak, blob, TRUE, error);
}

static gboolean
pak_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable, GError **error)
{
  return ac_table_write (&table, list, output, cancellable, error);
}

const AcFormat ac_format_pak = {
  .id = "pak",
  .label = "PAK",
  .type = "application/x-quake-pak",
  .extensions = (const char *const[]){ "pak", NULL },
  .has_folders = TRUE,
  .max_name = NAME_SIZE - 1,
  .probe = pak_probe,
  .read = pak_read,
  .salvage = pak_salvage,
  .write = pak_write,
};
