/* The texture WADs of Quake (WAD2) and Half-Life (WAD3), whose records also say what a lump is. */
#include "formats/ac-id-formats.h"

#include "formats/ac-table.h"
#include "hooks/ac-convert.h"
#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define NAME_SIZE 16

/* Offsets in a record. */
enum
{
  AT_OFFSET = 0,
  AT_STORED_SIZE = 4,
  AT_SIZE = 8,
  AT_KIND = 12,
  AT_COMPRESSION = 13,
  AT_NAME = 16,
  RECORD_SIZE = 32
};

enum
{
  KIND_DATA = 0x40, /* a palette, or a Half-Life decal */
  KIND_PICTURE = 0x42,
  KIND_HALF_LIFE_TEXTURE = 0x43,
  KIND_QUAKE_TEXTURE = 0x44,
};

static AcEntry *
read_record (AcBlob *blob, const guint8 *record, GError **error)
{
  guint32 stored_size = ac_le32 (record + AT_STORED_SIZE);
  AcPacking packing = { .offset = stored_size > 0 ? ac_le32 (record + AT_OFFSET) : 0,
                        .packed_size = stored_size };
  guint32 size = stored_size;

  /* No game ever had a method, and some tools leave junk in the field. */
  if (record[AT_COMPRESSION] != 0 && ac_le32 (record + AT_SIZE) != stored_size)
    {
      packing.refusal = _ ("It is compressed in a way that the games do not read");
      size = ac_le32 (record + AT_SIZE);
    }
  return ac_entry_new_read ((const char *) record + AT_NAME, NAME_SIZE,
                            ac_blob_new_packed (blob, &packing, size), &ac_format_wad2, record,
                            RECORD_SIZE);
}

static guint8
choose_kind (AcBlob *blob, guint8 otherwise)
{
  const char *type = ac_blob_get_type (blob)->mime;

  if (g_str_equal (type, AC_TYPE_MIPTEX))
    return KIND_QUAKE_TEXTURE;
  if (g_str_equal (type, AC_TYPE_HL_MIPTEX))
    return KIND_HALF_LIFE_TEXTURE;
  return g_str_equal (type, AC_TYPE_QPIC) ? KIND_PICTURE : otherwise;
}

/* Content of the old size is taken to be of the old kind, which spares a save reading each lump. */
static guint8
find_kind (const AcEntry *entry, const guint8 *old)
{
  if (old == NULL)
    return choose_kind (entry->blob, KIND_DATA);
  if (ac_le32 (old + AT_STORED_SIZE) == ac_blob_get_size (entry->blob))
    return old[AT_KIND];
  return choose_kind (entry->blob, old[AT_KIND]);
}

static AcBlob *write_record (const AcEntry *entry, guint8 *record, GError **error);

static const AcTable wad2 = { "WAD2",      "WAD2",       RECORD_SIZE, FALSE,
                              read_record, write_record, AT_OFFSET };
static const AcTable wad3 = { "WAD3",      "WAD3",       RECORD_SIZE, FALSE,
                              read_record, write_record, AT_OFFSET };

static gboolean
store_name (const char *name, const guint8 *old, guint8 *record, GError **error)
{
  static const AcTable either = { .label = "WAD2 or WAD3" };

  /* A name that was found with no terminator stays as it is. */
  if (old == NULL || strlen (name) != NAME_SIZE || memcmp (name, old + AT_NAME, NAME_SIZE) != 0)
    return ac_table_store_name (&either, name, record + AT_NAME, NAME_SIZE, error);
  memcpy (record + AT_NAME, old + AT_NAME, NAME_SIZE);
  return TRUE;
}

static AcBlob *
write_record (const AcEntry *entry, guint8 *record, GError **error)
{
  const guint8 *old = entry->record_format == &ac_format_wad2 ? entry->record : NULL;
  g_auto (AcBacking) backing = { 0 };
  gboolean stays_packed;
  AcBlob *stored;

  if (!store_name (entry->name, old, record, error))
    return NULL;

  ac_blob_peek_backing (entry->blob, &backing);
  stays_packed = old != NULL && old[AT_COMPRESSION] != 0 && backing.packing.refusal != NULL
                 && !backing.packing.has_crc;
  stored = stays_packed ? ac_blob_new_range (backing.container, backing.packing.offset,
                                             backing.packing.packed_size)
                        : ac_blob_ref (entry->blob);

  ac_store_le (record + AT_STORED_SIZE, ac_blob_get_size (stored), 4);
  ac_store_le (record + AT_SIZE, ac_blob_get_size (entry->blob), 4);
  record[AT_KIND] = find_kind (entry, old);
  record[AT_COMPRESSION] = stays_packed ? old[AT_COMPRESSION] : 0;
  return stored;
}

static gboolean
wad2_probe (const AcProbe *probe)
{
  return ac_table_probe (&wad2, probe);
}

static gboolean
wad3_probe (const AcProbe *probe)
{
  return ac_table_probe (&wad3, probe);
}

static AcList *
wad2_read (AcBlob *blob, GError **error)
{
  return ac_table_read (&wad2, &ac_format_wad2, blob, FALSE, error);
}

static AcList *
wad3_read (AcBlob *blob, GError **error)
{
  return ac_table_read (&wad3, &ac_format_wad3, blob, FALSE, error);
}

static AcList *
wad2_salvage (AcBlob *blob, GError **error)
{
  return ac_table_read (&wad2, &ac_format_wad2, blob, TRUE, error);
}

static AcList *
wad3_salvage (AcBlob *blob, GError **error)
{
  return ac_table_read (&wad3, &ac_format_wad3, blob, TRUE, error);
}

static gboolean
write_either (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
              GError **error)
{
  return ac_table_write (list->format == &ac_format_wad3 ? &wad3 : &wad2, list, output, cancellable,
                         error);
}

const AcFormat ac_format_wad2 = {
  .id = "wad2",
  .label = "WAD2",
  .type = "application/x-quake-wad2",
  .extensions = (const char *const[]){ "wad", "wad2", NULL },
  .max_name = NAME_SIZE - 1,
  .probe = wad2_probe,
  .read = wad2_read,
  .salvage = wad2_salvage,
  .write = write_either,
};

const AcFormat ac_format_wad3 = {
  .id = "wad3",
  .label = "WAD3",
  .type = "application/x-half-life-wad3",
  .extensions = (const char *const[]){ "wad", "wad3", NULL },
  .max_name = NAME_SIZE - 1,
  .probe = wad3_probe,
  .read = wad3_read,
  .salvage = wad3_salvage,
  .write = write_either,
};
