/* SRB2's ZWAD: a WAD in which each lump starts with its unpacked size, then LZF data. A size of 0
 * means that the rest is stored. */
#include "formats/ac-id-formats.h"

#include "codecs/ac-codecs.h"
#include "formats/ac-formats.h"
#include "formats/ac-table.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define NAME_SIZE 8
#define PREFIX_SIZE 4

static AcBlob *
new_lump (AcBlob *blob, guint64 offset, guint32 stored_size, GError **error)
{
  AcPacking packing = { .offset = offset + PREFIX_SIZE, .packed_size = stored_size - PREFIX_SIZE };
  guint8 prefix[PREFIX_SIZE];
  guint32 size;

  if (stored_size == 0)
    return ac_blob_new_range (blob, 0, 0);
  /* Damage to one lump shows when that lump is read. */
  if (stored_size < PREFIX_SIZE || packing.offset > ac_blob_get_size (blob))
    return ac_blob_new_range (blob, ac_blob_get_size (blob), stored_size);
  if (!ac_blob_read_into (blob, offset, prefix, sizeof prefix, error))
    return NULL;

  size = ac_le32 (prefix);
  if (size == 0)
    return ac_blob_new_range (blob, packing.offset, packing.packed_size);

  packing.codec = ac_hooks_find_codec (ac_codec_lzf.id);
  if (size > packing.packed_size * AC_LZF_MAX_RATIO)
    packing.refusal = _ ("Its data is damaged: it is too short for its stated size");
  return ac_blob_new_packed (blob, &packing, size);
}

static AcEntry *
read_record (AcBlob *blob, const guint8 *record, GError **error)
{
  AcBlob *data = new_lump (blob, ac_le32 (record), ac_le32 (record + 4), error);

  return data != NULL
             ? ac_entry_new_read ((const char *) record + 8, NAME_SIZE, data, NULL, NULL, 0)
             : NULL;
}

static const AcTable table = { "ZWAD", "ZWAD", 8 + NAME_SIZE, FALSE, read_record };

static AcList *
read_list (AcBlob *blob, gboolean salvage, GError **error)
{
  AcList *list = ac_table_read (&table, &ac_format_wad, blob, salvage, error);

  if (list != NULL)
    list->notice =
        _ ("This is a compressed ZWAD. It is saved as a plain WAD, which the game loads too");
  return list;
}

static gboolean
zwad_probe (const AcProbe *probe)
{
  return ac_table_probe (&table, probe);
}

static AcList *
zwad_read (AcBlob *blob, GError **error)
{
  return read_list (blob, FALSE, error);
}

static AcList *
zwad_salvage (AcBlob *blob, GError **error)
{
  return read_list (blob, TRUE, error);
}

const AcFormat ac_format_zwad = {
  .id = "zwad",
  .label = "ZWAD",
  .type = "application/x-srb2-zwad",
  .extensions = (const char *const[]){ "wad", NULL },
  .max_name = NAME_SIZE,
  .probe = zwad_probe,
  .read = zwad_read,
  .salvage = zwad_salvage,
};
