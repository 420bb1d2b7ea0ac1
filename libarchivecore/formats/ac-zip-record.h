/* The headers that the ZIP writer puts around each lump, and after them all. */
#pragma once

#include "formats/ac-zip-private.h"

/* What was written for an entry. */
typedef struct
{
  guint64 offset;
  guint64 size;
  guint64 packed_size;
  guint32 crc;
  guint16 method;
  guint16 flags; /* those that describe the data; the name's are added */
} ZipItem;

/* Sizes from here up get ZIP64 fields. It leaves room for a stream that grows as it is packed. */
#define ZIP_LARGEST_PLAIN ((guint64) 0xff000000)

/* `now` is the DOS date for an entry whose content has changed. */
void ac_zip_append_local (GByteArray *out, const AcEntry *entry, const ZipItem *item, guint32 now);
void ac_zip_append_central (GByteArray *out, const AcEntry *entry, const ZipItem *item,
                            guint32 now);
void ac_zip_append_descriptor (GByteArray *out, const ZipItem *item);
void ac_zip_append_end (GByteArray *out, guint count, guint64 directory, guint64 directory_size);
/* Whether an existing local header, with its name, says just what ours would. */
gboolean ac_zip_local_matches (const guint8 *header, const AcEntry *entry, const ZipItem *item);
guint32 ac_zip_date_now (void);
