/* Changing the colours of a palette, and the PLAYPAL lump that holds it. */
#pragma once

#include "media/picture/ac-picture.h"

typedef enum
{
  AC_SHADE_GRADIENT, /* an even run from the first index's colour to the last's */
  AC_SHADE_TINT,     /* each colour goes part of the way to `colour` */
} AcShading;

/* A tint of 100 per cent sets a colour. */
typedef struct
{
  AcShading how;
  guint8 first; /* the range may run backwards */
  guint8 last;
  guint8 colour[3];
  guint percent;
} AcPaletteChange;

void ac_palette_change (guint8 *palette, const AcPaletteChange *change);
/* The lump with that change to its palette `number`; `playpal` again if no colour differs. The
 * flashes follow a change to the first palette, each tinted as it was. Blocks. */
AcBlob *ac_playpal_change (AcBlob *playpal, guint number, const AcPaletteChange *change,
                           GError **error);

/* "FF8800" or "#FF8800", as three bytes. */
gboolean ac_colour_parse (const char *text, guint8 *colour);
