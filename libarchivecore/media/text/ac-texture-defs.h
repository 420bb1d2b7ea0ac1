/* A TEXTURES lump as SRB2 reads it. */
#pragma once

#include "media/text/ac-tokens.h"

typedef enum
{
  AC_PATCH_COPY,
  AC_PATCH_TRANSLUCENT,
  AC_PATCH_ADD,
  AC_PATCH_SUBTRACT,
  AC_PATCH_REVERSE_SUBTRACT,
  AC_PATCH_MODULATE,
} AcPatchStyle;

typedef struct
{
  char name[9]; /* as written */
  gint32 x;     /* as written; the game keeps 16 bits */
  gint32 y;
  gboolean flip_x;
  gboolean flip_y;
  guint8 alpha;
  AcPatchStyle style;
  AcSpan name_span;
  AcSpan x_span;
  AcSpan y_span;
} AcPatchDef;

typedef struct
{
  char name[9]; /* upper case */
  gint32 width;
  gint32 height;
  const AcPatchDef *patches;
  guint n_patches; /* at least one, in text */
  AcSpan name_span;
  AcSpan span; /* from the keyword to the closing brace */
} AcTextureDef;

typedef struct
{
  GArray *textures;  /* AcTextureDef: the whole ones before any error */
  GArray *patches;   /* AcPatchDef: those of all textures */
  AcTextError error; /* fatal */
  /* Without an error: the comment that the lump ends in, which the game carries into the next text
   * it reads, and whether that swallows a token when it reads this lump a second time. */
  AcComment open_comment;
  AcSpan comment;
  gboolean comment_does_harm;
} AcTextureDefs;

AcTextureDefs *ac_texture_defs_read (GBytes *text);
void ac_texture_defs_free (AcTextureDefs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTextureDefs, ac_texture_defs_free)

/* For readers: append to the two arrays, then point each texture at its patches. */
AcTextureDefs *ac_texture_defs_new (void);
void ac_texture_defs_link (AcTextureDefs *self);
