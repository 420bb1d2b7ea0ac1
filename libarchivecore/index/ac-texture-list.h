/* The one list that SRB2 makes of an archive's flats and wall textures. */
#pragma once

#include "game/ac-names.h"
#include "index/ac-readers.h"

typedef struct
{
  char name[9]; /* upper case */
  gboolean is_flat;
  guint index;                    /* its file, or the TEXTURES lump that defines it */
  const AcTextureDef *definition; /* lent by that lump; NULL for a file */
  guint next;                     /* the next of this name and kind, or AC_NONE */
} AcListedTexture;

typedef struct
{
  GArray *textures; /* AcListedTexture: flats, then definitions, then single textures */
  GHashTable *last[2];
} AcTextureList;

#define ac_texture_list_at(self, i) (&g_array_index ((self)->textures, AcListedTexture, (i)))

/* Reads the TEXTURES lumps once; the list keeps the result. Blocks. */
const AcTextureList *ac_texture_list (AcList *list);
/* The position of the last flat, or wall texture, of that name in any case; or AC_NONE. */
guint ac_texture_list_find (const AcTextureList *self, const char *name, gboolean is_flat);
