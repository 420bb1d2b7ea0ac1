/* How ZDoom recolours a patch and mixes it into a texture. */
#pragma once

#include "media/picture/ac-picture.h"
#include "media/text/ac-texture-defs.h"

/* Draws pixel `from` of the patch's picture over the RGBA at `to`. */
void ac_texture_draw_true_colour (const AcPatchDef *patch, const AcPicture *picture, gsize from,
                                  guint8 *to);
