/* The sampled formats that libsndfile reads, and writing Ogg Vorbis. */
#include "hooks/ac-convert.h"
#include "hooks/ac-plugin.h"
#include "media/sound/ac-sound-encode.h"
#include "sndfile-private.h"

static AcResource *
decode (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);

  return bytes != NULL ? ac_samples_to_resource (sndfile_decode (bytes, error)) : NULL;
}

static AcResource *
encode (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return ac_sound_run_encoder (sndfile_encode_vorbis, AC_TYPE_OGG, input, options, error);
}

static const AcConverter converters[] = {
  { .id = "wav-decode", .convert = decode },    { .id = "vorbis-decode", .convert = decode },
  { .id = "opus-decode", .convert = decode },   { .id = "flac-decode", .convert = decode },
  { .id = "aiff-decode", .convert = decode },   { .id = "voc-decode", .convert = decode },
  { .id = "vorbis-encode", .convert = encode }, { NULL },
};

AC_PLUGIN (.converters = converters);
