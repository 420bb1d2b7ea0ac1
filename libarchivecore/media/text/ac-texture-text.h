/* Edits to the text of a TEXTURES lump. Each changes as few bytes as it can, and writes what is new
 * in the manner of what is there. A definition must have been read from `text` as it is. */
#pragma once

#include "media/text/ac-texture-defs.h"

/* How a lump writes a definition. */
typedef struct
{
  const char *keyword;
  gboolean quotes_names;
  gboolean brace_on_heading;
  char indent[16];
} AcTextureManner;

/* That of `like`, or the usual one for NULL. */
AcTextureManner ac_texture_text_get_manner (const GString *text, const AcTextureDef *like);
/* At the end, with one patch at 0, 0. */
void ac_texture_text_append (GString *text, const AcTextureManner *manner, const char *name,
                             int width, int height, const char *patch);
/* At the end, with its comments. */
void ac_texture_text_duplicate (GString *text, const AcTextureDef *texture, const char *name);
void ac_texture_text_remove (GString *text, const AcTextureDef *texture);
void ac_texture_text_resize (GString *text, const AcTextureDef *texture, int width, int height);

/* Over the others, at 0, 0. */
void ac_texture_text_add_patch (GString *text, const AcTextureDef *texture, const char *name);
/* Gives `patch` the name, position, flips, style and alpha of `wanted`. */
void ac_texture_text_set_patch (GString *text, const AcPatchDef *patch, const AcPatchDef *wanted);

/* Alpha is written, and compared, in hundredths. */
static inline int
ac_patch_get_percent (const AcPatchDef *patch)
{
  return (patch->alpha * 100 + 127) / 255;
}
