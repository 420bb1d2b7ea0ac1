#include "media/picture/ac-quake.h"

#include "hooks/ac-hooks.h"
#include "hooks/ac-stack.h"

#include <glib/gi18n-lib.h>

static gboolean
probe_wal (const AcProbe *probe)
{
  return ac_mip_probe (probe, AC_MIP_WAL);
}

static gboolean
probe_quake (const AcProbe *probe)
{
  return ac_mip_probe (probe, AC_MIP_QUAKE);
}

static gboolean
probe_half_life (const AcProbe *probe)
{
  return ac_mip_probe (probe, AC_MIP_HALF_LIFE);
}

/* The palette of the game that the type is from, if the stack has that; else the stack's own. */
static GBytes *
dup_palette (const AcConvertOptions *options, const char *type, GError **error)
{
  const char *name = g_str_equal (type, AC_TYPE_WAL) ? AC_QUAKE2_PALETTE : AC_QUAKE_PALETTE;
  GBytes *own = options->stack != NULL ? ac_stack_read_palette (options->stack, name, NULL) : NULL;
  const guint8 *palette = own == NULL ? ac_stack_get_palette (options->stack, error) : NULL;

  return palette != NULL ? g_bytes_new (palette, AC_PALETTE_SIZE) : own;
}

static AcPicture *
decode_bytes (GBytes *bytes, const char *type, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) found = NULL;
  const guint8 *palette;

  if (g_str_equal (type, AC_TYPE_PCX))
    return ac_pcx_decode (bytes, error);
  if (g_str_equal (type, AC_TYPE_HL_MIPTEX))
    return ac_mip_decode (bytes, AC_MIP_HALF_LIFE, NULL, error);

  /* With no palette the picture still shows, in greys; writing it as anything else refuses. */
  found = dup_palette (options, type, NULL);
  palette = found != NULL ? g_bytes_get_data (found, NULL) : NULL;
  if (g_str_equal (type, AC_TYPE_QPIC))
    return ac_qpic_decode (bytes, palette, error);
  return ac_mip_decode (bytes, g_str_equal (type, AC_TYPE_WAL) ? AC_MIP_WAL : AC_MIP_QUAKE, palette,
                        error);
}

static AcResource *
decode (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  AcPicture *picture = bytes != NULL ? decode_bytes (bytes, input->type, options, error) : NULL;

  return ac_picture_to_resource (picture);
}

static AcResource *
encode (const AcPicture *picture, AcMipKind kind, const char *type, const AcConvertOptions *options,
        GError **error)
{
  gboolean needs_palette =
      kind != AC_MIP_HALF_LIFE || (picture->indices != NULL && picture->n_colours == 0);
  g_autoptr (GBytes) palette = needs_palette ? dup_palette (options, type, error) : NULL;
  AcBlob *blob;

  if (needs_palette && palette == NULL)
    return NULL;
  blob = ac_mip_encode (picture, kind, options->name,
                        palette != NULL ? g_bytes_get_data (palette, NULL) : NULL, error);
  return blob != NULL ? ac_resource_new (type, blob) : NULL;
}

static AcResource *
encode_wal (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return encode (input->object, AC_MIP_WAL, AC_TYPE_WAL, options, error);
}

static AcResource *
encode_quake (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return encode (input->object, AC_MIP_QUAKE, AC_TYPE_MIPTEX, options, error);
}

static AcResource *
encode_half_life (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  return encode (input->object, AC_MIP_HALF_LIFE, AC_TYPE_HL_MIPTEX, options, error);
}

static const AcType types[] = {
  { AC_TYPE_WAL, "WAL", "wal", AC_KIND_PICTURE, probe_wal },
  { AC_TYPE_MIPTEX, N_ ("Mip texture"), "mip", AC_KIND_PICTURE, probe_quake },
  { AC_TYPE_HL_MIPTEX, N_ ("Half-Life texture"), "mip", AC_KIND_PICTURE, probe_half_life },
  { AC_TYPE_PCX, "PCX", "pcx", AC_KIND_PICTURE, ac_pcx_probe },
  { AC_TYPE_QPIC, N_ ("Quake picture"), "lmp", AC_KIND_PICTURE, ac_qpic_probe, .weak = TRUE },
};

static const AcConverter converters[] = {
  { "read-wal", AC_TYPE_WAL, AC_TYPE_PIXELS, decode },
  { "read-mip-texture", AC_TYPE_MIPTEX, AC_TYPE_PIXELS, decode },
  { "read-half-life-texture", AC_TYPE_HL_MIPTEX, AC_TYPE_PIXELS, decode },
  { "read-quake-picture", AC_TYPE_QPIC, AC_TYPE_PIXELS, decode },
  { "read-pcx", AC_TYPE_PCX, AC_TYPE_PIXELS, decode },
  { "write-wal", AC_TYPE_PIXELS, AC_TYPE_WAL, encode_wal },
  { "write-mip-texture", AC_TYPE_PIXELS, AC_TYPE_MIPTEX, encode_quake },
  { "write-half-life-texture", AC_TYPE_PIXELS, AC_TYPE_HL_MIPTEX, encode_half_life },
};

void
ac_quake_add_hooks (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    ac_hooks_add_type (&types[i], AC_HOOK_BUILT_IN);
  for (guint i = 0; i < G_N_ELEMENTS (converters); i++)
    ac_hooks_add_converter (&converters[i], AC_HOOK_BUILT_IN);
}
