#include "media/picture/ac-texture-colour.h"

static float
mix (float from, float to, float amount)
{
  return from + (to - from) * amount;
}

/* The last range that holds the index counts. */
static gsize
translate (const AcTint *tint, guint8 index)
{
  for (guint i = tint->n_ranges; i-- > 0;)
    {
      const guint8 *range = tint->ranges[i];

      if (index >= MIN (range[0], range[1]) && index <= MAX (range[0], range[1]))
        return range[0] == range[1]
                   ? range[2]
                   : (gsize) (0.5F
                              + mix (range[2], range[3],
                                     (float) (index - range[0]) / (float) (range[1] - range[0])));
    }
  return index;
}

static float
recolour (const AcTint *tint, const guint8 *colour, guint channel)
{
  float grey = (float) (colour[0] * 77 + colour[1] * 143 + colour[2] * 36) / 256;

  switch (tint->kind)
    {
    case AC_TINT_MULTIPLY:
      return (float) colour[channel] * tint->to[channel];
    case AC_TINT_MIX:
      return mix (colour[channel], 255 * tint->to[channel], CLAMP (tint->amount, 0, 1));
    case AC_TINT_DESATURATE:
      return mix (colour[channel], grey, tint->amount);
    case AC_TINT_GRADIENT:
      return 255 * mix (tint->from[channel], tint->to[channel], grey / 255);
    default:
      return colour[channel];
    }
}

static float
combine (const AcPatchDef *patch, float under, float over, float cover)
{
  float alpha = (float) patch->alpha / 255;

  switch (patch->style)
    {
    case AC_PATCH_TRANSLUCENT:
      return mix (under, over, alpha);
    case AC_PATCH_ADD:
      return under + over * alpha;
    case AC_PATCH_SUBTRACT:
      return under - over * alpha;
    case AC_PATCH_REVERSE_SUBTRACT:
      return over * alpha - under;
    case AC_PATCH_MODULATE:
      return under * over / 255;
    case AC_PATCH_COPY_ALPHA:
    case AC_PATCH_OVERLAY:
      return mix (under, over, cover);
    default:
      return over;
    }
}

void
ac_texture_draw_true_colour (const AcPatchDef *patch, const AcPicture *picture, gsize from,
                             guint8 *to)
{
  const guint8 *colour = ac_picture_colour_at (picture, from);
  guint8 cover = ac_picture_alpha_at (picture, from);

  if (patch->tint.kind == AC_TINT_RANGES && picture->indices != NULL)
    colour = picture->palette + 3 * translate (&patch->tint, picture->indices[from]);

  for (guint i = 0; i < 3; i++)
    {
      float over = recolour (&patch->tint, colour, i);
      float value = combine (patch, to[i], CLAMP (over, 0, 255), (float) cover / 255);

      to[i] = (guint8) (CLAMP (value, 0, 255) + 0.5F);
    }

  if (patch->style == AC_PATCH_COPY_NEW_ALPHA)
    to[3] = (guint8) (cover * patch->alpha / 255);
  else
    to[3] = patch->style == AC_PATCH_OVERLAY ? MAX (cover, to[3]) : cover;
}
