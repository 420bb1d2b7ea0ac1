/* The modes are those of the W3C's "Compositing and Blending", in whole numbers. */
#include "media/picture/ac-blend.h"

#include <math.h>

static int
divide (int a, int b)
{
  return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int
screen (int below, int above)
{
  return below + above - ac_blend_scale (below, above);
}

static int
hard_light (int below, int above)
{
  return above < 128 ? ac_blend_scale (below, 2 * above) : screen (below, 2 * above - 255);
}

static int
soft_light (double below, double above)
{
  double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt (below);

  return (int) lround (
      255 * (below + (2 * above - 1) * (above <= 0.5 ? below * (1 - below) : lit - below)));
}

static int
mix_channel (AcBlend mode, int below, int above)
{
  switch (mode)
    {
    case AC_BLEND_MULTIPLY:
      return ac_blend_scale (below, above);
    case AC_BLEND_SCREEN:
      return screen (below, above);
    case AC_BLEND_OVERLAY:
      return hard_light (/* below = */ above, /* above = */ below);
    case AC_BLEND_DARKEN:
      return MIN (below, above);
    case AC_BLEND_LIGHTEN:
      return MAX (below, above);
    case AC_BLEND_DODGE:
      return divide (below, 255 - above);
    case AC_BLEND_BURN:
      return 255 - divide (255 - below, above);
    case AC_BLEND_HARD_LIGHT:
      return hard_light (below, above);
    case AC_BLEND_SOFT_LIGHT:
      return soft_light (below / 255.0, above / 255.0);
    case AC_BLEND_DIFFERENCE:
      return ABS (below - above);
    case AC_BLEND_EXCLUSION:
      return below + above - 2 * ac_blend_scale (below, above);
    case AC_BLEND_ADD:
      return MIN (below + above, 255);
    case AC_BLEND_SUBTRACT:
      return MAX (below - above, 0);
    default:
      return divide (below, above);
    }
}

typedef struct
{
  double c[3];
} Colour;

static Colour
to_colour (const guint8 *pixel)
{
  return (Colour){ { pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0 } };
}

static double
least (Colour colour)
{
  return fmin (colour.c[0], fmin (colour.c[1], colour.c[2]));
}

static double
most (Colour colour)
{
  return fmax (colour.c[0], fmax (colour.c[1], colour.c[2]));
}

static double
luminosity (Colour colour)
{
  return 0.3 * colour.c[0] + 0.59 * colour.c[1] + 0.11 * colour.c[2];
}

static Colour
with_luminosity_of (Colour colour, Colour model)
{
  double change = luminosity (model) - luminosity (colour), grey, low, high;

  for (guint i = 0; i < 3; i++)
    colour.c[i] += change;
  grey = luminosity (colour);
  low = least (colour);
  high = most (colour);
  for (guint i = 0; i < 3; i++)
    {
      if (low < 0 && grey > low)
        colour.c[i] = grey + (colour.c[i] - grey) * grey / (grey - low);
      if (high > 1 && high > grey)
        colour.c[i] = grey + (colour.c[i] - grey) * (1 - grey) / (high - grey);
    }
  return colour;
}

static Colour
with_saturation_of (Colour colour, Colour model)
{
  double low = least (colour), range = most (colour) - low, wanted = most (model) - least (model);
  /* Where green ties for the lowest, Aseprite leaves one channel alone, and artists see that. */
  guint kept = colour.c[1] != low ? 3 : colour.c[0] == low ? 0 : colour.c[2] == low ? 1 : 3;

  for (guint i = 0; i < 3; i++)
    if (i != kept)
      colour.c[i] = range > 0 ? (colour.c[i] - low) * wanted / range : 0;
  return colour;
}

static Colour
mix_colours (AcBlend mode, Colour below, Colour above)
{
  if (mode == AC_BLEND_LUMINOSITY)
    return with_luminosity_of (below, above);
  return with_luminosity_of (mode == AC_BLEND_HUE          ? with_saturation_of (above, below)
                             : mode == AC_BLEND_SATURATION ? with_saturation_of (below, above)
                                                           : above,
                             below);
}

static void
cover (guint8 *pixel, const guint8 *colour, int alpha)
{
  int total = pixel[3] + alpha - ac_blend_scale (pixel[3], alpha);

  for (guint i = 0; i < 3; i++)
    pixel[i] = (guint8) (pixel[i] + (colour[i] - pixel[i]) * alpha / total);
  pixel[3] = (guint8) total;
}

void
ac_blend_pixel (AcBlend mode, guint8 *below, const guint8 *above, guint8 opacity)
{
  int alpha = ac_blend_scale (above[3], opacity), backing = below[3];
  guint8 mixed[3], blended[4];

  if (alpha == 0)
    return;
  if (mode == AC_BLEND_NORMAL || backing == 0)
    {
      cover (below, above, alpha);
      return;
    }

  if (mode >= AC_BLEND_HUE && mode <= AC_BLEND_LUMINOSITY)
    {
      Colour colour = mix_colours (mode, to_colour (below), to_colour (above));

      for (guint i = 0; i < 3; i++)
        mixed[i] = (guint8) (255 * CLAMP (colour.c[i], 0, 1));
    }
  else
    for (guint i = 0; i < 3; i++)
      mixed[i] = (guint8) mix_channel (mode, below[i], above[i]);

  memcpy (blended, below, 4);
  cover (blended, mixed, alpha);
  cover (below, above, alpha);
  /* A mode counts only as far as there is something under it to blend with. */
  for (guint i = 0; i < 3; i++)
    {
      below[i] += ac_blend_scale (blended[i] - below[i], backing);
      below[i] += ac_blend_scale (blended[i] - below[i], ac_blend_scale (backing, alpha));
    }
}
