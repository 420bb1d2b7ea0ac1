/* Which lumps compete for one name in the game. Reads no lump data. */
#pragma once

#include "game/ac-sections.h"

/* A lump as the game's lookups see it. */
typedef struct
{
  const char *name; /* as stored */
  gboolean has_folders;
  AcSection section;
  guint owner; /* any number that tells apart the skin halves and maps, whose lumps have names of
                  their own; AC_NONE for other lumps */
} AcNamedLump;

AcNamedLump ac_named_lump_at (const AcGame *game, AcList *list, guint index);
/* Equal for lumps of which the game uses only one; NULL for a lump that has no namesakes. Without
 * `cut`, names count in full even where the game reads 8 bytes. */
char *ac_named_lump_dup_key (const AcGame *game, const AcNamedLump *named, gboolean cut);

/* The owner of a skin's lump at `index`, or of one added before it. */
guint ac_skin_get_owner (AcList *list, guint skin, guint index);
/* The folder that holds the skin with this marker; "" in a WAD. */
char *ac_skin_dup_folder (AcList *list, guint marker);
/* TEXTURES, ANIMDEFS, S_SKIN and the like. */
gboolean ac_name_is_read_as_text (const char *short_name);
