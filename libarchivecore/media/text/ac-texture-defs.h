/* Texture definitions, and a TEXTURES lump as SRB2 reads it. */
#pragma once

#include "media/text/ac-tokens.h"
#include "model/ac-entry.h"

#define AC_TEXTURE_NAME_SIZE 128

typedef enum
{
  AC_PATCH_COPY,
  AC_PATCH_TRANSLUCENT,
  AC_PATCH_ADD,
  AC_PATCH_SUBTRACT,
  AC_PATCH_REVERSE_SUBTRACT,
  AC_PATCH_MODULATE,
  /* Only ZDoom has these. */
  AC_PATCH_COPY_ALPHA,
  AC_PATCH_COPY_NEW_ALPHA,
  AC_PATCH_OVERLAY,
  AC_N_PATCH_STYLES
} AcPatchStyle;

/* As the text spells it: "Translucent". */
const char *ac_patch_style_get_word (AcPatchStyle style);

/* How ZDoom recolours a patch. */
typedef struct
{
  enum
  {
    AC_TINT_NONE,
    AC_TINT_MULTIPLY,   /* by `to` */
    AC_TINT_MIX,        /* with `to`, by `amount` */
    AC_TINT_DESATURATE, /* by `amount` */
    AC_TINT_GRADIENT,   /* black becomes `from`, and white `to` */
    AC_TINT_RANGES,
    AC_TINT_OTHER, /* one that cannot be drawn */
  } kind;
  float from[3], to[3], amount; /* 1 is full */
  guint8 ranges[8][4];          /* the first and last index, then what those become */
  guint n_ranges;
} AcTint;

typedef struct
{
  char name[AC_TEXTURE_NAME_SIZE]; /* as written */
  gint32 x;                        /* as written; the game keeps 16 bits */
  gint32 y;
  gboolean flip_x;
  gboolean flip_y;
  guint8 alpha;
  AcPatchStyle style;
  AcSpan span; /* from the keyword to the end of its options */
  AcSpan name_span;
  AcSpan x_span;
  AcSpan y_span;

  /* Only ZDoom has these. */
  AcId lump;   /* the included lump that the spans are in, or 0 */
  guint turns; /* quarters, clockwise, after the flips */
  gboolean uses_offsets;
  gboolean is_sprite, is_graphic; /* where its name is looked up first */
  AcTint tint;
} AcPatchDef;

typedef struct
{
  char name[AC_TEXTURE_NAME_SIZE]; /* upper case */
  gint32 width;
  gint32 height;
  const AcPatchDef *patches;
  guint n_patches; /* at least one, in SRB2's text */
  AcSpan name_span;
  AcSpan span;          /* from the keyword to the closing brace */
  AcId lump;            /* the included lump that the spans are in, or 0 */
  gboolean is_optional; /* ZDoom says nothing of its missing patches */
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

#define ac_texture_def_at(self, i) (&g_array_index ((self)->textures, AcTextureDef, (i)))

AcTextureDefs *ac_texture_defs_read (GBytes *text);
void ac_texture_defs_free (AcTextureDefs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTextureDefs, ac_texture_defs_free)

/* For readers: append to the two arrays, then point each texture at its patches. */
AcTextureDefs *ac_texture_defs_new (void);
void ac_texture_defs_link (AcTextureDefs *self);
