/* Wall textures, put together from patches as TEXTURES or Doom's TEXTURE1 define them. */
#pragma once

#include "media/picture/ac-picture-lump.h"
#include "media/text/ac-texture-defs.h"

/* More are refused with AC_ERROR_LIMIT: patches in all of one TEXTURE1 lump, and pixels that one
 * texture loads or draws. */
#define AC_TEXTURE_MAX_PATCHES 500000
#define AC_TEXTURE_MAX_WORK (4 * AC_PICTURE_MAX_PIXELS)

typedef enum
{
  AC_TEXTURES_NONE,
  AC_TEXTURES_TEXT,   /* TEXTURES */
  AC_TEXTURES_BINARY, /* TEXTURE1 or TEXTURE2 */
} AcTexturesKind;

/* By the lump's name alone. */
AcTexturesKind ac_textures_get_kind (AcList *list, guint index);
/* Reads a lump of either kind; PNAMES comes from the stack. A mistake in text is no failure: the
 * result holds it, and the textures before it. */
AcTextureDefs *ac_textures_read (const AcPictureContext *context, AcList *list, guint index,
                                 GError **error);
/* Doom's binary form, or Strife's shorter one. Each patch's spans are those of its 16-bit numbers.
 */
AcTextureDefs *ac_textures_read_binary (GBytes *textures, GBytes *pnames, GError **error);
/* FALSE, with that mistake and its line as the error, if there is one. */
gboolean ac_textures_check (const AcTextureDefs *defs, GError **error);
/* Whether the lump defines textures, and is not a TEXTURE1 or TEXTURE2 that a newer one hides. */
gboolean ac_textures_is_in_use (const AcPictureContext *context, AcList *list, guint index);
/* The definitions that hold the game's texture of that name, and its place in them. */
AcTextureDefs *ac_textures_find (const AcPictureContext *context, const char *name, guint *texture,
                                 GError **error);

/* The pictures of one texture's patches. Immutable. */
typedef struct
{
  guint count;
  AcPicture **pictures;  /* one for each patch; NULL where it cannot be had */
  char **problems;       /* for each patch: a sentence, or NULL */
  const guint8 *palette; /* NULL if the stack has none */
  guint8 hole;
  gboolean true_colour;
  AcStack *stack;
} AcTexturePatches;

/* Blocks. */
AcTexturePatches *ac_texture_patches_load (const AcPictureContext *context,
                                           const AcTextureDef *texture, GCancellable *cancellable,
                                           GError **error);
AcTexturePatches *ac_texture_patches_ref (AcTexturePatches *self);
void ac_texture_patches_unref (AcTexturePatches *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTexturePatches, ac_texture_patches_unref)

/* In true colour, leaving out patches that have no picture. `texture` is the one that they were
 * loaded for, or a copy with its patches moved. Blocks. */
AcPicture *ac_texture_compose (const AcTextureDef *texture, const AcTexturePatches *patches,
                               GCancellable *cancellable, GError **error);
/* The topmost patch that shows at a pixel, or AC_NONE. */
guint ac_texture_find_patch_at (const AcTextureDef *texture, const AcTexturePatches *patches, int x,
                                int y);
/* The picture of that name, or the one that its definition puts together. Here a patch with a
 * problem, or a missing palette that a patch needs, is a failure. */
AcPicture *ac_texture_render (const AcPictureContext *context, const char *name,
                              GCancellable *cancellable, GError **error);
