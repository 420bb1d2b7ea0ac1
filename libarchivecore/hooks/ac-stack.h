/* Archives in load order, searched by name as the game searches them. Immutable once shared, and
 * then usable from any thread. */
#pragma once

#include "hooks/ac-convert.h"

/* The games look for the same name in different places, by what it is wanted for. */
typedef enum
{
  AC_LOOKUP_ANY, /* a full path, else the ordinary lookup, else any of those below */
  AC_LOOKUP_LUMP,
  AC_LOOKUP_GRAPHIC,
  AC_LOOKUP_PATCH,
  AC_LOOKUP_TEXTURE,
  AC_LOOKUP_FLAT,
  AC_LOOKUP_SPRITE,
} AcLookup;

/* What a game profile tells a stack. */
typedef struct
{
  /* The index of the lump that the game would use, and its layer in `*layer`; or AC_NONE.
   * Later layers were loaded later. */
  guint (*find) (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                 guint *layer);
  /* By content and, for what has no signature, by place. */
  const AcType *(*type_of) (AcList *list, guint index);
  guint8 flat_hole; /* the index that the game leaves out of a flat; 0 if it draws all */
} AcNaming;

AcStack *ac_stack_new (const AcNaming *naming);
/* Adds a layer over the others. */
void ac_stack_push (AcStack *self, AcList *list);
/* A new stack: `list` over the layers of `below`, which may be NULL. */
AcStack *ac_stack_new_over (const AcNaming *naming, AcStack *below, AcList *list);
AcStack *ac_stack_ref (AcStack *self);
void ac_stack_unref (AcStack *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcStack, ac_stack_unref)

const AcNaming *ac_stack_get_naming (AcStack *self);
AcList *const *ac_stack_get_layers (AcStack *self, guint *n_layers);
/* The lump's index and, lent in `*list`, its archive; or AC_NONE. */
guint ac_stack_find (AcStack *self, const char *name, AcLookup lookup, AcList **list);
/* Finds or generates a resource and converts it to `type`; NULL leaves it as it is. Fails with
 * AC_ERROR_NOT_FOUND or AC_ERROR_CANNOT_CONVERT. */
AcResource *ac_stack_load (AcStack *self, const char *name, AcLookup lookup, const char *type,
                           GCancellable *cancellable, GError **error);
/* The first palette as 768 bytes of RGB, lent and remembered; else AC_ERROR_NO_PALETTE.
 * `self` may be NULL. */
const guint8 *ac_stack_get_palette (AcStack *self, GError **error);

#define AC_QUAKE_PALETTE "gfx/palette.lmp"
#define AC_QUAKE2_PALETTE "pics/colormap.pcx"

/* The first 256 colours of the palette lump with that name; AC_ERROR_NOT_FOUND if there is none. */
GBytes *ac_stack_read_palette (AcStack *self, const char *name, GError **error);
/* Fails for a picture or a paint program's palette file, whose bytes are not colours. */
gboolean ac_palette_check_raw (AcBlob *blob, GError **error);
