/* Palettes from paint programs, and the PLAYPAL lump that a game needs for them. These block. */
#pragma once

#include "media/picture/ac-picture.h"

/* A PLAYPAL holds the normal palette, then one for each flash of the screen. */
#define AC_N_FLASHES 13

/* Each channel becomes `add` plus `keep` per cent of itself. */
typedef struct
{
  gint8 keep;
  guint8 add[3];
} AcFlash;

/* The colours of a GIMP, JASC, RIFF or Photoshop palette, of a picture of 256 swatches or with a
 * palette of that many, or of a raw lump: one or more palettes of AC_PALETTE_SIZE bytes. */
GBytes *ac_palette_import (AcBlob *file, GError **error);

/* Those colours as a PLAYPAL; `file` again if it is a whole one. The palettes that it lacks are
 * tinted as those of `model` are, which is another PLAYPAL, or else by AC_N_FLASHES `flashes`.
 * Either may be NULL. */
AcBlob *ac_palette_make_playpal (AcBlob *file, AcBlob *model, const AcFlash *flashes,
                                 GError **error);
/* Gives `out` the flash of `colours` that `flash` is of `normal`. A colour that `normal` has too
 * gets exactly the tint that it has there. */
void ac_palette_tint_like (guint8 *out, const guint8 *colours, const guint8 *normal,
                           const guint8 *flash);
