#include "codecs/ac-codecs.h"

static gboolean
gzip_probe (const AcProbe *probe)
{
  /* The signature, the deflate method, and none of the reserved flags. */
  return probe->head_size >= 4 && memcmp (probe->head, "\x1f\x8b\x08", 3) == 0
         && probe->head[3] < 0x20;
}

static GConverter *
gzip_new_decoder (void)
{
  return G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
}

static GConverter *
gzip_new_encoder (void)
{
  return G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
}

const AcCodec ac_codec_gzip = {
  .id = "gzip",
  .new_decoder = gzip_new_decoder,
  .extension = "gz",
  .type = "application/gzip",
  .probe = gzip_probe,
  .new_encoder = gzip_new_encoder,
};
