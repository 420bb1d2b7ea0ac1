#include "media/sound/ac-sound-hooks.h"

#include "hooks/ac-hooks.h"
#include "media/sound/ac-dmx.h"
#include "media/sound/ac-midi.h"
#include "media/sound/ac-sound-encode.h"
#include "media/sound/ac-sound-types.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>

guint
ac_sound_get_parameter (const AcConvertOptions *options, const char *name)
{
  guint32 value = 0;

  if (options != NULL && options->parameters != NULL)
    g_variant_lookup (options->parameters, name, "u", &value);
  return value;
}

GVariant *
ac_sound_parameters_new (guint track, guint rate)
{
  return g_variant_ref_sink (g_variant_new_parsed ("{'track': <%u>, 'rate': <%u>}", track, rate));
}

gboolean
ac_sound_check_track (const AcConvertOptions *options, guint count, GError **error)
{
  guint track = ac_sound_get_parameter (options, "track");

  return track < count
         || ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no track %u; the last is %u"),
                     track + 1, count);
}

static AcResource *
decode_dmx (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);

  return bytes != NULL ? ac_samples_to_resource (ac_dmx_open (bytes, error)) : NULL;
}

static AcResource *
encode_wav (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return ac_sound_run_encoder (ac_sound_encode_wav, AC_TYPE_WAV, input, options, error);
}

static AcResource *
encode_dmx (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return ac_sound_run_encoder (ac_sound_encode_dmx, AC_TYPE_DMX, input, options, error);
}

static AcResource *
translate_with (GBytes *(*translate) (GBytes *, GError **), const char *type,
                const AcResource *input, GError **error)
{
  g_autoptr (GBytes) before = ac_blob_read (input->blob, error);
  g_autoptr (GBytes) after = before != NULL ? translate (before, error) : NULL;

  return after != NULL ? ac_resource_new (type, ac_blob_new (after)) : NULL;
}

static AcResource *
mus_to_midi (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return translate_with (ac_mus_to_midi, AC_TYPE_MIDI, input, error);
}

/* Like the game, it takes the unpacked size from the last four bytes. */
static GBytes *
unpack_vgz (GBytes *vgz, GError **error)
{
  AcCursor cursor = ac_cursor_for_bytes (vgz);
  gsize size = cursor.size >= 4 ? ac_le32 (cursor.data + cursor.size - 4) : 0;
  struct libdeflate_decompressor *inflater;
  g_autofree guint8 *vgm = NULL;
  enum libdeflate_result result;

  if (size == 0 || size > AC_MAX_VGM_SIZE)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("The VGZ is cut off, or unpacks to more than %u MB"),
               AC_MAX_VGM_SIZE >> 20);
      return NULL;
    }

  inflater = libdeflate_alloc_decompressor ();
  if (inflater == NULL)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("There is not enough memory to read it"));
      return NULL;
    }

  vgm = g_malloc (size);
  result = libdeflate_gzip_decompress (inflater, cursor.data, cursor.size, vgm, size, NULL);
  libdeflate_free_decompressor (inflater);
  if (result == LIBDEFLATE_SUCCESS)
    return g_bytes_new_take (g_steal_pointer (&vgm), size);

  ac_fail (error, AC_ERROR_CORRUPT, _ ("The VGZ’s compressed data is damaged"));
  return NULL;
}

static AcResource *
vgz_to_vgm (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return translate_with (unpack_vgz, AC_TYPE_VGM, input, error);
}

static const AcConverter converters[] = {
  { "dmx-decode", AC_TYPE_DMX, AC_TYPE_SAMPLES, decode_dmx },
  { "wav-encode", AC_TYPE_SAMPLES, AC_TYPE_WAV, encode_wav },
  { "dmx-encode", AC_TYPE_SAMPLES, AC_TYPE_DMX, encode_dmx },
  { "mus-to-midi", AC_TYPE_MUS, AC_TYPE_MIDI, mus_to_midi },
  { "vgz-to-vgm", AC_TYPE_VGZ, AC_TYPE_VGM, vgz_to_vgm },
};

void
ac_sound_add_hooks (void)
{
  for (const AcType *type = ac_sound_types; type->mime != NULL; type++)
    ac_hooks_add_type (type, AC_HOOK_BUILT_IN);
  for (guint i = 0; i < G_N_ELEMENTS (converters); i++)
    ac_hooks_add_converter (&converters[i], AC_HOOK_BUILT_IN);
}
