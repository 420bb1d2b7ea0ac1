#include "media/picture/ac-offsets.h"

#include "hooks/ac-convert.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-png.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 200

static const char absent_key;

gboolean
ac_offsets_check (AcOffsets offsets, GError **error)
{
  if (MIN (offsets.left, offsets.top) < G_MININT16 || MAX (offsets.left, offsets.top) > G_MAXINT16)
    return ac_fail (
        error, AC_ERROR_LIMIT,
        _ ("The offsets %d, %d are outside the range that the game holds, -32768 to 32767"),
        offsets.left, offsets.top);
  return TRUE;
}

gboolean
ac_type_holds_offsets (const char *mime)
{
  return g_str_equal (mime, AC_TYPE_PNG) || g_str_equal (mime, AC_TYPE_PATCH);
}

/* Reads the lump, and says whether the game sees the offsets where they are. */
static GBytes *
read_geometry (AcBlob *blob, AcGeometry *geometry, gboolean *in_effect, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);
  AcPatchInfo patch;
  AcPngInfo png;
  gsize size;

  if (bytes == NULL)
    return NULL;

  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (ac_png_has_signature (data, size))
    {
      if (!ac_png_inspect (data, size, &png, error))
        return NULL;
      *geometry = (AcGeometry){ png.width, png.height, png.offsets, png.grab != AC_GRAB_NONE };
      *in_effect = png.grab == AC_GRAB_EARLY;
    }
  else if (g_str_equal (ac_blob_get_type (blob)->mime, AC_TYPE_PATCH)
           && ac_patch_read_header (data, size, &patch))
    {
      *in_effect = ac_blob_get_memo (blob, &absent_key) == NULL;
      *geometry = (AcGeometry){ patch.width, patch.height, patch.offsets, *in_effect };
    }
  else
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Only a PNG or a Doom picture has offsets"));
      return NULL;
    }
  return g_steal_pointer (&bytes);
}

gboolean
ac_offsets_read (AcBlob *blob, AcGeometry *geometry, GError **error)
{
  gboolean in_effect;
  g_autoptr (GBytes) bytes = read_geometry (blob, geometry, &in_effect, error);

  return bytes != NULL;
}

AcBlob *
ac_offsets_write (AcBlob *blob, AcOffsets offsets, GError **error)
{
  AcGeometry old;
  gboolean in_effect;
  gsize size;
  g_autoptr (GBytes) bytes = read_geometry (blob, &old, &in_effect, error);

  if (bytes == NULL || !ac_offsets_check (offsets, error))
    return NULL;
  if (in_effect && old.offsets.left == offsets.left && old.offsets.top == offsets.top)
    return ac_blob_ref (blob);

  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (ac_png_has_signature (data, size))
    return ac_png_set_offsets (data, size, offsets, error);

  guint8 *copy = g_memdup2 (data, size);

  ac_store_le (copy + 4, (guint16) offsets.left, 2);
  ac_store_le (copy + 6, (guint16) offsets.top, 2);
  return ac_blob_new_take (copy, size);
}

AcBlob *
ac_offsets_carry_over (AcBlob *old, AcBlob *replacement)
{
  AcGeometry before, after;
  AcBlob *kept = NULL;

  if (ac_type_holds_offsets (ac_blob_get_type (replacement)->mime)
      && ac_type_holds_offsets (ac_blob_get_type (old)->mime)
      && ac_offsets_read (replacement, &after, NULL) && !after.has_offsets
      && ac_offsets_read (old, &before, NULL) && before.has_offsets)
    kept = ac_offsets_write (replacement, before.offsets, NULL);
  return kept != NULL ? kept : ac_blob_ref (replacement);
}

void
ac_offsets_mark_absent (AcBlob *blob)
{
  ac_blob_set_memo (blob, &absent_key, GINT_TO_POINTER (TRUE), NULL);
}

static int
add_saturating (int a, int b)
{
  return (int) CLAMP ((gint64) a + b, G_MININT, G_MAXINT);
}

AcOffsets
ac_offsets_align (const AcGeometry *geometry, AcAlign how, AcOffsets given, int floor_lift)
{
  int middle = (int) (geometry->width / 2), height = (int) MIN (geometry->height, G_MAXINT);

  switch (how)
    {
    case AC_ALIGN_MOVE:
      return (AcOffsets){ add_saturating (geometry->offsets.left, given.left),
                          add_saturating (geometry->offsets.top, given.top) };
    case AC_ALIGN_CENTRE:
      return (AcOffsets){ middle, height / 2 };
    case AC_ALIGN_FEET:
      return (AcOffsets){ middle, height - floor_lift };
    case AC_ALIGN_HUD:
      return (AcOffsets){ middle - SCREEN_WIDTH / 2, height - SCREEN_HEIGHT };
    default:
      return given;
    }
}

gboolean
ac_offsets_parse (const char *text, AcOffsets *offsets, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (text, -1));
  g_auto (GStrv) parts = g_regex_split_simple ("\\s*,\\s*|\\s+", trimmed, 0, 0);
  gint64 left, top;

  if (g_strv_length (parts) != 2
      || !g_ascii_string_to_signed (parts[0], 10, G_MININT, G_MAXINT, &left, NULL)
      || !g_ascii_string_to_signed (parts[1], 10, G_MININT, G_MAXINT, &top, NULL))
    return ac_fail (error, AC_ERROR_INVALID, _ ("Offsets are two whole numbers, such as 24,38"));
  *offsets = (AcOffsets){ (int) left, (int) top };
  return TRUE;
}

gboolean
ac_align_parse (const char *name, AcAlign *how, GError **error)
{
  if (g_ascii_strcasecmp (name, "centre") == 0 || g_ascii_strcasecmp (name, "center") == 0)
    *how = AC_ALIGN_CENTRE;
  else if (g_ascii_strcasecmp (name, "feet") == 0)
    *how = AC_ALIGN_FEET;
  else if (g_ascii_strcasecmp (name, "hud") == 0)
    *how = AC_ALIGN_HUD;
  else
    return ac_fail (error, AC_ERROR_INVALID, _ ("The presets are centre, feet and hud"));
  return TRUE;
}
