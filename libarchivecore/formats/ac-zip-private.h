/* The layout of a ZIP file, shared by its reader and writer. */
#pragma once

#include "formats/ac-formats.h"

#define ZIP_LOCAL_MAGIC "PK\3\4"
#define ZIP_CENTRAL_MAGIC "PK\1\2"
#define ZIP_END_MAGIC "PK\5\6"
#define ZIP_END64_MAGIC "PK\6\6"
#define ZIP_LOCATOR_MAGIC "PK\6\7"
#define ZIP_DESCRIPTOR_MAGIC "PK\7\10"

/* No file is this large, and sums of such values cannot overflow. */
#define ZIP_LARGEST_SIZE ((guint64) 1 << 43)

enum
{
  ZIP_LOCAL_SIZE = 30,
  ZIP_CENTRAL_SIZE = 46,
  ZIP_END_SIZE = 22,
  ZIP_END64_SIZE = 56,
  ZIP_LOCATOR_SIZE = 20,
  /* How far from the end of the file SRB2 starts its search for the end record. */
  ZIP_END_WINDOW = 65558,
};

/* Offsets in a local header. A central record has the same fields ZIP_CENTRAL_SHIFT later. */
enum
{
  ZIP_VERSION = 4,
  ZIP_FLAGS = 6,
  ZIP_METHOD = 8,
  ZIP_DATE = 10,
  ZIP_CRC = 14,
  ZIP_PACKED_SIZE = 18,
  ZIP_SIZE = 22,
  ZIP_NAME_SIZE = 26,
  ZIP_EXTRA_SIZE = 28,
  ZIP_CENTRAL_SHIFT = 2,
};

/* Offsets of what only a central record has. */
enum
{
  ZIP_MADE_BY = 4,
  ZIP_COMMENT_SIZE = 32,
  ZIP_DISK = 34,
  ZIP_ATTRIBUTES = 38,
  ZIP_OFFSET = 42
};

enum
{
  ZIP_ENCRYPTED = 1,
  ZIP_DESCRIPTOR = 1 << 3,
  ZIP_UTF8 = 1 << 11
};
enum
{
  ZIP_STORED = 0,
  ZIP_DEFLATED = 8,
  ZIP_BZIP2 = 12
};
enum
{
  ZIP_EXTRA_ZIP64 = 1,
  ZIP_EXTRA_UNICODE_NAME = 0x7075,
  ZIP_EXTRA_AES = 0x9901
};

typedef struct
{
  guint16 id;
  guint16 size;
  const guint8 *data;
} ZipExtra;

/* Steps through an extra field. */
gboolean ac_zip_next_extra (const guint8 **at, const guint8 *end, ZipExtra *extra);
/* The length of a local header, or 0 if it is not one. */
gsize ac_zip_measure_local (const guint8 *header);
/* Fills in how a lump is unpacked, from its method and flags. */
void ac_zip_choose_codec (AcPacking *packing);
/* Replaces sizes and offset that say FFFFFFFF, in the order given, from a ZIP64 extra field. */
void ac_zip_widen (const guint8 *extra, gsize extra_size, guint64 *const values[], guint count);
const guint8 *ac_zip_find_end_magic (const guint8 *data, gsize size);

AcList *ac_zip_salvage (AcBlob *blob, GError **error);
gboolean ac_zip_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
                       GError **error);
