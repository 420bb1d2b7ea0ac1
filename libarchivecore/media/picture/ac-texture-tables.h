/* TEXTURE1, TEXTURE2 and PNAMES together, in a form to change and to write back. Bytes that no game
 * reads are kept, and so is each list's record layout. */
#pragma once

#include "media/picture/ac-texture.h"

enum
{
  AC_TABLE_TEXTURE1,
  AC_TABLE_TEXTURE2,
  AC_TABLE_PNAMES,
  AC_N_TABLES
};

extern const char *const ac_table_names[AC_N_TABLES];

typedef struct
{
  int x, y;
  guint number; /* in PNAMES, which may lack it */
  guint8 unused[4];
} AcTablePatch;

typedef struct
{
  char name[9]; /* as stored, so in any case */
  guint8 flags[4], unused[4];
  int width, height;
  GArray *patches; /* AcTablePatch */
} AcTableTexture;

typedef struct
{
  GPtrArray *lists[2];  /* AcTableTexture */
  gboolean is_short[2]; /* in Strife's layout */
  gboolean is_changed[AC_N_TABLES];
  GArray *patch_names; /* of 9 bytes each */
  GHashTable *by_name;
} AcTextureTables;

#define ac_table_patch_at(texture, i) (&g_array_index ((texture)->patches, AcTablePatch, (i)))

/* Any of the lumps may be NULL. The error names the one that is damaged. */
AcTextureTables *ac_texture_tables_read (GBytes *const lumps[AC_N_TABLES], GError **error);
/* The newest lump of each name. Blocks. */
AcTextureTables *ac_texture_tables_load (AcStack *stack, GError **error);
AcBlob *ac_texture_tables_write (const AcTextureTables *self, guint table, GError **error);
void ac_texture_tables_free (AcTextureTables *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTextureTables, ac_texture_tables_free)

/* Both lists count as one. Past their end there is NULL. */
AcTableTexture *ac_texture_tables_get (const AcTextureTables *self, guint position);
/* The position of the first texture of that name in any case, or AC_NONE. */
guint ac_texture_tables_find (AcTextureTables *self, const char *name);
/* "" for a number that PNAMES lacks. */
const char *ac_texture_tables_get_patch (const AcTextureTables *self, guint number);

/* The patch's number. A new name goes last, so that the numbers in other lumps stay right. */
guint ac_texture_tables_add_patch (AcTextureTables *self, const char *name);
/* A new last texture of a list, without patches. */
AcTableTexture *ac_texture_tables_append (AcTextureTables *self, guint list, const char *name);
/* Gives `to` all but the name of `from`, which is one of `tables`' own. */
void ac_texture_tables_copy (AcTextureTables *self, AcTableTexture *to,
                             const AcTextureTables *tables, const AcTableTexture *from);
void ac_texture_tables_remove (AcTextureTables *self, guint position);
/* Call this after changing the texture at that position. */
void ac_texture_tables_touch (AcTextureTables *self, guint position);
