#include "media/picture/ac-picture-hooks.h"

#include "hooks/ac-hooks.h"
#include "hooks/ac-stack.h"
#include "media/picture/ac-aseprite.h"
#include "media/picture/ac-flat.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-picture-edit.h"
#include "media/picture/ac-png.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

static gboolean
starts_with (const AcProbe *probe, const char *signature)
{
  return probe->head_size >= strlen (signature)
         && memcmp (probe->head, signature, strlen (signature)) == 0;
}

static gboolean
probe_png (const AcProbe *probe)
{
  return ac_png_has_signature (probe->head, probe->head_size);
}

static gboolean
probe_jpeg (const AcProbe *probe)
{
  /* A flat that opens with a hole can start FF D8 FF too, but not go on to a segment's marker. */
  return probe->head_size > 3 && starts_with (probe, "\xFF\xD8\xFF") && probe->head[3] >= 0xC0
         && probe->head[3] != 0xD8 && probe->head[3] != 0xFF;
}

static gboolean
probe_gif (const AcProbe *probe)
{
  return starts_with (probe, "GIF87a") || starts_with (probe, "GIF89a");
}

static gboolean
probe_aseprite (const AcProbe *probe)
{
  return ac_aseprite_has_signature (probe->head, probe->head_size);
}

static gboolean
probe_bmp (const AcProbe *probe)
{
  if (probe->head_size < 26 || !starts_with (probe, "BM"))
    return FALSE;

  guint32 header = ac_le32 (probe->head + 14);

  return header == 12 || header == 40 || header == 52 || header == 56 || header == 64
         || header == 108 || header == 124;
}

guint64
ac_tga_measure (const guint8 *head)
{
  guint64 pixels = (guint64) ac_le16 (head + 12) * ac_le16 (head + 14);

  return AC_TGA_HEADER_SIZE + pixels * (head[16] / 8) / ((head[2] & 8) != 0 ? 128 : 1);
}

/* TGA has no signature, so every field of its header has to make sense. One that is cut off counts
 * if its origin is the usual one too. */
static gboolean
probe_tga (const AcProbe *probe)
{
  const guint8 *head = probe->head;

  if (probe->head_size <= AC_TGA_HEADER_SIZE)
    return FALSE;

  guint kind = head[2] & ~8, depth = head[16], n_colours = ac_le16 (head + 5);
  guint64 pixels = (guint64) ac_le16 (head + 12) * ac_le16 (head + 14);
  gboolean mapped = kind == 1 && head[1] == 1 && depth == 8 && n_colours > 0 && n_colours <= 256
                    && head[7] >= 15 && head[7] <= 32;
  gboolean direct = head[1] == 0 && ac_le32 (head + 3) == 0
                    && ((kind == 2 && (depth == 16 || depth == 24 || depth == 32))
                        || (kind == 3 && (depth == 8 || depth == 16)));

  return (mapped || direct) && pixels > 0 && (head[17] & 0xC0) == 0 && (head[17] & 0x0F) <= 8
         && (probe->size >= ac_tga_measure (head) || (ac_le32 (head + 8) == 0 && depth >= 24));
}

static const guint8 *
get_palette (const AcConvertOptions *options, GError **error)
{
  return ac_stack_get_palette (options != NULL ? options->stack : NULL, error);
}

static AcPicture *
decode_bytes (const char *type, const guint8 *data, gsize size, const AcConvertOptions *options,
              GError **error)
{
  const guint8 *palette;

  if (g_str_equal (type, AC_TYPE_PNG))
    return ac_png_decode (data, size, error);
  if ((palette = get_palette (options, error)) == NULL)
    return NULL;
  return g_str_equal (type, AC_TYPE_FLAT) ? ac_flat_decode (data, size, palette, error)
                                          : ac_patch_decode (data, size, palette, error);
}

static AcResource *
decode (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);

  if (bytes == NULL)
    return NULL;

  AcPicture *picture = decode_bytes (input->type, g_bytes_get_data (bytes, NULL),
                                     g_bytes_get_size (bytes), options, error);

  return ac_picture_to_resource (picture);
}

static AcResource *
decode_aseprite (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  g_autoptr (GPtrArray) frames =
      bytes != NULL ? ac_aseprite_decode (bytes, 1, NULL, NULL, error) : NULL;

  return frames != NULL ? ac_picture_to_resource (ac_picture_ref (frames->pdata[0])) : NULL;
}

static gboolean
get_parameter (const AcConvertOptions *options, const char *name, const char *format,
               gpointer value)
{
  return options != NULL && options->parameters != NULL
         && g_variant_lookup (options->parameters, name, format, value);
}

/* The input with its transparent colour cut out and, if asked, matched to the game's palette. */
static AcPicture *
prepare (const AcResource *input, const AcConvertOptions *options, gboolean match, GError **error)
{
  AcPicture *source = input->object;
  const guint8 *palette = NULL;
  AcMatching matching = { 0 };
  guint32 colour;

  /* Indices with no colours cannot be written as anything that shows colours. */
  match |= source->indices != NULL && source->n_colours == 0;
  if (match && (palette = get_palette (options, error)) == NULL)
    return NULL;

  g_autoptr (AcPicture) picture = get_parameter (options, "transparent", "u", &colour)
                                      ? ac_picture_cut_out_colour (source, colour)
                                      : ac_picture_ref (source);

  if (!match)
    return g_steal_pointer (&picture);

  get_parameter (options, "dither", "b", &matching.dithers);
  matching.avoids =
      options->parameters != NULL
      && g_variant_lookup (options->parameters, "avoid", "(yy)", &matching.first, &matching.last);
  return matching.dithers || matching.avoids
             ? ac_picture_match_with (picture, palette, matching, error)
             : ac_picture_match (picture, palette);
}

static AcResource *
wrap (const char *type, AcBlob *blob)
{
  return blob != NULL ? ac_resource_new (type, blob) : NULL;
}

static AcResource *
encode_png (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  const char *colours = "";

  get_parameter (options, "colours", "&s", &colours);

  g_autoptr (AcPicture) picture =
      prepare (input, options, g_str_equal (colours, "paletted"), error);

  return picture != NULL
             ? wrap (AC_TYPE_PNG, ac_png_encode (picture, g_str_equal (colours, "true")))
             : NULL;
}

static AcResource *
encode_patch (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (AcPicture) picture = prepare (input, options, TRUE, error);

  return picture != NULL ? wrap (AC_TYPE_PATCH, ac_patch_encode (picture, error)) : NULL;
}

static guint8
get_flat_hole (const AcConvertOptions *options)
{
  const AcNaming *naming = options->stack != NULL ? ac_stack_get_naming (options->stack) : NULL;

  return naming != NULL ? naming->flat_hole : 0;
}

static AcResource *
encode_flat (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  if (!ac_flat_check_shape (input->object, FALSE, error))
    return NULL;

  g_autoptr (AcPicture) picture = prepare (input, options, TRUE, error);

  return picture != NULL
             ? wrap (AC_TYPE_FLAT, ac_flat_encode (picture, get_flat_hole (options), error))
             : NULL;
}

static const AcType types[] = {
  { AC_TYPE_PNG, "PNG", "png", AC_KIND_PICTURE, probe_png },
  { AC_TYPE_JPEG, "JPEG", "jpg", AC_KIND_PICTURE, probe_jpeg },
  { AC_TYPE_GIF, "GIF", "gif", AC_KIND_PICTURE, probe_gif },
  { AC_TYPE_BMP, "BMP", "bmp", AC_KIND_PICTURE, probe_bmp },
  { AC_TYPE_ASEPRITE, "Aseprite", "aseprite", AC_KIND_PICTURE, probe_aseprite },
  { AC_TYPE_PATCH, N_ ("Doom picture"), "lmp", AC_KIND_PICTURE, ac_patch_probe },
  { AC_TYPE_TGA, "TGA", "tga", AC_KIND_PICTURE, probe_tga, .weak = TRUE },
  { AC_TYPE_FLAT, N_ ("Flat"), "lmp", AC_KIND_PICTURE },
  { AC_TYPE_PALETTE, N_ ("Palette"), "pal", AC_KIND_PALETTE },
  { AC_TYPE_COLORMAP, N_ ("Colormap"), "lmp", AC_KIND_PALETTE },
};

static const AcConverter converters[] = {
  { "read-png", AC_TYPE_PNG, AC_TYPE_PIXELS, decode },
  { "read-doom-picture", AC_TYPE_PATCH, AC_TYPE_PIXELS, decode },
  { "read-flat", AC_TYPE_FLAT, AC_TYPE_PIXELS, decode },
  { "read-aseprite", AC_TYPE_ASEPRITE, AC_TYPE_PIXELS, decode_aseprite },
  { "write-png", AC_TYPE_PIXELS, AC_TYPE_PNG, encode_png },
  { "write-doom-picture", AC_TYPE_PIXELS, AC_TYPE_PATCH, encode_patch },
  { "write-flat", AC_TYPE_PIXELS, AC_TYPE_FLAT, encode_flat },
};

void
ac_picture_add_hooks (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    ac_hooks_add_type (&types[i], AC_HOOK_BUILT_IN);
  for (guint i = 0; i < G_N_ELEMENTS (converters); i++)
    ac_hooks_add_converter (&converters[i], AC_HOOK_BUILT_IN);
}
