/* What the PNG reader and writer share. */
#pragma once

#include "media/picture/ac-png.h"

#define AC_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
#define AC_PNG_SIGNATURE_SIZE 8

/* Our own chunk in a true-colour file: a palette, then each pixel's index, as one zlib stream. It
 * tells apart indices of equal colour. The last capital has editors drop it when pixels change. */
#define AC_PNG_INDEX_CHUNK "inDX"

typedef struct
{
  gsize start;
  gsize end;
  const guint8 *name;
  const guint8 *data;
  guint32 size;
} AcPngChunk;

/* Steps to the next whole chunk, from a zeroed one to the first. FALSE after IEND or the data. */
gboolean ac_png_next_chunk (const guint8 *data, gsize size, AcPngChunk *chunk);

static inline gboolean
ac_png_chunk_is (const AcPngChunk *chunk, const char *name)
{
  return memcmp (chunk->name, name, 4) == 0;
}

void ac_png_store_number (guint8 *bytes, guint32 value);
void ac_png_append_chunk (GByteArray *out, const char *name, const guint8 *data, gsize size);
void ac_png_append_offsets (GByteArray *out, AcOffsets offsets);
/* Takes over `out`. */
AcBlob *ac_png_finish (GByteArray *out);
