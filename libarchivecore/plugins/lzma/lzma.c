/* The LZMA and XZ methods of a ZIP. */
#include "hooks/ac-plugin.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <lzma.h>
#include <stdlib.h>

/* The writer's version and the size of the properties, then the properties. */
#define HEADER_SIZE 4
#define PROPERTIES_SIZE 5
#define MOST_MEMORY (1 << 30)

static gboolean
fail (lzma_ret status, GError **error)
{
  return status == LZMA_MEM_ERROR || status == LZMA_MEMLIMIT_ERROR
             ? ac_fail (error, AC_ERROR_LIMIT, _ ("There is not enough memory to read it"))
             : ac_fail (error, AC_ERROR_CORRUPT, _ ("The compressed data is damaged"));
}

static gboolean
unpack_lzma (const guint8 *packed, gsize packed_size, guint8 *data, gsize size, GError **error)
{
  lzma_filter filters[] = { { LZMA_FILTER_LZMA1 }, { LZMA_VLI_UNKNOWN } };
  lzma_stream stream = LZMA_STREAM_INIT;
  lzma_options_lzma *options;
  lzma_ret status;
  gboolean is_whole;

  if (packed_size < HEADER_SIZE + PROPERTIES_SIZE || ac_le16 (packed + 2) != PROPERTIES_SIZE)
    return fail (LZMA_DATA_ERROR, error);
  status = lzma_properties_decode (filters, NULL, packed + HEADER_SIZE, PROPERTIES_SIZE);
  if (status != LZMA_OK)
    return fail (status, error);

  /* Nothing refers further back than the start, whatever the properties claim. */
  options = filters[0].options;
  options->dict_size = MAX (MIN (options->dict_size, size), LZMA_DICT_SIZE_MIN);
  status = lzma_raw_decoder (&stream, filters);
  free (options);

  stream.next_in = packed + HEADER_SIZE + PROPERTIES_SIZE;
  stream.avail_in = packed_size - HEADER_SIZE - PROPERTIES_SIZE;
  stream.next_out = data;
  stream.avail_out = size;
  /* The stream need not mark its end. */
  while (status == LZMA_OK && stream.avail_out > 0)
    status = lzma_code (&stream, LZMA_RUN);
  is_whole = stream.avail_out == 0;
  lzma_end (&stream);
  return is_whole || fail (status, error);
}

static gboolean
unpack_xz (const guint8 *packed, gsize packed_size, guint8 *data, gsize size, GError **error)
{
  uint64_t memory = MOST_MEMORY;
  size_t taken = 0, made = 0;
  lzma_ret status =
      lzma_stream_buffer_decode (&memory, 0, NULL, packed, &taken, packed_size, data, &made, size);

  return (status == LZMA_OK && made == size) || fail (status, error);
}

static const AcCodec codecs[] = {
  { .id = "lzma", .zip_method = 14, .unpack = unpack_lzma },
  { .id = "xz", .zip_method = 95, .unpack = unpack_xz },
  { NULL },
};

AC_PLUGIN (.codecs = codecs);
