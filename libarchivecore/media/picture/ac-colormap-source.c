/* Doom's layout: 32 maps from full light to dark, the inverted greys of invulnerability, and black.
 * SRB2 reads only the first 32. */
#include "media/picture/ac-colormap-source.h"

#include "hooks/ac-hooks.h"
#include "hooks/ac-stack.h"
#include "media/picture/ac-palette.h"

#define N_LIGHT_LEVELS 32
#define N_MAPS (N_LIGHT_LEVELS + 2)

static guint8
map_index (const guint8 *palette, guint map, gsize index)
{
  const guint8 *colour = palette + index * 3;
  guint8 wanted[3] = { 0 };

  /* Matching would merge equal colours, which skin colours tell apart. */
  if (map == 0)
    return index;

  for (guint channel = 0; channel < 3; channel++)
    if (map < N_LIGHT_LEVELS)
      wanted[channel] =
          (colour[channel] * (N_LIGHT_LEVELS - map) + N_LIGHT_LEVELS / 2) / N_LIGHT_LEVELS;
    else if (map == N_LIGHT_LEVELS)
      wanted[channel] = 255 - (colour[0] * 299 + colour[1] * 587 + colour[2] * 114) / 1000;
  return ac_palette_find_nearest (palette, wanted);
}

AcBlob *
ac_colormap_make (const guint8 *palette, gboolean only_light)
{
  guint count = only_light ? N_LIGHT_LEVELS : N_MAPS;
  guint8 maps[N_MAPS][256];

  for (guint map = 0; map < count; map++)
    for (guint index = 0; index < 256; index++)
      maps[map][index] = map_index (palette, map, index);
  return ac_blob_new_copy (maps, count * sizeof maps[0]);
}

static AcBlob *
generate_colormap (const char *name, AcStack *stack, GError **error)
{
  const guint8 *palette =
      g_ascii_strcasecmp (name, "COLORMAP") == 0 ? ac_stack_get_palette (stack, NULL) : NULL;

  if (palette != NULL)
    return ac_colormap_make (palette, FALSE);
  ac_decline (error);
  return NULL;
}

const AcSource ac_source_colormap = { .id = "colormap",
                                      .generate = generate_colormap,
                                      .type = AC_TYPE_COLORMAP };
