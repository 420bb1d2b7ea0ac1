/* Lumps as pictures. All of this blocks, on any thread. */
#pragma once

#include "hooks/ac-stack.h"
#include "media/picture/ac-picture.h"

/* What the game and the loaded archives add to a lump's bytes. All of it is lent. */
typedef struct AcPictureContext
{
  const AcNaming *naming;
  AcStack *stack;         /* for the palette; may be NULL */
  int floor_lift;         /* how much higher than its top offset says a sprite is drawn */
  gboolean wide_textures; /* TEXTURES has ZDoom's grammar, and composes in true colour */
  const struct AcGame *game;
  /* The picture or the TEXTURES lump that gives the game this wall texture, or AC_NONE. */
  guint (*find_texture) (const struct AcPictureContext *context, const char *name, AcList **list);
} AcPictureContext;

gboolean ac_type_is_picture (const AcType *type);
/* Decodes content of type `mime`, NULL being its own. With no palette, a Doom picture or flat
 * comes with `n_colours` 0, which shows as greys. */
AcPicture *ac_picture_load (const AcPictureContext *context, AcBlob *blob, const char *mime,
                            GError **error);
/* As ac_picture_load(), by the lump's type in its place. Errors do not name the lump. */
AcPicture *ac_picture_load_lump (const AcPictureContext *context, AcList *list, guint index,
                                 GError **error);

/* Whether a picture of this type can be changed and keep its type. */
gboolean ac_type_is_editable_picture (const char *mime);
/* An edited picture in the format of `old`, whose type is `mime`. Indices go back as they are, so
 * this needs no palette. */
AcBlob *ac_picture_store (const AcPictureContext *context, const AcPicture *picture, AcBlob *old,
                          const char *mime, GError **error);

/* A true-colour picture at most `side` pixels each way, averaged down and never enlarged. */
AcPicture *ac_picture_shrink (const AcPicture *self, guint side);
/* Loads and shrinks. The result depends only on the content, `mime`, `side`, the palette and
 * `flat_hole`. */
AcPicture *ac_thumbnail_make (const AcPictureContext *context, AcBlob *blob, const char *mime,
                              guint side, GError **error);
