/* The one list that SRB2 makes of an archive's flats and wall textures. */
#pragma once

#include "games/srb2/ac-srb2-names.h"
#include "games/srb2/ac-srb2-readers.h"

typedef struct
{
  char name[9]; /* upper case */
  gboolean is_flat;
  guint index;                    /* its file, or the TEXTURES lump that defines it */
  const AcTextureDef *definition; /* lent by that lump; NULL for a file */
  guint next;                     /* the next of this name and kind, or AC_NONE */
} AcSrb2Texture;

typedef struct
{
  GArray *textures; /* AcSrb2Texture: flats, then definitions, then single textures */
  GHashTable *last[2];
} AcSrb2TextureList;

#define ac_srb2_texture_at(self, i) (&g_array_index ((self)->textures, AcSrb2Texture, (i)))

/* Reads the TEXTURES lumps once; the list keeps the result. Blocks. */
const AcSrb2TextureList *ac_srb2_texture_list (AcList *list);
/* The position of the last flat, or wall texture, of that name in any case; or AC_NONE. */
guint ac_srb2_texture_list_find (const AcSrb2TextureList *self, const char *name, gboolean is_flat);
