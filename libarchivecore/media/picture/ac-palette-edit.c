#include "media/picture/ac-palette-edit.h"

#include "media/picture/ac-palette-file.h"
#include "media/picture/ac-palette.h"
#include "model/ac-blob.h"

static guint8
mix (guint from, guint to, guint part, guint whole)
{
  return (from * (whole - part) + to * part + whole / 2) / whole;
}

void
ac_palette_change (guint8 *palette, const AcPaletteChange *change)
{
  gsize low = MIN (change->first, change->last), high = MAX (change->first, change->last);

  for (gsize i = low; i <= high; i++)
    for (gsize c = 0; c < 3; c++)
      if (change->how == AC_SHADE_TINT)
        palette[i * 3 + c] =
            mix (palette[i * 3 + c], change->colour[c], MIN (change->percent, 100), 100);
      else if (low < high)
        palette[i * 3 + c] = mix (palette[low * 3 + c], palette[high * 3 + c], i - low, high - low);
}

AcBlob *
ac_playpal_change (AcBlob *playpal, guint number, const AcPaletteChange *change, GError **error)
{
  g_autoptr (GBytes) old = ac_palette_read (playpal, number, error);
  g_autoptr (GBytes) whole = old != NULL ? ac_blob_read (playpal, error) : NULL;

  if (whole == NULL)
    return NULL;

  gsize size = g_bytes_get_size (whole);
  const guint8 *before = g_bytes_get_data (whole, NULL);
  g_autofree guint8 *after = g_memdup2 (before, size);

  ac_palette_change (after + (gsize) number * AC_PALETTE_SIZE, change);
  if (memcmp (before, after, size) == 0)
    return ac_blob_ref (playpal);
  for (gsize at = AC_PALETTE_SIZE; number == 0 && at + AC_PALETTE_SIZE <= size;
       at += AC_PALETTE_SIZE)
    ac_palette_tint_like (after + at, after, before, before + at);
  return ac_blob_new_take (g_steal_pointer (&after), size);
}

gboolean
ac_colour_parse (const char *text, guint8 *colour)
{
  const char *digits = text + (text[0] == '#');
  guint64 rgb;

  if (strlen (digits) != 6 || !g_ascii_string_to_unsigned (digits, 16, 0, 0xFFFFFF, &rgb, NULL))
    return FALSE;
  for (guint c = 0; c < 3; c++)
    colour[c] = rgb >> (16 - 8 * c);
  return TRUE;
}
