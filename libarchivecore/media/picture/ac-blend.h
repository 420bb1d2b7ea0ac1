/* Laying one colour over another, as paint programs do with layers. */
#pragma once

#include <glib.h>

/* In the order of their numbers in an Aseprite file. */
typedef enum
{
  AC_BLEND_NORMAL,
  AC_BLEND_MULTIPLY,
  AC_BLEND_SCREEN,
  AC_BLEND_OVERLAY,
  AC_BLEND_DARKEN,
  AC_BLEND_LIGHTEN,
  AC_BLEND_DODGE,
  AC_BLEND_BURN,
  AC_BLEND_HARD_LIGHT,
  AC_BLEND_SOFT_LIGHT,
  AC_BLEND_DIFFERENCE,
  AC_BLEND_EXCLUSION,
  AC_BLEND_HUE,
  AC_BLEND_SATURATION,
  AC_BLEND_COLOUR,
  AC_BLEND_LUMINOSITY,
  AC_BLEND_ADD,
  AC_BLEND_SUBTRACT,
  AC_BLEND_DIVIDE,
  AC_N_BLENDS
} AcBlend;

/* The product of two fractions of 255, rounded. `a` may be negative. */
static inline int
ac_blend_scale (int a, int b)
{
  int product = a * b + 128;

  return (product + (product >> 8)) >> 8;
}

/* Changes `below`. Both are RGBA, not premultiplied. */
void ac_blend_pixel (AcBlend mode, guint8 *below, const guint8 *above, guint8 opacity);
