/* The one list that a game makes of an archive's flats and wall textures. */
#pragma once

#include "game/ac-names.h"
#include "index/ac-readers.h"

typedef struct AcListedTexture
{
  char name[9]; /* upper case */
  gboolean is_flat;
  gboolean is_binary; /* from TEXTURE1 or TEXTURE2, where its patches are only numbers */
  guint index;        /* its file, or the TEXTURES lump that defines it */
  const AcTextureDef *definition; /* NULL for a file */
  guint next;                     /* the next of this name and kind, or AC_NONE */
} AcListedTexture;

typedef struct
{
  GArray *textures; /* AcListedTexture, in the game's order */
  GHashTable *last[2];
  GPtrArray *owned;
  gboolean parts_flats;
} AcTextureList;

#define ac_texture_list_at(self, i) (&g_array_index ((self)->textures, AcListedTexture, (i)))

/* Reads the TEXTURES lumps once; the list keeps the result. Blocks. */
const AcTextureList *ac_texture_list (const AcGame *game, AcList *list);
/* The position of the last flat, or wall texture, of that name in any case; or AC_NONE. */
guint ac_texture_list_find (const AcTextureList *self, const char *name, gboolean is_flat);
/* What a wall finds in this list: a wall texture, or else a flat if the game allows that. */
guint ac_texture_list_find_for_wall (const AcTextureList *self, const char *name);

/* The archive's lump of animations that the game reads after `previous`, or first for AC_NONE; else
 * AC_NONE. */
guint ac_animation_lump_next (const AcGame *game, AcList *list, guint previous);
/* What such a lump says. Lent by its blob. Blocks. */
const AcAnimdefs *ac_animation_lump_read (AcList *list, guint index);
